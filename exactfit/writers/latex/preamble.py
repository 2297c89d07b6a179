"""What goes round the body: a preamble for a whole document, or a comment for a fragment."""

from unicodedata import east_asian_width

from exactfit.algebra.printing.tex_text import FOREIGN, FOREIGN_DEFINITION

# Each package, and what in the body calls for it.
PACKAGES = {
    "amsmath": "",
    "amssymb": r"\widehat",  # for its wider hats
    "booktabs": r"\toprule",
    "longtable": r"\begin{longtable}",
    "pgfplots": r"\begin{axis}",
}

ARTICLE = r"""\documentclass[11pt,a4paper,fleqn]{article}
\usepackage[textwidth=16cm,vmargin=2.4cm]{geometry}
\setlength{\parskip}{0.5em}
\setlength{\mathindent}{2em}
\raggedbottom"""

BEAMER = r"""\documentclass[10pt,aspectratio=169,usepdftitle=false]{beamer}
\usefonttheme[onlymath]{serif}
\setbeamercolor{structure}{fg=blue!45!black}
\setbeamerfont{title}{series=\bfseries}
\setbeamerfont{frametitle}{series=\bfseries}
\setbeamertemplate{frametitle}{\vspace{0.7em}\insertframetitle\par\vspace{0.1em}}
\setbeamertemplate{navigation symbols}{}
\setbeamertemplate{footline}{\hfill\smash{\raisebox{1.5em}{\color{gray}\scriptsize\insertframenumber}}\hspace*{2.5em}}"""

FONTS = r"""\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\fi
\usepackage{lmodern}"""

# Fonts that come with Linux, Windows and macOS, for what Latin Modern lacks.
WIDE_FONTS = ("Noto Serif CJK SC", "Microsoft YaHei", "Arial Unicode MS")
OTHER_FONTS = ("DejaVu Serif", "Times New Roman")


def _packages(body: str) -> str:
    return rf"\usepackage{{{','.join(name for name, sign in PACKAGES.items() if sign in body)}}}"


def _fallback_font(body: str) -> str:
    wide = any(east_asian_width(c) == "W" for c in set(body))
    choice = ""
    for font in reversed(WIDE_FONTS * wide + OTHER_FONTS):
        choice = rf"\IfFontExistsTF{{{font}}}{{\newfontfamily\fitfont{{{font}}}}}{{{choice}}}"
    return rf"\ifPDFTeX\else\usepackage{{fontspec}}{choice}\fi"


def fragment(body: str) -> str:
    definitions = [FOREIGN_DEFINITION] if FOREIGN in body else []
    return "\n".join([f"% Needs {_packages(body)}", *definitions, body, ""])


def standalone(opening: str, body: str) -> str:
    lines = [opening, FONTS, _packages(body)]
    lines += [r"\pgfplotsset{compat=1.16}"] * (PACKAGES["pgfplots"] in body)
    lines += [_fallback_font(body), FOREIGN_DEFINITION] if FOREIGN in body else []
    return "\n".join([*lines, r"\begin{document}", body, r"\end{document}", ""])
