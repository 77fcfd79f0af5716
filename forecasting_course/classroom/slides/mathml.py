"""Equations as MathML, which browsers draw with no script or download. The book uses them too."""

from latex2mathml.converter import convert

# What latex2mathml writes, and what Chromium needs in order to draw it as TeX would.
REPAIRS = {
    '<mo accent="true">&#x02015;</mo>': '<mspace class="overline"></mspace>',  # mathml.css draws the full bar
    '<mo stretchy="false">&#x0007C;</mo>': "<mi>|</mi>",
    "<mo>&#x02016;</mo>": '<mi mathvariant="normal">&#x02016;</mi>',
    "<mi>&#x000B1;</mi>": "<mo>&#x000B1;</mo>",
    **{
        f"<mi>{name}</mi>": f'<mo lspace="0.17em" rspace="0.17em">{name}</mo>'
        for name in ("sin", "cos", "log")
    },
}


def mathml(latex: str, display: str) -> str:
    # latex2mathml knows `aligned` only by the name of its stand-alone form.
    markup = convert(latex.replace("{aligned}", "{align*}"), display=display)
    for written, repaired in REPAIRS.items():
        markup = markup.replace(written, repaired)
    return markup
