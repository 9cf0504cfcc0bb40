"""Generates well-defined MLIR programs that are full of near misses.

A program is a tree of text. It is well defined by construction, and stays so
when any subtrees are left out, provided that it still parses:

- Each integer has bounds and each pointer a size, so accesses are in bounds.
- A statement that allocates an object also initialises it.
- Each item in scope knows which objects it may lead to. Promises such as
  `noalias`, type tags and "does not overlap" are made only of disjoint sets.
- Addresses are never compared or observed.

`builder` holds the state, `flow` and the dialect modules emit single
constructs, and the other modules register recipes for statements.
"""
