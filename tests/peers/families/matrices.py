"""Ranks, singular values, eigenvalues, inverses and least-squares solutions, against NumPy."""

import mpmath
import numpy as np
from scipy.optimize import linear_sum_assignment

import awkward
import exact
from comparison import matrix, numbers

PROBLEMS = 108
KINDS = ["plain", "tiny", "huge", "mixed scales", "ties", "low rank", "Hilbert", "symmetric", "row"]
VIEWS = ["svd", "solve", "map", "eigenvectors"]


def random_matrix(problem, kind, square):
    random = problem.random
    rows, columns = random.integers(2, 8, 2)
    rows = 1 if kind == "row" else rows
    columns = rows if square or kind == "symmetric" else columns
    a = random.normal(size=(rows, columns))
    if kind == "ties":
        return np.round(2 * a)
    if kind == "low rank":
        inner = min(rows, columns) - 1
        return 1.0 * random.integers(1, 6, (rows, inner)) @ random.integers(-4, 5, (inner, columns))
    if kind == "Hilbert":
        return 1 / np.add.outer(np.arange(rows), np.arange(1, columns + 1))
    if kind in ("tiny", "huge"):
        return a * 10 ** (random.uniform(8, 30) * (1 if kind == "huge" else -1))
    return a + a.T if kind == "symmetric" else awkward.rescaled(random, kind, a)


def exact_pseudo_inverse(a):
    long = exact.long(a)
    vanishing = np.eye(a.shape[1]) * exact.long(np.abs(a).max()) ** 2 * 1e-100
    return exact.inverse(long.T @ long + vanishing) @ long.T


def check_eigenvalues(problem, table, a):
    ours = numbers(table["real"]) + 1j * numbers(table["imaginary"])

    def matched(values):
        values = np.array(values, dtype=complex)
        values = values[linear_sum_assignment(np.abs(np.subtract.outer(ours, values)))[1]]
        return [values.real, values.imag]

    values, vectors = np.linalg.eig(a)
    problem.close(
        "eigenvalues",
        [ours.real, ours.imag],
        matched(values),
        scale=np.linalg.norm(a, 2),
        condition=np.linalg.cond(vectors),
        exact=lambda: matched(mpmath.eig(mpmath.matrix(a.tolist()), right=False)),
    )


def check(problem):
    kind, view = problem.in_turn(KINDS), VIEWS[problem.number % len(VIEWS)]
    a = random_matrix(problem, kind, square=view in ("map", "eigenvectors"))
    b = problem.random.normal(size=len(a))
    columns = awkward.named(a)
    settings = {"view": view, "columns": list(columns)}
    if view == "solve":
        columns, settings = columns | {"b": b}, settings | {"b_column": "b"}
    result = problem.run("matrix", columns, **settings)
    if not result:
        return
    metrics, tables, rank = result["metrics"], result["tables"], exact.rank(a)
    values = np.linalg.svd(a, compute_uv=False)
    condition = values[0] / values[rank - 1]
    problem.equal("rank", metrics["rank"], rank)
    if view == "svd":
        problem.close(
            "singular values",
            tables["singular_values"]["value"][:rank],
            values[:rank],
            condition=values[0] / values[:rank],
            exact=lambda: exact.eigensystem(exact.long(a).T @ exact.long(a))[0][:rank] ** 0.5,
        )
    elif view == "eigenvectors":
        check_eigenvalues(problem, tables["eigenvalues"], a)
    else:
        inverse = np.linalg.pinv(a, rcond=0.5 / condition)
        ours = matrix(tables.get("inverse") or tables["pseudo_inverse"])
        scale = np.abs(inverse).max()
        problem.close(
            "inverse", ours, inverse, scale, condition, exact=lambda: exact_pseudo_inverse(a)
        )
    if view == "solve":
        problem.close(
            "solution",
            tables["solution"]["c1"],
            inverse @ b,
            scale=np.linalg.norm(inverse @ b),
            condition=condition**2,
            exact=lambda: exact_pseudo_inverse(a) @ exact.long(b),
        )
    if view == "map":
        problem.close(
            "determinant",
            metrics["determinant"],
            np.linalg.det(a) if rank == len(a) else 0,
            condition=condition,
            exact=lambda: mpmath.det(a.tolist()),
        )
