// RUN: dse-opt %s --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | mlir-translate --mlir-to-llvmir | opt -S | sed '/^declare/s/ #[0-9]*$//' \
// RUN:   | FileCheck %s --match-full-lines
// RUN: dse-opt %s --convert-memfx-to-llvm \
// RUN:   | mlir-opt --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | mlir-translate --mlir-to-llvmir | opt -S | sed '/^declare/s/ #[0-9]*$//' \
// RUN:   | FileCheck %s --match-full-lines

#nothing = #memfx.effects<>
#read = #memfx.access<reads(4 bytes)>
#write = #memfx.access<writes(4 bytes)>

memfx.global @counter 8

// CHECK:      ; Function Attrs: nounwind willreturn memory(none)
// CHECK-NEXT: declare i32 @pure(ptr readnone captures(none))
func.func private @pure(!memfx.ptr {memfx.pointer = #memfx.access<>}) -> i32
    attributes {memfx.effects = #nothing}

// CHECK:      ; Function Attrs: nounwind willreturn memory(argmem: readwrite)
// CHECK-NEXT: declare void @move(ptr readonly captures(none), ptr writeonly captures(none))
func.func private @move(!memfx.ptr {memfx.pointer = #read},
                        !memfx.ptr {memfx.pointer = #write})
    attributes {memfx.effects = #nothing}

// CHECK:      ; Function Attrs: nounwind willreturn memory(argmem: readwrite)
// CHECK-NEXT: declare void @unknown_argument(ptr)
func.func private @unknown_argument(!memfx.ptr)
    attributes {memfx.effects = #nothing}

// CHECK-NOT:  ; Function Attrs: {{.*}}
// CHECK:      declare void @unknown_rest(ptr readonly captures(none))
func.func private @unknown_rest(!memfx.ptr {memfx.pointer = #read})

// CHECK:      declare void @compared(ptr readnone)
func.func private @compared(!memfx.ptr {memfx.pointer = #memfx.access<inspected>})

// It may write through the pointer after storing and loading it.
// CHECK:      declare void @captured(ptr)
func.func private @captured(
    !memfx.ptr {memfx.pointer = #memfx.access<reads(4 bytes), captured>})

// CHECK:      ; Function Attrs: nounwind willreturn memory(readwrite, argmem: none)
// CHECK-NEXT: declare void @count()
func.func private @count() attributes {
  memfx.effects = #memfx.effects<@counter<reads(8 bytes), writes(8 bytes)>>}

// CHECK:      ; Function Attrs: nounwind willreturn memory(inaccessiblemem: readwrite, {{.*}})
// CHECK-NEXT: declare ptr @make()
func.func private @make() -> (!memfx.ptr {memfx.result = #memfx.fresh<>})
    attributes {memfx.effects = #nothing}

// CHECK:      ; Function Attrs: nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite, {{.*}})
// CHECK-NEXT: declare void @release(ptr captures(none))
func.func private @release(!memfx.ptr {memfx.pointer = #memfx.access<freed>})
    attributes {memfx.effects = #nothing}

// CHECK:      ; Function Attrs: nounwind memory(inaccessiblemem: readwrite, {{.*}})
// CHECK-NEXT: declare void @print()
func.func private @print() attributes {memfx.effects = #memfx.effects<observable>}

// CHECK:      ; Function Attrs: willreturn memory(inaccessiblemem: readwrite, {{.*}})
// CHECK-NEXT: declare void @throw()
func.func private @throw() attributes {memfx.effects = #memfx.effects<may_unwind>}

// CHECK:      ; Function Attrs: nounwind memory(read, argmem: none, inaccessiblemem: readwrite, {{.*}})
// CHECK-NEXT: declare void @jump()
func.func private @jump() attributes {memfx.effects = #memfx.effects<may_not_return>}

// CHECK:      ; Function Attrs: convergent nounwind returns_twice willreturn
// CHECK-NEXT: declare void @special()
func.func private @special()
    attributes {memfx.effects = #memfx.effects<converges, returns_twice>}

// CHECK:      ; Function Attrs: nounwind willreturn
// CHECK-NEXT: declare void @expanded(ptr, ptr, i64, ptr writeonly captures(none))
func.func private @expanded(memref<i32> {memfx.memref = #read},
                            !memfx.ptr {memfx.pointer = #write})
    attributes {memfx.effects = #nothing}

// CHECK:      declare void @imported(ptr readonly captures(none))
llvm.func @imported(!llvm.ptr {llvm.readonly, memfx.pointer = #memfx.access<>})

func.func @calls(%p: !memfx.ptr, %m: memref<i32>) {
  // CHECK: call void @captured(ptr writeonly captures(none) %0) #[[WRITES:[0-9]+]]
  memfx.call @captured(%p) {memfx.effects = #nothing}
      : (!memfx.ptr {memfx.pointer = #write}) -> ()
  // CHECK: call void @expanded(ptr %{{[0-9]+}}, ptr %{{[0-9]+}}, i64 %{{[0-9]+}}, ptr %0)
  call @expanded(%m, %p) {arg_attrs = [{}, {memfx.pointer = #write}]}
      : (memref<i32>, !memfx.ptr) -> ()
  // CHECK: call void asm sideeffect "nop", ""()
  llvm.inline_asm has_side_effects {memfx.effects = #nothing} "nop", "" : () -> ()
  return
}

// CHECK: attributes #[[WRITES]] = { nounwind willreturn memory(argmem: write) }
