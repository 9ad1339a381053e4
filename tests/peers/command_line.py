"""Writes a problem as a file, and puts it to the built command line."""

import json
import math
import subprocess
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
# So many runs apart, one is repeated as a process of its own, and must print the same.
RUNS_PER_REAL_PROCESS = 50
SUFFIXES = ["csv", "csv", "tsv", "json"]


class Refused(Exception):
    """The command line called its input bad."""


class Broken(Exception):
    """The command line crashed, or was not repeatable."""


def write_table(path, columns):
    cells = [np.asarray(column).tolist() for column in columns.values()]
    rows = [
        [None if isinstance(cell, float) and math.isnan(cell) else cell for cell in row]
        for row in zip(*cells, strict=True)
    ]
    if path.suffix == ".json":
        path.write_text(json.dumps([dict(zip(columns, row, strict=True)) for row in rows]))
        return
    separator = "," if path.suffix == ".csv" else "\t"
    lines = [columns, *(["NA" if cell is None else str(cell) for cell in row] for row in rows)]
    path.write_text("".join(separator.join(line) + "\n" for line in lines))


def as_typed(value):
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, list | tuple | np.ndarray):
        return ",".join(map(as_typed, value))
    return str(value)


class CommandLine:
    def __init__(self):
        self.server = subprocess.Popen(
            ["node", "--no-warnings", HERE / "repeat-command.ts"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.runs = 0
        self.real_processes = 0

    def run(self, arguments):
        print(json.dumps(arguments), file=self.server.stdin, flush=True)
        ending = json.loads(self.server.stdout.readline())
        self.runs += 1
        if self.runs % RUNS_PER_REAL_PROCESS == 1:
            self.confirm(arguments, ending)
        if ending["status"] == 2:
            raise Refused(ending["message"].strip())
        if ending["status"] != 0:
            raise Broken(ending["message"].strip())
        return json.loads(ending["output"])

    def confirm(self, arguments, ending):
        command = ["node", HERE / "../../dist/cli.js", *arguments]
        real = subprocess.run(command, capture_output=True, text=True, check=False)
        self.real_processes += 1
        if (real.returncode, real.stdout) != (ending["status"], ending["output"]):
            raise Broken("a process of its own gives another answer")

    def close(self):
        self.server.communicate()
