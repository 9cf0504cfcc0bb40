"""Prints functions that are large enough for an index to replace a scan.

Usage: indexed.py tags|nests|equal-stores
"""

import sys

COUNT = 80


def repeat(line):
    return "\n".join(line.format(i=i, even=2 * i) for i in range(COUNT))


def scalar(name, parent):
    return (f'#{name}_type = #llvm.tbaa_type_desc<id = "{name}", '
            f"members = {{<#{parent}, 0>}}>\n" + tag(name, name, name, 0))


def tag(name, base, access, offset):
    return (f"#{name} = #llvm.tbaa_tag<base_type = #{base}_type, "
            f"access_type = #{access}_type, offset = {offset}>")


TYPES = f"""
#root = #llvm.tbaa_root<id = "root">
#other_root = #llvm.tbaa_root<id = "other">
{scalar("char", "root")}
{scalar("int", "char_type")}
{scalar("float", "char_type")}
{scalar("foreign", "other_root")}
#pair_type = #llvm.tbaa_type_desc<id = "pair",
  members = {{<#int_type, 0>, <#int_type, 4>}}>
#box_type = #llvm.tbaa_type_desc<id = "box",
  members = {{<#float_type, 0>, <#pair_type, 4>}}>
{tag("first", "pair", "int", 0)}
{tag("second", "pair", "int", 4)}
{tag("whole_pair", "pair", "pair", 0)}
{tag("boxed_second", "box", "int", 8)}
#domain = #llvm.alias_scope_domain<id = "domain">
#a = #llvm.alias_scope<id = "a", domain = #domain>
#b = #llvm.alias_scope<id = "b", domain = #domain>
"""


def print_tags():
    """A store, a read and an overwrite, among stores of many other types."""
    print(TYPES + "\n".join(scalar(f"t{i}", "char_type") for i in range(COUNT)))
    padding = repeat(
        "%pad{i} = llvm.getelementptr %pad[{even}] : (!llvm.ptr) -> !llvm.ptr, i32\n"
        "llvm.store %x, %pad{i} {{tbaa = [#t{i}]}} : i32, !llvm.ptr")
    for name, store, read in [
        ("remove_past_other_type", "tbaa = [#int]", "tbaa = [#float]"),
        ("remove_past_other_field", "tbaa = [#first]", "tbaa = [#boxed_second]"),
        ("remove_past_other_scope", "alias_scopes = [#a]", "noalias_scopes = [#a]"),
        ("keep_for_same_type", "tbaa = [#int]", "tbaa = [#int]"),
        ("keep_for_general_type", "tbaa = [#boxed_second]", "tbaa = [#char]"),
        ("keep_general_type", "tbaa = [#char]", "tbaa = [#boxed_second]"),
        ("keep_for_enclosing_field", "tbaa = [#second]", "tbaa = [#boxed_second]"),
        ("keep_for_aggregate", "tbaa = [#second]", "tbaa = [#whole_pair]"),
        ("keep_aggregate", "tbaa = [#whole_pair]", "tbaa = [#second]"),
        ("keep_for_other_root", "tbaa = [#int]", "tbaa = [#foreign]"),
        ("keep_other_root", "tbaa = [#foreign]", "tbaa = [#int]"),
        ("keep_without_type", "alias_scopes = [#a]", "tbaa = [#int]"),
        ("keep_for_read_without_type", "tbaa = [#int]", "noalias_scopes = [#a]"),
        ("keep_unless_all_scopes_are_excluded", "alias_scopes = [#a, #b]",
         "noalias_scopes = [#a]"),
    ]:
        print(f"""
llvm.func @{name}(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {{
  %size = llvm.mlir.constant({2 * COUNT} : i64) : i64
  %pad = llvm.alloca %size x i32 : (i64) -> !llvm.ptr
  {padding}
  llvm.store %x, %p {{{get_mark(name)}, {store}}} : i32, !llvm.ptr
  %v = llvm.load %q {{{read}}} : !llvm.ptr -> i32
  llvm.store %y, %p : i32, !llvm.ptr
  llvm.return %v : i32
}}""")


def print_nests():
    """The outermost loop overwrites a store that the innermost may read."""
    print("""
func.func private @may_throw() attributes {memfx.effects = #memfx.effects<may_unwind>}
func.func private @peek()
  attributes {memfx.effects = #memfx.effects<reads_other, observable>}
""")
    buffers = repeat("%t{i} = memref.alloca() : memref<2xi32>")
    loops = repeat("affine.for %i{i} = 0 to 2 {{\n"
                   "affine.store %x, %t{i}[%i{i}] : memref<2xi32>")

    def use(element, type="memref<16xi32>"):
        return f"%v = affine.load {element} : {type}\nvector.print %v : i32"

    for name, innermost in [
        ("remove_past_other_half", use("%a[8 + %i0]")),
        ("remove_past_own_value", use("%a[%i]")),
        ("remove_past_other_object", use("%t0[0]", "memref<2xi32>")),
        ("keep_for_same_element", use("%a[3]")),
        ("keep_for_next_element", use("%a[%i + 1]")),
        ("keep_for_other_argument", use("%b[0]")),
        ("keep_for_callee", "func.call @peek() : () -> ()"),
        ("keep_for_handler", "func.call @may_throw() : () -> ()"),
    ]:
        print(f"""
func.func @{name}(%a: memref<16xi32>, %b: memref<16xi32>, %x: i32, %y: i32) {{
  {buffers}
  affine.store %x, %a[3] {{{get_mark(name)}}} : memref<16xi32>
  affine.for %i = 0 to 8 {{
    affine.store %y, %a[%i] : memref<16xi32>
    {loops}
    {innermost}
    {"}" * COUNT}
  }}
  return
}}""")


def print_equal_stores():
    """A store is repeated after another, once long walks have built an index."""
    print(TYPES)
    padding = repeat(
        "%pad{i} = llvm.getelementptr %pad[{even}] : (!llvm.ptr) -> !llvm.ptr, i32\n"
        "llvm.store %one, %pad{i} : i32, !llvm.ptr")
    aligned = "{alignment = 4 : i64} : i32, !llvm.ptr"
    for name, alignment, between in [
        ("remove_past_equal_store", 4, f"llvm.store %x, %q {aligned}"),
        ("keep_past_other_value", 4, f"llvm.store %one, %q {aligned}"),
        ("keep_past_unaligned_store", 4,
         "llvm.store %x, %q {alignment = 2 : i64} : i32, !llvm.ptr"),
        ("keep_unaligned_store", 2, f"llvm.store %x, %q {aligned}"),
        ("keep_past_volatile_store", 4, f"llvm.store volatile %x, %q {aligned}"),
        ("keep_past_other_type", 4,
         "llvm.store %x, %q {alignment = 4 : i64, tbaa = [#float]} : i32, !llvm.ptr"),
    ]:
        print(f"""
llvm.func @{name}(%p: !llvm.ptr, %q: !llvm.ptr, %pad: !llvm.ptr {{llvm.noalias}},
                  %x: i32) -> i32 {{
  %one = llvm.mlir.constant(1 : i32) : i32
  {padding}
  llvm.store %x, %p {{alignment = {alignment} : i64}} : i32, !llvm.ptr
  {between}
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.store %x, %p {{alignment = {alignment} : i64, {get_mark(name)}}} : i32, !llvm.ptr
  llvm.return %v : i32
}}""")


def get_mark(name):
    return "expect.live" if name.startswith("keep") else "expect.dead"


if __name__ == "__main__":
    {"tags": print_tags, "nests": print_nests,
     "equal-stores": print_equal_stores}[sys.argv[1]]()
