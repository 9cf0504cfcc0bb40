"""Compares --memssa-buffer-pipeline with stock MLIR, in time and memory after -O3.

Each program has a `@kernel`. One with a `@main` frees its own buffers, and has the
checksum that it first prints in an `// EXPECT:` line. Any other is bufferized, and
gets a `@main` that passes random data, and the number of its `// INDEX:` line.
"""

import re
from pathlib import Path
from statistics import geometric_mean

from timing import Measurement, measure, transform, with_linalg_copies, with_main

HERE = Path(__file__).parent
# Below this, a peak is mostly the stack of the C library.
SMALLEST_PEAK = 16 << 10
CLEANUP = "canonicalize,cse,canonicalize"
BUFFERIZATION = (
    "eliminate-empty-tensors,one-shot-bufferize{bufferize-function-boundaries "
    f"function-boundary-type-conversion=identity-layout-map}},{CLEANUP}")
INLINING = "inline,symbol-dce"
STOCK_DEALLOCATION = (
    "func.func(buffer-hoisting,buffer-loop-hoisting),buffer-deallocation-pipeline,"
    f"convert-bufferization-to-memref,{CLEANUP},"
    "func.func(optimize-allocation-liveness)")
STOCK_LOOPS = f"convert-linalg-to-loops,{CLEANUP},loop-invariant-code-motion"
# They help some programs and harm others, so stock runs with and without them.
# Inlining comes first, as the transforms crash on a call of `dealloc_helper`.
STOCK_MEMORY_PASSES = (
    f"{INLINING},transform-preload-library{{transform-library-paths="
    f"{HERE / 'stock-transforms.mlir'}}},"
    "canonicalize,cse,fold-memref-alias-ops,canonicalize,"
    "loop-invariant-code-motion,cse,loop-invariant-subset-hoisting,"
    "transform-interpreter,sroa,mem2reg,func.func(affine-raise-from-memref,"
    f"affine-scalrep,affine-loop-invariant-code-motion,affine-scalrep),{CLEANUP}")


def compare(mlir: str, driver: Path, options: str) -> tuple[Measurement, Measurement]:
    """The faster of the stock pipelines that is right, and ours."""
    deallocates = "@main(" not in mlir
    if deallocates:
        index = re.search(r"^// INDEX: (\d+)", mlir, re.MULTILINE)
        mlir = with_main(transform("mlir-opt", BUFFERIZATION, mlir),
                         int(index[1]) if index else 0)
    mlir = transform("mlir-opt", INLINING, mlir)
    ours = transform(
        driver, f"memssa-buffer-pipeline{{deallocate={deallocates} {options}}}", mlir)
    if deallocates:
        mlir = transform("mlir-opt", STOCK_DEALLOCATION, mlir)
    stock = [transform("mlir-opt", pipeline, with_linalg_copies(mlir))
             for pipeline in (STOCK_LOOPS, f"{STOCK_MEMORY_PASSES},{STOCK_LOOPS}")]
    plain, cleaned, own = measure([*stock, ours])
    is_better = cleaned.agrees_with(plain) and cleaned.microseconds < plain.microseconds
    return cleaned if is_better else plain, own


def report(sources: list[Path], driver: Path, distinct_arguments: bool) -> bool:
    """Print the table, and return whether every checksum was right."""
    print(f"{'kernel':18}{'stock us':>10}{'ours':>10}{'faster':>8}"
          f"{'stock KB':>10}{'ours':>8}{'smaller':>9}  output")
    faster, smaller, all_right = [], [], True
    for source in sources:
        mlir = source.read_text()
        stock, ours = compare(mlir, driver, f"distinct-arguments={distinct_arguments}")
        expected = re.findall(r"^// EXPECT: (\S+)", mlir, re.MULTILINE)
        is_right = ours.agrees_with(stock) and ours.output[:len(expected)] == expected
        all_right &= is_right
        faster.append(stock.microseconds / ours.microseconds)
        smaller.append(max(stock.peak_bytes, SMALLEST_PEAK)
                       / max(ours.peak_bytes, SMALLEST_PEAK))
        print(f"{source.stem:18}{stock.microseconds:10.2f}{ours.microseconds:10.2f}"
              f"{faster[-1]:8.2f}{stock.peak_bytes >> 10:10}{ours.peak_bytes >> 10:8}"
              f"{smaller[-1]:9.2f}  " + ("right" if is_right else "WRONG"), flush=True)
    print(f"{'geometric mean':38}{geometric_mean(faster):8.2f}"
          f"{geometric_mean(smaller):27.2f}\n"
          f"{'worst':38}{min(faster):8.2f}{min(smaller):27.2f}")
    return all_right
