"""Checks that the walker finds the same clobbers with and without its index.

Prints MemorySSA of small random functions twice: as they are, and after enough
unrelated stores to make the walker build the index.
Usage: compare_index.py COUNT
"""

import random
import re
import subprocess
import sys

PADDING = 80
POINTERS = ["%a", "%b", "%own", "%local", "%escaping", "%global", "%choice",
            "%loaded"]
PROLOGUE = """
llvm.func @f{seed}(%a: !llvm.ptr, %b: !llvm.ptr, %own: !llvm.ptr {{llvm.noalias}},
                   %c: i1, %n: i64, %v: i8, %w: i64) {{
  %size = llvm.mlir.constant(256 : i64) : i64
  %pad = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
{padding}
  %local = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
  %escaping = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
  %other = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
  %global = llvm.mlir.addressof @global : !llvm.ptr
  %choice = llvm.select %c, %local, %other : i1, !llvm.ptr
  %loaded = llvm.load %a : !llvm.ptr -> !llvm.ptr
  llvm.br ^b0(%n : i64)"""
SYMBOLS = """
llvm.mlir.global external @global() : !llvm.array<256 x i8>
llvm.func @unknown(!llvm.ptr)"""


def offset(name, pointer, index, dynamic=False):
    types = "!llvm.ptr, i64" if dynamic else "!llvm.ptr"
    return (f"{name} = llvm.getelementptr {pointer}[{index}]"
            f" : ({types}) -> !llvm.ptr, i8")


def access(rng, name, pointer):
    return [offset(name, pointer, rng.choice([-4, 0, 3, 8, 100])), rng.choice(
        [f"llvm.store %v, {name} : i8, !llvm.ptr"] * 3
        + [f"{name}_v = llvm.load {name} : !llvm.ptr -> i32"] * 5
        + [f"llvm.store %w, {name} : i64, !llvm.ptr",
           f'"llvm.intr.memset"({name}, %v, %n) <{{isVolatile = false}}>'
           " : (!llvm.ptr, i8, i64) -> ()"])]


def function(seed, padding):
    rng = random.Random(seed)
    lines = [PROLOGUE.format(seed=seed, padding="\n".join(
        offset(f"%pad{i}", "%pad", i)
        + f"\nllvm.store %v, %pad{i} : i8, !llvm.ptr" for i in range(padding)))]
    pointers = rng.sample(POINTERS, 3)
    count = rng.randint(2, 8)
    for block in range(count):
        lines += [f"^b{block}(%i{block}: i64):",
                  offset(f"%at{block}", pointers[0], f"%i{block}", True)]
        for step in range(rng.randint(0, 3)):
            pointer = rng.choice(pointers + ["%at0", f"%at{block}"])
            lines += access(rng, f"%p{block}_{step}", pointer)
        if rng.random() < 0.1:
            lines.append("llvm.call @unknown(%escaping) : (!llvm.ptr) -> ()")
        lines.append(f"llvm.cond_br %c, ^b{block + 1}(%n : i64), "
                     f"^b{rng.randint(0, count)}(%w : i64)")
    return "\n".join(lines + [f"^b{count}(%i: i64):", "llvm.return", "}"])


def find_clobbers(count, padding):
    """By function, with versions numbered as if there were no padding."""
    text = "\n".join([SYMBOLS] + [function(i, padding) for i in range(count)])
    printed = subprocess.run(
        ["dse-opt", "--memssa-print", "-o", "/dev/null"], input=text,
        stderr=subprocess.PIPE, text=True, check=True).stderr
    return [[int(version) - padding if version.isdigit() else version
             for version in re.findall(r"clobber\((\w+)\)", part)[padding + 1:]]
            for part in printed.split("MemorySSA of ")[1:]]


def main(count):
    plain, indexed = find_clobbers(count, 0), find_clobbers(count, PADDING)
    assert len(plain) == len(indexed) == count
    for seed in range(count):
        if plain[seed] != indexed[seed]:
            sys.exit(f"{plain[seed]} without the index, but {indexed[seed]} "
                     f"with it, in{function(seed, 0)}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
