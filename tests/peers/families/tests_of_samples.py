"""The z, t, paired, pooled, Welch, variance and F tests, against SciPy and statsmodels."""

import numpy as np
from scipy import stats
from statsmodels.stats import power, weightstats

import awkward
from comparison import LEAST_P

PROBLEMS = 280
TESTS = ["z", "t", "paired", "pooled", "welch", "variance", "f"]
KINDS = ["plain", "tiny", "huge", "offset", "ties", "missing", "constant", "few rows", "far tail"]
SIDES = {"two-sided": "two-sided", "less": "smaller", "greater": "larger"}

NO_POWER = "statsmodels gives NaN for the power, so it is found by quadrature"
UNDEFINED = "there is no statistic, as a variance that it needs is 0 or rests on one value"


def sample(problem, kind, size, unit, offset):
    values = problem.random.normal(problem.random.normal(0, 0.5), problem.choose(1, 1, 4), size)
    if kind == "ties":
        values = np.round(values * 3) + 20
    if kind == "constant" and problem.chance(0.7):
        values[:] = problem.choose(0.1, 1 / 3, 17.3)
    if kind == "far tail":
        values += problem.random.uniform(0, 30)
    if kind == "missing":
        values[1:] = awkward.rescaled(problem.random, kind, values[1:])
    return values * unit + offset


def variance(values):
    return (values - values[0]).var(ddof=1) if len(values) > 1 else np.nan


def is_defined(test, x, y):
    if test == "pooled":
        return np.nansum([variance(x), variance(y)]) > 0
    if test == "welch":
        return variance(x) + variance(y) > 0
    return variance(x) > 0 and (test != "f" or variance(y) > 0)


def tails(side, alpha):
    return {"less": (alpha, 0), "greater": (0, alpha), "two-sided": [alpha / 2] * 2}[side]


def location_test(test, x, y, null, side, alpha):
    if test == "z":
        statistic, p_value = weightstats.ztest(x, value=null, alternative=SIDES[side])
        low, high = weightstats.zconfint(x, alpha=alpha, alternative=SIDES[side])
        return statistic, p_value, np.nan, low, high
    if test in ("t", "paired"):
        found = stats.ttest_1samp(x, null, alternative=side)
    else:
        found = stats.ttest_ind(x - null, y, equal_var=test == "pooled", alternative=side)
    low, high = np.add(found.confidence_interval(1 - alpha), 0 if y is None else null)
    return found.statistic, found.pvalue, found.df, low, high


def spread_test(test, x, y, null, side, alpha):
    """No peer has these two whole, so they are put together from SciPy's distributions."""
    degrees = len(x) - 1
    if test == "variance":
        law, pivot = stats.chi2(degrees), degrees * variance(x)
    else:
        law, pivot = stats.f(degrees, len(y) - 1), variance(x) / variance(y)
    statistic = pivot / null
    below, above = law.cdf(statistic), law.sf(statistic)
    p_value = {"less": below, "greater": above, "two-sided": 2 * min(below, above)}[side]
    left, right = tails(side, alpha)
    return statistic, p_value, degrees, pivot / law.isf(right), pivot / law.ppf(left)


def power_by_quadrature(shift, degrees, side, alpha):
    left, right = tails(side, alpha)
    low, high = stats.t.ppf(left, degrees), stats.t.isf(right, degrees)
    law = stats.chi(degrees, scale=degrees**-0.5)
    return law.expect(
        lambda s: stats.norm.cdf(low * s - shift) + stats.norm.sf(high * s - shift),
        lb=law.ppf(1e-15),
        ub=law.isf(1e-15),
        epsabs=1e-13,
    )


def check_power(problem, metrics, test, x, y, null, side, alpha, condition):
    if test == "pooled":
        squares = np.nansum([variance(x) * (len(x) - 1), variance(y) * (len(y) - 1)])
        deviation = np.sqrt(squares / (len(x) + len(y) - 2))
    else:
        deviation = np.sqrt(variance(x))
    effect = (metrics["true_value"] - null) / deviation

    def power_at(size):
        if test == "z":
            return power.normal_power(effect, size, alpha, SIDES[side])
        degrees = size - 1
        if test == "pooled":
            second = np.ceil(len(y) * size / len(x))
            degrees, size = size + second - 2, 1 / (1 / size + 1 / second)
        found = power.ttest_power(effect, size, alpha, degrees, SIDES[side])
        if not np.isnan(found):
            return found
        problem.explain(NO_POWER)
        return power_by_quadrature(effect * np.sqrt(size), degrees, side, alpha)

    problem.close("power", metrics["predicted_power"], power_at(len(x)), 1, condition)
    needed = metrics["needed_n"]
    problem.require(power_at(needed - 1) < 0.8 <= power_at(needed), f"{needed} values are needed")


def summaries(test, x, y):
    if test in ("variance", "f"):
        single = {"n": len(x), "variance": variance(x)}
        return single if y is None else {"variances": [variance(x), variance(y)]}
    if y is None:
        return {"n": len(x), "mean": x.mean(), "sd": np.sqrt(variance(x))}
    return {"means": [x.mean(), y.mean()], "sds": np.sqrt([variance(x), variance(y)])}


def check(problem):
    kind, test = problem.in_turn(KINDS), TESTS[problem.number % len(TESTS)]
    problem.kind = f"{test}, {kind}"
    random = problem.random
    unit = 10 ** ({"tiny": -1, "huge": 1}.get(kind, 0) * random.uniform(8, 45))
    offset = 10 ** random.uniform(3, 6) if kind == "offset" else 0
    sizes = [problem.choose(*((1, 2, 3) if kind == "few rows" else (5, 12, 60, 500))) for _ in "xy"]
    x, y = sample(problem, kind, sizes[0], unit, offset), None
    columns, settings = {"v": x}, {"x": "v"}
    if test == "paired":
        columns["w"] = sample(problem, kind, sizes[0], unit, offset)
        settings |= {"y": "w", "layout": "values"}
        x = x - columns["w"]
    elif test in ("pooled", "welch", "f"):
        y = sample(problem, kind, sizes[1], unit, offset)
        columns = {"v": np.append(x, y), "group": np.repeat(["a", "b"], sizes)}
        settings["y"] = "group"
        y = y[~np.isnan(y)]
    x = x[~np.isnan(x)]
    defined = is_defined(test, x, y)
    if kind != "few rows" and kind != "constant" and problem.chance(0.25):
        columns, settings = None, {"dataset": "typed"} | summaries(test, x, y)
        settings |= {} if y is None else {"sizes": [len(x), len(y)]}

    side, alpha = problem.choose(*SIDES), problem.choose(0.05, 0.05, 0.01, 0.2, 1e-4)
    spread = test in ("variance", "f")
    if spread:
        null = 1 if test == "f" else unit**2 * random.uniform(0.5, 3)
        settings |= {} if test == "f" else {"variance_0": null}
    else:
        null = problem.choose(0, 0.3) * unit + (offset if test in ("z", "t") else 0)
        settings["mu_0"] = null
    settings |= {"test": test, "alternative": side, "alpha": alpha, "repeats": 0}
    result = problem.run("hypothesis-tests", columns, **settings)
    if not result:
        return
    metrics = result["metrics"]
    if not defined:
        problem.withheld("the test", [metrics["statistic"], metrics["p_value"]], UNDEFINED)
        return
    peer = spread_test if spread else location_test
    statistic, p_value, degrees, *interval = peer(test, x, y, null, side, alpha)
    # How far the values outweigh the error of their mean.
    size = max(np.abs(x).max(), 0 if y is None else np.abs(y).max())
    condition = len(x) if spread else size / metrics["standard_error"]
    floor = 0 if spread else 1
    problem.close("statistic", metrics["statistic"], statistic, abs(statistic) + floor, condition)
    steepness = 1 + abs(np.log(p_value + LEAST_P))
    problem.close("p-value", metrics["p_value"], p_value, p_value + LEAST_P, condition * steepness)
    problem.close("degrees of freedom", metrics["df"], degrees, condition=condition)
    scale = np.abs(interval) + (0 if spread else metrics["standard_error"])
    ours = [metrics["ci_low"], metrics["ci_high"]]
    problem.close("interval", ours, interval, scale, condition + 1 / alpha)
    if test in ("z", "t", "paired", "pooled"):
        check_power(problem, metrics, test, x, y, null, side, alpha, condition)
