"""Ordinary, weighted, polynomial and ridge fits, against statsmodels and scikit-learn."""

from functools import cache

import numpy as np
import statsmodels.api as sm
from scipy import stats
from sklearn.linear_model import LinearRegression, Ridge

import awkward
import exact
from comparison import LEAST_P, matrix, numbers

PROBLEMS = 264

NO_SCATTER = "errors are withheld, as the fit passes through every point and there are no bars"
OPEN = "errors are withheld for just those terms whose removal leaves the rank as it was"
OUT_OF_RANGE = "refused, as the powers of x span more than 100 powers of ten"


class Fit:
    def __init__(self, problem):
        random = problem.random
        kind = problem.in_turn(awkward.KINDS)
        polynomial = kind in awkward.SCALINGS and problem.chance(0.45)
        width = 1 if polynomial else problem.choose(2, 3, 6)
        x = awkward.table(random, kind, problem.choose(9, 25, 120), width)
        highest = {"tiny": 2, "huge": 2, "ties": 2, "offset": 3}.get(kind, 6)
        self.degree = int(random.integers(1, highest + 1)) if polynomial else 1
        self.intercept = problem.chance(0.85)
        self.weighted = problem.chance(0.45)
        self.ridge = 10 ** random.uniform(-3, 2) if problem.chance(0.2) else 0

        filled = np.nan_to_num(x)
        sigma = 10 ** random.uniform(-1, 0.5, len(x)) if self.weighted else np.ones(len(x))
        y = (filled - filled[0]) / awkward.spreads(filled) @ random.normal(size=x.shape[1])
        y += sigma * random.normal(size=len(x))
        unit = 10 ** random.uniform(-30, 30) if kind in ("tiny", "huge") else 1
        y = awkward.rescaled(random, kind, y) if kind in ("offset", "missing") else y * unit
        self.columns = {**awkward.named(x), "y": y}
        if self.weighted:
            sigma *= unit
            self.columns["sigma"] = sigma
        used = awkward.complete(np.column_stack([x, y]))
        self.x, self.y, self.sigma = x[used], y[used], sigma[used]
        self.design = self.terms(self.x)
        self.penalised = np.arange(self.design.shape[1]) >= self.intercept
        self.rank = self.find_rank()
        self.exact = cache(self.solve_exactly)

    def terms(self, x):
        powers = [x**power for power in range(1, self.degree + 1)]
        return np.column_stack([x[:, :1] ** 0] * self.intercept + powers)

    def find_rank(self, without=()):
        return exact.rank(np.delete(self.terms(exact.fractions(self.x)), list(without), axis=1))

    def solve_exactly(self):
        """The coefficients, their covariance for unit noise, and the residuals in error bars."""
        sigma = exact.long(self.sigma)
        design, y = self.terms(exact.long(self.x)) / sigma[:, None], exact.long(self.y) / sigma
        # The shortest of many answers is the limit of a vanishing penalty.
        full = self.rank == design.shape[1]
        penalty = self.ridge or (0 if full else 1e-100)
        covariance = exact.inverse(design.T @ design + np.diag(penalty * self.penalised))
        coefficients = covariance @ (design.T @ y)
        return coefficients, covariance, y - design @ coefficients

    def condition(self):
        weighted = self.design / self.sigma[:, None]
        sizes = np.abs(weighted).max(axis=0)
        values = np.linalg.svd(weighted / np.where(sizes > 0, sizes, 1), compute_uv=False)
        return (values[0] / values[self.rank - 1]) ** 2 + awkward.offset_ratio(self.y[:, None])


def check_unique(problem, fit, result, level):
    tables, metrics = result["tables"], result["metrics"]
    degrees = len(fit.y) - fit.design.shape[1]
    # Statsmodels judges the rank without regard to units, so they are taken out in powers of 2.
    units = 2.0 ** np.round(np.log2(np.abs(fit.design).max(axis=0)))
    model = sm.WLS(fit.y, fit.design / units, fit.sigma**-2, hasconst=fit.intercept)
    condition = fit.condition()
    # Its QR fit inverts RᵀR, and raises an error where that is singular.
    method = "qr" if condition < 1e14 else "pinv"
    peer = model.fit(method, cov_type="fixed scale" if fit.weighted else "nonrobust")

    def close(what, ours, theirs, exactly, scale=None):
        problem.close(what, ours, theirs, scale, condition, exact=exactly)

    def squares():
        return (fit.exact()[2] ** 2).sum()

    def covariance():
        return fit.exact()[1] * (1 if fit.weighted else squares() / degrees)

    def errors():
        return np.diag(covariance()) ** 0.5

    ours = tables["coefficients"]
    bars = np.nan_to_num(numbers(ours["error"]))
    size = np.abs(numbers(ours["value"])) + bars
    close("coefficients", ours["value"], peer.params / units, lambda: fit.exact()[0], size)
    if degrees == 0 and not fit.weighted:
        problem.withheld("errors", ours["error"], NO_SCATTER)
        return
    close("errors", ours["error"], peer.bse / units, errors)
    theirs = peer.cov_params() / np.outer(units, units)
    close("covariance", matrix(tables["covariance"], "w"), theirs, covariance, np.outer(bars, bars))

    law = stats.norm if fit.weighted else stats.t(degrees)
    reach = law.isf((1 - level) / 2)
    close(
        "intervals",
        [tables["intervals"]["low"], tables["intervals"]["high"]],
        peer.conf_int(1 - level).T / units,
        lambda: [fit.exact()[0] - reach * errors(), fit.exact()[0] + reach * errors()],
        size,
    )
    problem.close(
        "p-values",
        tables["intervals"]["p_value"],
        peer.pvalues,
        scale=numbers(tables["intervals"]["p_value"]) + LEAST_P,
        condition=condition * (size / bars) ** 2,
        exact=lambda: 2 * law.sf(np.abs(numbers(fit.exact()[0] / errors()))),
    )
    place = exact.long(fit.x[:1])
    predicted = peer.get_prediction(fit.design[:1] / units)
    close(
        "error of a prediction",
        tables["predictions"]["error"],
        predicted.se_mean,
        lambda: (fit.terms(place) @ covariance() @ fit.terms(place)[0]) ** 0.5,
    )
    if degrees == 0:
        return

    def exact_r_squared():
        y, weights = exact.long(fit.y), exact.long(fit.sigma) ** -2
        centre = y @ weights / weights.sum() if fit.intercept else 0
        return 1 - squares() / ((y - centre) ** 2 @ weights)

    close("R²", metrics["r_squared"], peer.rsquared, exact_r_squared, 1)
    if fit.weighted:
        close("χ²", metrics["chi_squared"], peer.ssr, squares)
        chance = stats.chi2.sf(metrics["chi_squared"], degrees)
        problem.close(
            "p of χ²", metrics["p_value"], chance, chance + LEAST_P, metrics["chi_squared"]
        )
    else:
        scatter = np.sqrt(peer.scale)
        close("scatter", metrics["residual_sd"], scatter, lambda: (squares() / degrees) ** 0.5)


def check_shortest(problem, fit, result):
    """With a penalty, or where many fits are equally good."""
    model = Ridge(fit.ridge, solver="svd") if fit.ridge else LinearRegression(tol=1e-12)
    model.set_params(fit_intercept=fit.intercept)
    model.fit(fit.design[:, fit.penalised], fit.y, sample_weight=fit.sigma**-2)
    theirs = np.append([model.intercept_] * fit.intercept, model.coef_)
    ours = result["tables"]["coefficients"]
    size = np.abs(numbers(ours["value"])) + np.nan_to_num(numbers(ours["error"]))
    problem.close(
        "coefficients",
        ours["value"],
        theirs,
        scale=size if fit.ridge else size.max(),
        condition=fit.condition(),
        exact=lambda: fit.exact()[0],
    )
    rank, terms = fit.rank, range(len(theirs))
    if not fit.weighted and rank == len(fit.y):
        problem.withheld("errors", ours["error"], NO_SCATTER)
        return
    if fit.ridge and not fit.weighted:
        return  # No peer estimates the noise as we do.
    noise = 1 if fit.weighted else (fit.exact()[2] ** 2).sum() / (len(fit.y) - rank)
    errors = numbers((np.diag(fit.exact()[1]) * noise) ** 0.5)
    if not fit.ridge:
        problem.explain(OPEN)
        problem.require_notice(result, "rank-deficient")
        errors[[fit.find_rank(without=[term]) == rank for term in terms]] = np.nan
    problem.close("errors", ours["error"], errors, condition=fit.condition())


def check(problem):
    fit = Fit(problem)
    level = problem.choose(0.68, 0.95, 0.99)
    result = problem.run(
        "regression",
        fit.columns,
        x=list(awkward.named(fit.x)),
        y="y",
        degree=fit.degree,
        intercept=fit.intercept,
        level=level,
        predict_at=fit.x[0],
        degenerate=fit.degree * abs(np.log10(awkward.spreads(fit.x)[0])) > 100 and OUT_OF_RANGE,
        **{"lambda": fit.ridge},
    )
    if not result:
        return
    rank = fit.rank
    problem.equal("rows", result["metrics"]["rows"], len(fit.y))
    if not fit.ridge:
        problem.equal("rank", result["metrics"]["rank"], rank)
    if fit.ridge or rank < fit.design.shape[1]:
        check_shortest(problem, fit, result)
    else:
        check_unique(problem, fit, result, level)
