"""Times every pass through each interface, from the start of a process to its end."""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from resources import show
from shapes import SHAPES
from toolchain import ROOT, TRANSFORMS, run, to_mlir

PASSES = [*TRANSFORMS, "print", "dot"]
PYTHON_HOST = """
import pathlib, sys
sys.path.insert(0, sys.argv[1])
import memssa
file, pipeline, *remarks = sys.argv[2:]
print(memssa.optimize(pathlib.Path(file), pipeline, remarks=bool(remarks)).module)
"""

Command = list[str | Path]


def generate(size: int) -> dict[str, str]:
    """A tiny program, `size` functions, and one function of ten times as many ops."""
    return {
        "quickstart": (ROOT / "docs/examples/quickstart.mlir").read_text(),
        "many-functions": to_mlir(SHAPES["tiny-functions"].text(size)),
        "one-function": SHAPES["memref-unrolled"].text(2 * size),
    }


def commands(build: Path, file: str, passes: str) -> Iterator[tuple[str, Command]]:
    """Each interface, without remarks and then with them."""
    pipeline = f"builtin.module({passes})"
    plugin = build / "lib/MemSSAPlugin.so"
    flags = [file, f"--pass-pipeline={pipeline}"]
    remarks_flag = "--remarks-filter=memssa"
    hosts: list[tuple[str, Command, str]] = [
        ("driver", [build / "bin/dse-opt", *flags], remarks_flag),
        ("plugin", ["mlir-opt", f"--load-dialect-plugin={plugin}",
                    f"--load-pass-plugin={plugin}", *flags], remarks_flag),
        ("C", [build / "bin/capi-host", file, pipeline], "remarks"),
        ("Python", [sys.executable, "-c", PYTHON_HOST, build / "python", file,
                    pipeline], "remarks"),
    ]
    for name, command, remarks in hosts:
        yield name, command
        yield f"{name}+remarks", [*command, remarks]


def measure(build: Path, file: str, passes: str) -> tuple[dict[str, float], bool]:
    """The seconds through each interface, and whether all print the same module."""
    seconds, modules = {}, set()
    for name, command in commands(build, file, passes):
        start = time.perf_counter()
        modules.add(run(*command).stdout.strip())
        seconds[name] = time.perf_counter() - start
    return seconds, len(modules) == 1


def report(programs: dict[str, str], build: Path) -> bool:
    """Print a table for each program, and return whether the interfaces agree."""
    do_all_agree = True
    for program, mlir in programs.items():
        with tempfile.NamedTemporaryFile("w", suffix=".mlir") as file:
            print(mlir, file=file, flush=True)
            for passes in ["", *(f"memssa-{name}" for name in PASSES)]:
                seconds, do_agree = measure(build, file.name, passes)
                if not passes:
                    show(program, [*seconds, "output"])
                show(passes.removeprefix("memssa-") or "no pass",
                     [*(f"{each:.2f}" for each in seconds.values()),
                      "same" if do_agree else "DIFFERS"])
                do_all_agree &= do_agree
    return do_all_agree
