"""Students who work by hand, written without the checker's formulas: careful ones, and careless ones."""

import random
from decimal import ROUND_HALF_UP, Decimal

import exactfit
from exactfit.checking import check_claims
from tests.checking.problems import fitted

NAMES = ["slope", "intercept", "r", "r2", "sse", "s", "se_slope", "t_slope", "f", "var_x", "sd_y", "cov"]


def kept(value, places):
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def random_data(rng):
    """Textbook data: small numbers, measurements or years, with more or less scatter."""
    n = rng.choice([5, 6, 7, 8, 9, 11, 12, 15, 23])
    start, step = rng.choice([(0, "1"), (10, "1"), (150, "1"), (1, "0.1"), (1980, "1"), (100, "25")])
    x = [start + Decimal(step) * k for k in rng.sample(range(40), n)]
    slope, noise = Decimal(rng.choice([-1, 1]) * rng.randint(20, 400)) / 100, rng.choice([3, 10, 30])
    places = rng.choice([0, 1])
    y = [kept(200 + slope * (a - start) / Decimal(step) + Decimal(rng.gauss(0, noise)), places) for a in x]
    return x, y


def worked(x, y, places, shortcut):
    """Every quantity, each rounded before it is used for the next."""

    def k(value):
        return kept(value, places)

    n = len(x)
    mx, my = k(sum(x) / n), k(sum(y) / n)
    xx, xy, yy = (sum(a * b for a, b in zip(u, v, strict=True)) for u, v in ((x, x), (x, y), (y, y)))
    if shortcut:
        sxx, sxy, syy = k(xx - n * mx * mx), k(xy - n * mx * my), k(yy - n * my * my)
    else:
        sxx, sxy, syy = k(xx - sum(x) ** 2 / n), k(xy - sum(x) * sum(y) / n), k(yy - sum(y) ** 2 / n)
    b = k(sxy / sxx)
    a, r, sse = k(my - b * mx), k(sxy / (sxx * syy).sqrt()), k(syy - b * sxy)
    found = {"mean_x": mx, "mean_y": my, "sxx": sxx, "sxy": sxy, "syy": syy, "slope": b, "intercept": a}
    found |= {"r": r, "r2": k(r * r), "sse": sse, f"predict({x[0] + 3})": k(a + b * (x[0] + 3))}
    if sse > 1 and (se := k((s := k((sse / (n - 2)).sqrt())) / sxx.sqrt())):
        found |= {"s": s, "se_slope": se, "t_slope": k(b / se)}
    return found


def honest(seed, problems, together):
    """The findings on honest working that is not right to the digits printed."""
    rng = random.Random(seed)
    for _ in range(problems):
        x, y = random_data(rng)
        fit = fitted({"x": x, "y": y})
        try:
            answers = worked(x, y, rng.choice([2, 3, 4]), shortcut=rng.random() < 0.3)
        except ArithmeticError:
            continue
        claims = [f"{name} = {value}" for name, value in answers.items()]
        batches = [claims] if together else [[claim] for claim in claims]
        yield from (f for batch in batches for f in check_claims(fit, batch) if not f.is_right)


def planted(seed, problems, least, most):
    """The findings on right answers of 3 to 5 digits, moved by so many parts in a thousand."""
    rng = random.Random(seed)
    for _ in range(problems):
        x, y = random_data(rng)
        fit = fitted({"x": x, "y": y})
        claims = []
        for name in [*NAMES, f"predict({x[0] + 3})", "residual(2)"]:
            value = Decimal(float(fit.number(fit.ref(name))))
            places = max(0, rng.randint(2, 4) - value.adjusted())
            factor = 1 + Decimal(rng.choice([-1, 1]) * rng.randint(least, most)) / 1000
            if abs(kept(value * factor, places) - value).scaleb(places) > 1:
                claims.append(f"{name} = {kept(value * factor, places)}")
        yield from check_claims(fit, claims)


def short(seed, problems, made):
    """The findings on answers of 1 to 3 digits that are 1 to 4 units out in the last place, each alone."""
    rng = random.Random(seed)
    for k in range(problems):
        x, y = exactfit.make(seed=1000 * seed + k).values() if made else random_data(rng)
        fit = fitted({"x": x, "y": y})
        for name in [*NAMES, f"predict({x[0] + 3})", "residual(2)"]:
            value = Decimal(float(fit.number(fit.ref(name))))
            places = max(0, rng.randint(0, 2) - value.adjusted())
            moved = kept(value, places) + Decimal(rng.choice([-1, 1]) * rng.randint(1, 4)).scaleb(-places)
            if moved and len(moved.as_tuple().digits) <= 3 and abs(moved - value).scaleb(places) >= 1:
                yield from check_claims(fit, [f"{name} = {moved}"])
