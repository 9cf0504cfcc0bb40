"""How a program is built: its dialects, its target, and the passes around ours.

memssa-compare.cpp lists the `difftest` attributes that carry this.
"""

from __future__ import annotations

import random
from dataclasses import dataclass, field

from .builder import Feature

LLVM = Feature.POINTERS | Feature.LLVM_POINTERS
MEMREF = Feature.VIEWS | Feature.STANDARD | Feature.LLVM_POINTERS
MEMFX = Feature.POINTERS | Feature.STANDARD
FLAVOURS = [LLVM, LLVM, LLVM, LLVM | Feature.STANDARD, MEMREF, MEMREF,
            MEMREF | Feature.TENSORS, LLVM | MEMREF, MEMFX, MEMFX | Feature.VIEWS]
USUAL = (Feature.HOST | Feature.UNOPTIMIZED | Feature.MANUAL_FREES | Feature.CALLOC
         | Feature.ANY_TARGET)

WIDE_LAYOUT = "i64 = dense<64> : vector<2xi64>"
NARROW_LAYOUT = ("i64 = dense<[32, 64]> : vector<2xi64>, index = 32 : i32, "
                 "!llvm.ptr = dense<32> : vector<4xi64>")
SMALL_INTEGERS = "".join(f"i{bits} = dense<{max(bits, 8)}> : vector<2xi64>, "
                         for bits in (1, 8, 16, 32))
BUFFERIZATION = ("one-shot-bufferize{bufferize-function-boundaries "
                 "function-boundary-type-conversion=identity-layout-map}")
# Masks go first, as canonicalization never ends on some of them.
DEALLOCATION = ("func.func(lower-vector-mask),buffer-deallocation-pipeline,"
                "convert-bufferization-to-memref")


@dataclass
class Route:
    features: Feature
    attributes: list[str] = field(default_factory=list)


def choose_target(rng: random.Random, route: Route) -> None:
    """The layout and the triple are true of the target, but may go unstated."""
    is_narrow = rng.random() < 0.12
    o2_share = (0.7 if Feature.LOWERING in route.features
                else 0.35 if Feature.TENSORS in route.features else 0.04)
    if is_narrow:
        route.features &= ~Feature.HOST
        route.attributes.append("difftest.i386")
    elif rng.random() < o2_share:
        route.features &= ~Feature.UNOPTIMIZED
        route.attributes.append("difftest.O2")
    if rng.random() < (0.5 if is_narrow else 0.8):
        # Without their entries, MLIR aligns small integers as it does i64.
        small = SMALL_INTEGERS if rng.random() < 0.7 else ""
        route.attributes.append(
            'dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little", '
            f"{small}{NARROW_LAYOUT if is_narrow else WIDE_LAYOUT}>")
    if rng.random() < 0.8:
        return
    route.features &= ~Feature.ANY_TARGET
    triple = "i386-unknown-linux-gnu" if is_narrow else "x86_64-unknown-linux-gnu"
    if not is_narrow and Feature.STANDARD not in route.features and rng.random() < 0.3:
        # Its pointers are as wide as the host's, so the program can run there.
        triple = "nvptx64-nvidia-cuda"
        route.features &= ~Feature.CALLOC
        route.attributes.append('difftest.lacks = "calloc"')
    route.attributes.append(f'llvm.target_triple = "{triple}"')


def choose_passes(rng: random.Random, route: Route) -> None:
    passes = [BUFFERIZATION] if Feature.TENSORS in route.features else []
    is_all_buffers = Feature.POINTERS not in route.features
    if is_all_buffers and rng.random() < 0.15:
        route.features &= ~Feature.MANUAL_FREES
        passes.append(DEALLOCATION)
    place = "between" if passes and rng.random() < 0.4 else "after"
    if place == "after" and Feature.HOST in route.features and (
            rng.random() < (0.7 if passes else 0.1)):
        passes.insert(0, "convert-memfx-to-llvm")
    if is_all_buffers and not passes and rng.random() < 0.1:
        route.features |= Feature.VERIFIED
        passes.append("generate-runtime-verification{verbose-level=0}")
    if passes:
        route.attributes.append(f'difftest.{place} = "{",".join(passes)}"')


def choose_route(rng: random.Random, tests_lowering: bool) -> Route:
    flavours = [flavour | Feature.LOWERING for flavour in FLAVOURS
                if Feature.VIEWS in flavour] if tests_lowering else FLAVOURS
    route = Route(rng.choice(flavours) | USUAL)
    choose_target(rng, route)
    choose_passes(rng, route)
    return route
