"""Lloyd's algorithm from the same centres, against scikit-learn."""

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

import awkward
from comparison import matrix, numbers

PROBLEMS = 144

TOO_FEW_ROWS = "refused, as there are fewer rows than centres, or only one"
TOO_FEW_POINTS = "centres are left empty, as there are fewer different rows than centres"
FORK = (
    "a tie or an empty cluster arises on the way, which each program settles by its own rule, so "
    "scikit-learn is started from our end, and must stay there"
)


def path_forks(points, centres):
    """Whether plain Lloyd meets a point midway between two centres, or a centre without points."""
    for _ in range(1000):
        distances = cdist(points, centres, "sqeuclidean")
        labels, nearest = distances.argmin(axis=1), np.sort(distances, axis=1)
        tied = len(centres) > 1 and np.any(nearest[:, 1] - nearest[:, 0] <= 1e-12 * nearest[:, 1])
        if tied or len(set(labels)) < len(centres):
            return True
        means = np.array([points[labels == j].mean(axis=0) for j in range(len(centres))])
        if np.array_equal(means, centres):
            break
        centres = means
    return False


def check(problem):
    kind, random = problem.in_turn(awkward.KINDS), problem.random
    x = awkward.table(random, kind, problem.choose(15, 80, 400), problem.choose(2, 3, 7))
    classes = random.integers(3, size=len(x))
    columns = awkward.named(x)
    used = awkward.complete(x)
    x = x[used]
    k = int(random.integers(1, min(7, len(x) + 1) + 1))
    jitter = random.normal(0, problem.choose(0, 0.1, 0.1, 1), (k, x.shape[1])) * awkward.varies(x)
    start = x[random.choice(len(x), k, replace=k > len(x))] + jitter * awkward.spreads(x)
    standardize = problem.chance(0.3)
    result = problem.run(
        "k-means",
        columns | {"label": classes},
        columns=list(columns),
        label="label",
        k=k,
        centres=start.ravel(),
        standardize=standardize,
        degenerate=len(x) < max(k, 2) and TOO_FEW_ROWS,
    )
    if not result:
        return
    distinct = len(np.unique(x, axis=0))
    if distinct < k:
        problem.equal("inertia", result["metrics"]["inertia"], 0)
        problem.equal("empty clusters", result["metrics"]["empty_clusters"], k - distinct)
        problem.explain(TOO_FEW_POINTS)
        return
    units = awkward.spreads(x) if standardize else 1
    points, start = (x - x[0]) / units, (start - x[0]) / units
    centres = (matrix(result["tables"]["centres"], "centre_").T - x[0]) / units
    labels = numbers(result["tables"]["assignments"]["cluster"]) - 1

    def lloyd(first):
        return KMeans(k, init=first, n_init=1, tol=0, max_iter=3000).fit(points)

    peer = lloyd(start)
    if not np.array_equal(labels, peer.labels_) and path_forks(points, start):
        problem.explain(FORK)
        peer = lloyd(centres)
    metrics, condition = result["metrics"], awkward.offset_ratio(x)
    total = ((points - points.mean(axis=0)) ** 2).sum()
    problem.equal("status", result["status"], "converged")
    problem.equal("clusters", labels, peer.labels_)
    problem.close("centres", centres, peer.cluster_centers_, awkward.spreads(points), condition)
    scale = peer.inertia_ if k < distinct else total
    problem.close("inertia", metrics["inertia"], peer.inertia_, scale, condition)
    if len(set(classes[used])) > 1 and 1 < k < len(x):
        agreement = adjusted_rand_score(classes[used], peer.labels_)
        problem.close("adjusted Rand index", metrics["adjusted_rand"], agreement, scale=1)
