"""Runs the command line inside the test's process."""

import json
import shlex

from click.testing import CliRunner

from sawbones.cli.main import sawbones


class Terminal:
    def run(self, line, typed=None):
        words = shlex.split(line) if isinstance(line, str) else list(map(str, line))
        return CliRunner().invoke(sawbones, words, input=typed, catch_exceptions=False)

    def __call__(self, line, typed=None):
        result = self.run(line, typed)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def refusal(self, line):
        result = self.run(line)
        assert result.exit_code == 1, result.output
        assert not result.stdout
        assert len(result.stderr.splitlines()) == 1
        return result.stderr
