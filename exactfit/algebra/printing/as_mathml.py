"""Marks as MathML Core, which browsers set without any script."""

from collections.abc import Callable
from unicodedata import lookup, name

from exactfit.algebra.printing.as_latex import alignments
from exactfit.algebra.printing.marks import NOTHING, PRIME, Mark, is_tall

ACCENTS = {"hat": "ˆ", "bar": "‾", "tilde": "˜"}
ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
TIGHT = ' lspace="0" rspace="0"'


def xml_text(text: str) -> str:
    return text.translate(ENTITIES)


def to_mathml(mark: Mark) -> str:
    return TEMPLATES[mark.kind](mark)


def _token(tag: str, text: str, attributes: str = "") -> str:
    return f"<{tag}{attributes}>{xml_text(text)}</{tag}>"


def _element(tag: str, *parts: Mark, attributes: str = "") -> str:
    return f"<{tag}{attributes}>{''.join(map(to_mathml, parts))}</{tag}>"


def _letters(mark: Mark) -> str:
    letters = "".join(_token("mi", letter) for letter in mark.text)
    return letters if len(mark.text) == 1 else f"<mrow>{letters}</mrow>"


def _bold(letter: str) -> str:
    """Browsers ignore mathvariant="bold", so the letter comes from Unicode's bold alphabet."""
    if not letter.isalpha():
        return letter
    return lookup(
        f"MATHEMATICAL BOLD {'CAPITAL' if letter.isupper() else 'SMALL'} {name(letter).split()[-1]}"
    )


def _bracket(text: str, grows: bool) -> str:
    return _token("mo", text, f'{TIGHT} stretchy="{str(grows).lower()}"') if text != " " else ""


def _fence(mark: Mark) -> str:
    left, right = (_bracket(c, is_tall(mark)) for c in mark.text)
    return f"<mrow>{left}{to_mathml(mark.parts[0])}{right}</mrow>"


def _scripts(mark: Mark) -> str:
    base, below, above = mark.parts
    if above == PRIME:  # the glyph is already raised
        return _element(
            "mrow", base if below == NOTHING else mark._replace(parts=(base, below, NOTHING)), above
        )
    tag = "msup" if below == NOTHING else "msub" if above == NOTHING else "msubsup"
    return _element(tag, base, *(script for script in (below, above) if script != NOTHING))


def _accent(mark: Mark) -> str:
    inside = mark.parts[0]
    if len(inside.text) == 1:
        close = str(mark.text != "bar").lower()  # as a true accent, a bar would touch its letter
        return _element("mover", inside, Mark("symbol", ACCENTS[mark.text]), attributes=f' accent="{close}"')
    if mark.text == "bar":
        return _element("mrow", inside, attributes=' style="border-top:1px solid;padding-top:.12em"')
    # Fonts have no hat as wide as a word, so it is cut from a strip of ink.
    shape = "polygon(0 75%,50% 0,100% 75%,100% 100%,50% 30%,0 100%)"
    ink = "width:100%;background:currentColor;print-color-adjust:exact"
    hat = f'<mspace height=".3em" style="{ink};clip-path:{shape}"/>'
    return f"<mover>{to_mathml(inside)}{hat}</mover>"


def _matrix(mark: Mark) -> str:
    styles = [
        f"text-align:{side};text-align:-webkit-{side};padding:.2em .4em"
        + (";border-left:1px solid" if j == mark.text.find("|") else "")
        for j, side in enumerate("right" if letter == "r" else "center" for letter in alignments(mark))
    ]
    rows = (
        "".join(
            _element("mtd", c, attributes=f' style="{s}"') for c, s in zip(line.parts, styles, strict=True)
        )
        for line in mark.parts
    )
    return f"<mtable>{''.join(f'<mtr>{cells}</mtr>' for cells in rows)}</mtable>"


TEMPLATES: dict[str, Callable[[Mark], str]] = {
    "number": lambda m: _token("mn", m.text),
    "letter": _letters,
    "bold": lambda m: _token("mi", "".join(map(_bold, m.text))),
    "word": lambda m: _token("mi", m.text),
    "name": lambda m: _token("mtext", m.text),
    "operator": lambda m: _token("mo", m.text, ' form="infix"'),
    "relation": lambda m: _token("mo", m.text, ' form="infix" stretchy="false"'),
    "sign": lambda m: _token("mo", m.text, TIGHT),
    "comma": lambda m: _token("mo", m.text, ' rspace=".33em"'),
    "symbol": lambda m: _bracket(m.text, False),
    "bracket": lambda m: _bracket(m.text, False),
    "big-bracket": lambda m: _bracket(m.text, True),
    "space": lambda m: '<mspace width=".17em"/>',
    "quad": lambda m: '<mspace width="2em"/>',
    "blank": lambda m: '<mspace width="3.5em" height="1.3em" style="border-bottom:1px solid"/>',
    "pad": lambda m: f"<mphantom>{_token('mn', m.text)}</mphantom>",
    "sum": lambda m: _element("munderover", Mark("sum"), *m.parts) if m.parts else "<mo>∑</mo>",
    "row": lambda m: _element("mrow", *m.parts),
    "fence": _fence,
    "fraction": lambda m: _element("mfrac", *m.parts),
    "root": lambda m: _element("msqrt", *m.parts),
    "accent": _accent,
    "box": lambda m: _element("mrow", *m.parts, attributes=' style="border:1px solid;padding:.3em .4em"'),
    "scripts": _scripts,
    "matrix": _matrix,
    "note": lambda m: _element("munder", m.parts[0], Mark("name", m.text)),
}
