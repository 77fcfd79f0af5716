"""Page through lessons as decks in headless Chromium, and report the slides that a room could not read.

python -m tools.decks              every lesson, from its saved outputs
python -m tools.decks 3 4 --live   these lessons, run first, so that their sliders show

Each slide's picture and a contact sheet go to build/decks/NN/.
"""

import argparse
import sys
from pathlib import Path

import nbformat
from PIL import Image, ImageDraw
from playwright.sync_api import Page

from forecasting_course.classroom.slides.cells import slides_of
from tools import browser
from tools.browser import SCREEN
from tools.lessons import ROOT, lesson_path, lesson_paths

# Measured once the slide has settled: editors and equations are laid out only when they come into view.
FIT = """async () => {
    const deck = document.querySelector('.jp-Deck');
    const fit = () => deck.querySelector('.jp-deck-mod-onscreen')?.style.getPropertyValue('--fit');
    const state = () => `${deck.querySelector('.jp-WindowedPanel-outer').scrollHeight} ${fit()}`;
    const frames = async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame); };
    for (let before = ''; before !== state(); await frames()) before = state();
    return Number(fit() || 1);
}"""
IS_CUT_OFF = """() => {
    const right = (part) => part.getBoundingClientRect().right;
    const deck = document.querySelector('.jp-Deck');
    return right(deck) > right(deck.parentElement) + 1;
}"""
FULL_CODE_PIXELS, SMALLEST_CODE_PIXELS = 26, 18
SHEET_COLUMNS, SHEET_ROWS, SHEET_SHRINK = 4, 6, 2.6


def inspect_deck(page: Page, lesson: Path, folder: Path) -> list[str]:
    """Page through the open deck as a clicker does, save its pictures, and describe each faulty slide."""
    folder.mkdir(parents=True, exist_ok=True)
    for old in [*folder.glob("slide_*.png"), *folder.glob("sheet_*.png")]:
        old.unlink()
    faults = ["the slides are cut off at the right"] if page.evaluate(IS_CUT_OFF) else []
    for number, (start, cells) in enumerate(slides_of(nbformat.read(lesson, as_version=4)).items(), start=1):
        browser.wait_for_cell(page, start)
        pixels = FULL_CODE_PIXELS * page.evaluate(FIT)
        page.screenshot(path=folder / f"slide_{number:02d}.png", animations="disabled")
        opening = cells[0].source.partition("\n")[0][:70]
        if pixels < SMALLEST_CODE_PIXELS:
            faults.append(
                f"slide {number} holds too much, and its code shrinks to {pixels:.0f} px: {opening}"
            )
        if cells[0].cell_type != "markdown" or not opening.startswith("#"):
            faults.append(f"slide {number} has no headline: {opening}")
        page.keyboard.press("PageDown")
    write_sheets(folder)
    return faults


def write_sheets(folder: Path) -> None:
    """Put a deck's slides side by side, numbered."""
    slides, per_sheet = sorted(folder.glob("slide_*.png")), SHEET_COLUMNS * SHEET_ROWS
    width, height = (round(side / SHEET_SHRINK) for side in SCREEN)
    for first in range(0, len(slides), per_sheet):
        shown = slides[first : first + per_sheet]
        sheet = Image.new("RGB", (SHEET_COLUMNS * width, -(-len(shown) // SHEET_COLUMNS) * (height + 2)))
        for position, path in enumerate(shown):
            corner = position % SHEET_COLUMNS * width, position // SHEET_COLUMNS * (height + 2)
            sheet.paste(Image.open(path).resize((width, height)), corner)
            ImageDraw.Draw(sheet).text(corner, str(first + position + 1), fill="black", font_size=16)
        sheet.save(folder / f"sheet_{first // per_sheet + 1}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lessons", nargs="*", help="lesson numbers or notebooks")
    parser.add_argument("--live", action="store_true", help="run each lesson first")
    parser.add_argument("--out", type=Path, default=ROOT / "build" / "decks", metavar="FOLDER")
    options = parser.parse_args()
    lessons = [lesson_path(int(name)) if name.isdigit() else Path(name) for name in options.lessons]
    failed = False
    with browser.jupyterlab() as publish, browser.chromium_page() as page:
        for lesson in lessons or lesson_paths():
            browser.open_lesson(page, publish(lesson))
            faults = browser.run_all(page) if options.live else []
            browser.enter_deck(page)
            faults += inspect_deck(page, lesson, options.out / lesson.name[:2])
            browser.close_lesson(page)
            print(f"{lesson.stem}:", *(faults or ["every slide fits"]), sep="\n  ", flush=True)
            failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
