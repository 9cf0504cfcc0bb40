"""Runs dead store elimination on generated shapes, at two sizes ten times apart."""

import re
from pathlib import Path

from comparisons import COMPARISONS
from shapes import Shape
from toolchain import REPEATS, LlvmPasses, MlirPass, to_mlir

DSE = COMPARISONS["dse"]
PEER = LlvmPasses(f"function({DSE.peer_passes})")
MLIR_WRITE = re.compile(r'^\s+((llvm|memref|affine)\.store |"llvm\.intr\.memcpy")',
                        re.M)


def report_shape(name: str, shape: Shape, size: int, ours: MlirPass,
                 with_llvm: bool) -> bool:
    texts = [shape.text(size // 10), shape.text(size)]
    inputs = [to_mlir(text) if shape.is_llvm_ir else text for text in texts]
    small_ms, large_ms = (min(ours.milliseconds(mlir) for _ in range(REPEATS))
                          for mlir in inputs)
    live = shape.live_writes(size)
    left = len(MLIR_WRITE.findall(ours.apply(inputs[-1])))
    row = f"{name:18}{size:7}{live:8}{left:9}{large_ms:9.1f}{large_ms / small_ms:8.1f}"
    if with_llvm and shape.is_llvm_ir:
        llvm_left = DSE.count(PEER.apply(texts[-1])).total()
        row += f"{llvm_left:13}{PEER.milliseconds(texts[-1]):9.0f}"
    print(row, flush=True)
    return left >= live


def report(shapes: dict[str, Shape], size: int | None, driver: Path,
           with_llvm: bool) -> bool:
    """Print the table, and return whether no shape lost a live write."""
    print(f"{'shape':18}{'N':>7}{'live':>8}{'we leave':>9}{'our ms':>9}{'growth':>8}"
          + (f"{'LLVM leaves':>13}{'LLVM ms':>9}" if with_llvm else ""))
    ours = MlirPass(driver, DSE.flag)
    return all([report_shape(name, shape, size or shape.size, ours, with_llvm)
                for name, shape in shapes.items()])
