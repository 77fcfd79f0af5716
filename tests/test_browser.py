"""A lesson in a real JupyterLab, with real keys, clicks and reloads. Every wait is for a state."""

import os

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from forecasting_course.classroom.slides import handout
from forecasting_course.classroom.slides.cells import slides_of
from tools import browser, decks, setup_cell
from tools.lessons import lesson_path

pytestmark = [
    pytest.mark.lessons,
    pytest.mark.skipif(
        browser.CHROMIUM is None and os.environ.get("CI") != "true", reason="Chromium is not on PATH"
    ),
]

SLIDER = """\
def draw(n: int = 3) -> None:
    plt.plot(range(n))

sliders.explore(draw, "A line.", n=(2, 9, 1))"""
CELLS = [
    ("slide", "# First"),
    ("skip", new_code_cell(setup_cell.SOURCE)),
    ("notes", "A private note."),
    ("slide", "## Second"),
    ("notes", "Another private note."),
    (None, new_code_cell("6 * 7")),
    ("notes", "A third private note."),
    ("slide", "## A slider"),
    (None, new_code_cell(SLIDER)),
    ("slide", "## An equation\n\n$$y_t = \\frac{1}{2}$$"),
    ("slide", "## Too tall\n" + "A line.<br>" * 40),
    ("notes", "The last private note."),
]
SHOWN = ".jp-Deck .jp-deck-mod-onscreen"


@pytest.fixture(scope="module")
def page():
    with browser.chromium_page() as page:
        yield page


@pytest.fixture(scope="module")
def publish():
    with browser.jupyterlab() as publish:
        yield publish


@pytest.fixture
def small_lesson(tmp_path):
    notebook = new_notebook(metadata=nbformat.read(lesson_path(1), as_version=4).metadata)
    for kind, cell in CELLS:
        notebook.cells.append(new_markdown_cell(cell) if isinstance(cell, str) else cell)
        notebook.cells[-1].metadata = nbformat.from_dict({"slideshow": {"slide_type": kind}} if kind else {})
    nbformat.write(notebook, tmp_path / "99_small.ipynb")
    return tmp_path / "99_small.ipynb"


def press(page, key, headline):
    page.keyboard.press(key)
    page.locator(SHOWN).get_by_role("heading", name=headline).wait_for()
    assert "private" not in "".join(page.locator(SHOWN).all_inner_texts())


def move_slider(page, where):
    figure = page.locator(f"{where} .jp-RenderedImage img")
    before = figure.get_attribute("src")
    page.locator(f"{where} .noUi-handle").click()
    page.keyboard.press("ArrowRight")
    page.wait_for_function(
        "([where, old]) => (document.querySelector(where)?.src ?? old) != old",
        arg=[f"{where} .jp-RenderedImage img", before],
    )


def test_presenting_with_a_clicker_a_slider_and_a_reload(page, publish, small_lesson, tmp_path):
    browser.open_lesson(page, publish(small_lesson))
    assert browser.run_all(page) == []
    browser.enter_deck(page)
    page.locator(SHOWN).get_by_role("heading", name="First").wait_for()
    for key, headline in [("PageDown", "Second"), ("Space", "A slider"), ("PageUp", "Second")]:
        press(page, key, headline)
    code = page.locator(f"{SHOWN} .cm-content").last
    assert code.evaluate("code => getComputedStyle(code).fontSize") == "26px"

    code.click()  # a space is typed in an editor, and a clicker still leaves it
    press(page, "Space", "Second")
    press(page, "Shift+Enter", "A slider")
    move_slider(page, SHOWN)
    press(page, "PageDown", "An equation")
    page.locator(".jp-Deck-Remote .jp-deck-mod-direction-back").click()
    page.locator(SHOWN).get_by_role("heading", name="A slider").wait_for()
    for key, headline in [("ArrowDown", "An equation"), ("End", "Too tall"), ("PageDown", "Too tall")]:
        press(page, key, headline)

    press(page, "Home", "First")
    (fault,) = decks.inspect_deck(page, small_lesson, tmp_path / "deck")
    assert fault.startswith("slide 5 holds too much")
    page.locator(".jp-Deck-Remote .jp-deck-mod-stop").click()

    page.keyboard.press("Control+s")
    page.wait_for_function(f"!{browser.NOTEBOOK}.model.dirty")
    page.reload()
    page.get_by_text("Run this cell to show its sliders.").wait_for(state="attached")
    assert page.locator(".jp-RenderedImage img").count() == 1
    assert page.locator(".widget-slider").count() == page.get_by_text("Error displaying widget").count() == 0
    assert browser.run_all(page) == []
    move_slider(page, ".jp-Notebook")
    browser.close_lesson(page)


def test_a_real_lesson_is_paged_through(page, publish, tmp_path):
    browser.open_lesson(page, publish(lesson_path(1)))
    browser.enter_deck(page)
    assert decks.inspect_deck(page, lesson_path(1), tmp_path) == []
    browser.close_lesson(page)


def test_a_saved_deck_needs_nothing_else_and_prints_one_slide_to_a_page(page, tmp_path):
    handout.main([str(lesson_path(3)), "--out", str(tmp_path)])
    slides = slides_of(nbformat.read(lesson_path(3), as_version=4))
    (saved,) = tmp_path.glob("*.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(saved.as_uri())
    assert page.locator("section:visible h1").count() == 1
    page.keyboard.press("PageDown")
    page.mouse.click(900, 400)
    assert page.locator("section:visible").inner_html() == page.locator("section").nth(2).inner_html()
    assert [url for url in requests if not url.startswith("data:")] == [saved.as_uri()]
    assert page.locator("math").count() > 3 and page.locator("img").count() > 3
    assert page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == len(slides)


def test_a_saved_deck_holds_the_notes_only_if_asked(small_lesson, tmp_path):
    for options in ([], ["--notes"]):
        handout.main([str(small_lesson), "--out", str(tmp_path), *options])
    plain, with_notes = (path.read_text("utf-8") for path in sorted(tmp_path.glob("*.html")))
    assert (plain.count("private note"), with_notes.count("private note")) == (0, 4)
    assert "helpers.setup" not in with_notes
