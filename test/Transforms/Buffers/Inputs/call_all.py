"""Adds a @main that calls each function and prints a hash of what it returns.

The functions take and return memrefs of f32. Usage: call_all.py < MODULE
"""

import re
import sys

DYNAMIC_SIZES = (1003, 5)
HELPERS = """
func.func private @scramble(%m: memref<?xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>],
                  iterator_types = ["parallel"]} outs(%m : memref<?xf32>) {
  ^bb0(%old: f32):
    %i = linalg.index 0 : index
    %factor = arith.constant 1664525 : i32
    %scale = arith.constant 4.6e-10 : f32
    %a = arith.index_cast %i : index to i32
    %b = arith.muli %a, %a : i32
    %c = arith.muli %b, %factor : i32
    %d = arith.sitofp %c : i32 to f32
    %e = arith.mulf %d, %scale : f32
    linalg.yield %e : f32
  }
  return
}
func.func private @show(%m: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %factor = arith.constant 31 : i32
  %n = memref.dim %m, %c0 : memref<?xf32>
  %hash = scf.for %i = %c0 to %n step %c1 iter_args(%h = %factor) -> i32 {
    %v = memref.load %m[%i] : memref<?xf32>
    %a = arith.bitcast %v : f32 to i32
    %b = arith.muli %h, %factor : i32
    %c = arith.addi %a, %b : i32
    scf.yield %c : i32
  }
  vector.print %hash : i32
  return
}"""


def call_flat(callee, value, memref):
    sizes = memref[len("memref<"):].split("x")[:-1]
    flat = "memref<?xf32>"
    if "?" not in sizes:
        count = 1
        for size in sizes:
            count *= int(size)
        flat = f"memref<{count}xf32>"
    return [f"{value}_f = memref.collapse_shape {value} "
            f"[{list(range(len(sizes)))}] : {memref} into {flat}",
            f"{value}_c = memref.cast {value}_f : {flat} to memref<?xf32>",
            f"func.call @{callee}({value}_c) : (memref<?xf32>) -> ()"]


def call(name, types, result, size):
    prefix = f"%{name}_{size}_"
    lines = [f"{prefix}n = arith.constant {size} : index"]
    values = [f"{prefix}{index}" for index in range(len(types))]
    for value, memref in zip(values, types):
        sizes = f"{prefix}n" if "?" in memref else ""
        lines.append(f"{value} = memref.alloc({sizes}) : {memref}")
        lines += call_flat("scramble", value, memref)
    lines.append(f"{prefix}r = func.call @{name}({', '.join(values)}) : "
                 f"({', '.join(types)}) -> {result}")
    return lines + call_flat("show", f"{prefix}r", result)


def add_main(module):
    lines = []
    for name, arguments, result in re.findall(
            r"func.func @(\w+)\((.*)\) -> (memref<\S+>)", module):
        types = re.findall(r"memref<\S+>", arguments)
        for size in DYNAMIC_SIZES if "?" in arguments else (0,):
            lines += call(name, types, result, size)
    return "\n".join([module.rstrip().removesuffix("}"), HELPERS,
                      "func.func @main() {", *lines, "return } }"])


if __name__ == "__main__":
    print(add_main(sys.stdin.read()))
