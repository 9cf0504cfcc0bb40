// Type tags keep an untagged write-back. Once the last tagged access is gone,
// the same run removes it.

// RUN: dse-opt %s --memssa-dse | FileCheck %s

#root = #llvm.tbaa_root<id = "root">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>

// CHECK-LABEL: llvm.func @f
// CHECK-NEXT:    llvm.store %arg2, %arg0 :
// CHECK-NEXT:    llvm.return
llvm.func @f(%p: !llvm.ptr, %q: !llvm.ptr, %x: i32) {
  %v = llvm.load %q : !llvm.ptr -> i32
  llvm.store %v, %q : i32, !llvm.ptr
  llvm.store %x, %p {tbaa = [#tag]} : i32, !llvm.ptr
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}
