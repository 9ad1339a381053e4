"""Means, covariances, correlations and what follows from them, against NumPy."""

from functools import cache

import numpy as np

import awkward
import exact
from comparison import matrix

PROBLEMS = 72

TOO_FEW_ROWS = "refused, as a variance needs two rows"
SINGULAR = "the inverse is withheld, as the covariance has too low a rank"


def check(problem):
    kind = problem.in_turn(awkward.KINDS)
    x = awkward.table(problem.random, kind, problem.choose(8, 30, 200), problem.choose(2, 3, 6))
    columns = awkward.named(x)
    x = x[awkward.complete(x)]
    lost = problem.choose(1, 1, 0)
    result = problem.run(
        "covariance",
        columns,
        columns=list(columns),
        divisor="n-minus-1" if lost else "n",
        degenerate=len(x) < 2 and TOO_FEW_ROWS,
    )
    if not result:
        return
    tables, offset = result["tables"], awkward.offset_ratio(x)
    covariance = np.cov((x - x[0]).T, ddof=lost)
    units = np.outer(awkward.spreads(x), awkward.spreads(x))
    correlation = np.corrcoef((x - x[0]).T)
    problem.close("means", tables["columns"]["mean"], x.mean(axis=0), np.abs(x).max(axis=0))
    problem.close("covariance", matrix(tables["covariance"]), covariance, units, offset)
    problem.close("correlation", matrix(tables["correlation"]), correlation, 1, offset)

    @cache
    def exact_covariance():
        centred = exact.long(x) - exact.long(x).sum(axis=0) / len(x)
        return centred.T @ centred / (len(x) - lost)

    rank = exact.centred_rank(x)
    variances = np.linalg.eigvalsh(covariance)[::-1]
    ours = np.array(tables["eigenvalues"]["variance"])
    problem.equal("rank", np.count_nonzero(ours), rank)
    problem.close(
        "eigenvalues",
        ours[:rank],
        variances[:rank],
        condition=variances[0] / ours[:rank] + offset,
        exact=lambda: exact.eigensystem(exact_covariance())[0][:rank],
    )
    if rank < x.shape[1]:
        problem.require("inverse" not in tables, "there is no inverse")
        problem.explain(SINGULAR)
        return
    inverse = np.linalg.inv(covariance)
    problem.close(
        "inverse",
        matrix(tables["inverse"]),
        inverse,
        scale=np.sqrt(np.abs(np.outer(np.diag(inverse), np.diag(inverse)))),
        condition=np.linalg.cond(correlation) + offset,
        exact=lambda: exact.inverse(exact_covariance()),
    )
