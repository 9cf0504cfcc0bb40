"""Branches and loops, each in all the forms that the place allows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from . import scalars
from .builder import Builder, Region
from .items import Data, Int

# Emits an arm of a branch, and returns the value that it yields, if any.
Arm = Callable[[], object]
# Given the induction variable and the carried value, returns the next one.
Body = Callable[[Int, str], str | None]


def allows_blocks(g: Builder) -> bool:
    return g.block.region != Region.ONE_BLOCK


def jump(g: Builder, target: str) -> None:
    g.emit(f"{'cf' if g.is_standard else 'llvm'}.br {target}")


def jump_if(g: Builder, test: str, yes: str, no: str) -> None:
    g.emit(f"{'cf' if g.is_standard else 'llvm'}.cond_br {test}, {yes}, {no}")


def passing(label: str, *values: tuple[object, str]) -> str:
    """A successor with those of the (name, type) pairs that have a type."""
    names = ", ".join(str(name) for name, type in values if type)
    types = ", ".join(type for _, type in values if type)
    return f"{label}({names} : {types})" if types else label


def start_block(g: Builder, label: str, *types: str) -> list[str]:
    """Returns a name for each type. Empty types make no argument."""
    names = [g.fresh() for _ in types]
    arguments = ", ".join(f"{name}: {type}"
                          for name, type in zip(names, types) if type)
    g.emit(f"{label}({arguments}):" if arguments else f"{label}:")
    return names


def yield_op(value: object, type: str, dialect: str = "scf") -> str:
    return f"{dialect}.yield {value} : {type}" if type else f"{dialect}.yield"


def branch(g: Builder, test: str, then: Arm, otherwise: Arm = lambda: None,
           type: str = "") -> str:
    if g.is_standard and (not allows_blocks(g) or g.chance(0.6)):
        result = g.fresh()
        g.emit(f"{result} = scf.if {test} -> ({type}) {{" if type
               else f"scf.if {test} {{")
        for arm, end in (then, "} else {"), (otherwise, "}"):
            with g.nested(Region.ONE_BLOCK):
                value = arm()
            g.emit(yield_op(value, type), end)
        return result
    yes, no, join = (g.fresh("^bb") for _ in range(3))
    jump_if(g, test, yes, no)
    for arm, label in (then, yes), (otherwise, no):
        start_block(g, label)
        with g.nested():
            value = arm()
        jump(g, passing(join, (value, type)))
    return start_block(g, join, type)[0]


@dataclass
class Loop:
    """Runs `body` for start, start + step, ... while that is below `end`."""

    g: Builder
    start: Int
    end: Int
    body: Body
    step: int = 1
    carried: Data = Data(type="")
    # The body may be followed by a conditional exit.
    may_break: bool = False
    counter_type: str = "index"

    def emit(self) -> str:
        """Returns the last carried value."""
        g = self.g
        if not g.has_views:
            self.counter_type = g.choose(("i64", "i64", "i32"))
        forms: list[Callable[[], str]] = []
        if g.is_standard:
            forms += self.scf_for, self.scf_for, self.scf_while
        if g.has_views and self.start.is_affine and self.end.is_affine:
            forms += self.affine_for, self.affine_for
        if allows_blocks(g):
            forms.append(self.top_tested)
            forms.append(self.bottom_tested)
        return g.choose(forms)()

    def run_body(self, counter: str, carried: str, region: Region | None,
                 is_affine: bool = False) -> str | None:
        with self.g.nested(region):
            index = self.g.add(Int(
                name=counter, type=self.counter_type, low=self.start.low,
                high=max(self.start.low, self.end.high - 1),
                is_affine=is_affine))
            return self.body(index, carried)

    def use(self, number: Int) -> str:
        return scalars.use(self.g, number, self.counter_type)

    def advance(self, counter: str) -> str:
        step = scalars.literal(self.g, self.step, self.counter_type)
        return scalars.binary(self.g, "add", counter, step, self.counter_type)

    def test(self, counter: str, end: str) -> str:
        predicates = ["slt", "slt", "ult"]
        if self.step == 1 and self.start.high <= self.end.low:
            predicates += "ne", "ne"
        return scalars.compare(self.g, self.g.choose(predicates), counter, end,
                               self.counter_type)

    def for_op(self, dialect: str, bounds: str) -> str:
        g, type = self.g, self.carried.type
        counter, carried = g.fresh(), g.fresh()
        head = f"{dialect}.for {counter} = {bounds}"
        if type:
            head += f" iter_args({carried} = {self.carried.name}) -> ({type})"
        if self.counter_type != "index":
            head += f" : {self.counter_type}"
        result = g.fresh()
        g.emit(f"{result} = {head} {{" if type else f"{head} {{")
        value = self.run_body(counter, carried, Region.ONE_BLOCK,
                              is_affine=dialect == "affine")
        g.emit(yield_op(value, type, dialect), "}")
        return result

    def scf_for(self) -> str:
        step = scalars.literal(self.g, self.step, self.counter_type)
        return self.for_op("scf", f"{self.use(self.start)} to "
                                  f"{self.use(self.end)} step {step}")

    def affine_for(self) -> str:
        start, end = (f"affine_map<(d0) -> (d0)>({self.use(bound)})"
                      if bound.name else bound.low
                      for bound in (self.start, self.end))
        return self.for_op("affine", f"{start} to {end} step {self.step}")

    def scf_while(self) -> str:
        g, end = self.g, self.use(self.end)
        types = [self.counter_type, self.carried.type]
        count = 2 if self.carried.type else 1
        signature = ", ".join(types[:count])
        before = [g.fresh() for _ in range(count)]
        initial = zip(before, (self.use(self.start), self.carried.name))
        results = g.fresh()
        g.emit(f"{results}:{count} = scf.while "
               f"({', '.join(f'{name} = {value}' for name, value in initial)})"
               f" : ({signature}) -> ({signature}) {{")
        g.emit(f"scf.condition({self.test(before[0], end)}) "
               f"{', '.join(before)} : {signature}", "} do {")
        counter, carried = start_block(g, "^bb0", *types)
        value = self.run_body(counter, carried, Region.ONE_BLOCK)
        values = [self.advance(counter), str(value)][:count]
        g.emit(yield_op(", ".join(values), signature), "}")
        return f"{results}#1"

    def cfg_body(self, counter: str, carried: str, exit: str) -> str | None:
        value = self.run_body(counter, carried, None)
        if self.may_break:
            latch = self.g.fresh("^bb")
            index = scalars.literal(self.g, self.g.up_to(3), self.counter_type)
            test = scalars.compare(self.g, "eq", counter, index,
                                   self.counter_type)
            jump_if(self.g, test, passing(exit, (value, self.carried.type)),
                    latch)
            start_block(self.g, latch)
        return value

    def top_tested(self) -> str:
        g, type, end = self.g, self.carried.type, self.use(self.end)
        header, body, exit = (g.fresh("^bb") for _ in range(3))
        jump(g, passing(header, (self.use(self.start), self.counter_type),
                        (self.carried.name, type)))
        counter, carried = start_block(g, header, self.counter_type, type)
        jump_if(g, self.test(counter, end), body,
                passing(exit, (carried, type)))
        start_block(g, body)
        value = self.cfg_body(counter, carried, exit)
        jump(g, passing(header, (self.advance(counter), self.counter_type),
                        (value, type)))
        return start_block(g, exit, type)[0]

    def bottom_tested(self) -> str:
        g, type = self.g, self.carried.type
        start, end = self.use(self.start), self.use(self.end)
        body, exit = g.fresh("^bb"), g.fresh("^bb")
        initial = self.carried.name, type
        enter = passing(body, (start, self.counter_type), initial)
        if self.start.high < self.end.low:
            jump(g, enter)
        else:
            jump_if(g, self.test(start, end), enter, passing(exit, initial))
        counter, carried = start_block(g, body, self.counter_type, type)
        value = self.cfg_body(counter, carried, exit), type
        counter = self.advance(counter)
        jump_if(g, self.test(counter, end),
                passing(body, (counter, self.counter_type), value),
                passing(exit, value))
        return start_block(g, exit, type)[0]
