"""Which cells make up each slide."""

from nbformat import NotebookNode


def slide_type(cell: NotebookNode) -> str:
    """A cell's "slide", "notes" or "skip"; or "" if it continues the slide before it."""
    return (cell.metadata.get("slideshow", {}).get("slide_type") or "").strip("-")


def slides_of(notebook: NotebookNode) -> dict[int, list[NotebookNode]]:
    """The cells that each slide shows, under the position of its first cell."""
    slides: dict[int, list[NotebookNode]] = {}
    for position, cell in enumerate(notebook.cells):
        if slide_type(cell) in ("notes", "skip"):
            continue
        if slide_type(cell) in ("slide", "subslide") or not slides:
            slides[position] = []
        slides[max(slides)].append(cell)
    return slides
