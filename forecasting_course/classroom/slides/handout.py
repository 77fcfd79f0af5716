"""`forecasting-slides LESSON.ipynb`: write a lesson's deck as one page that needs no Python or network."""

import argparse
import html
import sys
from pathlib import Path

import nbformat
from jinja2 import Environment, FileSystemLoader
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from forecasting_course.classroom.slides.cells import slide_type, slides_of
from forecasting_course.classroom.slides.mathml import mathml
from helpers.export import save_bytes

HERE = Path(__file__).parent


class Renderer(IPythonRenderer):
    """Jupyter's Markdown, with its equations as MathML."""

    def block_math(self, body: str) -> str:
        return mathml(body, "block")

    def inline_math(self, body: str) -> str:
        return mathml(body, "inline")


def page(notebook: NotebookNode, title: str) -> str:
    """Each slide with its notes, from the outputs that the notebook was saved with."""
    slides = slides_of(notebook)
    ends = [*list(slides)[1:], len(notebook.cells)]
    sections = [
        {
            "shown": "".join(map(as_html, cells)),
            "notes": "".join(as_html(c) for c in notebook.cells[start:end] if slide_type(c) == "notes"),
        }
        for (start, cells), end in zip(slides.items(), ends, strict=True)
    ]
    templates = Environment(
        loader=FileSystemLoader([HERE, HERE.parent / "labextension/static"]), autoescape=True
    )
    colours = HtmlFormatter().get_style_defs(".highlight")
    return templates.get_template("handout.html").render(title=title, sections=sections, colours=colours)


def as_html(cell: NotebookNode) -> str:
    if cell.cell_type != "code":
        return MarkdownWithMath(Renderer(exclude_anchor_links=True)).render(cell.source)
    code = highlight(cell.source, PythonLexer(), HtmlFormatter())
    return f'<div class="cell">{code}{"".join(map(output_as_html, cell.outputs))}</div>'


def output_as_html(output: NotebookNode) -> str:
    data = output.get("data", {})
    text = html.escape(strip_ansi(output.get("text") or output.get("evalue") or data.get("text/plain", "")))
    if "application/vnd.jupyter.widget-view+json" in data:
        return ""
    if "image/png" in data:
        return f'<img alt="{text}" src="data:image/png;base64,{html.escape(data["image/png"])}">'
    return data.get("text/html") or f'<pre class="output">{text}</pre>'


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="forecasting-slides",
        description="Write each lesson's deck as one HTML page. Print that page from a browser for a PDF.",
    )
    parser.add_argument("lessons", nargs="+", type=Path, metavar="LESSON.ipynb")
    parser.add_argument("--notes", action="store_true", help="print each slide's notes below it")
    parser.add_argument("--out", type=Path, default=Path(), metavar="FOLDER", help="default: this folder")
    options = parser.parse_args(arguments)
    for path in options.lessons:
        try:
            notebook = nbformat.read(path, as_version=4)
            if not options.notes:  # they may be private
                notebook.cells = [cell for cell in notebook.cells if slide_type(cell) != "notes"]
            options.out.mkdir(parents=True, exist_ok=True)
            print(save_bytes(page(notebook, path.stem).encode(), options.out / f"{path.stem}.html"))
        except (OSError, ValueError) as error:
            sys.exit(
                f"Cannot make slides of {str(path)!r}: {error}. Name a notebook, and a folder to write to."
            )
