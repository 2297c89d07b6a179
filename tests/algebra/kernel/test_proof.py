import pytest
import sympy

from exactfit.algebra.kernel.field import Rejected
from exactfit.algebra.kernel.proof import Proof
from exactfit.algebra.kernel.words import DET, IDENTITY, VAR, E, i, n
from exactfit.algebra.tree import Call, Derivative, Gap, Num, Sum, Sym, Transpose, equation, relation

x, y, eps = Sym("x")[i], Sym("y")[i], Sym("ε")
a, b, b_hat, sigma, SS = Sym("α"), Sym("β"), Sym("β", accent="hat"), Sym("σ"), Sym("SS")
Sxx, Sxy = Sum(x**2), Sum(x * y)


@pytest.fixture
def proof():
    made = Proof()
    made.rows(x, fixed=True)
    made.scalars(a, b, fixed=True)
    return made


@pytest.fixture
def data(proof):
    proof.rows(y)
    return proof


@pytest.fixture
def sampled(proof):
    proof.errors(eps, sigma)
    proof.define(y, a + b * x + eps[i])
    return proof


def rejected(message):
    return pytest.raises(Rejected, match=message)


def slope_condition(proof):
    proof.define(SS(b), Sum((y - b * x) ** 2))
    derivative = proof.check(equation(Derivative(SS(b), (b,)), -2 * Sum(x * (y - b * x))))
    return proof.stationary(equation(-2 * Sum(x * (y - b_hat * x)), 0), derivative, {b: b_hat})


def test_an_unknown_is_solved_for(data):
    data.scalars(b_hat)
    zero = slope_condition(data)
    spread = data.assume(relation(Sxx, ">", 0))
    with rejected("does not follow"):
        data.check(equation(b_hat, Sxy / Sxx))
    found = data.check(equation(b_hat, Sxy / Sxx), {zero: 1 / (2 * Sxx)})
    assert (found.cites, found.hypotheses) == ((zero,), (spread,))
    data.confirm(SS(b), [found])


def test_solving_is_not_vacuous_once_the_estimate_is_defined(data):
    data.assume(relation(Sxx, ">", 0))
    data.define(b_hat, Sxy / Sxx)
    with rejected("vanishes by definition"):
        slope_condition(data)
    normal = data.assume(equation(b_hat * Sxx, Sxy))
    with rejected("solves nothing"):
        data.check(equation(b_hat, Sxy / Sxx), {normal: 0})


def test_an_estimate_does_not_pass_through_an_expectation(sampled):
    sampled.scalars(b_hat)
    with rejected("not known to be fixed"):
        sampled.check(equation(E(b_hat), b_hat))
    sampled.check(equation(E(b), b))


def test_a_row_that_is_not_fixed_does_not_pass_through_an_expectation(sampled):
    z = Sym("z")[i]
    sampled.rows(z)
    for random in (z, Sum(z), Sum(z * eps[i])):
        with rejected("not known to be fixed"):
            sampled.check(equation(E(random), random))


def test_a_derivative_does_not_go_through_data_defined_by_the_model(sampled):
    sampled.define(SS(a, b), Sum((y - a - b * x) ** 2))
    for claimed in (0, -2 * Sum(y - a - b * x)):
        with rejected("held fixed"):
            sampled.check(equation(Derivative(SS(a, b), (a,)), claimed))


def test_a_derivative_does_not_take_a_term_with_the_variable_for_a_constant(proof):
    proof.rows(Call("exp", b * x))
    with rejected("held fixed"):
        proof.check(equation(Derivative(Sum(Call("exp", b * x)), (b,)), 0))


def test_expectations_use_the_first_two_moments_and_no_more(sampled):
    sampled.check(equation(VAR(Sum(x * y)), sigma**2 * Sxx))
    sampled.check(equation(E(eps[i] * Sum(x * eps[i])), sigma**2 * x))
    with rejected("higher moments"):
        sampled.check(equation(E(eps[i] ** 3), 0))


@pytest.mark.parametrize("divisor", [Sxx, n - 1, a, x, Num(0)])
def test_a_divisor_must_be_known_to_differ_from_zero(proof, divisor):
    with rejected("differs? from zero"):
        proof.check(equation(divisor / divisor, 1))


def test_a_derivative_hides_no_divisor(proof):
    with rejected("differ from zero"):
        proof.check(equation(Derivative(a * b / b, (a,)), 1))


def test_a_product_of_declared_positives_may_divide(proof):
    proof.assume(relation(n, ">", 1))
    proof.assume(relation(Sxx, ">", 0))
    proof.check(equation((n * Sxx) / (n * Sxx - n**2 * Sxx), 1 / (1 - n)))


def test_what_is_never_positive_cannot_be_assumed_so(proof):
    with rejected("never positive"):
        proof.assume(relation(-n, ">", 0))


def test_a_sum_is_linear_and_nothing_more(data):
    data.check(equation(Sum(a + b * x), n * a + b * Sum(x)))
    with rejected("does not follow"):
        data.check(equation(Sxy, Sum(x) * Sum(y)))


def test_an_inequality_needs_a_sum_of_squares(data):
    claim = relation(Sxx + Sum(y**2), "≥", 2 * Sxy)
    data.check(claim, slack=[Sum((x - y) ** 2)])
    for slack in ([], [Sxx + Sum(y**2) - 2 * Sxy], [Sum((x + y) ** 2)]):
        with rejected("does not follow"):
            data.check(claim, slack=slack)
    with rejected("does not follow"):
        data.check(relation(Sxx, ">", 0))


def test_roots_multiply_and_keep_their_sign(proof):
    proof.assume(relation(Sxx, ">", 0))
    root = Call("sqrt", Sxx)
    proof.check(equation(Call("sqrt", 4 * Sxx / n), 2 * root / Call("sqrt", n)))
    proof.check(equation(root * root, Sxx))
    for claim in (equation(root, -root), equation(Call("sqrt", a**2), a), equation(Call("sqrt", Num(2)), 1)):
        with pytest.raises(Rejected):
            proof.check(claim)


def test_a_name_has_one_meaning(proof):
    with rejected("already"):
        proof.define(b, Sxx)
    for unknown in (Sym("q"), Gap("⋯")):
        with rejected("no meaning"):
            proof.check(equation(unknown, unknown))


def test_only_this_proofs_own_equations_can_be_cited(proof):
    other = Proof()
    other.scalars(a)
    with rejected("not of this proof"):
        proof.check(equation(a, 0), {other.assume(equation(a, 0)): 1})
    with rejected("only an equation"):
        proof.check(equation(a, 0), {proof.assume(relation(a, ">", 0)): 1})


def test_a_closed_form_must_be_the_one_that_sympy_finds(data):
    data.define(SS(b), Sum((y - b * x) ** 2))
    data.assume(relation(Sxx, ">", 0))
    with rejected("not the solution"):
        data.confirm(SS(b), [data.define(b_hat, Sum(y) / Sxx)])


def test_matrices_keep_their_order_and_their_shapes():
    proof, T = Proof(), Transpose
    X, A, B, u, v = (Sym(letter, bold=True) for letter in "XABuv")
    proof.matrices({X: ("n", "p"), A: ("n", "n"), B: ("n", "n"), u: ("n", "1"), v: ("n", "1")})
    with rejected("no meaning"):
        proof.check(equation(A**-1 * A, IDENTITY))
    proof.assume(relation(DET(A), "≠", 0))
    proof.check(equation(A**-1 * A, T(A) * T(A**-1), IDENTITY))
    proof.check(equation(T(u) * A * v, T(v) * T(A) * u))
    for left, right in ((A * B, B * A), (u * T(v), v * T(u)), (T(A**-1), A**-1), (T(A) * A**-1, IDENTITY)):
        with rejected("does not follow"):
            proof.check(equation(left, right))
    for misfit in (X * X, u + A):
        with rejected("shapes"):
            proof.check(equation(misfit, misfit))
    with rejected("does not follow"):
        proof.check(relation(T(A) * A, "≥", 0))


def test_a_line_is_ordinary_sympy(proof):
    mean = Sym("x", accent="bar")
    proof.define(mean, Sum(x) / n)
    line = proof.check(equation(Sum(x - mean), 0)).to_sympy()
    assert isinstance(line, sympy.Eq)
    assert line.lhs.has(sympy.Sum)
    assert line.lhs.subs(sympy.Symbol("n"), 3).doit().expand() == 0
