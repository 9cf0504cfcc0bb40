"""Integers, data and conditions, in `arith` or in `llvm`."""

from __future__ import annotations

from dataclasses import replace

from .builder import Builder, Feature
from .items import Data, Int, exactly

VECTOR = "vector<4xi32>"
MASK = "vector<4xi1>"
SIZES = {"i8": 1, "i16": 2, "i32": 4, "f32": 4, "i64": 8,
         "vector<2xi32>": 8, "vector<3xi32>": 12, VECTOR: 16}
INTEGER_TYPES = {1: "i8", 2: "i16", 4: "i32", 8: "i64"}


def literal(g: Builder, text: object, type: str) -> str:
    if g.is_standard:
        return g.hoist(f"arith.constant {text} : {type}")
    return g.hoist(f"llvm.mlir.constant({text} : {type}) : {type}")


def binary(g: Builder, op: str, left: str, right: str, type: str) -> str:
    name = f"arith.{op}i" if g.is_standard else f"llvm.{op}"
    return g.value(f"{name} {left}, {right} : {type}")


def compare(g: Builder, predicate: str, left: str, right: str,
            type: str) -> str:
    head = (f"arith.cmpi {predicate}," if g.is_standard
            else f'llvm.icmp "{predicate}"')
    return g.value(f"{head} {left}, {right} : {type}")


def select(g: Builder, test: str, left: str, right: str, type: str) -> str:
    if g.is_standard:
        return g.value(f"arith.select {test}, {left}, {right} : {type}")
    return g.value(f"llvm.select {test}, {left}, {right} : i1, {type}")


def conversion(g: Builder, name: str, source: str, target: str) -> str:
    """The op that truncates or sign-extends an integer."""
    if "index" in (source, target):
        op = "arith.index_cast"
    elif int(source[1:]) > int(target[1:]):
        op = "arith.trunci" if g.is_standard else "llvm.trunc"
    else:
        op = "arith.extsi" if g.is_standard else "llvm.sext"
    return f"{op} {name} : {source} to {target}"


def convert(g: Builder, name: str, source: str, target: str) -> str:
    if source == target:
        return name
    return g.value(conversion(g, name, source, target))


def use(g: Builder, number: Int, type: str = "i64") -> str:
    """The name of a value of `type` that equals `number`."""
    if not number.name:
        return literal(g, number.low, type)
    if number.is_argument and number.type != type:
        return g.hoist(conversion(g, number.name, number.type, type))
    return convert(g, number.name, number.type, type)


def scale(g: Builder, number: Int, factor: int, addend: int = 0) -> Int:
    """`number * factor + addend`, which must not be negative."""
    if (factor, addend) == (1, 0):
        return number
    low, high = sorted(end * factor + addend
                       for end in (number.low, number.high))
    if not number.name:
        return exactly(low)
    name, type = number.name, number.type
    if type == "index" and number.is_affine:
        name = g.value("affine.apply affine_map<(d0) -> "
                       f"(d0 * {factor} + {addend})>({name})")
        return Int(name=name, low=low, high=high, type=type, is_affine=True)
    if factor != 1:
        name = binary(g, "mul", name, literal(g, factor, type), type)
    if addend:
        name = binary(g, "add", name, literal(g, addend, type), type)
    return Int(name=name, low=low, high=high, type=type)


def variable(g: Builder, limit: int) -> Int:
    """An integer from 0 to `limit`, if possible not a constant."""
    if limit <= 0:
        return exactly(g.up_to(limit))
    number = g.pick(Int)
    if number.high <= limit:
        addend = g.up_to(limit - number.high) if g.chance(0.3) else 0
        return scale(g, number, 1, addend)
    if g.chance(0.3):
        word = g.pick(Data, lambda item: item.type == "i32")
        number = replace(number, name=word.name, type="i32")
    mask = (1 << (limit + 1).bit_length() - 1) - 1
    name = binary(g, "and", number.name, literal(g, mask, number.type),
                  number.type)
    return g.add(Int(name=name, low=0, high=mask, type=number.type))


def bounded(g: Builder, limit: int, variability: float = 0.25) -> Int:
    """An integer from 0 to `limit`."""
    if g.chance(variability):
        return variable(g, limit)
    return exactly(0 if limit >= 0 and g.chance(0.25) else g.up_to(limit))


def constant(g: Builder, type: str) -> str:
    """Zeros and repeated bytes are common, as fills leave them."""
    if type == "f32":
        return literal(g, g.choose(("0.0", "-0.0", "1.5")), type)
    if type.startswith("vector"):
        first = g.up_to(99)
        lanes = list(range(first, first + SIZES[type] // 4))
        return literal(g, f"dense<{g.choose((0, 1, lanes, lanes))}>", type)
    ones = int("01" * SIZES[type], 16)
    if g.chance(0.55):
        return literal(g, g.choose((0, 0, 0, 1, 1, ones, -1)), type)
    if g.chance(0.2):
        half = 1 << 8 * SIZES[type] - 1
        return literal(g, g.choose((-half, half - 1)), type)
    return literal(g, g.rng.getrandbits(8 * SIZES[type] - 1), type)


def data(g: Builder, type: str = "i32") -> str:
    """Any value of `type`."""
    if g.chance(0.5):
        return constant(g, type)
    known = any(isinstance(item, Data) and item.type == type
                for item in g.block.items)
    if known and g.chance(0.7):
        return g.pick(Data, lambda item: item.type == type).name
    if not type.startswith("i"):
        return constant(g, type)
    if g.chance(0.4):
        return use(g, g.pick(Int), type)
    word = g.pick(Data, lambda item: item.type == "i32").name
    return convert(g, binary(g, "add", word, constant(g, "i32"), "i32"),
                   "i32", type)


def condition(g: Builder) -> str:
    if g.chance(0.25):
        word = g.pick(Data, lambda item: item.type == "i32").name
        return compare(g, g.choose(("slt", "eq")), word,
                       literal(g, 0, "i32"), "i32")
    number = g.pick(Int)
    other = g.rng.randint(number.low, number.high)
    return compare(g, g.choose(("eq", "ne", "sle", "ugt")), number.name,
                   literal(g, other, number.type), number.type)


def never(g: Builder) -> str:
    """A condition that is false, although the passes cannot tell."""
    number = g.pick(Int, lambda item: item.is_argument)
    return compare(g, "sgt", number.name, literal(g, number.high, number.type),
                   number.type)


def flag(g: Builder) -> str:
    """A condition as an i64."""
    return convert(g, condition(g), "i1", "i64")


def mask(g: Builder) -> str:
    """A mask of four lanes, often one that has been used before."""
    known = [item.name for item in g.block.items
             if isinstance(item, Data) and item.type == MASK]
    if known and g.chance(0.6):
        return g.choose(known)
    if g.chance(0.4):
        lanes = ", ".join(g.choose(("true", "true", "false")) for _ in "1234")
        name = literal(g, f"dense<[{lanes}]>", MASK)
    elif not g.has(Feature.VIEWS | Feature.HOST):
        bits = convert(g, data(g), "i32", "i4")
        name = g.value(f"llvm.bitcast {bits} : i4 to {MASK}")
    elif g.chance(0.3):
        name = g.value(f"vector.constant_mask [{g.up_to(4)}] : {MASK}")
    else:
        count = use(g, variable(g, 4), "index")
        name = g.value(f"vector.create_mask {count} : {MASK}")
    return g.add(Data(name=name, type=MASK)).name
