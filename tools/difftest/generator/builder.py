"""The state of generation: where text goes and what is in scope."""

from __future__ import annotations

import enum
import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from .items import Item, Objects
from .tree import Node

T = TypeVar("T")
ItemT = TypeVar("ItemT", bound=Item)

MAX_NESTING = 3
# Two objects that stand for all the locals of recursive functions. There are
# two so that such a local has no type tag: see `llvm_pointers.tags`.
RECURSIVE_LOCALS: Objects = 0b11


class Unfit(Exception):
    """The statement cannot be made here. Its text is dropped."""


def require(condition: object) -> None:
    if not condition:
        raise Unfit


class Feature(enum.Flag):
    """What a program may use."""

    NONE = 0
    POINTERS = enum.auto()
    VIEWS = enum.auto()
    # `scf`, `cf`, `arith` and `func` in place of their `llvm` counterparts.
    STANDARD = enum.auto()
    # Pointers are `!llvm.ptr`. Otherwise they are `memfx` pointers.
    LLVM_POINTERS = enum.auto()
    TENSORS = enum.auto()
    # It runs on the 64-bit host, with the C++ library and the `vector` dialect.
    # Otherwise pointers and indices have 32 bits.
    HOST = enum.auto()
    # LLVM does not optimise it, so it may rely on more than LLVM guarantees.
    UNOPTIMIZED = enum.auto()
    # It frees its own buffers. Otherwise upstream's deallocation pipeline does,
    # which needs structured control flow.
    MANUAL_FREES = enum.auto()
    # Upstream's runtime verification checks its indices.
    VERIFIED = enum.auto()
    CALLOC = enum.auto()
    # No target triple says how vectors are aligned.
    ANY_TARGET = enum.auto()
    # It tests what the passes tell LLVM.
    LOWERING = enum.auto()


class Region(enum.Enum):
    FUNCTION_BODY = enum.auto()
    MANY_BLOCKS = enum.auto()
    ONE_BLOCK = enum.auto()


@dataclass(frozen=True)
class Recipe:
    emit: Callable[[Builder], object]
    weight: float
    needs: Feature
    # It accesses only views in scope, and so can run in a parallel loop.
    is_local: bool


RECIPES: list[Recipe] = []


def recipe(weight: float, needs: Feature = Feature.NONE,
           is_local: bool = False
           ) -> Callable[[Callable[[Builder], T]], Callable[[Builder], T]]:
    """Registers a function that emits one kind of statement."""
    def register(emit: Callable[[Builder], T]) -> Callable[[Builder], T]:
        RECIPES.append(Recipe(emit, weight, needs, is_local))
        return emit
    return register


@dataclass
class Function:
    is_llvm: bool
    is_recursive: bool = False
    has_result: bool = False
    has_landing_pad: bool = False
    stack_objects: Objects = 0
    freed_objects: Objects = 0
    prologue: Node = field(default_factory=Node)
    hoisted: dict[str, str] = field(default_factory=dict)


@dataclass
class Block:
    """A run of statements, and the objects that live as long as it does."""

    function: Function
    items: list[Item]
    region: Region = Region.FUNCTION_BODY
    depth: int = 0
    is_parallel: bool = False
    # Statements that end the block, last first.
    cleanups: list[Callable[[], object]] = field(default_factory=list)


class Builder:
    def __init__(self, name: str, rng: random.Random,
                 features: Feature) -> None:
        self.name = name
        self.rng = rng
        self.features = features
        self.pointer_size = 8 if Feature.HOST in features else 4
        self.size_type = f"i{8 * self.pointer_size}"
        self.has_views = Feature.VIEWS in features
        self.has_pointers = Feature.POINTERS in features
        self.is_standard = Feature.STANDARD in features
        self.has_llvm_pointers = Feature.LLVM_POINTERS in features
        self.has_alias_tags = self.chance(0.25)
        # Each program stresses a few recipes, so rare ones meet each other.
        self.recipes = [r for r in RECIPES if r.needs in features]
        self.weight_sums = list(itertools.accumulate(
            r.weight * self.choose((0.2, 0.5, 1, 1, 1, 4)) for r in self.recipes))
        self.budget = rng.randint(5, 16)
        self.module = Node()
        self.node = self.module
        self.block = Block(Function(is_llvm=False), [])
        self.declared: set[str] = set()
        # The objects that have been given to a `to_tensor restrict`.
        self.tensor_objects: Objects = 0
        self.last_id = 0
        self.last_object = RECURSIVE_LOCALS.bit_length()

    def has(self, feature: Feature) -> bool:
        return feature in self.features

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def choose(self, options: Sequence[T]) -> T:
        require(options)
        return options[int(self.rng.random() * len(options))]

    def up_to(self, limit: int) -> int:
        return self.choose(range(limit + 1))

    def fresh(self, prefix: str = "%") -> str:
        self.last_id += 1
        return f"{prefix}{self.last_id}"

    def fresh_symbol(self, kind: str) -> str:
        return self.fresh(f"@{self.name}_{kind}")

    def new_object(self) -> Objects:
        self.last_object += 1
        is_recursive = self.block.function.is_recursive
        return 1 << self.last_object | RECURSIVE_LOCALS * is_recursive

    def emit(self, *lines: str) -> None:
        self.node.parts += lines

    def value(self, op: str) -> str:
        """Emits an op with one result, and returns that."""
        name = self.fresh()
        self.node.parts.append(f"{name} = {op}")
        return name

    def hoist(self, op: str) -> str:
        """Like `value`, but once only, at the start of the function."""
        function = self.block.function
        if op not in function.hoisted:
            name = function.hoisted[op] = self.fresh()
            function.prologue.parts.append(Node(f"{name} = {op}"))
        return function.hoisted[op]

    def define(self, *parts: str | Node) -> None:
        """Adds a function or a global to the module."""
        self.module.parts.append(Node(*parts))

    def add(self, item: ItemT) -> ItemT:
        self.block.items.append(item)
        return item

    def at_end(self, emit: Callable[[], object]) -> None:
        """Adds a statement to the end of the block. It cannot see later items,
        as their objects have ended by then."""
        items, count = self.block.items, len(self.block.items)

        def cleanup() -> None:
            del items[count:]
            emit()

        self.block.cleanups.append(cleanup)

    def pick(self, kind: type[ItemT],
             fits: Callable[[ItemT], object] = lambda item: True) -> ItemT:
        """An item in scope. Recent ones are likelier, so accesses collide."""
        found = [item for item in self.block.items
                 if isinstance(item, kind) and fits(item)]
        item = self.choose(found[-2:] if self.chance(0.55) else found)
        if not item.address_op:
            return item
        return replace(item, name=self.hoist(item.address_op), address_op="",
                       is_global=False)

    @contextmanager
    def writing_to(self, node: Node) -> Iterator[None]:
        outer, self.node = self.node, node
        try:
            yield
        finally:
            self.node = outer

    @contextmanager
    def entering(self, block: Block) -> Iterator[None]:
        outer, self.block = self.block, block
        try:
            yield
            for cleanup in reversed(block.cleanups):
                self.attempt(cleanup)
        finally:
            self.block = outer

    @contextmanager
    def nested(self, region: Region | None = None,
               hiding: Objects = 0) -> Iterator[None]:
        """A block within this one, out of reach of the objects `hiding`."""
        outer = self.block
        items = [item for item in outer.items if not item.objects & hiding]
        with self.entering(Block(outer.function, items, region or outer.region,
                                 outer.depth + 1, outer.is_parallel)):
            yield

    def attempt(self, emit: Callable[[], object]) -> bool:
        """Emits a subtree that reduction may leave out, if it fits here."""
        block, outer = self.block, self.node
        items, cleanups = len(block.items), len(block.cleanups)
        self.node = Node()
        try:
            emit()
            outer.parts.append(self.node)
            return True
        except Unfit:
            del block.items[items:], block.cleanups[cleanups:]
            return False
        finally:
            self.node = outer

    def statement(self) -> None:
        self.budget -= 1
        for _ in range(8):
            [chosen] = self.rng.choices(self.recipes, cum_weights=self.weight_sums)
            if self.block.is_parallel and not chosen.is_local:
                continue
            if self.attempt(lambda: chosen.emit(self)):
                return

    def statements(self, least: int = 1, most: int = 3) -> None:
        if self.block.depth > MAX_NESTING:
            return
        for index in range(self.rng.randint(least, most)):
            if self.budget > (0 if index else -4):
                self.statement()
