"""A Sphinx extension that writes equations as MathML, which browsers draw with no script or download."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from forecasting_course.classroom.slides.mathml import mathml


def visit_inline(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(mathml(node.astext(), "inline"))
    raise nodes.SkipNode


def visit_block(writer: HTML5Translator, node: nodes.math_block) -> None:
    # Equations that stand side by side are drawn apart, so that a phone can put one below the other.
    latex = node.astext()
    parts = [latex] if r"\begin" in latex else filter(str.strip, latex.split(r"\qquad"))
    writer.body.append(f'<div class="equation">{"".join(mathml(part, "block") for part in parts)}</div>')
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (visit_inline, None), (visit_block, None))
