"""Compares strided copies after --memssa-prepare-lowering with those of stock MLIR."""

import math
from dataclasses import dataclass
from pathlib import Path

from timing import measure, transform, with_linalg_copies, with_main


@dataclass(frozen=True)
class Copy:
    """From part of a buffer of `shape` to all of a dense one."""

    shape: tuple[int, ...]
    sizes: tuple[int, ...]
    steps: tuple[int, ...] = ()
    # The types hide the sizes, or the sizes and the strides.
    hides: int = 0

    def kernel(self, attribute: str) -> str:
        rank = len(self.shape)
        steps = self.steps or (1,) * rank
        strides = [step * math.prod(self.shape[axis + 1:])
                   for axis, step in enumerate(steps)]
        dense = [math.prod(self.sizes[axis + 1:]) for axis in range(rank)]
        whole, target = (f"memref<{'x'.join(map(str, shape))}xf32>"
                         for shape in (self.shape, self.sizes))
        part = f"{target[:-1]}, strided<{strides}>>"
        shape = "?x" * rank if self.hides else "".join(f"{n}x" for n in self.sizes)
        source, sink = (
            f"memref<{shape}f32, strided<[{', '.join(map(str, known))}], offset: ?>>"
            for known in (("?" * rank,) * 2 if self.hides == 2 else (strides, dense)))
        return f"""
          func.func @copy(%from: {source} {attribute}, %to: {sink} {attribute})
              attributes {{no_inline}} {{
            memref.copy %from, %to : {source} to {sink}
            return
          }}
          func.func @kernel(%a: {whole}, %b: {target}) {{
            %part = memref.subview %a{[0] * rank} {list(self.sizes)} {list(steps)}
                : {whole} to {part}
            %from = memref.cast %part : {part} to {source}
            %to = memref.cast %b : {target} to {sink}
            call @copy(%from, %to) : ({source}, {sink}) -> ()
            return
          }}"""


COPIES = {
    "rows-of-3": Copy((4096, 4), (4096, 3)),
    "rows-of-16": Copy((1024, 24), (1024, 16)),
    "rows-of-100": Copy((256, 128), (256, 100)),
    "rows-of-510": Copy((512, 512), (510, 510)),
    "planes": Copy((64, 34, 34, 3), (64, 32, 32, 3)),
    "column": Copy((8192, 8), (8192, 1)),
    "every-other": Copy((128, 256), (128, 128), (1, 2)),
    "dynamic-sizes": Copy((256, 128), (256, 100), hides=1),
    "dynamic-strides": Copy((256, 128), (256, 100), hides=2),
}


def report(names: list[str], driver: Path) -> bool:
    """Print the table, and return whether every checksum was right."""
    print(f"{'copy':16}{'sides':11}{'memrefCopy us':>14}{'linalg.copy':>13}{'ours':>9}"
          f"{'of linalg':>11}  output")
    ratios, all_right = [], True
    for name in names:
        for sides, attribute in ("may alias", ""), ("noalias", "{llvm.noalias}"):
            mlir = with_main(transform("mlir-opt", "", COPIES[name].kernel(attribute)))
            library, loops, ours = measure(
                [mlir, with_linalg_copies(mlir),
                 transform(driver, "memssa-prepare-lowering", mlir)])
            is_right = ours.agrees_with(library)
            all_right &= is_right
            ratios.append(ours.microseconds / loops.microseconds)
            print(f"{name:16}{sides:11}{library.microseconds:14.2f}"
                  f"{loops.microseconds:13.2f}{ours.microseconds:9.2f}"
                  f"{ratios[-1]:11.2f}  " + ("right" if is_right else "WRONG"),
                  flush=True)
    print(f"{'worst':63}{max(ratios):11.2f}")
    return all_right
