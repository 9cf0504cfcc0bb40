"""Compares a pass with its counterpart in LLVM on C and C++ programs.

LLVM gets each prepared program as it is; we get it imported into the LLVM dialect.
"""

from dataclasses import astuple, dataclass
from pathlib import Path

from comparisons import Comparison
from preparation import install_packages, prepare
from toolchain import REPEATS, MlirPass, execute, to_llvm, to_mlir


@dataclass(frozen=True)
class Row:
    before: int
    llvm_removed: int
    we_removed: int
    missed: int  # What LLVM removes beyond us, function by function.
    llvm_ms: float
    our_ms: float
    differences: int  # Programs whose output we changed.

    def show(self, name: str) -> None:
        print(f"{name:14}{self.before:8}{self.llvm_removed:14}{self.we_removed:12}"
              f"{self.missed:8}{self.llvm_ms:9.1f}{self.our_ms:9.1f}"
              f"{self.llvm_ms / self.our_ms:9.2f}  "
              + ("DIFFERS" if self.differences else "same"), flush=True)


def measure(llvm_ir: str, comparison: Comparison, ours: MlirPass) -> Row:
    mlir = to_mlir(llvm_ir)
    result = to_llvm(ours.apply(mlir))
    before = comparison.count(llvm_ir)
    llvm_left = comparison.count(comparison.peer.apply(llvm_ir))
    we_left = comparison.count(result)
    # Alternate, so that a change in the machine's load affects both alike.
    llvm_times, our_times = zip(*(
        (comparison.peer.milliseconds(llvm_ir), ours.milliseconds(mlir))
        for _ in range(REPEATS)))
    return Row(before=before.total(),
               llvm_removed=before.total() - llvm_left.total(),
               we_removed=before.total() - we_left.total(),
               missed=(we_left - llvm_left).total(),
               llvm_ms=min(llvm_times),
               our_ms=min(our_times),
               differences=execute(result) != execute(llvm_ir))


def report(sources: list[Path], comparison: Comparison, driver: Path,
           cache: Path) -> bool:
    """Print the table, and return whether every program's output stayed the same."""
    install_packages(sources)
    print(f"{'program':14}{comparison.unit:>8}{'LLVM removes':>14}{'we remove':>12}"
          f"{'missed':>8}{'LLVM ms':>9}{'our ms':>9}{'speedup':>9}  output")
    rows = []
    for source in sources:
        llvm_ir = prepare(source, comparison.left_out, cache)
        rows.append(measure(llvm_ir, comparison, MlirPass(driver, comparison.flag)))
        rows[-1].show(source.stem)
    total = Row(*map(sum, zip(*map(astuple, rows))))
    total.show("total")
    return not total.differences
