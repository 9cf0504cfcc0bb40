"""Checks that a Fortran program prints the same with and without memssa-opt.

The pass runs at each place in Flang's pipeline where it can. With --fewer, it
must also divide the accesses made outside the main program by that factor.
"""

import argparse
import re
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[4] / "tools" / "benchmark"))

from comparisons import FUNCTION, LOADS  # noqa: E402
from toolchain import run  # noqa: E402

STOCK = "canonicalize,cse,func.func(flang-licm)"
# Flang cannot inline a function that still returns a box or a record.
INLINE = "any(abstract-result),inline"


def counting_calls(line):
    """A load or store counts once, and so do every 4 bytes of a fill or copy."""
    if re.match(rf"{LOADS}|\s+store ", line):
        return ["call void @countBytes(i64 4)"]
    if bulk := re.search(r"call .*@llvm\.mem(set|cpy|move)\..* (\S+), i1 ", line):
        sides = 1 if bulk[1] == "set" else 2
        return [f"call void @countBytes(i64 {bulk[2]})"] * sides
    return []


def with_counters(llvm_ir):
    lines, function = [], ""
    for line in llvm_ir.splitlines():
        if header := FUNCTION.match(line):
            function = header[1]
        elif function != "programMain":
            lines += counting_calls(line)
        lines.append(line)
    return "\n".join([*lines, "declare void @countBytes(i64)"])


class Program:
    def __init__(self, source, plugin, scratch):
        self.source, self.plugin, self.scratch = source, plugin, scratch
        scratch.mkdir(exist_ok=True)

    def emit(self, dialect):
        return run("flang", "-fc1", "-O2", f"-emit-{dialect}", self.source,
                   "-module-dir", self.scratch, "-o", "-").stdout

    def apply(self, pipeline, fir, *flags):
        return run("fir-opt", f"--load-pass-plugin={self.plugin}", *flags,
                   f"--pass-pipeline=builtin.module({pipeline})", stdin=fir).stdout

    def execute(self, fir, level="-O0"):
        """What it prints, and its accesses."""
        source, code, program = (self.scratch / n for n in ("a.fir", "a.ll", "a.out"))
        source.write_text(fir)
        llvm_ir = run("flang", "-fc1", level, "-emit-llvm", source, "-o", "-").stdout
        if level == "-O0":
            llvm_ir = with_counters(llvm_ir.replace("@_QQmain(", "@programMain("))
        code.write_text(llvm_ir)
        run("flang", "-w", code, Path(__file__).with_name("counter.ll"), "-o", program)
        done = run(program)
        return done.stdout, int(done.stderr.split()[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "source", "plugin", "scratch":
        parser.add_argument(name, type=Path)
    parser.add_argument("--fewer", type=float, default=0)
    args = parser.parse_args()
    program = Program(args.source, args.plugin, args.scratch)

    fir = program.emit("fir")
    expected, before = program.execute(program.apply(STOCK, fir))
    ours = program.apply(f"{STOCK},memssa-opt", fir)
    results = {
        "on FIR": program.execute(ours),
        # Flang then adds alias tags, which must still be true.
        "before -O2": program.execute(program.apply("memssa-opt", fir), "-O2"),
        "on plain loops": program.execute(
            program.apply("simplify-fir-operations,memssa-opt", fir)),
        "after inlining": program.execute(
            program.apply(f"{INLINE},memssa-opt", fir, "--inline-all")),
        "on HLFIR": program.execute(program.apply("memssa-opt", program.emit("hlfir"))),
    }
    for place, (output, _) in results.items():
        if output != expected:
            sys.exit(f"Run {place}, the pass changes\n{expected}into\n{output}")
    after = results["on FIR"][1]
    print(f"{args.source.name}: {before} accesses, then {after}: {before / after:.2f}")
    if before < args.fewer * after:
        sys.exit(f"That is less than {args.fewer}")


if __name__ == "__main__":
    main()
