"""A read-only view of MemorySSA, as `dse-opt --memssa-print` shows it."""

import enum

from . import _native
from .diagnostics import Location, StaleError


class Kind(enum.Enum):
    LIVE_ON_ENTRY = 0
    """The version of memory when the function is entered."""
    PHI = 1
    """The version where several versions meet."""
    DEF = 2
    """An op that makes a new version."""
    USE = 3
    """An op that reads memory, or lets the caller see it."""


_KINDS = tuple(Kind)


class Access:
    """A node of MemorySSA. It is hashable, and equal to itself however reached."""

    __slots__ = ("_function", "_position")

    def __init__(self, function: _native.Function, position: int) -> None:
        self._function = function
        self._position = position

    @property
    def kind(self) -> Kind:
        return _KINDS[self._function.kind(self._position)]

    @property
    def version(self) -> int | None:
        """The number of the version that it makes: 0 on entry, None for a use."""
        version = self._function.version(self._position)
        return None if version < 0 else version

    @property
    def defining(self) -> "Access | None":
        """The version just before a def or use."""
        position = self._function.defining(self._position)
        return None if position is None else Access(self._function, position)

    @property
    def clobber(self) -> "Access | None":
        """The nearest version after which nothing may write a def's or use's bytes."""
        position = self._function.clobber(self._position)
        return None if position is None else Access(self._function, position)

    @property
    def incoming(self) -> list["Access"]:
        """The version on each edge into a phi."""
        return [Access(self._function, position)
                for position in self._function.incoming(self._position)]

    @property
    def users(self) -> list["Access"]:
        """The defs, uses and phis that name its version."""
        return [Access(self._function, position)
                for position in self._function.users(self._position)]

    @property
    def op_name(self) -> str | None:
        """None, like `text` and `location`, if it is not an op."""
        return self._function.op_name(self._position)

    @property
    def text(self) -> str | None:
        """The op without its regions."""
        return self._function.op_text(self._position)

    @property
    def location(self) -> Location | None:
        return self._function.op_location(self._position)

    def __eq__(self, other: object) -> bool:
        return (isinstance(other, Access) and self._position == other._position
                and self._function == other._function)

    def __hash__(self) -> int:
        return hash((self._function, self._position))

    def __repr__(self) -> str:
        try:
            parts = self.kind.name, self.version, self.text
        except StaleError:
            return "<stale Access>"
        return f"<Access {' '.join(str(part) for part in parts if part is not None)}>"


class Function:
    """A function with a body. Its MemorySSA is built when it is first needed.

    It and its accesses keep their module alive. They raise `StaleError` once
    passes have run on that module. `str` gives all of its MemorySSA as text.
    """

    __slots__ = ("_function", "_accesses")

    def __init__(self, function: _native.Function) -> None:
        self._function = function
        self._accesses: tuple[Access, ...] = ()

    @property
    def name(self) -> str:
        return self._function.name()

    @property
    def location(self) -> Location | None:
        return self._function.location()

    @property
    def accesses(self) -> tuple[Access, ...]:
        """Live-on-entry comes first, and each access after those that dominate it."""
        size = self._function.size()
        if not self._accesses:
            self._accesses = tuple([Access(self._function, i) for i in range(size)])
        return self._accesses

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Function) and self._function == other._function

    def __hash__(self) -> int:
        return hash(self._function)

    def __str__(self) -> str:
        return self._function.print()

    def __repr__(self) -> str:
        try:
            return f"<Function {self.name!r}>"
        except StaleError:
            return "<stale Function>"
