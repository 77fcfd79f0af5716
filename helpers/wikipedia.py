"""Daily views of one Wikipedia article, from Wikimedia's page-view service (CC0, from July 2015)."""

import re
import time
from urllib.parse import quote, urlencode

import pandas as pd
import requests

from helpers.user_agent import user_agent

API = "https://wikimedia.org/api/rest_v1/metrics/pageviews/per-article"
WIKI_API = "https://{project}.org/w/api.php"
PROJECT = r"[a-z-]+\.(wiki(pedia|media|books|data|news|quote|source|versity|voyage)|wiktionary|mediawiki)"
BOTS_COUNTED_UNTIL = pd.Timestamp("2020-05-01")
TRIES = 3
LONGEST_WAIT = 30  # seconds


def page_views(article: str, project: str = "en.wikipedia", contact: str = "") -> pd.Series:
    """Views by people, from the first day with a view to the last. A day that the service omits is NaN.

    Wikimedia cannot tell a day without views from one that was never loaded, so such a day is unknown.
    A redirect such as "NYC" gives the views of the article that it leads to. Wikimedia limits clients that
    name no `contact`, an email or web address; without one, the course's address is sent if it has one.
    """
    title, project = " ".join(article.split()), project.removesuffix(".org")
    if not title or "://" in title or "|" in title:
        raise ValueError(f"Give the article's title, such as 'Periodic table', not {article!r}.")
    if not re.fullmatch(PROJECT, project):
        raise ValueError(f"Give a Wikimedia project, such as 'de.wikipedia', not {project!r}.")
    agent = user_agent(contact)
    title, notes = _follow_redirect(title, project, agent)
    views = _daily_views(title, project, agent)
    if not views:
        raise ValueError(f"{project} has no views of {article!r}. Check the title's spelling and capitals.")
    series = pd.Series(views, dtype=float, name=title).sort_index().asfreq("D")
    omitted = len(series) - len(views)
    notes.append(f"Views by people on {project}. Days left out by the service ({omitted}) are unknown.")
    if series.index[0] < BOTS_COUNTED_UNTIL:
        notes.append("Before May 2020 the counts include undeclared bots, so they may be too high.")
    series.attrs["notes"] = notes
    return series.rename_axis("date")


def _follow_redirect(title: str, project: str, agent: str) -> tuple[str, list[str]]:
    """The article's own title, and a note if that is another. A redirect has a small series of its own."""
    query = urlencode({"action": "query", "titles": title, "redirects": 1, "format": "json"})
    try:
        response = _get(f"{WIKI_API.format(project=project)}?{query}", agent)
        (page,) = response.json()["query"]["pages"].values()
        target = page["title"]
    except (requests.RequestException, KeyError, TypeError, ValueError):
        return title, [f"Could not check whether {title!r} is a redirect, which would have few views."]
    return target, [] if target == title else [f"{title!r} leads to {target!r}, whose views these are."]


def _daily_views(title: str, project: str, agent: str) -> dict[pd.Timestamp, int]:
    today = f"{pd.Timestamp.now('UTC'):%Y%m%d}"
    path = [project, "all-access", "user", title.replace(" ", "_"), "daily", "20150701", today]
    try:
        response = _get("/".join([API, *(quote(part, safe="") for part in path)]), agent)
        if response.status_code == 404:
            return {}
        response.raise_for_status()
        return {pd.Timestamp(item["timestamp"][:8]): item["views"] for item in response.json()["items"]}
    except (requests.RequestException, KeyError, TypeError) as error:
        raise ConnectionError(
            f"Wikimedia gave no page views ({error}). Check the connection, try later, or use a file. "
            "If it limits your requests, give your email address as contact= (in lesson 14, CONTACT)."
        ) from error


def _get(url: str, agent: str) -> requests.Response:
    """Ask again while the service says that it is busy, unless it wants a long wait."""
    for attempt in range(1, TRIES + 1):
        response = requests.get(url, headers={"User-Agent": agent}, timeout=30)
        wait = response.headers.get("Retry-After", "5")
        busy = response.status_code in (429, 503)
        if not busy or attempt == TRIES or not wait.isdecimal() or int(wait) > LONGEST_WAIT:
            break
        time.sleep(int(wait))
    return response
