"""The tests of a proportion, of fit and of independence, against SciPy and statsmodels."""

import numpy as np
from scipy import stats
from statsmodels.stats import power, proportion

from comparison import LEAST_P
from families.tests_of_samples import SIDES

PROBLEMS = 120
TESTS = ["proportion", "goodness-of-fit", "independence"]

EMPTY = "an empty row or column is left out, where SciPy refuses the table"
ONE_CATEGORY = "there is no statistic, as only one row or column has counts"


def compare(problem, metrics, statistic, p_value, total):
    problem.close("statistic", metrics["statistic"], statistic, abs(statistic) + 1, np.sqrt(total))
    condition = np.sqrt(total) * (1 + abs(statistic))
    problem.close("p-value", metrics["p_value"], p_value, p_value + LEAST_P, condition)


def check_proportion(problem, total, as_rows, settings):
    null = problem.choose(0.5, 0.1, 0.93, 1e-4)
    successes = int(problem.random.binomial(total, problem.choose(null, null, 0.4, 0, 1)))
    side = problem.choose(*SIDES)
    settings |= {"p_0": null, "alternative": side}
    # In a file of two words, nothing shows that the first is a heading.
    if as_rows and successes > 0 and total > 1:
        answers = problem.random.permutation(["yes"] * successes + ["no"] * (total - successes))
        result = problem.run("hypothesis-tests", {"answer": answers}, x="answer", **settings)
    else:
        result = problem.run("hypothesis-tests", n=total, successes=successes, **settings)
    if not result:
        return
    metrics = result["metrics"]
    found = proportion.proportions_ztest(successes, total, null, SIDES[side], prop_var=null)
    compare(problem, metrics, *found, total)
    interval = stats.binomtest(successes, total, alternative=side).proportion_ci(
        1 - settings["alpha"], method="wilson"
    )
    ours = [metrics["ci_low"], metrics["ci_high"]]
    problem.close("interval", ours, interval, scale=1, condition=1 / settings["alpha"])


def check_power(problem, metrics, total, alpha):
    theirs = power.GofChisquarePower().power(metrics["true_value"], total, alpha, metrics["df"] + 1)
    problem.close("power", metrics["predicted_power"], theirs, scale=1, condition=100)


def check_fit(problem, total, as_rows, settings):
    weights = problem.random.integers(1, 10, problem.choose(2, 4, 6, 25))
    shares = weights / weights.sum()
    counts = problem.random.multinomial(total, problem.choose(shares, shares, shares[::-1]))
    fitted = problem.choose(0, 0, 1) if len(counts) > 2 else 0
    settings |= {"expected": weights, "fitted": fitted}
    if as_rows:
        columns = {"kind": [f"k{i:02}" for i in range(len(counts))], "count": counts}
        result = problem.run("hypothesis-tests", columns, x="kind", y="count", **settings)
    else:
        result = problem.run("hypothesis-tests", counts=counts, **settings)
    compare(problem, result["metrics"], *stats.chisquare(counts, total * shares, fitted), total)
    problem.equal("degrees of freedom", result["metrics"]["df"], len(counts) - 1 - fitted)
    table = result["tables"]["counts"]
    theirs = proportion.proportion_confint(counts, total, settings["alpha"], "wilson")
    problem.close("intervals of the shares", [table["low"], table["high"]], theirs, scale=1)
    check_power(problem, result["metrics"], total, settings["alpha"])


def check_independence(problem, total, as_rows, settings):
    random = problem.random
    shape = problem.choose((2, 2), (2, 2), (2, 3), (4, 3), (6, 7))
    shares = np.outer(*(random.uniform(0.2, 1, size) for size in shape))
    shares *= random.uniform(1, problem.choose(1, 1, 2), shape)
    counts = random.multinomial(total, shares.ravel() / shares.sum()).reshape(shape)
    filled = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    settings["degenerate"] = min(filled.shape) < 2 and ONE_CATEGORY
    if as_rows:
        cells = random.permutation(np.repeat(np.arange(counts.size), counts.ravel()))
        rows, columns = (index.astype(str) for index in np.unravel_index(cells, shape))
        data = {"first": np.char.add("r", rows), "second": np.char.add("c", columns)}
        result = problem.run("hypothesis-tests", data, x="first", y="second", **settings)
    else:
        typed = ";".join(",".join(map(str, row)) for row in counts)
        result = problem.run("hypothesis-tests", table=typed, **settings)
    if not result:
        return
    metrics = result["metrics"]
    if min(filled.shape) < 2:
        problem.withheld("the test", [metrics["statistic"], metrics["p_value"]], ONE_CATEGORY)
        return
    if filled.shape != shape and not as_rows:
        problem.explain(EMPTY)
    peer = stats.chi2_contingency(filled, correction=False)
    compare(problem, metrics, peer.statistic, peer.pvalue, total)
    problem.equal("degrees of freedom", metrics["df"], peer.dof)
    if filled.shape == (2, 2):
        yates = stats.chi2_contingency(filled).pvalue
        condition = np.sqrt(total) * (1 + peer.statistic)
        problem.close("Yates's p", metrics["yates_p_value"], yates, yates + LEAST_P, condition)
    check_power(problem, metrics, total, settings["alpha"])


def check(problem):
    test = problem.in_turn(TESTS)
    total = problem.choose(1, 7, 40, 300, 2000, 10**5, 10**7)
    settings = {"test": test, "alpha": problem.choose(0.05, 0.01, 0.2), "repeats": 0}
    as_rows = total <= 2000 and problem.chance(0.5)
    checks = [check_proportion, check_fit, check_independence]
    checks[TESTS.index(test)](problem, total, as_rows, settings)
