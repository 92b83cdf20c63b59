"""Run the atlas command as a user does."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ATLAS = Path(sys.executable).with_name("atlas")


@dataclass
class Command:
    environment: dict

    def start(self, *arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        line = [ATLAS, *map(str, arguments)]
        return subprocess.Popen(
            line, env=self.environment, stdin=subprocess.DEVNULL, **pipes, **options
        )

    def run(self, *arguments, **options):
        with self.start(*arguments, **options) as process:
            out, err = process.communicate()
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def __call__(self, *arguments, **options):
        """Return the output of a command that must succeed."""
        done = self.run(*arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def rows(self, *arguments):
        return json.loads(self(*arguments, "--format", "json"))

    def error(self, *arguments, **options):
        """Return the one line with which a command must fail, after any progress."""
        done = self.run(*arguments, **options)
        assert done.returncode != 0
        assert "Traceback" not in done.stderr
        assert done.stdout == ""
        lines = done.stderr.splitlines()
        assert [line for line in lines if line.startswith("atlas: ")] == lines[-1:], done.stderr
        return lines[-1]


def command_in(home, **variables):
    return Command({**os.environ, "ATLAS_HOME": str(home), **variables})
