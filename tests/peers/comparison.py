"""One problem: putting it to a lab, and judging each number of the answer against a peer's."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from command_line import SUFFIXES, Refused, as_typed, write_table

# The one tolerance. Errors are shares of a number's scale, which is its size unless the family
# names another. A problem with the condition number κ may be off by ROUNDING · κ, but by no more
# than LOOSEST however large κ is. An iteration may add the tolerance at which it stops.
ROUNDING = 1000 * np.finfo(float).eps
LOOSEST = 1e-6
# Beyond this, either side could be at fault, so long arithmetic is asked where a family has it.
DOUBTFUL = 1e-10
# Below this, the labs say that a p-value may lose its digits.
LEAST_P = 1e-240

PEER_ROUNDING = "the peer is further than we are from the answer in long arithmetic"


@dataclass
class Tally:
    problems: int = 0
    numbers: int = 0
    worst: float = 0
    worst_at: str = ""
    explained: Counter = field(default_factory=Counter)
    unexplained: list = field(default_factory=list)


def numbers(values):
    """With NaN for what is null or infinite, which JSON does not tell apart."""
    array = np.array(values, dtype=float)
    return np.where(np.isfinite(array), array, np.nan)


def matrix(table, prefix="c"):
    """The columns of a result table that are named c1, c2 and so on."""
    keys = [key for key in table if key.removeprefix(prefix).isdigit()]
    return numbers([table[key] for key in keys]).T


def misses(ours, theirs, scale):
    with np.errstate(all="ignore"):
        shares = np.abs(ours - theirs) / (np.abs(theirs) if scale is None else scale)
    same = (ours == theirs) | (np.isnan(ours) & np.isnan(theirs))
    return np.where(same, 0, np.where(np.isnan(shares), np.inf, shares))


class Problem:
    def __init__(self, name, number, random, command_line, folder, tally, spoil):
        self.name, self.number, self.random = name, number, random
        self.command_line, self.folder, self.tally, self.spoil = command_line, folder, tally, spoil
        self.kind = ""
        self.arguments = []
        self.rules = set()
        self.faults = []

    def choose(self, *options):
        return options[self.random.integers(len(options))]

    def chance(self, share):
        return bool(self.random.random() < share)

    def in_turn(self, kinds):
        """Goes through the kinds one problem after another, so that none is missed."""
        self.kind = kinds[self.number % len(kinds)]
        return self.kind

    def run(self, lab, columns=None, /, degenerate=None, **settings):
        """The lab's answer. Only a problem that is `degenerate`, by that rule, may be refused."""
        self.arguments = ["run", lab, "--seed", str(self.number + 1)]
        if columns is not None:
            path = self.folder / f"{self.name}-{self.number}.{self.choose(*SUFFIXES)}"
            write_table(path, columns)
            self.arguments += ["--data", str(path)]
        for key, value in settings.items():
            self.arguments += ["--set", f"{key}={as_typed(value)}"]
        try:
            return self.command_line.run(self.arguments)
        except Refused as refusal:
            if degenerate:
                self.explain(degenerate)
            else:
                self.faults.append(f"refused: {refusal}")
            return None

    def explain(self, rule):
        self.rules.add(rule)

    def require(self, holds, claim):
        if not holds:
            self.faults.append(f"it is not so that {claim}")
        return holds

    def require_notice(self, result, code):
        self.require(code in notices(result), f"the notice {code} is given")

    def withheld(self, what, ours, rule):
        """Numbers that the problem leaves undefined must not be given."""
        self.require(np.isnan(numbers(ours)).all(), f"{what} is withheld: {ours}")
        self.explain(rule)

    def equal(self, what, ours, theirs):
        self.tally.numbers += np.size(theirs)
        self.require(np.array_equal(ours, theirs), f"{what} is {theirs}: we give {ours}")

    def close(self, what, ours, peer, scale=None, condition=1, stop=0, exact=None):
        """`exact` gives the same numbers in long arithmetic, and is called only when in doubt."""
        ours, theirs = numbers(ours) * (1 + self.spoil), numbers(peer)
        if not self.require(ours.shape == theirs.shape, f"{what} has the shape {theirs.shape}"):
            return
        allowed = np.fmin(ROUNDING * np.fmax(condition, 1), LOOSEST) + stop
        errors = misses(ours, theirs, scale)
        if exact and np.any(errors > np.fmin(allowed, DOUBTFUL + stop)):
            peer, theirs = theirs, numbers(exact())
            errors = misses(ours, theirs, scale)
            if np.max(misses(peer, theirs, scale)) > np.max(errors):
                self.explain(PEER_ROUNDING)
        self.tally.numbers += ours.size
        if np.any(errors > allowed):
            at = np.argmax(errors / allowed)
            self.faults.append(
                f"{what}[{at}] is {ours.flat[at]}, not {theirs.flat[at]}: off by "
                f"{errors.flat[at]:.1e}, of {np.broadcast_to(allowed, ours.shape).flat[at]:.1e}"
            )
        elif np.max(errors, initial=0) > self.tally.worst:
            self.tally.worst = np.max(errors)
            self.tally.worst_at = f"{what} of {self.name}:{self.number} ({self.kind})"


def notices(result):
    return {notice["code"] for notice in result["notices"]}
