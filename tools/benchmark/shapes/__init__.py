"""Generated inputs, each of size linear in N, that stress memory optimisations."""

from . import llvm_ir, mlir
from .registry import SHAPES, Shape

__all__ = ["SHAPES", "Shape", "llvm_ir", "mlir"]
