"""The symbols that mean the same in every derivation."""

from exactfit.algebra.tree import Apply, Expr, Sym

n, i, j = Sym("n"), Sym("i"), Sym("j")
ZERO = Sym("0", bold=True)
IDENTITY = Sym("I", bold=True)  # n × n
EXPECTATION, VAR, COV, DET = Sym("E"), Sym("Var"), Sym("Cov"), Sym("det")


def E(variable: Expr) -> Expr:
    return Apply(EXPECTATION, (variable,), square=True)
