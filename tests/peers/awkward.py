"""Random tables, most of them awkward in one named way."""

import numpy as np

SCALINGS = ["plain", "tiny", "huge", "mixed scales", "offset", "ties", "missing"]
KINDS = [*SCALINGS, "collinear", "nearly collinear", "constant", "wide", "few rows"]


def table(random, kind, rows, columns):
    if kind == "wide":
        rows = int(random.integers(2, 7))
        columns = rows + int(random.integers(1, 12))
    if kind == "few rows":
        rows = int(random.integers(1, 4))
    mixing = np.eye(columns) + random.normal(size=(columns, columns)) / 2
    x = random.normal(size=(rows, columns)) @ mixing + random.normal(size=columns)
    if kind == "ties":
        x = np.round(x)
    if kind == "collinear":
        # In 64ths, so that the relation is exact.
        x = np.round(64 * x) / 64
        x[:, -1] = x[:, :-1] @ random.choice([-2, -1, 1, 3], columns - 1) + random.integers(3)
    if kind == "nearly collinear":
        x[:, -1] = x[:, 0] + x[:, -1] * 10 ** random.uniform(-7, -2)
    if kind == "constant":
        x[:, random.integers(columns)] = random.choice([0, 0.1, -7, 1e9 / 3])
    return rescaled(random, kind, x)


def rescaled(random, kind, x):
    columns = x.shape[1:]
    if kind == "tiny":
        return x * 10 ** random.uniform(-60, -8)
    if kind == "huge":
        return x * 10 ** random.uniform(8, 60)
    if kind == "mixed scales":
        return x * 10 ** random.uniform(-6, 6, columns)
    if kind == "offset":
        return x + random.choice([-1, 1], columns) * 10 ** random.uniform(3, 9, columns)
    if kind == "missing":
        return np.where(random.random(x.shape) < 0.15 / x[0].size, np.nan, x)
    return x


def named(x):
    return {f"v{j + 1}": column for j, column in enumerate(x.T)}


def complete(x):
    return ~np.isnan(x).any(axis=1)


def varies(x):
    return np.ptp(x, axis=0) > 0


def spreads(x):
    """The columns' deviations, with 1 for a constant column."""
    return np.where(varies(x), (x - x[0]).std(axis=0, ddof=min(1, len(x) - 1)), 1)


def offset_ratio(x):
    """The condition number of centring: how far the values outweigh their spread."""
    return np.max(np.abs(x).max(axis=0) / spreads(x), where=varies(x), initial=1)
