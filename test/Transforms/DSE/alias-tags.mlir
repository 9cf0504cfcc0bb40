// RUN: %check-dse %s

#root = #llvm.tbaa_root<id = "root">
#int_type = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#float_type = #llvm.tbaa_type_desc<id = "float", members = {<#root, 0>}>
#int = #llvm.tbaa_tag<base_type = #int_type, access_type = #int_type, offset = 0>
#float = #llvm.tbaa_tag<base_type = #float_type, access_type = #float_type, offset = 0>
#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>

llvm.func @remove_past_read_of_other_type(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> f32 {
  llvm.store %x, %p {expect.dead, tbaa = [#int]} : i32, !llvm.ptr
  %v = llvm.load %q {tbaa = [#float]} : !llvm.ptr -> f32
  llvm.store %y, %p {tbaa = [#int]} : i32, !llvm.ptr
  llvm.return %v : f32
}

llvm.func @keep_whatever_the_tag_of_the_killer(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: f32) -> i32 {
  llvm.store %x, %p {expect.live, tbaa = [#int]} : i32, !llvm.ptr
  %v = llvm.load %q {tbaa = [#int]} : !llvm.ptr -> i32
  llvm.store %y, %p {tbaa = [#float]} : f32, !llvm.ptr
  llvm.return %v : i32
}

llvm.func @keep_untagged_store(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32, %y: i32) -> f32 {
  llvm.store %x, %p {expect.live} : i32, !llvm.ptr
  %v = llvm.load %q {tbaa = [#float]} : !llvm.ptr -> f32
  llvm.store %y, %p {tbaa = [#int]} : i32, !llvm.ptr
  llvm.return %v : f32
}

llvm.func @keep_evident_overlap(%p: !llvm.ptr, %x: i32, %y: i32) -> f32 {
  llvm.store %x, %p {expect.live, tbaa = [#int]} : i32, !llvm.ptr
  %v = llvm.load %p {tbaa = [#float]} : !llvm.ptr -> f32
  llvm.store %y, %p {tbaa = [#int]} : i32, !llvm.ptr
  llvm.return %v : f32
}

llvm.func @remove_past_read_outside_scope(%p: !llvm.ptr, %q: !llvm.ptr, %c: i1, %x: i32, %y: i32) -> i32 {
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.br ^loop
^loop:
  %v = llvm.load %q {noalias_scopes = [#scope]} : !llvm.ptr -> i32
  llvm.store %x, %p {alias_scopes = [#scope], expect.dead} : i32, !llvm.ptr
  llvm.cond_br %c, ^loop, ^done
^done:
  llvm.store %y, %p {alias_scopes = [#scope]} : i32, !llvm.ptr
  llvm.return %v : i32
}

llvm.func @keep_if_scope_holds_for_one_iteration(%p: !llvm.ptr, %q: !llvm.ptr, %c: i1, %x: i32, %y: i32) -> i32 {
  llvm.br ^loop
^loop:
  llvm.intr.experimental.noalias.scope.decl #scope
  %v = llvm.load %q {noalias_scopes = [#scope]} : !llvm.ptr -> i32
  llvm.store %x, %p {alias_scopes = [#scope], expect.live} : i32, !llvm.ptr
  llvm.cond_br %c, ^loop, ^done
^done:
  llvm.store %y, %p {alias_scopes = [#scope]} : i32, !llvm.ptr
  llvm.return %v : i32
}
