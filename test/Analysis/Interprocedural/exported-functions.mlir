// RUN: dse-opt %s --memssa-forward | FileCheck %s

// A private symbol that the linker exports may be called with equal arguments.

// CHECK-LABEL: llvm.func @external
// CHECK: llvm.load
llvm.func @external(%a: !llvm.ptr, %b: !llvm.ptr, %x: i32, %y: i32) -> i32 attributes {sym_visibility = "private"} {
  llvm.store %x, %a : i32, !llvm.ptr
  llvm.store %y, %b : i32, !llvm.ptr
  %v = llvm.load %a : !llvm.ptr -> i32
  llvm.return %v : i32
}

// CHECK-LABEL: func.func private @stated
// CHECK: llvm.load
func.func private @stated(%a: !llvm.ptr, %b: !llvm.ptr, %x: i32, %y: i32) -> i32 attributes {llvm.linkage = #llvm.linkage<external>} {
  llvm.store %x, %a : i32, !llvm.ptr
  llvm.store %y, %b : i32, !llvm.ptr
  %v = llvm.load %a : !llvm.ptr -> i32
  return %v : i32
}

// CHECK-LABEL: llvm.func internal @internal
// CHECK-NOT: llvm.load
// CHECK: llvm.return %arg2
llvm.func internal @internal(%a: !llvm.ptr, %b: !llvm.ptr, %x: i32, %y: i32) -> i32 attributes {sym_visibility = "private"} {
  llvm.store %x, %a : i32, !llvm.ptr
  llvm.store %y, %b : i32, !llvm.ptr
  %v = llvm.load %a : !llvm.ptr -> i32
  llvm.return %v : i32
}

func.func @caller(%x: i32, %y: i32) {
  %a = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
  %b = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
  %0 = llvm.call @external(%a, %b, %x, %y) : (!llvm.ptr, !llvm.ptr, i32, i32) -> i32
  %1 = func.call @stated(%a, %b, %x, %y) : (!llvm.ptr, !llvm.ptr, i32, i32) -> i32
  %2 = llvm.call @internal(%a, %b, %x, %y) : (!llvm.ptr, !llvm.ptr, i32, i32) -> i32
  return
}
