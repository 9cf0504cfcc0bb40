// RUN: %check-dse %s

// Type-based and scoped alias metadata.

#root = #llvm.tbaa_root<id = "C">
#other_root = #llvm.tbaa_root<id = "Fortran">
#char_type = #llvm.tbaa_type_desc<id = "char", members = {<#root, 0>}>
#int_type = #llvm.tbaa_type_desc<id = "int", members = {<#char_type, 0>}>
#float_type = #llvm.tbaa_type_desc<id = "float", members = {<#char_type, 0>}>
#real_type = #llvm.tbaa_type_desc<id = "real", members = {<#other_root, 0>}>
#pair_type = #llvm.tbaa_type_desc<id = "pair", members = {<#int_type, 0>, <#int_type, 4>}>
#box_type = #llvm.tbaa_type_desc<id = "box", members = {<#int_type, 0>, <#pair_type, 4>}>
#char = #llvm.tbaa_tag<base_type = #char_type, access_type = #char_type, offset = 0>
#int = #llvm.tbaa_tag<base_type = #int_type, access_type = #int_type, offset = 0>
#float = #llvm.tbaa_tag<base_type = #float_type, access_type = #float_type, offset = 0>
#real = #llvm.tbaa_tag<base_type = #real_type, access_type = #real_type, offset = 0>
#pair_first = #llvm.tbaa_tag<base_type = #pair_type, access_type = #int_type, offset = 0>
#pair_second = #llvm.tbaa_tag<base_type = #pair_type, access_type = #int_type, offset = 4>
#box_own = #llvm.tbaa_tag<base_type = #box_type, access_type = #int_type, offset = 0>
#box_second = #llvm.tbaa_tag<base_type = #box_type, access_type = #int_type, offset = 8>

#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#other_domain = #llvm.alias_scope_domain<id = distinct[1]<>>
#a = #llvm.alias_scope<id = distinct[2]<>, domain = #domain>
#b = #llvm.alias_scope<id = distinct[3]<>, domain = #domain>
#c = #llvm.alias_scope<id = distinct[4]<>, domain = #other_domain>

llvm.func @remove_other_type(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.dead, tbaa = [#int]} : i32, !llvm.ptr
  %read = llvm.load %q {tbaa = [#float]} : !llvm.ptr -> i32
  llvm.store %y, %p {tbaa = [#int]} : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @keep_char(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.live, tbaa = [#int]} : i32, !llvm.ptr
  %read = llvm.load %q {tbaa = [#char]} : !llvm.ptr -> i32
  llvm.store %y, %p {tbaa = [#int]} : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @keep_other_language(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.live, tbaa = [#int]} : i32, !llvm.ptr
  %read = llvm.load %q {tbaa = [#real]} : !llvm.ptr -> i32
  llvm.store %y, %p {tbaa = [#int]} : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @keep_several_tags(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.live, tbaa = [#int]} : i32, !llvm.ptr
  %read = llvm.load %q {tbaa = [#float, #int]} : !llvm.ptr -> i32
  llvm.store %y, %p {tbaa = [#int]} : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @remove_other_field(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.dead, tbaa = [#pair_first]} : i32, !llvm.ptr
  %read = llvm.load %q {tbaa = [#pair_second]} : !llvm.ptr -> i32
  llvm.store %y, %p {tbaa = [#pair_first]} : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @keep_field_and_scalar(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.live, tbaa = [#pair_second]} : i32, !llvm.ptr
  %read = llvm.load %q {tbaa = [#int]} : !llvm.ptr -> i32
  llvm.store %y, %p {tbaa = [#pair_second]} : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @keep_nested_field(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.live, tbaa = [#pair_second]} : i32, !llvm.ptr
  %read = llvm.load %q {tbaa = [#box_second]} : !llvm.ptr -> i32
  llvm.store %y, %p {tbaa = [#pair_second]} : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @remove_other_nested_field(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.dead, tbaa = [#box_second]} : i32, !llvm.ptr
  %read = llvm.load %q {tbaa = [#pair_first]} : !llvm.ptr -> i32
  llvm.store %y, %p {tbaa = [#box_second]} : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @remove_field_of_other_struct(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.dead, tbaa = [#box_own]} : i32, !llvm.ptr
  %read = llvm.load %q {tbaa = [#pair_first]} : !llvm.ptr -> i32
  llvm.store %y, %p {tbaa = [#box_own]} : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @remove_excluded_scope(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.dead, alias_scopes = [#a]} : i32, !llvm.ptr
  %read = llvm.load %q {noalias_scopes = [#a, #b]} : !llvm.ptr -> i32
  llvm.store %y, %p {alias_scopes = [#a]} : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @remove_excluding_scope(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.dead, noalias_scopes = [#a]} : i32, !llvm.ptr
  %read = llvm.load %q {alias_scopes = [#a]} : !llvm.ptr -> i32
  llvm.store %y, %p {noalias_scopes = [#a]} : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @keep_partly_excluded(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.live, alias_scopes = [#a, #b]} : i32, !llvm.ptr
  %read = llvm.load %q {noalias_scopes = [#a]} : !llvm.ptr -> i32
  llvm.store %y, %p {alias_scopes = [#a, #b]} : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @remove_excluded_in_one_domain(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.dead, alias_scopes = [#a, #c]} : i32, !llvm.ptr
  %read = llvm.load %q {noalias_scopes = [#a]} : !llvm.ptr -> i32
  llvm.store %y, %p {alias_scopes = [#a, #c]} : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @keep_other_domain(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.store %x, %p {expect.live, alias_scopes = [#a]} : i32, !llvm.ptr
  %read = llvm.load %q {noalias_scopes = [#c]} : !llvm.ptr -> i32
  llvm.store %y, %p {alias_scopes = [#a]} : i32, !llvm.ptr
  llvm.return %read : i32
}

llvm.func @keep_when_only_the_killer_is_disjoint(%p: !llvm.ptr, %q: !llvm.ptr, %f: f32, %x: i32) -> i32 {
  llvm.store %x, %p {expect.live, tbaa = [#int]} : i32, !llvm.ptr
  %read = llvm.load %q {tbaa = [#int]} : !llvm.ptr -> i32
  llvm.store %f, %p {tbaa = [#float]} : f32, !llvm.ptr
  llvm.return %read : i32
}

// The promise holds within one run of the declaration, so the next iteration may
// read the store.
llvm.func @keep_across_new_scope(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  llvm.br ^loop
^loop:
  llvm.intr.experimental.noalias.scope.decl #a {expect.live}
  %read = llvm.load %q {noalias_scopes = [#a]} : !llvm.ptr -> i32
  llvm.store %x, %p {expect.live, alias_scopes = [#a]} : i32, !llvm.ptr
  %again = llvm.icmp "ne" %read, %x : i32
  llvm.cond_br %again, ^loop, ^exit
^exit:
  llvm.store %y, %p {alias_scopes = [#a]} : i32, !llvm.ptr
  llvm.return %read : i32
}
