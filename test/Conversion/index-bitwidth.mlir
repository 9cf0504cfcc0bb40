// DEFINE: %{lower} = dse-opt %s --convert-memfx-to-llvm=index-bitwidth
// RUN: %{lower}=0 | FileCheck %s -DWIDTH=64
// RUN: %{lower}=8 | FileCheck %s -DWIDTH=8
// RUN: %{lower}=32 | FileCheck %s -DWIDTH=32
// RUN: %{lower}=128 | FileCheck %s -DWIDTH=128
// CHECK: llvm.func @malloc(i[[WIDTH]])

// RUN: not %{lower}=7 2>&1 | FileCheck %s --check-prefix=RANGE -DWIDTH=7
// RUN: not %{lower}=129 2>&1 | FileCheck %s --check-prefix=RANGE -DWIDTH=129
// RUN: not %{lower}=4000000000 2>&1 | FileCheck %s --check-prefix=RANGE -DWIDTH=4000000000
// RANGE: index-bitwidth must be from 8 to 128, not [[WIDTH]]

// RUN: not %{lower}=-1 2>&1 | FileCheck %s --check-prefix=NUMBER
// RUN: not %{lower}=4294967328 2>&1 | FileCheck %s --check-prefix=NUMBER
// NUMBER: value invalid for uint argument

// RUN: echo 'module attributes {dlti.dl_spec = #dlti.dl_spec<index = 1000>} {}' \
// RUN:   | not dse-opt --convert-memfx-to-llvm 2>&1 | FileCheck %s --check-prefix=LAYOUT
// LAYOUT: error: the width of index must be from 8 to 128, not 1000

func.func @allocate() -> !memfx.ptr {
  %p = memfx.alloc 8
  return %p : !memfx.ptr
}
