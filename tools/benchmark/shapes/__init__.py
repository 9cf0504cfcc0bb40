"""Generated inputs, each of size linear in N, that stress memory optimisations."""

from . import aliasing, buffers, chains, coalescing, llvm_ir, loops, mlir, modules
from .registry import SHAPES, Shape

__all__ = ["SHAPES", "Shape", "aliasing", "buffers", "chains", "coalescing", "llvm_ir",
           "loops", "mlir", "modules"]
