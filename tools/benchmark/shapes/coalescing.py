"""Shapes with many buffers to coalesce, and no dead write."""

from .registry import Lines, shape

M = "memref<8xi32>"
HEAD = f"func.func @f(%in: {M}, %n: index, %c: i1) -> {M} {{"


def step(source: str, target: str) -> Lines:
    yield f"  {target} = memref.alloc() : {M}"
    yield f"  linalg.mul ins({source}, {source} : {M}, {M}) outs({target} : {M})"


@shape(live=lambda n: n + 1, size=4000)
def elementwise_chain(n: int) -> Lines:
    """N buffers, each computed from the last, and freed at the end."""
    yield HEAD
    for i in range(n + 1):
        yield from step(f"%b{i - 1}" if i else "%in", f"%b{i}")
    yield from (f"  memref.dealloc %b{i} : {M}" for i in range(n))
    yield f"  return %b{n} : {M}"
    yield "}"


@shape(live=lambda n: n + 1, size=4000)
def yielded_buffers(n: int) -> Lines:
    """N branches that each yield the last buffer, or a new one made from it."""
    yield HEAD
    yield from step("%in", "%b0")
    for i in range(n):
        yield f"  %b{i + 1} = scf.if %c -> {M} {{"
        yield from step(f"%b{i}", "%new")
        yield f"  scf.yield %new : {M} }} else {{ scf.yield %b{i} : {M} }}"
    yield f"  return %b{n} : {M}"
    yield "}"


@shape(live=lambda n: 4 * n, size=4000)
def swapping_loops(n: int) -> Lines:
    """N loops that each transpose a matrix of their own and copy it back."""
    ty = "memref<4x4xi32>"
    yield f"func.func @f(%io: {ty}, %n: index) {{"
    for i in range(n):
        yield f"  %u{i} = memref.alloc() : {ty}"
        yield f"  %t{i} = memref.alloc() : {ty}"
        yield f"  linalg.mul ins(%io, %io : {ty}, {ty}) outs(%u{i} : {ty})"
        yield "  affine.for %k = 0 to %n {"
        yield (f"    linalg.transpose ins(%u{i} : {ty}) outs(%t{i} : {ty}) "
               "permutation = [1, 0]")
        yield f"    linalg.copy ins(%t{i} : {ty}) outs(%u{i} : {ty})"
        yield "  }"
        yield f"  linalg.add ins(%u{i}, %io : {ty}, {ty}) outs(%io : {ty})"
    yield "  return"
    yield "}"


@shape(live=lambda n: 3 * n, size=4000)
def round_trips(n: int) -> Lines:
    """N copies of one buffer, each updated and copied back."""
    yield f"func.func @f(%io: {M}) {{"
    for i in range(n):
        yield f"  %t{i} = memref.alloc() : {M}"
        yield f"  linalg.copy ins(%io : {M}) outs(%t{i} : {M})"
        yield f"  linalg.mul ins(%t{i}, %t{i} : {M}, {M}) outs(%t{i} : {M})"
        yield f"  linalg.copy ins(%t{i} : {M}) outs(%io : {M})"
    yield "  return"
    yield "}"


@shape(live=lambda n: 2 * n, size=2000)
def carried_buffers(n: int) -> Lines:
    """One loop that carries N matrices, and transposes each into a new one."""
    ty = "memref<4x4xi32>"
    types = ", ".join([ty] * n)
    yield f"func.func @f(%in: {ty}, %n: index) -> ({types}) {{"
    for i in range(n):
        yield f"  %a{i} = memref.alloc() : {ty}"
        yield f"  linalg.mul ins(%in, %in : {ty}, {ty}) outs(%a{i} : {ty})"
    firsts = ", ".join(f"%old{i} = %a{i}" for i in range(n))
    yield f"  %r:{n} = affine.for %k = 0 to %n iter_args({firsts}) -> ({types}) {{"
    for i in range(n):
        yield f"    %new{i} = memref.alloc() : {ty}"
        yield (f"    linalg.transpose ins(%old{i} : {ty}) outs(%new{i} : {ty}) "
               "permutation = [1, 0]")
    yield f"    affine.yield {', '.join(f'%new{i}' for i in range(n))} : {types}"
    yield "  }"
    yield f"  return {', '.join(f'%r#{i}' for i in range(n))} : {types}"
    yield "}"
