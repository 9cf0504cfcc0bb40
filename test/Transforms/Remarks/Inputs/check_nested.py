"""Passes that are nested on functions share one remark engine."""

from remarks import explain

FUNCTION = """func.func @f{0}(%m: memref<i32>, %a: i32) {{
  memref.store %a, %m[] : memref<i32>
  memref.store %a, %m[] : memref<i32>
  return
}}
"""

text = "".join(map(FUNCTION.format, range(500)))
pipeline = "--pass-pipeline=builtin.module(func.func(memssa-dse))"
_, parallel = explain(text, pipeline)
_, serial = explain(text, pipeline, "--mlir-disable-threading")
assert len(serial) == 1500
groups = [parallel[start:start + 3] for start in range(0, len(parallel), 3)]
groups.sort(key=lambda group: int(group[0]["Function"][1:]))
assert sum(groups, []) == serial
