"""Runs and times LLVM's tools and dse-opt."""

import json
import os
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LLVM_BIN = "/usr/lib/llvm-22/bin"
REPEATS = 3  # A reported time is the least of this many.
TRANSFORMS = ["dse", "forward", "licm", "copy-opt", "opt", "infer-effects"]


def run(*command: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
    """Run a command with LLVM's tools first on the path, and exit if it fails."""
    environment = {**os.environ, "PATH": f"{LLVM_BIN}:{os.environ['PATH']}"}
    done = subprocess.run(command, input=stdin, capture_output=True, text=True,
                          env=environment)
    if done.returncode:
        words = shlex.join(map(str, command))
        raise SystemExit(f"{done.stderr}exit status {done.returncode}: {words}")
    return done


def to_mlir(llvm_ir: str) -> str:
    return run("mlir-translate", "--import-llvm", stdin=llvm_ir).stdout


def to_llvm(mlir: str) -> str:
    return run("mlir-translate", "--mlir-to-llvmir", stdin=mlir).stdout


def execute(llvm_ir: str) -> str:
    """Compile a program without optimisation, and return what it prints."""
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch) / "program"
        run("clang++", "-w", "-O0", "-x", "ir", "-", "-o", program, stdin=llvm_ir)
        return run(program).stdout


@dataclass(frozen=True)
class MlirPass:
    driver: Path
    flag: str
    is_threaded: bool = False

    @property
    def command(self) -> list[str | Path]:
        return [self.driver, self.flag,
                f"--mlir-disable-threading={not self.is_threaded}"]

    def apply(self, mlir: str) -> str:
        return run(*self.command, stdin=mlir).stdout

    def milliseconds(self, mlir: str) -> float:
        """The time in the pass and every analysis that it asks for."""
        report = run(*self.command, "--verify-each=false", "--mlir-timing",
                     "--mlir-output-format=json", "-o", os.devnull, stdin=mlir).stderr
        rows = json.loads(report[report.index("[\n{"):])
        outside = {"Parser", "Output", "Rest", "Total"}
        seconds: float = sum(row["wall"]["duration"] for row in rows
                             if row["name"] not in outside)
        return max(0.1, 1000 * seconds)  # The report resolves no less.


@dataclass(frozen=True)
class LlvmPasses:
    pipeline: str

    def apply(self, llvm_ir: str) -> str:
        return run("opt", "-S", f"-passes={self.pipeline}", stdin=llvm_ir).stdout

    def milliseconds(self, llvm_ir: str) -> float:
        """The time in the function passes and every analysis that they ask for."""
        with tempfile.NamedTemporaryFile("r") as trace:
            run("opt", f"-passes={self.pipeline}", "-disable-output", "-disable-verify",
                "-time-trace", "-time-trace-granularity=1000000000",
                f"-time-trace-file={trace.name}", stdin=llvm_ir)
            events = json.loads(Path(trace.name).read_text())["traceEvents"]
        total = "Total ModuleToFunctionPassAdaptor"
        microseconds: int = next(e["dur"] for e in events if e["name"] == total)
        return microseconds / 1000
