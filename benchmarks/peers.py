"""What a user would run instead of exactfit. Each prints or returns the coefficients, intercept first."""

PANDAS = """
import sys, pandas, statsmodels.api as sm
table = pandas.read_csv(sys.argv[1])
fit = sm.OLS(table["y"], sm.add_constant(table["x"])).fit()
print(*fit.params, fit.rsquared)
"""

POLARS = """
import sys, numpy, polars
table = polars.read_csv(sys.argv[1])
x, y = table["x"].to_numpy(), table["y"].to_numpy()
print(*numpy.linalg.lstsq(numpy.column_stack([numpy.ones(len(x)), x]), y)[0])
"""


def with_ones(x):
    import numpy

    return numpy.column_stack([numpy.ones(len(x)), x])


def lstsq(x, y):
    import numpy

    return numpy.linalg.lstsq(with_ones(x), y)[0]


def flint(x, y):
    from flint import fmpz_mat

    xt, yt = fmpz_mat([[1] * len(x), x.tolist()]), fmpz_mat([y.tolist()])
    return (xt * xt.transpose()).solve(xt * yt.transpose()).entries()


def statsmodels(x, y, weights=None, errors=False):
    """The coefficients and R², and the standard errors if asked."""
    import statsmodels.api as sm

    fit = (sm.OLS(y, with_ones(x)) if weights is None else sm.WLS(y, with_ones(x), weights)).fit()
    return [*fit.params, fit.rsquared, *(fit.bse if errors else ())]


def sympy(x, y):
    from sympy import Matrix

    return list(Matrix([[1, value] for value in x]).solve_least_squares(Matrix(y)))
