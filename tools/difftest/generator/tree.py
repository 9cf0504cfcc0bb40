"""A program as a tree of lines, and its reduction."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Set


class Node:
    """Lines that belong together, around subtrees that may be left out."""

    def __init__(self, *parts: str | Node) -> None:
        self.parts = list(parts)

    def lines(self, omitted: Set[Node]) -> Iterator[str]:
        for part in self.parts:
            if isinstance(part, str):
                yield part
            elif part not in omitted:
                yield from part.lines(omitted)

    def render(self, omitted: Set[Node] = frozenset()) -> str:
        return "\n".join(self.lines(omitted)) + "\n"

    def subtrees(self, omitted: Set[Node]) -> Iterator[Node]:
        """Parents come before their children, and uses before definitions."""
        for part in reversed(self.parts):
            if isinstance(part, Node) and part not in omitted:
                yield part
                if part not in omitted:
                    yield from part.subtrees(omitted)


def reduce(program: Node, still_fails: Callable[[str], bool]) -> str:
    """Leaves out subtrees until no single one can go."""
    omitted: set[Node] = set()
    while True:
        before = len(omitted)
        for subtree in program.subtrees(omitted):
            if still_fails(program.render(omitted | {subtree})):
                omitted.add(subtree)
        if len(omitted) == before:
            return program.render(omitted)
