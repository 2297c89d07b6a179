"""The opening of a solution: the model, what its letters stand for, and the data."""

from exactfit.algebra.tree import Expr, Gap, Name, Sym, equation, substitute
from exactfit.document import Paragraph, Step, Text
from exactfit.fitting.quantities.base import W_I, n
from exactfit.lessons.prose import counted, listed, named, text
from exactfit.lessons.solution.tables import ROWS_ACROSS, data_table
from exactfit.lessons.solution.working import Working

# A model of more terms than this is not written out in symbols.
TERMS_WRITTEN = 12


def title(w: Working) -> Text:
    if w.fit.problem.title:
        return w.fit.problem.title
    if w.fit.problem.matrix is not None:
        return text(
            "Least squares solution of {}",
            equation(Sym("A", bold=True) * Sym("x", bold=True), Sym("b", bold=True)),
        )
    terms = w.model.terms if len(w.model.terms) == 1 else [Name(name) for name in w.model.predictors]
    on = listed([named(term) for term in terms]) if 0 < len(terms) <= 3 else counted(len(terms), "predictor")
    return (
        "Least squares ",
        "line" if w.model.is_line else "fit",
        " of ",
        named(w.model.response),
        " on ",
        on,
    )


def model_terms(w: Working) -> list[Expr]:
    """The terms in the letters of the solution."""
    return [w.symbols(term) for term in w.model.terms] if w.setting.numbered else [Sym(w.setting.letter("x"))]


def statement(w: Working, tabulated_later: bool) -> None:
    w.section("The problem")
    if w.fit.summary:
        w.say("From summaries of the data, find the least squares fit")
    else:
        w.shown.add(n)
        size = w.checked(equation(n, int(w.fit.sample.moments.n if w.fit.sample else 0)))
        kind = {"": "", "weights": "weighted ", "counts": ""}[w.setting.weighting]
        w.say(f"For these data, with {{}}, find the {kind}least squares fit", size)
    terms = model_terms(w)
    written = w.symbols(w.setting.combination(terms[:TERMS_WRITTEN]))
    written = written + Gap("⋯") if len(terms) > TERMS_WRITTEN else written
    w.add(Step(equation(Sym(w.setting.letter("y"), accent="hat"), written)))
    _glossary(w)
    w.blocks += [Paragraph(note) for note in w.fit.notes]
    if w.fit.summary:
        w.shown.update(w.fit.summary.given)
        given = [w.checked(equation(ref, w.stated(ref, result=False)[0][1])) for ref in w.fit.summary.given]
        w.say("Given are {}.", listed(given))
    elif w.rows and not (tabulated_later and len(w.rows) > ROWS_ACROSS):
        data_table(w)


def _glossary(w: Working) -> None:
    if w.fit.problem.matrix is not None:
        w.say(
            "Here X is the matrix A, with columns {}, and y is the vector {}.",
            listed(w.model.terms),
            Sym("b", bold=True),
        )
        return
    meanings: list[Text] = [
        text("{} is {}", w.letters[Name(name)], name)
        for name in w.model.columns
        if w.letters[Name(name)] != Name(name) and w.letters[Name(name)] != Sym(name)
    ]
    if meanings:
        w.say("Here {}.", listed(meanings))
    changes = [] if isinstance(w.model.response, Name) else [("z", w.model.response)]
    if not w.setting.numbered and w.setting.letter("x") == "u":
        changes.insert(0, ("u", w.model.terms[0]))
    if changes:
        lines = [equation(Sym(letter), substitute(tree, w.letters)) for letter, tree in changes]
        scale = ", and the squares that are minimised are those of z" if changes[-1][0] == "z" else ""
        w.say(f"With {{}} the model is linear{scale}.", listed(lines))
    if w.setting.weighting == "weights":
        w.say("The squared residual of each row counts with the weight {}.", w.symbols(W_I))
    elif w.setting.weighting == "counts":
        w.say("Each row stands for {} observations, and n is their total.", w.symbols(W_I))
