"""A lesson in a real JupyterLab, with real keys, clicks and reloads. Every wait is for a state."""

import os
import string
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from forecasting_course.classroom.slides import handout
from tools import browser, decks, setup_cell
from tools.browser import NOTEBOOK
from tools.lessons import ROOT

pytestmark = [
    pytest.mark.lessons,
    pytest.mark.skipif(
        browser.CHROMIUM is None and os.environ.get("CI") != "true", reason="Chromium is not on PATH"
    ),
]

SLIDERS = """\
def draw(n: int = 3, alpha: float = 0.5, a_long_name: float = 0.25) -> None:
    plt.plot(range(n))

sliders.explore(draw, "A line.", n=(2, 9, 1), alpha=(0, 1, 0.05), a_long_name=(0, 1, 0.05))"""
ROWS = ["".join(f"{name:>12}" for name in [row, *"bcdefg", f"{row}_end"]) for row in ("coef", "ar.L1")]
PRINTED = "\n".join([*ROWS, "A sentence is not a table. " * 8 + "Its_end"])
TABLE = new_code_cell("print(printed)", outputs=[new_output("stream", text=PRINTED)])
CELLS = [
    ("slide", "# First"),
    ("skip", new_code_cell(setup_cell.SOURCE)),
    ("skip", new_code_cell(f"printed = {PRINTED!r}")),
    ("notes", "A private note."),
    ("slide", "## Second"),
    ("notes", "Another private note."),
    (None, new_code_cell("6 * 7")),
    ("notes", "A third private note."),
    ("slide", "## Sliders"),
    (None, new_code_cell(SLIDERS)),
    ("slide", "## An equation\n\n$$y_t = \\frac{1}{2}$$"),
    ("slide", "## A table"),
    (None, TABLE),
    ("slide", "## Too tall\n" + "A line.<br>" * 40),
    ("notes", "The last private note."),
]
SHOWN = ".jp-Deck .jp-deck-mod-onscreen"
PHONE = {"width": 390, "height": 800}
# Where a word of a <pre> is drawn.
PLACE = """(pre, word) => {
    const texts = document.createTreeWalker(pre, NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode() && !texts.currentNode.data.includes(word));
    const start = texts.currentNode.data.indexOf(word);
    range.setStart(texts.currentNode, start), range.setEnd(texts.currentNode, start + word.length);
    return range.getBoundingClientRect().toJSON();
}"""


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    notebook = new_notebook(metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}})
    notebook.metadata.language_info = {"name": "python"}
    for kind, cell in CELLS:
        notebook.cells.append(new_markdown_cell(cell) if isinstance(cell, str) else cell)
        notebook.cells[-1].metadata = nbformat.from_dict({"slideshow": {"slide_type": kind}} if kind else {})
    path = tmp_path_factory.mktemp("course") / "notebooks" / "99_small.ipynb"
    path.parent.mkdir()
    nbformat.write(notebook, path)
    return path


@pytest.fixture(scope="module")
def lab(lesson):
    """JupyterLab, after the lesson has run. The tests share it, because it takes long to start."""
    with browser.jupyterlab() as publish, browser.chromium_page() as page:
        browser.open_lesson(page, publish(lesson))
        assert browser.run_all(page) == []
        browser.enter_deck(page)
        wait_for_slide(page, "First")
        yield page


@pytest.fixture
def deck(lab):
    """The deck on its first slide. A test's changes to the text are taken back."""
    before = sources(lab)
    lab.mouse.click(640, 715)
    press(lab, "Home", "First")
    yield lab
    restore = "(cell, at) => cell.model.sharedModel.setSource(texts[at])"
    if sources(lab) != before:
        lab.evaluate(f"texts => {NOTEBOOK}.content.widgets.forEach({restore})", before)


@pytest.fixture
def page(lab):
    with lab.context.browser.new_page(viewport=lab.viewport_size) as page:
        yield page


def sources(page):
    return page.evaluate(f"{NOTEBOOK}.content.widgets.map(cell => cell.model.sharedModel.source)")


def wait_for_slide(page, headline):
    page.locator(SHOWN).get_by_role("heading", name=headline).wait_for()


def press(page, key, headline):
    page.keyboard.press(key)
    wait_for_slide(page, headline)
    assert "private" not in "".join(page.locator(SHOWN).all_inner_texts())


def go_to(page, slide):
    page.keyboard.press("Home")
    for _ in range(slide - 1):
        page.keyboard.press("PageDown")
    page.evaluate(decks.FIT)


def move_slider(page, where):
    figure = page.locator(f"{where} .jp-RenderedImage img")
    before = figure.get_attribute("src")
    page.locator(f"{where} .noUi-handle").first.click()
    page.keyboard.press("ArrowRight")
    page.wait_for_function(
        "([where, old]) => (document.querySelector(where)?.src ?? old) != old",
        arg=[f"{where} .jp-RenderedImage img", before],
    )


def assert_table_is_whole(pre):
    """Each row is one line, with its columns in line; and the sentence after them is no wider."""
    head, head_end, row, row_end, sentence_end = (
        pre.evaluate(PLACE, word) for word in ["coef", "coef_end", "ar.L1", "ar.L1_end", "Its_end"]
    )
    assert head["top"] == head_end["top"] < row["top"] == row_end["top"]
    assert head_end["right"] == pytest.approx(row_end["right"], abs=1)
    assert sentence_end["right"] < 1.5 * row_end["right"]
    return row_end["right"]


def test_a_clicker_moves_by_slides(deck):
    for key, headline in [("PageDown", "Second"), ("Space", "Sliders"), ("PageUp", "Second")]:
        press(deck, key, headline)
    code = deck.locator(f"{SHOWN} .cm-content").last
    assert code.evaluate("code => getComputedStyle(code).fontSize") == "26px"
    code.click()  # a space is typed in an editor, and a clicker still leaves it
    press(deck, "Space", "Second")
    assert "6 * 7 " in sources(deck)
    press(deck, "PageDown", "Sliders")
    move_slider(deck, SHOWN)
    press(deck, "PageDown", "An equation")
    deck.locator(".jp-Deck-Remote .jp-deck-mod-direction-back").click()
    wait_for_slide(deck, "Sliders")
    for key, headline in [("ArrowDown", "An equation"), ("End", "Too tall"), ("PageDown", "Too tall")]:
        press(deck, key, headline)


@pytest.mark.parametrize("focus", ["a headline", "an editor that was left", "a slider"])
def test_no_key_edits_the_lesson(deck, focus):
    go_to(deck, 3 if focus == "a slider" else 2)
    if focus == "a slider":
        deck.locator(f"{SHOWN} .noUi-handle").first.focus()
    elif focus == "an editor that was left":
        deck.locator(f"{SHOWN} .cm-content").last.click()
        for key in ["0", "Control+a", "Control+c", "Escape"]:  # something to undo, to cut and to paste
            deck.keyboard.press(key)
        deck.wait_for_function("!document.activeElement.closest('.cm-editor')")
    keys = [*string.ascii_lowercase, *"dd00123456", "Enter", "Alt+Enter", "Delete", "Backspace", "c"]
    keys += [f"Shift+{key}" for key in ["M", "Z", "ArrowDown", "M"]]
    keys += [f"Control+{key}" for key in [*"zyxv", "Shift+Z", "Shift+Minus", "Shift+ArrowUp", "Backspace"]]
    deck.evaluate(f"window.edits = 0, {NOTEBOOK}.model.contentChanged.connect(() => edits++)")
    for key in keys:
        deck.keyboard.press(key)
        assert deck.evaluate("edits") == 0, key


def test_shift_enter_stops_to_show_the_output(deck):
    press(deck, "PageDown", "Second")
    deck.locator(f"{SHOWN} .cm-content").last.click()
    deck.keyboard.type("0")
    deck.keyboard.press("Shift+Enter")
    deck.wait_for_function(
        f"JSON.stringify({NOTEBOOK}.content.widgets[6].model.toJSON()).includes('\"420\"')"
    )
    assert "420" in "".join(deck.locator(SHOWN).all_inner_texts())
    press(deck, "Shift+Enter", "Sliders")
    press(deck, "End", "Too tall")
    press(deck, "Shift+Enter", "Too tall")
    assert len(sources(deck)) == len(CELLS)


def test_a_slider_reads_name_value_track_and_its_handle_stands_out(deck):
    go_to(deck, 3)
    sliders = deck.locator(f"{SHOWN} .widget-slider").all()
    assert len(sliders) == 3
    for slider in sliders:
        parts = [".widget-label", ".widget-readout", ".noUi-base", ".noUi-handle"]
        name, value, track, handle = (slider.locator(part).bounding_box() for part in parts)
        assert 0 <= value["x"] - name["x"] - name["width"] < 20 and value["x"] < track["x"]
        assert handle["width"] >= 24 and track["width"] > 120
        colour = slider.locator(".noUi-handle").evaluate("handle => getComputedStyle(handle).backgroundColor")
        assert colour == "rgb(0, 114, 178)"


def test_a_wide_table_is_whole_on_a_slide(deck):
    go_to(deck, 5)
    assert assert_table_is_whole(deck.locator(f"{SHOWN} .jp-RenderedText pre")) < browser.SCREEN[0]


def test_the_deck_tool_reports_a_slide_that_holds_too_much(deck, lesson, tmp_path):
    (fault,) = decks.inspect_deck(deck, lesson, tmp_path)
    assert fault.startswith("slide 6 holds too much")


def test_a_deck_reopens_and_reloads_on_its_numbered_slide(deck):
    go_to(deck, 4)
    number = deck.locator(".course-slide-number")
    assert number.all_inner_texts() == ["4 / 6"] and number.is_visible()
    deck.locator(".jp-Deck-Remote .jp-deck-mod-stop").click()
    number.wait_for(state="hidden")
    assert browser.run_all(deck) == []
    browser.enter_deck(deck)
    wait_for_slide(deck, "An equation")

    deck.keyboard.press("Control+s")
    deck.wait_for_function(f"!{NOTEBOOK}.model.dirty")
    browser.open_lesson(deck, deck.url)
    wait_for_slide(deck, "An equation")
    assert number.inner_text() == "4 / 6"

    press(deck, "PageUp", "Sliders")  # the saved ones are dead, and say so until their cell is run
    deck.get_by_text("Run this cell to show its sliders.").wait_for()
    assert deck.locator(".jp-RenderedImage img").count() == 1
    assert deck.locator(".widget-slider").count() == deck.get_by_text("Error displaying widget").count() == 0
    for _ in ["headline", "code"]:
        deck.keyboard.press("Shift+Enter")
    deck.locator(f"{SHOWN} .noUi-handle").first.wait_for()
    move_slider(deck, SHOWN)


def test_a_saved_deck_needs_nothing_else_and_prints_one_slide_to_a_page(page, lesson, tmp_path):
    handout.main([str(lesson), "--out", str(tmp_path)])
    (saved,) = tmp_path.glob("*.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(saved.as_uri())
    assert page.locator("section:visible h1").count() == 1
    page.keyboard.press("PageDown")
    page.mouse.click(900, 400)
    assert page.locator("section:visible h2").inner_text() == "Sliders"
    page.reload()
    assert page.locator("section:visible h2").inner_text() == "Sliders"
    assert {url.partition("#")[0] for url in requests} == {saved.as_uri()}
    assert page.locator("math").count() == 1
    assert page.pdf(prefer_css_page_size=True).count(b"/Type /Page\n") == 6


@pytest.mark.parametrize("medium", ["screen", "phone", "print"])
def test_a_wide_table_is_whole_in_a_saved_deck(page, lesson, tmp_path, medium):
    handout.main([str(lesson), "--out", str(tmp_path)])
    if medium == "phone":
        page.set_viewport_size(PHONE)
    page.emulate_media(media="print" if medium == "print" else "screen")
    page.goto((tmp_path / "99_small.html").as_uri())
    assert assert_table_is_whole(page.locator("pre.output")) < page.viewport_size["width"]


def test_a_wide_table_is_whole_in_the_book_on_a_phone(page, lesson, tmp_path):
    pytest.importorskip("myst_nb", reason="the book group is not installed")
    (lesson.parents[1] / "README.md").write_text("# A course\n")
    sphinx = [sys.executable, "-m", "sphinx", "--quiet", "--conf-dir", "tools/book"]
    subprocess.run([*sphinx, lesson.parents[1], tmp_path / "book"], cwd=ROOT, check=True)
    page.goto((tmp_path / "book/notebooks/99_small.html").as_uri())
    for screen in (page.viewport_size, PHONE):
        page.set_viewport_size(screen)
        assert_table_is_whole(page.locator(".stream pre"))
        assert page.evaluate("document.documentElement.scrollWidth") == screen["width"]
    page.locator(".stream").hover()
    page.mouse.wheel(2000, 0)
    page.wait_for_function(
        f"({PLACE})(document.querySelector('.stream pre'), 'ar.L1_end').right < innerWidth"
    )


def test_a_saved_deck_holds_the_notes_only_if_asked(lesson, tmp_path):
    for options in ([], ["--notes"]):
        handout.main([str(lesson), "--out", str(tmp_path), *options])
    plain, with_notes = (path.read_text("utf-8") for path in sorted(tmp_path.glob("*.html")))
    assert (plain.count("private note"), with_notes.count("private note")) == (0, 4)
    assert "helpers.setup" not in with_notes
