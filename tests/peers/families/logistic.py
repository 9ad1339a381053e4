"""Logistic and softmax regression, against statsmodels and scikit-learn."""

import numpy as np
import statsmodels.api as sm
from scipy import optimize, special
from sklearn.linear_model import LogisticRegression

import awkward
import exact
from comparison import notices, numbers

PROBLEMS = 156
# We stop when Newton's step would move the scores by less than 10⁻¹⁰, or 10⁻⁷ if rounding hides it.
STOP = 1e-7

ONE_CLASS = "refused, as the complete rows hold one class"
SEPARABLE = "there is no estimate, as SciPy's linear program separates the classes"
COLLINEAR = "errors are withheld, as the features have too low a rank"


def is_separable(design, labels):
    signed = design * (2 * labels - 1)[:, None]
    best = optimize.linprog(-signed.sum(axis=0), -signed, np.zeros(len(labels)), bounds=(-1, 1))
    return -best.fun > 1e-6


def check_likelihood(problem, result, x, labels):
    # The peer is given orthonormal features, and its answer is turned back into the data's units.
    rank, varies = exact.centred_rank(x), awkward.varies(x)
    centre = np.where(varies, x.mean(axis=0), 0)
    centred = np.where(varies, x - centre, 0)
    units = awkward.spreads(x) if rank == varies.sum() else np.ones(x.shape[1])
    _, values, axes = np.linalg.svd(centred / units, full_matrices=False)
    whitening = axes[:rank].T / values[:rank] / units[:, None] * np.sqrt(len(x)) * varies[:, None]
    design = exact.with_ones(centred @ whitening)
    separable = is_separable(design, labels)
    problem.equal("separable", "separable" in notices(result), separable)
    table = result["tables"]["weights"]
    if separable:
        problem.require(result["status"] != "converged", "the run does not converge")
        problem.withheld("errors", table.get("error"), SEPARABLE)
        return
    peer = sm.Logit(labels, design).fit(method="newton", tol=1e-13, maxiter=200, disp=False)
    to_weights = np.block([[1, -centre @ whitening], [np.zeros((x.shape[1], 1)), whitening]])
    weights = to_weights @ peer.params
    errors = np.sqrt(np.diag(to_weights @ peer.cov_params() @ to_weights.T))
    limits = {"condition": values[0] / values[rank - 1] + awkward.offset_ratio(x), "stop": STOP}
    problem.equal("status", result["status"], "converged")
    problem.close("weights", table["value"], weights, np.abs(weights) + errors, **limits)
    problem.close("loss", result["metrics"]["loss"], -peer.llf / len(x), **limits)
    if rank < varies.sum():
        problem.withheld("errors", table.get("error"), COLLINEAR)
    else:
        problem.close("errors", table["error"], np.where(errors > 0, errors, np.nan), **limits)


def check_penalised(problem, result, x, labels, penalty, unit):
    centre = np.where(awkward.varies(x), x.mean(axis=0), x[0])
    features = (x - centre) / unit
    peer = LogisticRegression(C=unit**2 / (2 * penalty), solver="newton-cholesky", tol=1e-14)
    peer.fit(features, labels)
    ours = numbers(result["tables"]["weights"]["value"]).reshape(len(peer.coef_), -1)
    weights = peer.coef_ / unit
    intercepts = peer.intercept_ - weights @ centre
    limits = {"condition": awkward.offset_ratio(x), "stop": STOP}
    scale = np.abs(weights).max(axis=0) + 1 / awkward.spreads(x)
    problem.equal("status", result["status"], "converged")
    problem.close("weights", ours[:, 1:], weights, scale, **limits)
    problem.close("intercepts", ours[:, 0], intercepts, 1 + scale @ np.abs(centre), **limits)
    own = peer.predict_log_proba(features)[
        np.arange(len(x)), np.searchsorted(peer.classes_, labels)
    ]
    loss = (penalty * (weights**2).sum() - own.sum()) / len(x)
    problem.close("loss", result["metrics"]["loss"], loss, **limits)


def check(problem):
    kind, random = problem.in_turn(awkward.KINDS), problem.random
    x = awkward.table(random, kind, problem.choose(20, 60, 300), problem.choose(2, 3, 5))
    filled = np.nan_to_num(x)
    penalised = kind != "huge" and problem.chance(0.4)
    classes = problem.choose(2, 2, 3, 4) if penalised else 2
    standard = (filled - filled[0]) / awkward.spreads(filled)
    scores = (standard - standard.mean(axis=0)) @ random.normal(0, 0.6, (x.shape[1], classes))
    labels = np.array([random.choice(classes, p=row) for row in special.softmax(scores, axis=1)])
    unit = awkward.spreads(filled).max() if kind == "tiny" else 1
    penalty = 10 ** random.uniform(-2, 1.5) * unit**2 if penalised else 0
    features = awkward.named(x)
    used = awkward.complete(x)
    result = problem.run(
        "classification",
        features | {"label": labels},
        features=list(features),
        label="label",
        degenerate=len(set(labels[used])) < 2 and ONE_CLASS,
        **{"lambda": penalty},
    )
    if result and penalised:
        check_penalised(problem, result, x[used], labels[used], penalty, unit)
    elif result:
        check_likelihood(problem, result, x[used], labels[used])
