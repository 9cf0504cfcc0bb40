"""Generates well-defined MLIR programs that are full of near misses.

A program is a tree of text. It is well defined by construction, and stays so
when any subtrees are left out, provided that it still parses:

- Each integer has bounds and each pointer a size, so accesses are in bounds.
- A statement that allocates an object also initialises it.
- Each item in scope knows which objects it may lead to. Promises such as
  `noalias`, type tags and "does not overlap" are made only of disjoint sets.
- Addresses are never compared or observed.
- A flag such as `nsw` holds wherever its op runs.
- Memory that the second thread is given is left alone until that has answered.

`routes` chooses how a program is built, and `builder` holds the state. `flow`,
`words` and the dialect modules emit single constructs, and the other modules
register recipes for statements.
"""
