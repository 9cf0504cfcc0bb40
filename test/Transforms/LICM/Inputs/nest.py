"""Prints a nest of loops, each of which stores to an element of its own."""

DEPTH = 200

print("func.func @nest(%m: memref<?xindex>) {")
for level in range(DEPTH):
    print(f"affine.for %i{level} = 0 to 4 {{")
    print(f"affine.store %i{level}, %m[{level}] : memref<?xindex>")
print("}" * DEPTH, "return }")
