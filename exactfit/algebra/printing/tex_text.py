"""Text that stays text under pdfLaTeX, XeLaTeX and LuaLaTeX, in any font encoding."""

from functools import lru_cache
from itertools import pairwise
from unicodedata import normalize

from exactfit.algebra.printing.marks import clusters


def _commands(characters: str, names: str) -> dict[str, str]:
    return {c: f"\\{name}" for c, name in zip(characters, names.split(), strict=True)}


MATHS = {
    **_commands(
        "αβγδεϵζηθικλμνξπρςστυφϕχψω",
        "alpha beta gamma delta varepsilon epsilon zeta eta theta iota kappa lambda mu nu xi pi rho "
        "varsigma sigma tau upsilon varphi phi chi psi omega",
    ),
    **_commands("ΓΔ∆ΘΛΞΠΣ∑ΥΦΨΩ", "Gamma Delta Delta Theta Lambda Xi Pi Sigma Sigma Upsilon Phi Psi Omega"),
    **_commands(
        "≈≠≤≥←→↔⇒⇔±∓×·⋅∂∇√∞∝∼≡∈⊥⋯⋮⋱ℓ‖",
        "approx neq leq geq leftarrow rightarrow leftrightarrow Rightarrow Leftrightarrow pm mp times cdot "
        "cdot partial nabla surd infty propto sim equiv in perp cdots vdots ddots ell Vert",
    ),
    **{c: rf"\mathrm{{{latin}}}" for c, latin in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True)},
    "ο": "o",
    "−": "-",
    "′": "{}'",
    "″": "{}''",
}
# The default encoding of pdfLaTeX lacks these, and T1 is always at hand.
ONLY_IN_T1 = _commands(
    '"«»‹›„‚ÐðÞþĐđŊŋ',
    "textquotedbl guillemotleft guillemotright guilsinglleft guilsinglright quotedblbase quotesinglbase "
    "DH dh TH th DJ dj NG ng",
)
NAMED = _commands(
    "\\~^<>|`",
    "textbackslash textasciitilde textasciicircum textless textgreater textbar textasciigrave",
)
TEXT = {
    **{c: rf"\ensuremath{{{command}}}" for c, command in MATHS.items()},
    **{c: rf"\UseTextSymbol{{T1}}{{{command}}}" for c, command in ONLY_IN_T1.items()},
    **{c: f"{command}{{}}" for c, command in NAMED.items()},
    **{c: f"\\{c}" for c in "&%$#_{}"},
    **{c: f"{{{c}}}" for c in "[]*"},  # after \\ they would be options
    "\ufffd": "?",  # LuaTeX refuses to read it
    **{c: c for c in "ßæÆœŒøØłŁı¡¿–—‘’“”…€£¥¢°µ§¶©®™‰†‡•÷¬"},
}
ACCENTS = {
    "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0305": "=", "\u0306": "u",
    "\u0307": ".", "\u0308": '"', "\u030a": "r", "\u030b": "H", "\u030c": "v", "\u0323": "d",
}  # fmt: skip
MATHS_ACCENTS = {"\u0301": "acute", "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0308": "ddot"}

# The character itself where the font has it, and else a box with its code point, so that nothing vanishes.
FOREIGN = r"\fitchar"
FOREIGN_DEFINITION = r"""% Boxed codes stand for characters that need XeLaTeX and a font that has them.
\providecommand{\fitfont}{}
\def\fitcode#1#2{{\fboxsep=0.3pt\fbox{$\scriptscriptstyle\genfrac{}{}{0pt}{}{\mathrm{#1}}{\mathrm{#2}}$}}}
\ifdefined\Umathchar
  \protected\def\fitchar#1#2#3{{\fitfont\iffontchar\font\string"#1#2 #3\else\fitcode{#1}{#2}\fi}}
\else
  \protected\def\fitchar#1#2#3{\fitcode{#1}{#2}}
\fi"""


@lru_cache(maxsize=1024)
def _cluster(cluster: str) -> str:
    base, *accents = list(normalize("NFD", cluster))
    if cluster in TEXT or (not accents and (base in TEXT or base.isascii())):
        return TEXT.get(cluster) or TEXT.get(base, base)
    if base in MATHS and accents and all(accent in MATHS_ACCENTS for accent in accents):
        opened = "".join(rf"\{MATHS_ACCENTS[accent]}{{" for accent in reversed(accents))
        return rf"\ensuremath{{{opened}{MATHS[base]}{'}' * len(accents)}}}"
    if base.isascii() and base.isalnum() and accents == ["\u0328"]:
        return rf"\UseTextAccent{{T1}}{{\k}}{{{base}}}"
    composed = normalize("NFC", cluster)
    if base.isascii() and len(composed) == 1 and (composed <= "ž" or composed in "ȘșȚț"):
        return composed
    if base.isascii() and base.isalnum() and all(accent in ACCENTS for accent in accents):
        for accent in accents:
            base = rf"\{ACCENTS[accent]}{{{base}}}"
        return base
    plain = normalize("NFKC", cluster).replace("⁄", "/")
    if plain != cluster and all(c.isascii() or c in TEXT for c in plain):
        raised = cluster in "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵀºª"
        lowered = "₀" <= cluster <= "ₜ" or cluster in "ᵢⱼ"
        command = r"\textsuperscript" if raised else r"\textsubscript" if lowered else ""
        return f"{command}{{{escape(plain)}}}"
    return "".join(TEXT.get(c, c) if c.isascii() else _foreign(c) for c in cluster)


def _foreign(character: str) -> str:
    high, low = divmod(ord(character), 256)
    return f"{FOREIGN}{{{high:02X}}}{{{low:02X}}}{{{character}}}"


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    written, last = [], ""
    for cluster, following in pairwise([*clusters(text), ""]):
        if cluster == "'" and not (last.isalpha() and following.isalpha()):  # no apostrophe
            written.append(r"\textquotesingle{}")
        elif cluster in ("-", ",") and last == cluster:  # TeX would join the pair into one glyph
            written.append(r"\/{" + cluster + "}")
        elif cluster == "-" and last == "+":
            written.append("{-}")
        else:
            written.append(_cluster(cluster))
        last = last if cluster == " " and last in "+-" else cluster
    return "".join(written)
