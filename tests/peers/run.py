"""Compares the command line with NumPy, SciPy, scikit-learn, statsmodels, NetworkX and ArviZ."""

import argparse
import importlib
import shlex
import shutil
import sys
import tempfile
import traceback
import warnings
import zlib
from pathlib import Path

import numpy as np

from command_line import CommandLine
from comparison import Problem, Tally

HERE = Path(__file__).parent
FAMILIES = sorted(path.stem.replace("_", "-") for path in HERE.glob("families/*.py"))


def parse_arguments():
    parser = argparse.ArgumentParser(prog="./lab test peers", description=__doc__)
    parser.add_argument("families", nargs="*", metavar="FAMILY[:N]", help=", ".join(FAMILIES))
    parser.add_argument("--seed", type=int, default=1, help="another seed gives other problems")
    parser.add_argument("--spoil", type=float, default=0, help="put this relative error in ours")
    options = parser.parse_args()
    for family in options.families:
        if family.partition(":")[0] not in FAMILIES:
            parser.error(f"the families are {', '.join(FAMILIES)}")
    return options


def check_family(choice, options, command_line, folder):
    name, _, only = choice.partition(":")
    family = importlib.import_module(f"families.{name.replace('-', '_')}")
    tally = Tally()
    for number in [int(only)] if only else range(family.PROBLEMS):
        random = np.random.default_rng([options.seed, zlib.crc32(name.encode()), number])
        problem = Problem(name, number, random, command_line, folder, tally, options.spoil)
        try:
            with warnings.catch_warnings(action="ignore"):
                family.check(problem)
        except Exception:  # noqa: BLE001 - one problem's failure must not hide the others'
            problem.faults.append(traceback.format_exc(limit=-2))
        tally.problems += 1
        tally.explained.update(problem.rules)
        if problem.faults:
            tally.unexplained.append(problem)
    return tally


def print_row(name, *cells):
    print(f"{name:<18}" + "".join(f"{cell:>13}" for cell in cells), flush=True)


def print_tallies(name, tallies):
    print_row(
        name,
        sum(tally.problems for tally in tallies),
        sum(tally.numbers for tally in tallies),
        f"{max(tally.worst for tally in tallies):.0e}",
        sum(tally.explained.total() for tally in tallies),
        sum(len(tally.unexplained) for tally in tallies),
    )


def print_details(tallies):
    for name, tally in tallies.items():
        print(f"\n{name}: the worst error is in {tally.worst_at or 'nothing'}")
        for rule, count in tally.explained.most_common():
            print(f"{count:>6}  {rule}")
        for problem in tally.unexplained:
            print(f"  UNEXPLAINED {problem.name}:{problem.number} ({problem.kind})")
            print(f"    ./lab cli {shlex.join(problem.arguments)}")
            for fault in problem.faults:
                print(f"    {fault}")


def main():
    options = parse_arguments()
    command_line = CommandLine()
    folder = Path(tempfile.mkdtemp(prefix="converge-lab-peers-"))
    tallies = {}
    print_row("family", "problems", "numbers", "worst error", "explained", "unexplained")
    for choice in options.families or FAMILIES:
        tallies[choice] = check_family(choice, options, command_line, folder)
        print_tallies(choice, [tallies[choice]])
    command_line.close()
    print_tallies("all", tallies.values())
    print_details(tallies)
    print(f"\n{command_line.real_processes} of {command_line.runs} runs were also real processes.")
    if any(tally.unexplained for tally in tallies.values()):
        sys.exit(f"There are unexplained differences. Their files are kept in {folder}.")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
