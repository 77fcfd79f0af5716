"""The page-view client, against a local stand-in for Wikimedia's service."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pandas as pd
import pytest

from helpers import wikipedia

DAYS = {"2024022800": 5, "2024022900": 7, "2024030200": 1}
VIEWS = json.dumps({"items": [{"timestamp": day, "views": views} for day, views in DAYS.items()]})


@pytest.fixture
def service(monkeypatch):
    """Answers with `replies` in turn, each (status, headers, body), and records what was asked."""
    state = SimpleNamespace(replies=[], paths=[], waits=[], agents=set(), redirects={"NYC": "New York City"})

    def look_up(query):
        if state.redirects is None:
            return 500, {}, ""
        (title,) = query["titles"]
        title = state.redirects.get(title, title) if "redirects" in query else title
        return 200, {}, json.dumps({"query": {"pages": {"7": {"title": title}}}})

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.agents.add(self.headers["User-Agent"])
            if self.path.startswith("/wiki/"):
                status, headers, body = look_up(parse_qs(urlsplit(self.path).query))
            else:
                state.paths.append(self.path)
                status, headers, body = state.replies.pop(0)
            if status is None:
                return  # hang up
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(wikipedia, "API", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(wikipedia, "WIKI_API", f"{wikipedia.API}/wiki/{{project}}")
        monkeypatch.setattr(wikipedia, "time", SimpleNamespace(sleep=state.waits.append))
        yield state
        server.shutdown()


def test_omitted_days_are_unknown_and_the_title_is_one_part_of_the_path(service):
    service.replies = [(200, {}, VIEWS)]
    views = wikipedia.page_views("AC/DC é?")
    assert views.isna().tolist() == [False, False, True, False]
    assert views.dropna().tolist() == [5, 7, 1]
    assert (views.index[0], views.index.freq) == (pd.Timestamp("2024-02-28"), "D")
    assert service.paths[0].startswith("/en.wikipedia/all-access/user/AC%2FDC_%C3%A9%3F/daily/20150701/")


def test_a_redirect_gives_the_views_of_its_target(service):
    service.replies = [(200, {}, VIEWS)]
    views = wikipedia.page_views("NYC")
    assert "/user/New_York_City/" in service.paths[0]
    assert views.name == "New York City"
    assert "'NYC' leads to 'New York City'" in views.attrs["notes"][0]


def test_a_failed_look_up_is_noted(service):
    service.replies, service.redirects = [(200, {}, VIEWS)], None
    assert "Could not check" in wikipedia.page_views("NYC").attrs["notes"][0]


@pytest.mark.parametrize(("year", "noted"), [("2016", True), ("2024", False)])
def test_bots_are_noted_before_may_2020(service, year, noted):
    service.replies = [(200, {}, VIEWS.replace("2024", year))]
    assert ("bots" in wikipedia.page_views("Tea").attrs["notes"][-1]) == noted


@pytest.mark.parametrize(
    ("address", "contact", "ending"),
    [
        ("", "", ""),
        ("https://example.org/course", "", " (https://example.org/course)"),
        ("https://example.org/course", "me@example.org", " (me@example.org)"),
    ],
)
def test_the_user_agent_has_a_version_and_any_contact(
    service, tmp_path, monkeypatch, address, contact, ending
):
    installed = tmp_path / "forecasting_course-9.dist-info"
    installed.mkdir()
    url = f"Project-URL: repository, {address}" if address else ""
    (installed / "METADATA").write_text(f"Name: forecasting-course\nVersion: 9\n{url}")
    monkeypatch.syspath_prepend(tmp_path)
    service.replies = [(200, {}, VIEWS)]
    wikipedia.page_views("Tea", contact=contact)
    (agent,) = service.agents
    assert re.fullmatch(r"forecasting-course/\S+" + re.escape(ending), agent)


@pytest.mark.parametrize("options", [{"project": "english"}, {"contact": "two\nlines"}])
def test_a_wrong_argument_is_named_before_any_request(service, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        wikipedia.page_views("Tea", **options)
    assert not service.agents


def test_it_waits_as_long_as_it_is_told(service):
    service.replies = [(429, {"Retry-After": "2"}, ""), (503, {}, ""), (200, {}, VIEWS)]
    assert wikipedia.page_views("Tea").sum() == 13
    assert service.waits == [2, 5]


@pytest.mark.parametrize("reply", [(404, {}, "{}"), (200, {}, '{"items": []}')])
def test_an_unknown_article_is_named(service, reply):
    service.replies = [reply]
    with pytest.raises(ValueError, match="'Taa'.*spelling"):
        wikipedia.page_views("Taa")


@pytest.mark.parametrize(
    "replies",
    [
        [(429, {"Retry-After": "3600"}, "")],
        [(429, {"Retry-After": "1"}, "")] * 3,
        [(500, {}, "")],
        [(200, {}, "<html>Sign in to the Wi-Fi</html>")],
        [(200, {}, VIEWS[:40])],
        [(None, {}, "")],
    ],
)
def test_a_failing_service_is_reported_and_not_pestered(service, replies):
    service.replies = list(replies)
    with pytest.raises(ConnectionError, match="try later"):
        wikipedia.page_views("Tea")
    assert len(service.paths) == len(replies)


def test_an_address_is_not_a_title(service):
    with pytest.raises(ValueError, match="title"):
        wikipedia.page_views(f"{wikipedia.API}/wiki/Tea")
    assert not service.paths
