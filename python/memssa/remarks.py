"""What the passes did, and why."""

from typing import NamedTuple

from .diagnostics import Location


class Op(NamedTuple):
    """An op as it was, since it may be gone by now."""

    name: str
    callee: str | None
    location: Location | None

    def __str__(self) -> str:
        return (self.name + (f" @{self.callee}" if self.callee else "")
                + (f" at {self.location}" if self.location else ""))


class Cause(NamedTuple):
    role: str
    """Such as "OverwrittenBy", "Reader" or "Escape"."""
    op: Op


class Remark(NamedTuple):
    is_rewrite: bool
    """Otherwise it is about a write that stays."""
    name: str
    """The kind of rewrite, or why the write stays."""
    reason: str
    """The same in a few words."""
    function: str
    op: Op
    causes: tuple[Cause, ...]

    def __str__(self) -> str:
        return "; ".join([f"{self.op}: {self.reason}",
                          *(f"{cause.role} {cause.op}" for cause in self.causes)])
