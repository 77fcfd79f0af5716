"""How the course introduces itself to the services that it downloads from."""

from importlib import metadata

NAME = "forecasting-course"


def user_agent(contact: str = "") -> str:
    """`client/version (contact)`. The default contact is the course's address, if it has one."""
    course = metadata.metadata(NAME)
    contact = contact or course.get_all("Project-URL", [""])[0].partition(", ")[2]
    if not (contact.isascii() and contact.isprintable()):
        raise ValueError(f"contact={contact!r} must be an email or web address in plain ASCII.")
    return f"{NAME}/{course['Version']}" + (f" ({contact})" if contact else "")
