"""MemorySSA and memory optimisations for MLIR."""

from .analysis import Access, Function, Kind
from .diagnostics import (Diagnostic, DiagnosticWarning, Error, FatalError, Location,
                          ParseError, PassError, PipelineError, StaleError)
from .module import Module, Result, optimize
from .remarks import Cause, Op, Remark

__all__ = [
    "Access", "Cause", "Diagnostic", "DiagnosticWarning", "Error", "FatalError",
    "Function", "Kind", "Location", "Module", "Op", "ParseError", "PassError",
    "PipelineError", "Remark", "Result", "StaleError", "optimize",
]
