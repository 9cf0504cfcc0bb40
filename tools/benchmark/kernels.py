"""Compares --memssa-opt with stock MLIR's best pipeline on memref-level kernels.

Each program has a `@kernel`, a `@main` that calls it once and prints a checksum,
and that checksum in an `// EXPECT:` line.
"""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from comparisons import FUNCTION, LOADS
from toolchain import LLVM_BIN, LlvmPasses, run, to_llvm

HERE = Path(__file__).parent
TIMED_RUNS = 500
STOCK = (
    "transform-preload-library{transform-library-paths="
    f"{HERE / 'stock-transforms.mlir'}}},"
    "inline,symbol-dce,canonicalize,cse,fold-memref-alias-ops,canonicalize,"
    "loop-invariant-code-motion,cse,loop-invariant-subset-hoisting,"
    "transform-interpreter,sroa,mem2reg,func.func(affine-raise-from-memref,"
    "affine-scalrep,affine-loop-invariant-code-motion,affine-scalrep),"
    "canonicalize,cse,canonicalize")
OURS = "inline,symbol-dce,memssa-opt"
LOWERING = (
    "func.func(convert-linalg-to-loops,lower-vector-multi-reduction,"
    "convert-vector-to-scf{full-unroll=true}),convert-bufferization-to-memref,"
    "expand-realloc,expand-strided-metadata,lower-affine,convert-scf-to-cf,"
    "convert-vector-to-llvm,convert-math-to-llvm,finalize-memref-to-llvm,"
    "convert-func-to-llvm,convert-arith-to-llvm,convert-index-to-llvm,"
    "convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts")


@dataclass(frozen=True)
class Result:
    checksum: str
    accesses: int
    seconds: float


def counting_calls(line: str) -> list[str]:
    """A load or store counts once, and so do every 4 bytes of a fill or copy."""
    if re.match(rf"{LOADS}|\s+store ", line):
        return ["call void @countBytes(i64 4)"]
    if bulk := re.search(r"call .*@llvm\.mem(set|cpy|move)\..* (\S+), i1 ", line):
        sides = 1 if bulk[1] == "set" else 2
        return [f"call void @countBytes(i64 {bulk[2]})"] * sides
    if strided := re.search(r"call void @memrefCopy\([^,]+, (ptr [^,]+),", line):
        return [f"call void @countStridedCopy({strided[1]})"]
    return []


def with_counters(llvm_ir: str) -> str:
    lines: list[str] = []
    function = ""
    for line in llvm_ir.splitlines():
        if header := FUNCTION.match(line):
            function = header[1]
        elif function != "programMain":
            lines += counting_calls(line)
        lines.append(line)
    lines += ["declare void @countBytes(i64)", "declare void @countStridedCopy(ptr)"]
    return "\n".join(lines)


def with_timer(llvm_ir: str) -> str:
    timed = re.sub(r"^.* call .*@kernel\(.*$",
                   r"call void @enterKernel()\n\g<0>\ncall void @leaveKernel()",
                   llvm_ir, flags=re.MULTILINE)
    return f"{timed}\ndeclare void @enterKernel()\ndeclare void @leaveKernel()\n"


def execute(llvm_ir: str, level: str, runs: int) -> Result:
    libraries = Path(LLVM_BIN).with_name("lib")
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch) / "program"
        run("clang", "-w", level, f"-DRUNS={runs}", HERE / "kernel-runtime.c",
            "-x", "ir", "-", "-o", program, "-Wl,--wrap=malloc", f"-L{libraries}",
            f"-Wl,-rpath,{libraries}", "-lmlir_c_runner_utils", "-lm", stdin=llvm_ir)
        done = run(program)
    accesses, seconds = done.stderr.split()
    return Result(done.stdout.split()[0], int(accesses), float(seconds))


def measure(mlir: str, pipeline: str, driver: Path) -> tuple[Result, Result]:
    """The run that counts accesses, and the timed one after LLVM's -O3."""
    lowered = run(driver, f"--pass-pipeline=builtin.module({pipeline},{LOWERING})",
                  stdin=mlir).stdout
    llvm_ir = to_llvm(lowered).replace("@main(", "@programMain(")
    optimized = LlvmPasses("default<O3>").apply(with_timer(llvm_ir))
    return (execute(with_counters(llvm_ir), "-O0", runs=1),
            execute(optimized, "-O3", runs=TIMED_RUNS))


def report(sources: list[Path], driver: Path) -> bool:
    """Print the table, and return whether every checksum was right."""
    print(f"{'kernel':18}{'stock accesses':>15}{'ours':>9}{'fewer':>7}"
          f"{'stock us':>10}{'ours':>9}{'faster':>8}  output")
    fewer, faster, all_right = [], [], True
    for source in sources:
        mlir = source.read_text()
        stock, stock_timed = measure(mlir, STOCK, driver)
        ours, ours_timed = measure(mlir, OURS, driver)
        expected = re.findall(r"^// EXPECT: (\S+)", mlir, re.MULTILINE)
        is_right = {ours.checksum, ours_timed.checksum} == set(expected)
        all_right &= is_right
        fewer.append(stock.accesses / max(ours.accesses, 1))
        faster.append(stock_timed.seconds / ours_timed.seconds)
        print(f"{source.stem:18}{stock.accesses:15}{ours.accesses:9}{fewer[-1]:7.2f}"
              f"{1e6 * stock_timed.seconds:10.2f}{1e6 * ours_timed.seconds:9.2f}"
              f"{faster[-1]:8.2f}  " + ("right" if is_right else "WRONG"), flush=True)
    print(f"{'geometric mean':42}{geometric_mean(fewer):7.2f}"
          f"{geometric_mean(faster):27.2f}")
    return all_right
