"""Curves through points and counts, against SciPy's least squares and statsmodels' Poisson fit."""

import numpy as np
import statsmodels.api as sm
from scipy import optimize, stats

import awkward
from comparison import numbers

PROBLEMS = 160
# We stop within 10⁻⁸ standard errors of the minimum by a linear model, which is itself only rough.
STOP = 1e-7
# The search for where χ² has risen by 1.
LIMIT_STOP = 0.02

REDUNDANT = "parameters are withheld, as the Jacobian has too low a rank"
NO_SCATTER = "errors are withheld, as there are no more points than parameters and no bars"

# A formula for 0.2 < x < 10, and its parameters: each with a value, and the powers of the units of
# x and y that it carries.
HEIGHT, FLOOR = {"A": (10, 0, 1)}, {"c": (2, 0, 1)}
PEAK = {"m": (5, 1, 0), "s": (1.2, 1, 0)}
MODELS = [
    ("A*exp(-x/tau) + c", HEIGHT | FLOOR | {"tau": (2.5, 1, 0)}),
    ("A*exp(-(x - m)^2/(2*s^2)) + c", HEIGHT | FLOOR | PEAK),
    ("A/(1 + ((x - m)/s)^2)", HEIGHT | PEAK),
    ("A/(1 + exp((m - x)/s))", HEIGHT | PEAK),
    ("A*x/(K + x)", HEIGHT | {"K": (2, 1, 0)}),
    ("(x/L)^p*A/(1 + (x/L)^p)", HEIGHT | {"L": (3, 1, 0), "p": (2, 0, 0)}),
    (
        "A*exp(-x/tau)*cos(w*x + phi)",
        HEIGHT | {"tau": (6, 1, 0), "w": (1.5, -1, 0), "phi": (0.7, 0, 0)},
    ),
]
KINDS = [*awkward.SCALINGS, "errors in x", "counts", "degenerate"]


def evaluate(formula, x, values):
    return eval(formula.replace("^", "**"), {"exp": np.exp, "cos": np.cos, "x": x}, values)


def jacobian(residuals, at):
    """By complex steps, which lose nothing to rounding."""
    return np.column_stack([residuals(at + 1e-30j * step).imag * 1e30 for step in np.eye(len(at))])


def minimise(residuals, start):
    found = optimize.least_squares(
        residuals, start, lambda at: jacobian(residuals, at), method="lm", ftol=1e-15, xtol=1e-15
    ).x
    # MINPACK stops when the sum of squares stands still, which leaves half the digits unsettled.
    for _ in range(12):
        found -= np.linalg.lstsq(jacobian(residuals, found), residuals(found))[0]
    return found


def typed(values):
    return ", ".join(f"{name}={value}" for name, value in values.items())


def compare(problem, result, names, values, covariance, condition):
    table = result["tables"]["coefficients"]
    order = [table["name"].index(name) for name in names]
    errors = np.sqrt(np.diag(covariance))
    condition *= np.linalg.cond(covariance / np.outer(errors, errors))
    problem.equal("status", result["status"], "converged")
    problem.close("values", numbers(table["value"])[order], values, errors, condition, STOP)
    problem.close("errors", numbers(table["error"])[order], errors, None, condition, STOP)
    ours = numbers([result["tables"]["covariance"][f"with_{name}"] for name in names])[:, order]
    problem.close("covariance", ours, covariance, np.outer(errors, errors), condition, STOP)


def check_counts(problem):
    x = np.linspace(0, 4, problem.choose(12, 40, 150))
    height = 10 ** problem.random.uniform(0.7, 6)
    if problem.chance(0.5):
        formula, link, truth = "exp(a + b*x)", sm.families.links.Log(), [np.log(height), -0.6]
    else:
        formula, link, truth = "a + b*x", sm.families.links.Identity(), [height + 5, height]
    start = dict(zip("ab", truth, strict=True))
    counts = problem.random.poisson(evaluate(formula, x, start))
    settings = {"data_kind": "counts", "model": formula, "start": typed(start)}
    result = problem.run("curve-fit", {"x": x, "y": counts}, x="x", y="y", **settings)
    model = sm.GLM(counts, sm.add_constant(x), sm.families.Poisson(link))
    at = model.fit(tol=1e-14).params
    at -= np.linalg.solve(model.hessian(at), model.score(at))
    covariance = np.linalg.inv(-model.hessian(at, observed=True))
    compare(problem, result, "ab", at, covariance, np.sqrt(counts.sum()))
    deviance = model.family.deviance(counts, model.predict(at))
    problem.close("deviance", result["metrics"]["deviance"], deviance, condition=counts.max())


def check_degenerate(problem):
    redundant = problem.chance(0.5)
    x = np.linspace(0, problem.random.uniform(2, 5), 20 if redundant else 2)
    y = 6 * np.exp(-x / 2 + problem.random.normal(0, 0.02, len(x)))
    formula = "A*exp(b - x/tau)" if redundant else "A*exp(-x/tau)"
    start = {"A": 5.0, "tau": 2.0} | ({"b": 0.1} if redundant else {})
    result = problem.run("curve-fit", {"x": x, "y": y}, model=formula, start=typed(start))
    table = result["tables"]["coefficients"]
    (_, tau), covariance = optimize.curve_fit(lambda x, a, t: a * np.exp(-x / t), x, y, [5, 2])

    def residuals(at):
        return at[0] * np.exp(-x / at[1]) - y

    tau = minimise(residuals, [6, tau])[1]
    problem.close("tau", table["value"][table["name"].index("tau")], tau, stop=STOP)
    if not redundant:
        problem.require(np.isinf(covariance).all(), "SciPy has no errors either")
        problem.withheld("errors", table["error"], NO_SCATTER)
        return
    slopes = jacobian(
        lambda at: evaluate(formula, x, dict(zip(start, at, strict=True))),
        np.array(list(start.values())),
    )
    problem.equal("rank", np.linalg.matrix_rank(slopes), 2)
    problem.require_notice(result, "not-determined")
    problem.withheld("A and b", np.delete(table["error"], table["name"].index("tau")), REDUNDANT)


def check_limits(problem, result, name, size, residuals, best, unit):
    """With the first parameter held at either limit and the rest refitted, χ² is 1 higher."""
    table = result["tables"]["coefficients"]
    for side in ("low", "high"):
        held = table[side][table["name"].index(name)] / size
        rest = minimise(lambda at, held=held: residuals(np.append(held, at)), best[1:])
        rise = (residuals(np.append(held, rest)) ** 2).sum() - (residuals(best) ** 2).sum()
        problem.require(abs(rise / unit - 1) < LIMIT_STOP, f"χ² rises by 1: {rise / unit}")


def check(problem):
    kind, random = problem.in_turn(KINDS), problem.random
    if kind == "counts":
        return check_counts(problem)
    if kind == "degenerate":
        return check_degenerate(problem)
    formula, parameters = problem.choose(*(MODELS[:2] if kind == "offset" else MODELS))
    x_unit, y_unit = awkward.rescaled(random, kind, np.ones((1, 2)))[0]
    if kind in ("offset", "missing"):
        x_unit = y_unit = 1
    truth = {
        name: value * random.uniform(0.8, 1.25) * x_unit**of_x * y_unit**of_y
        for name, (value, of_x, of_y) in parameters.items()
    }
    sizes = np.array(list(truth.values()))
    start = {name: value * random.uniform(0.93, 1.07) for name, value in truth.items()}
    rows = problem.choose(20, 40, 200)
    x = (np.linspace(0.6, 10, rows) + random.uniform(-0.1, 0.1, rows)) * x_unit
    x = np.round(x) if kind == "ties" else x
    weighted = kind == "errors in x" or problem.chance(0.6)
    sigma = 10 ** random.uniform(-3, -0.8) * y_unit * random.uniform(1, 1 + weighted, rows)
    y = evaluate(formula, x, truth) + sigma * random.normal(size=rows)
    if kind == "offset":
        offset = 10 ** random.uniform(2, 5)
        y, start["c"] = y + offset, start["c"] + offset
    sigma_x = sigma * random.uniform(0.1, 0.4) * (kind == "errors in x")
    x = x + sigma_x * random.normal(size=rows)
    y = awkward.rescaled(random, kind, y) if kind == "missing" else y
    columns = {"x": x, "y": y} | ({"sigma": sigma} if weighted else {})
    columns |= {"sigma_x": sigma_x} if kind == "errors in x" else {}
    result = problem.run("curve-fit", columns, x="x", y="y", model=formula, start=typed(start))
    x, y, sigma, sigma_x = (column[~np.isnan(y)] for column in (x, y, sigma, sigma_x))

    # With errors in x, each point's true x is one more unknown, counted in its error bars.
    count = len(truth)
    shifts = np.zeros(len(x) if kind == "errors in x" else 0)

    def residuals(at):
        places = x + sigma_x * at[count:] if shifts.size else x
        curve = evaluate(formula, places, dict(zip(truth, at[:count] * sizes, strict=True)))
        return np.append((curve - y) / sigma, at[count:])

    best = minimise(residuals, np.append(np.array(list(start.values())) / sizes, shifts))
    squares, degrees = (residuals(best) ** 2).sum(), len(x) - count
    unit = 1 if weighted else squares / degrees
    root = np.linalg.pinv(jacobian(residuals, best))[:count] * sizes[:, None]
    condition = np.max(np.abs(y) / sigma)
    compare(problem, result, truth, best[:count] * sizes, root @ root.T * unit, condition)
    metrics = result["metrics"]
    if weighted:
        problem.close("χ²", metrics["chi_squared"], squares, condition=condition)
        chance = stats.chi2.sf(squares, degrees)
        problem.close("p-value", metrics["p_value"], chance, condition=condition * squares)
    else:
        scatter = sigma[0] * np.sqrt(unit)
        problem.close("scatter", metrics["residual_sd"], scatter, condition=condition)
    if not shifts.size:
        check_limits(problem, result, "A", sizes[0], residuals, best, unit)
    return None
