"""Runs the passes on generated shapes, at two sizes ten times apart."""

import re
from pathlib import Path

from comparisons import COMPARISONS
from shapes import Shape
from toolchain import REPEATS, LlvmPasses, MlirPass, run, to_mlir

DSE = COMPARISONS["dse"]
PEER = LlvmPasses(f"function({DSE.peer_passes})")
MLIR_WRITE = re.compile(
    r'^\s+((llvm|memref|affine)\.store |"llvm\.intr\.mem|memref\.copy |linalg\.)',
    re.M)
COUNTED_PASSES = [DSE.flag, "--memssa-opt", "--memssa-print"]
# Work is counted at two sizes this far apart. It may grow as N to the power of 1.5,
# or by a few steps for each N.
WORK_RATIO, MAX_WORK_GROWTH, SPARE_STEPS = 4, 8, 8


def generate(shape: Shape, size: int) -> str:
    return to_mlir(shape.text(size)) if shape.is_llvm_ir else shape.text(size)


def report_shape(name: str, shape: Shape, size: int, ours: MlirPass,
                 with_llvm: bool) -> bool:
    inputs = [generate(shape, n) for n in (size // 10, size)]
    small_ms, large_ms = (min(ours.milliseconds(mlir) for _ in range(REPEATS))
                          for mlir in inputs)
    live = shape.live_writes(size)
    left = len(MLIR_WRITE.findall(ours.apply(inputs[-1])))
    row = f"{name:22}{size:7}{live:8}{left:9}{large_ms:9.1f}{large_ms / small_ms:8.1f}"
    if with_llvm and shape.is_llvm_ir:
        llvm_left = DSE.count(PEER.apply(shape.text(size))).total()
        row += f"{llvm_left:13}{PEER.milliseconds(shape.text(size)):9.0f}"
    print(row, flush=True)
    return left >= live or ours.flag != DSE.flag


def report(shapes: dict[str, Shape], size: int | None, ours: MlirPass,
           with_llvm: bool) -> bool:
    """Print the table, and return whether DSE lost no live write."""
    print(f"{'shape':22}{'N':>7}{'live':>8}{'we leave':>9}{'our ms':>9}{'growth':>8}"
          + (f"{'LLVM leaves':>13}{'LLVM ms':>9}" if with_llvm else ""))
    return all([report_shape(name, shape, size or shape.size, ours, with_llvm)
                for name, shape in shapes.items()])


def count_work(driver: Path, flag: str, mlir: str) -> dict[str, int]:
    """The work counters, and under "writes" how many the pass leaves."""
    done = run(driver, flag, "--count-work", "--mlir-disable-threading", stdin=mlir)
    counts = {name: int(count)
              for name, count in re.findall(r"^([a-z]+) (\d+)$", done.stderr, re.M)
              if name != "segment"}
    return {**counts, "writes": len(MLIR_WRITE.findall(done.stdout))}


def report_work(shapes: dict[str, Shape], size: int, driver: Path,
                flags: list[str]) -> bool:
    """Print the counters. Return whether they grow slowly and DSE is exact."""
    print(f"{'shape':22}{'pass':16}{'counter':10}{'at N/4':>9}{'at N':>10}")
    is_good = True
    for name, shape in shapes.items():
        inputs = [generate(shape, n) for n in (size // WORK_RATIO, size)]
        for flag in flags:
            small, large = (count_work(driver, flag, mlir) for mlir in inputs)
            for counter, count in large.items():
                fault = ""
                if count > MAX_WORK_GROWTH * small[counter] + SPARE_STEPS * size:
                    fault = "  GROWS TOO FAST"
                if (counter, flag) == ("writes", DSE.flag):
                    fault = "" if count == shape.live_writes(size) else "  INEXACT"
                is_good &= not fault
                if count or fault:
                    print(f"{name:22}{flag:15} {counter:10}{small[counter]:9}"
                          f"{count:10}{fault}", flush=True)
    return is_good
