"""Prints callees with more ranges and globals than a summary can hold."""

COUNT = 40
TYPE = f"memref<{2 * COUNT}xi32>"
LAST = 2 * COUNT - 2


def repeat(line):
    return "\n".join(line.format(i=i, even=2 * i) for i in range(COUNT))


read_ranges = repeat("%v{i} = affine.load %m[{even}] : " + TYPE
                     + "\nvector.print %v{i} : i32")
write_ranges = repeat("affine.store %x, %m[{even}] : " + TYPE)
read_globals = repeat("%g{i} = memref.get_global @g{i} : memref<i32>\n"
                      "%v{i} = memref.load %g{i}[] : memref<i32>\n"
                      "vector.print %v{i} : i32")

print(repeat("memref.global @g{i} : memref<i32> = uninitialized"))
print(f"""
func.func private @read_even(%m: {TYPE}) {{
  {read_ranges}
  return
}}
func.func private @write_even(%m: {TYPE}, %x: i32) {{
  {write_ranges}
  return
}}
func.func private @read_globals() {{
  {read_globals}
  return
}}
func.func @keep_last_range_that_is_read(%x: i32) {{
  %t = memref.alloca() : {TYPE}
  affine.store %x, %t[1] {{expect.dead}} : {TYPE}
  affine.store %x, %t[{LAST}] {{expect.live}} : {TYPE}
  call @read_even(%t) : ({TYPE}) -> ()
  return
}}
func.func @keep_gap_between_last_writes(%a: {TYPE}, %x: i32, %y: i32) {{
  affine.store %x, %a[0] {{expect.dead}} : {TYPE}
  affine.store %x, %a[{LAST - 1}] {{expect.live}} : {TYPE}
  call @write_even(%a, %y) : ({TYPE}, i32) -> ()
  return
}}
func.func @keep_call_for_its_last_write(%x: i32) -> i32 {{
  %t = memref.alloca() : {TYPE}
  call @write_even(%t, %x) {{expect.live}} : ({TYPE}, i32) -> ()
  %v = affine.load %t[{LAST}] : {TYPE}
  return %v : i32
}}
func.func @keep_last_global_that_is_read(%x: i32, %y: i32) {{
  %g = memref.get_global @g{COUNT - 1} : memref<i32>
  memref.store %x, %g[] {{expect.live}} : memref<i32>
  call @read_globals() : () -> ()
  memref.store %y, %g[] : memref<i32>
  return
}}""")
