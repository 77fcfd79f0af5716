"""Sphinx's settings. The source folder is the repository's root, so links work here as they do on GitHub."""

import sys
from types import SimpleNamespace

from tools.lessons import ROOT

project = html_title = "Time-series forecasting"
root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "data/README.md", "docs/*", "notebooks/[0-9][0-9]_*.ipynb"]
exclude_patterns = ["**/*-Copy[0-9]*"]
exclude_patterns += [path.name for path in ROOT.glob("*/") if path.name not in ("data", "docs", "notebooks")]

extensions = ["myst_nb", "sphinx.ext.autodoc", "tools.book.mathml", "tools.book.pages"]
nb_execution_mode = "off"
nb_merge_streams = True
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3

default_role = "code"  # docstrings quote names in single backticks
autodoc_default_options = {"members": True, "member-order": "bysource"}
autodoc_typehints = "none"
add_module_names = False
# In spite of autodoc_mock_imports, Sphinx would load TensorFlow to read the base class of LivePlot.
sys.modules["keras"] = SimpleNamespace(callbacks=SimpleNamespace(Callback=object))  # type: ignore[assignment]

html_theme = "furo"
html_math_renderer = "mathml"
html_static_path = ["static", str(ROOT / "forecasting_course/classroom/slides/mathml.css")]
html_css_files = ["book.css", "mathml.css"]
# Inline, because a page that is opened from a folder may not import a module.
_columns = (ROOT / "forecasting_course/classroom/labextension/static/columns.js").read_text("utf-8")
_columns += 'document.querySelectorAll(".text_plain pre, .stream pre").forEach(keepColumns);'
html_js_files = [("", {"type": "module", "body": _columns})]
html_copy_source = html_show_copyright = False
