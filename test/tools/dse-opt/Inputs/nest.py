"""Prints deeply nested MLIR. Usage: nest.py KIND DEPTH"""

import sys


def regions(depth):
    # Two functions, so that the pass manager uses its threads.
    return "".join(
        f"func.func @{name}(%c: i1, %m: memref<i1>) {{\n"
        + "scf.if %c {\n" * depth + "memref.store %c, %m[] : memref<i1>\n"
        + "}\n" * depth + "return\n}\n" for name in "fg")


def types(depth):
    return f"func.func private @f({'tuple<' * depth}() -> i1{'>' * depth})"


def mixed(depth):
    """A type inside 1000 regions."""
    return "module {\n" * 1000 + types(depth - 1000) + "}\n" * 1000


def attributes(depth):
    return f"module attributes {{test.a = {'[' * depth}{']' * depth}}} {{}}"


def aliases(depth):
    chain = "".join(f"#a{i + 1} = [#a{i}]\n" for i in range(depth))
    return f"#a0 = 0\n{chain}module attributes {{test.a = #a{depth}}} {{}}"


def flat(count):
    """Many brackets, of which few are open at once."""
    brackets = "([{<" * count
    sets = ", ".join(["affine_set<(d0) : (d0 <= 1, d0 >= 0)>"] * count)
    return (f"// {brackets}\n"
            f'module attributes {{test.a = "\\"{brackets}\\\\", '
            f'test.b = "{brackets}", test.c = [{sets}]}} {{}}')


print(globals()[sys.argv[1]](int(sys.argv[2])))
