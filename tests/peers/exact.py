"""Fractions and long floats, which settle what doubles cannot."""

from fractions import Fraction

import mpmath
import numpy as np

# Enough to square a condition number of 10¹²⁰.
mpmath.mp.dps = 300


def long(values):
    """An array of long floats, on which NumPy's operators work."""
    return np.vectorize(mpmath.mpf, otypes=[object])(np.asarray(values, dtype=float))


def inverse(a):
    return np.array(mpmath.inverse(mpmath.matrix(a.tolist())).tolist())


def eigensystem(symmetric):
    """The eigenvalues from the greatest down, and their vectors as columns."""
    values, vectors = mpmath.eigsy(mpmath.matrix(symmetric.tolist()))
    return np.array(list(values))[::-1], np.array(vectors.tolist())[:, ::-1]


def fractions(values):
    return np.vectorize(Fraction, otypes=[object])(values)


def rank(a):
    rows = fractions(a).tolist()
    found = 0
    while rows := [row for row in rows if any(row)]:
        pivot = rows.pop()
        j = next(j for j, entry in enumerate(pivot) if entry)
        rows = [
            [a - b * row[j] / pivot[j] for a, b in zip(row, pivot, strict=True)] for row in rows
        ]
        found += 1
    return found


def with_ones(x):
    return np.column_stack([np.ones(len(x)), x])


def centred_rank(x):
    return rank(with_ones(x)) - 1
