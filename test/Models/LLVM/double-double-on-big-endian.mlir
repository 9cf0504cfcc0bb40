// A `ppc_fp128` has its leading double at the lower address in either byte
// order, but `APFloat` keeps that double in the low word of its bits. So on a
// big-endian target those bits are not what memory holds. Each load must stay,
// or give the value in its comment.

// RUN: dse-opt %s --memssa-forward | FileCheck %s
// RUN: dse-opt %s --memssa-opt | FileCheck %s

module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">,
                   llvm.target_triple = "powerpc64-unknown-linux-gnu"} {
  // 1.0
  // CHECK-LABEL: @leading_double
  // CHECK: {{llvm.load|llvm.lshr|llvm.mlir.constant\(1.0+e\+00 : f64\)}}
  llvm.func @leading_double(%p: !llvm.ptr) -> f64 {
    %one = llvm.mlir.constant(1.0 : !llvm.ppc_fp128) : !llvm.ppc_fp128
    llvm.store %one, %p : !llvm.ppc_fp128, !llvm.ptr
    %v = llvm.load %p : !llvm.ptr -> f64
    llvm.return %v : f64
  }

  // 1.0, from the doubles 1.0 and 0.0. With the halves swapped it prints in
  // hexadecimal.
  // CHECK-LABEL: @from_bits
  // CHECK: {{llvm.load|llvm.bitcast|llvm.mlir.constant\(1.0+e\+00 : !llvm.ppc_fp128\)}}
  llvm.func @from_bits(%p: !llvm.ptr) -> !llvm.ppc_fp128 {
    %bits = llvm.mlir.constant(0x3FF00000000000000000000000000000 : i128) : i128
    llvm.store %bits, %p : i128, !llvm.ptr
    %v = llvm.load %p : !llvm.ptr -> !llvm.ppc_fp128
    llvm.return %v : !llvm.ppc_fp128
  }
}
