#!/usr/bin/env python3
"""Plants each bug of a table in turn, and fails unless a test catches it.

All builds are of a copy of the checkout. docs/testing.md says what counts as
a catch.
"""

from __future__ import annotations

import argparse
import itertools
import json
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCRATCH = ROOT / "build-planted"

# The tests in these directories need only these targets.
QUICK_TESTS = ("Analysis", "Conversion", "Dialect", "Models", "Transforms")
QUICK_TARGETS = ("dse-opt", "MemSSAPlugin")
# This tool's own tests would fail on any planted bug.
OWN_TESTS = "tools/planted-bugs/"

# What generated programs go through.
PASSES = ("memssa-infer-effects", "memssa-dse", "memssa-opt")

LOST_WRITE = re.compile(r"@\w+ loses a live write")
MISMATCH = re.compile(r"error: [\w-]+: (expected string not found"
                      r"|excluded string found|is not on the line after)")
CRASH = "Stack dump:"


@dataclass(frozen=True)
class Replacement:
    source: str
    old: str
    new: str

    def find(self, text: str) -> list[re.Match[str]]:
        """Finds `old` wherever the formatter has broken its lines."""
        pattern = r"\s+".join(map(re.escape, self.old.split()))
        return list(re.finditer(pattern, text))

    def faults(self) -> Iterator[str]:
        source = ROOT / self.source
        if source.suffix != ".cpp" or not source.is_file():
            yield f"{self.source} is no .cpp file"
        elif (count := len(self.find(source.read_text()))) != 1:
            yield f"{self.source} has {count} matches, expected 1"

    @contextmanager
    def applied(self) -> Iterator[None]:
        source = SCRATCH / self.source
        text = source.read_text()
        [match] = self.find(text)
        try:
            source.write_text(text[:match.start()] + self.new + text[match.end():])
            yield
        finally:
            source.write_text(text)


@dataclass(frozen=True)
class Bug:
    name: str
    replacements: list[Replacement]
    tests: str
    may_crash: bool

    @staticmethod
    def read(name: str, source: str, old: str, new: str, tests: str,
             also: Sequence[dict[str, str]] = (), may_crash: bool = False) -> Bug:
        others = [Replacement(**entry) for entry in also]
        return Bug(name, [Replacement(source, old, new), *others], tests, may_crash)

    def faults(self) -> Iterator[str]:
        for replacement in self.replacements:
            yield from replacement.faults()
        if not (self.tests.startswith(QUICK_TESTS)
                and (ROOT / "test" / self.tests).exists()):
            yield f"{self.tests} is no test in {', '.join(QUICK_TESTS)}"

    @contextmanager
    def planted(self) -> Iterator[None]:
        with ExitStack() as stack:
            for replacement in self.replacements:
                stack.enter_context(replacement.applied())
            yield


@dataclass(frozen=True)
class Failure:
    test: str
    output: str

    def shows_wrong_result(self) -> bool:
        if self.test.startswith("Differential"):
            return "behaves differently" in self.output
        return CRASH not in self.output and bool(
            LOST_WRITE.search(self.output) or MISMATCH.search(self.output))


def run(*command: str | Path, cwd: Path = SCRATCH) -> str:
    result = subprocess.run(command, cwd=cwd, text=True, stdout=subprocess.PIPE)
    if result.returncode != 0:
        sys.exit(f"{result.stdout}error: {command[0]} failed in {cwd}")
    return result.stdout


def copy_checkout() -> None:
    """Leaves equal files alone, so that an earlier build stays valid."""
    listed = run("git", "ls-files", "-z", "--cached", "--others",
                 "--exclude-standard", cwd=ROOT).split("\0")
    names = {Path(name) for name in listed if (ROOT / name).is_file()}
    for name in names:
        contents, copy = (ROOT / name).read_bytes(), SCRATCH / name
        if not copy.exists() or copy.read_bytes() != contents:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(contents)
        copy.chmod((ROOT / name).stat().st_mode)
    for copy in list((SCRATCH / "test").rglob("*")):
        if copy.is_file() and copy.relative_to(SCRATCH) not in names:
            copy.unlink()


def build(jobs: int, *targets: str) -> None:
    run("cmake", "--build", "build", f"-j{jobs}", "--target", *targets)


@dataclass(frozen=True)
class Suite:
    """The lit tests."""

    lit: Path
    jobs: int

    def failures(self, tests: str = "") -> Iterator[Failure]:
        """Runs `tests`, or else all, up to each next failure."""
        build(self.jobs, *(QUICK_TARGETS if tests else ["memssa-test-depends"]))
        report = SCRATCH / "build" / "lit.json"
        skipped = [OWN_TESTS]
        while True:
            report.unlink(missing_ok=True)
            result = subprocess.run(
                [self.lit, f"-j{self.jobs}", "--max-failures=1",
                 "--allow-empty-runs", "--output", report, "--filter-out",
                 "|".join(map(re.escape, skipped)),
                 SCRATCH / "build" / "test" / tests],
                text=True, capture_output=True)
            if result.returncode == 0:
                return
            ran = json.loads(report.read_text())["tests"] if report.exists() else []
            failed = [test for test in ran if test["code"] == "FAIL"]
            if not failed:
                sys.exit(f"{result.stdout}{result.stderr}error: lit failed")
            for test in failed:
                skipped.append(test["name"].partition(" :: ")[2])
                yield Failure(skipped[-1], test["output"])

    def catch(self, bug: Bug) -> Failure | None:
        failures = itertools.chain(self.failures(bug.tests), self.failures())
        return next((failure for failure in failures
                     if bug.may_crash or failure.shows_wrong_result()), None)


@dataclass(frozen=True)
class Generator:
    """Generated programs alone. They know nothing of the bug."""

    programs: int
    jobs: int

    def failures(self) -> Iterator[Failure]:
        build(self.jobs, "dse-opt", "memssa-compare")
        result = subprocess.run(
            [SCRATCH / "tools/difftest/difftest.py", f"--generated={self.programs}",
             f"--jobs={self.jobs}", "--max-failures=1", "--no-reduction",
             "--passes", *PASSES],
            text=True, capture_output=True)
        if seed := re.search(r"^FAIL (seed \d+|.*)", result.stdout, re.MULTILINE):
            yield Failure(seed[1], result.stdout)
        elif result.returncode != 0:
            sys.exit(f"{result.stdout}{result.stderr}error: difftest.py failed")

    def catch(self, bug: Bug) -> Failure | None:
        return next(self.failures(), None)


def count_caught(bugs: list[Bug], tester: Suite | Generator) -> int:
    copy_checkout()
    run("cmake", "--preset", "release")
    for failure in tester.failures():
        sys.exit(f"{failure.output}error: {failure.test} fails with no bug")
    logs = SCRATCH / "logs"
    logs.mkdir(exist_ok=True)
    caught = 0
    for bug in bugs:
        with bug.planted():
            catch = tester.catch(bug)
        caught += catch is not None
        (logs / f"{bug.name}.txt").write_text(catch.output if catch else "")
        verdict = f"caught by {catch.test}" if catch else "SURVIVED"
        print(f"{bug.name}: {verdict}", flush=True)
    return caught


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="BUG", help="the bugs (default: all)")
    add("--check", action="store_true",
        help="only check that each replacement applies")
    add("--table", type=Path, default=Path(__file__).with_name("bugs.toml"),
        metavar="FILE", help="the table of bugs (default: bugs.toml)")
    add("--lit", type=Path, default=Path("/usr/lib/llvm-22/bin/lit"),
        metavar="FILE", help="LLVM's test runner (default: %(default)s)")
    add("--generated", type=int, metavar="N",
        help="run up to N generated programs in place of the tests")
    add("-j", "--jobs", type=int, default=1)
    arguments = parser.parse_args()

    try:
        table = tomllib.loads(arguments.table.read_text())
        bugs = [Bug.read(name, **table[name]) for name in arguments.names or table]
    except KeyError as error:
        parser.error(f"{arguments.table} has no bug {error}")
    except (OSError, TypeError, tomllib.TOMLDecodeError) as error:
        parser.error(f"{arguments.table}: {error}")
    if faults := [f"{bug.name}: {fault}" for bug in bugs for fault in bug.faults()]:
        sys.exit("\n".join(faults))
    if arguments.check:
        print(f"{len(bugs)} replacements apply")
        return 0
    tester: Suite | Generator = (
        Generator(arguments.generated, arguments.jobs) if arguments.generated
        else Suite(arguments.lit, arguments.jobs))
    caught = count_caught(bugs, tester)
    print(f"{caught} of {len(bugs)} planted bugs caught")
    return int(caught != len(bugs))


if __name__ == "__main__":
    sys.exit(main())
