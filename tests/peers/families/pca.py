"""Principal components, against scikit-learn."""

from functools import cache

import numpy as np
from sklearn.decomposition import PCA

import awkward
import exact
from comparison import matrix, numbers

PROBLEMS = 168
STOP = 1e-9

TOO_FEW_ROWS = "refused, as a variance needs two rows"
SIGN = "an axis is flipped, as its two largest loadings tie and either may be made positive"
TIED = "equal variances leave their axes open, so only their variance is checked"


def exact_components(x, standardize):
    centred = exact.long(x) - exact.long(x).sum(axis=0) / len(x)
    if standardize:
        deviations = ((centred**2).sum(axis=0) / (len(x) - 1)) ** 0.5
        centred /= np.where(awkward.varies(x), deviations, 1)
    return centred, *exact.eigensystem(centred.T @ centred / (len(x) - 1))


def check(problem):
    kind = problem.in_turn(awkward.KINDS)
    x = awkward.table(problem.random, kind, problem.choose(8, 30, 200), problem.choose(2, 3, 5, 8))
    columns = awkward.named(x)
    x = x[awkward.complete(x)]
    standardize = problem.chance(0.4)
    wanted = int(problem.random.integers(1, x.shape[1] + 1))
    result = problem.run(
        "pca",
        columns,
        columns=list(columns),
        standardize=standardize,
        components=wanted,
        degenerate=len(x) < 2 and TOO_FEW_ROWS,
    )
    if not result:
        return
    tables, rank = result["tables"], exact.centred_rank(x)
    problem.equal("status", result["status"], "converged")
    problem.equal("rank and rows", [result["metrics"][k] for k in ("rank", "rows")], [rank, len(x)])

    prepared = (x - x[0]) / (awkward.spreads(x) if standardize else 1)
    peer = PCA(svd_solver="full").fit(prepared)
    variances = peer.explained_variance_
    truth = cache(lambda: exact_components(x, standardize))
    offset = awkward.offset_ratio(x)
    scale = np.where(np.arange(len(variances)) < rank, variances, variances[0])
    for key, unit in {"variance": 1, "ratio": variances.sum()}.items():
        problem.close(
            key,
            tables["spectrum"][key],
            variances / unit,
            scale=scale / unit,
            condition=variances[0] / scale + offset,
            exact=lambda unit=unit: truth()[1][: len(variances)] / unit,
        )

    axes, scores = matrix(tables["loadings"], "pc"), matrix(tables["scores"], "pc")
    problem.equal("components", axes.shape[1], min(wanted, rank))
    for j, axis in enumerate(axes.T):
        gap = np.min(np.abs(np.delete(np.append(variances, 0), j) - variances[j]))
        if gap < 1e-9 * variances[j]:
            problem.explain(TIED)
            problem.require_notice(result, "tied-components")
            problem.close("score variance", scores[:, j].var(ddof=1), variances[j], stop=STOP)
            continue
        theirs, sizes = peer.components_[j], np.sort(np.abs(axis))
        if theirs @ axis < 0 and sizes[-1] - sizes[-2] < 1e-6:
            problem.explain(SIGN)
            theirs = -theirs

        def exact_axis(j=j, theirs=theirs):
            vector = truth()[2][:, j]
            return vector * np.sign(numbers(vector) @ theirs)

        limits = {"condition": variances[0] / gap + offset, "stop": STOP}
        problem.close("loadings", axis, theirs, scale=1, exact=exact_axis, **limits)
        problem.close(
            "scores",
            scores[:, j],
            (prepared - peer.mean_) @ theirs,
            scale=np.linalg.norm(prepared - peer.mean_, axis=1).max(),
            exact=lambda: truth()[0] @ exact_axis(),
            **limits,
        )
