"""Checks that the models compute the addresses that Flang's lowering does.

LLVM folds each address into an offset. A store to it must then be forwarded to
a load at that offset. Usage: layouts.py PLUGIN
"""

import re
import subprocess
import sys

PAIR = "!fir.type<pair{a:f64,b:i8}>"
FIELDS = [
    "i8", "ui16", "i128", "f16", "f80", "f128", "index", "complex<f32>",
    "complex<f80>", "!fir.logical<1>", "!fir.logical<8>", "!fir.char<1>",
    "!fir.char<2,3>", "!fir.array<3x5xi16>", "!fir.array<0xi64>", PAIR,
    f"!fir.array<3x{PAIR}>", "tuple<i8, i64>", "!fir.ptr<i8>",
    "!fir.box<!fir.ptr<i32>>", "!fir.box<!fir.heap<!fir.array<?x?xf32>>>",
    "!fir.box<!fir.heap<!fir.char<1,?>>>", "!fir.class<!fir.heap<none>>",
    f"!fir.box<!fir.ptr<!fir.array<?x{PAIR}>>>", f"!fir.class<!fir.ptr<{PAIR}>>",
]
ARRAY = "!fir.array<?x?xi8>"
ELEMENTS = [
    ("shape %c7, %c9 : (index, index)", "shape<2>", None),
    ("shape_shift %c2, %c7, %c3, %c9 : (index, index, index, index)",
     "shapeshift<2>", None),
    ("shape %c7, %c9 : (index, index)", "shape<2>", "%c2, %c7, %c3, %c3, %c9, %c1"),
    ("shape_shift %c2, %c7, %c3, %c9 : (index, index, index, index)",
     "shapeshift<2>", "%c7, %c2, %minus, %c3, %c9, %c2"),
    ("shape_shift %c2, %c7, %c3, %c9 : (index, index, index, index)",
     "shapeshift<2>", "%c3, %none, %none, %c7, %c9, %c2"),
]
CONSTANTS = "".join(f"%c{n} = arith.constant {n} : index\n" for n in range(10)) + (
    "%minus = arith.constant -1 : index\n%none = fir.undefined index\n")


def run(*command, stdin):
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


def addresses():
    """Each is a type for %p, and ops that define %at."""
    for number, field in enumerate(FIELDS):
        record = f"!fir.type<t{number}{{first:i8,field:{field},last:i8}}>"
        yield record, (f"%at = fir.coordinate_of %p, last : "
                       f"(!fir.ref<{record}>) -> !fir.ref<i8>")
    for shape, shape_type, triples in ELEMENTS:
        code = f"%shape = fir.{shape} -> !fir.{shape_type}\n"
        section = section_type = ""
        if triples:
            types = ", ".join(["index"] * 6)
            code += f"%slice = fir.slice {triples} : ({types}) -> !fir.slice<2>\n"
            section, section_type = "[%slice]", "!fir.slice<2>,"
        yield ARRAY, (code + f"%at = fir.array_coor %p(%shape) {section} %c3, %c5 : "
                      f"(!fir.ref<{ARRAY}>, !fir.{shape_type}, {section_type} "
                      "index, index) -> !fir.ref<i8>")


def module(endings):
    header = run("flang", "-fc1", "-emit-fir", "-x", "f95", "-", "-o", "-", stdin="end")
    functions = (
        f"func.func @f{number}(%p: !fir.ref<{type}>, %v: i8) -> i8 {{\n{CONSTANTS}"
        f"{code}\nfir.store %v to %at : !fir.ref<i8>\n{ending(type)}\n}}\n"
        for number, ((type, code), ending) in enumerate(zip(addresses(), endings)))
    return f"{header.splitlines()[0]}\n{''.join(functions)}}}"


def load_at(offset):
    return lambda type: (
        f"%offset = arith.constant {offset} : index\n"
        f"%all = fir.convert %p : (!fir.ref<{type}>) -> !fir.ref<!fir.array<?xi8>>\n"
        "%byte = fir.coordinate_of %all, %offset : "
        "(!fir.ref<!fir.array<?xi8>>, index) -> !fir.ref<i8>\n"
        "%loaded = fir.load %byte : !fir.ref<i8>\nreturn %loaded : i8")


count = len(FIELDS) + len(ELEMENTS)
lowered = run("tco", stdin=module([lambda _: "return %v : i8"] * count))
folded = run("opt", "-S", "-passes=instcombine", stdin=lowered)
offsets = re.findall(r"getelementptr [a-z ]*i8, ptr %0, i64 (\d+)", folded)
if len(offsets) != count:
    sys.exit(f"Not every address is an offset:\n{folded}")
result = run("fir-opt", f"--load-pass-plugin={sys.argv[1]}",
             "--pass-pipeline=builtin.module(memssa-forward)",
             stdin=module(map(load_at, offsets)))
sys.exit("".join(f for f in result.split("func.func") if "fir.load" in f) or None)
