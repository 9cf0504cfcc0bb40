"""Compiles programs with LLVM's -O3, and measures their calls of `@kernel`."""

import math
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path

from toolchain import LLVM_BIN, run, to_llvm

ROUNDS = 7
TARGET = ["-mtriple=x86_64-pc-linux-gnu", "-mcpu=native"]
LOWERING = (
    "func.func(convert-linalg-to-loops,lower-vector-multi-reduction,"
    "convert-vector-to-scf{full-unroll=true}),convert-bufferization-to-memref,"
    "expand-realloc,expand-strided-metadata,lower-affine,"
    "convert-vector-to-llvm{vector-contract-lowering=outerproduct},"
    "func.func(convert-vector-to-scf{full-unroll=true}),lower-affine,"
    "convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,"
    "reconcile-unrealized-casts")
BUFFER = r"memref<[\dx]+xf32>"


@dataclass(frozen=True)
class Measurement:
    microseconds: float
    # The most heap and stack that a call used, besides its arguments.
    peak_bytes: int
    # The checksums of as many runs as there was time for.
    output: list[str]

    def agrees_with(self, other: "Measurement") -> bool:
        return all(mine == theirs for mine, theirs in zip(self.output, other.output))


def transform(driver: str | Path, pipeline: str, mlir: str) -> str:
    return run(driver, f"--pass-pipeline=builtin.module({pipeline})", stdin=mlir).stdout


def with_main(mlir: str, index: int = 0) -> str:
    """Adds a `@main` to a module as MLIR prints it. That calls `@kernel` on random
    buffers of `f32` and on `index`, and prints a checksum of each buffer."""
    header = re.findall(r"func\.func .*@kernel\(.*", mlir)[0]
    arguments, results = (re.findall(rf"{BUFFER}|\bindex\b", part)
                          for part in header.partition(" -> ")[::2])

    def visit(function: str, name: str, type: str) -> list[str]:
        size = math.prod(map(int, re.findall(r"(\d+)x", type)))
        flat = f"%{function}_{name[1:]}"
        return [f"{flat}_all = memref.reinterpret_cast {name} to offset: [0], "
                f"sizes: [{size}], strides: [1] : {type} to memref<{size}xf32>",
                f"{flat} = memref.cast {flat}_all : memref<{size}xf32> "
                "to memref<?xf32>",
                f"call @{function}({flat}) : (memref<?xf32>) -> ()"]

    inputs = {f"%in{number}": type for number, type in enumerate(arguments)}
    outputs = {f"%out{number}": type for number, type in enumerate(results)}
    lines = []
    for name, type in inputs.items():
        if type == "index":
            lines.append(f"{name} = arith.constant {index} : index")
        else:
            lines += [f"{name} = memref.alloc() : {type}", *visit("fill", name, type)]
    lines.append(f"{', '.join(outputs)}{' = ' * bool(outputs)}call @kernel("
                 f"{', '.join(inputs)}) : ({', '.join(arguments)}) -> "
                 f"({', '.join(results)})")
    for name, type in (inputs | outputs).items():
        lines += visit("digest", name, type) if type != "index" else []
    return "\n".join([mlir.rstrip().removesuffix("}"),
                      "func.func private @fill(memref<?xf32>)",
                      "func.func private @digest(memref<?xf32>)",
                      "func.func @main() {", *lines, "return", "}", "}"])


def with_linalg_copies(mlir: str) -> str:
    """What a stock user can do about `memrefCopy`: bufferize to `linalg.copy`."""
    return re.sub(
        r"memref.copy (\S+), (\S+) : (?=.*strided)(memref<.*>) to (memref<.*>)",
        r"linalg.copy ins(\1 : \3) outs(\2 : \4)", mlir)


def with_timer(llvm_ir: str) -> str:
    llvm_ir = llvm_ir.replace("@main(", "@programMain(")
    llvm_ir = re.sub(r"^.* call .*@kernel\(.*$",
                     r"call void @enterKernel()\n\g<0>\ncall void @leaveKernel()",
                     llvm_ir, flags=re.MULTILINE)
    return f"{llvm_ir}\ndeclare void @enterKernel()\ndeclare void @leaveKernel()\n"


def build(mlir: str, runtime: Path, program: Path) -> Path:
    llvm_ir = with_timer(to_llvm(transform("mlir-opt", LOWERING, mlir)))
    # The lowering drops `no_inline`.
    for name in re.findall(r"func\.func .*?(@\w+)\(.*\bno_inline\b", mlir):
        llvm_ir = re.sub(rf"(define .* {name}\(.*\))", r"\1 noinline", llvm_ir)
    code, libraries = program.with_suffix(".o"), Path(LLVM_BIN).with_name("lib")
    run("llc", "-O3", *TARGET, "-relocation-model=pic", "-filetype=obj", "-o", code,
        stdin=run("opt", "-O3", "-S", *TARGET, stdin=llvm_ir).stdout)
    wrapped = ("malloc", "calloc", "aligned_alloc", "free")
    run("clang", runtime, code, *(f"-Wl,--wrap={name}" for name in wrapped),
        f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-lmlir_c_runner_utils", "-lm",
        "-o", program)
    return program


def execute(program: Path) -> Measurement:
    done = run(program)
    seconds, peak = done.stderr.split()
    return Measurement(1e6 * float(seconds), int(peak), done.stdout.split())


def measure(modules: Sequence[str]) -> list[Measurement]:
    """The best round of each. They take turns, so that noise falls on all alike."""
    with tempfile.TemporaryDirectory() as scratch:
        runtime = Path(scratch, "runtime.o")
        run("clang", "-O2", "-c", Path(__file__).with_name("kernel-runtime.c"),
            "-o", runtime)
        programs = [build(mlir, runtime, Path(scratch, f"program{number}"))
                    for number, mlir in enumerate(modules)]
        rounds = [[execute(program) for program in programs] for _ in range(ROUNDS)]
    return [min(column, key=attrgetter("microseconds")) for column in zip(*rounds)]
