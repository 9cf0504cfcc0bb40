// The output is that of mlir-opt, in whichever form the input comes.
// RUN: mlir-opt %s --canonicalize --convert-to-llvm -o %t.expected
// DEFINE: %{same} = --canonicalize --convert-to-llvm | diff - %t.expected
// RUN: dse-opt %s %{same}
// RUN: dse-opt < %s %{same}
// RUN: sed 's/$/\r/' %s | dse-opt %{same}
// RUN: mlir-opt %s --emit-bytecode -o %t.mlirbc
// RUN: dse-opt %t.mlirbc %{same}
// RUN: cat %t.mlirbc | dse-opt %{same}
// RUN: dse-opt %s --emit-bytecode | mlir-opt %{same}

// RUN: head -c 60 %t.mlirbc | not dse-opt 2>&1 | FileCheck %s --check-prefix=CUT
// CUT: <stdin>:0:0: error:

// RUN: echo 'module { ) }' | not dse-opt 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: <stdin>:1:{{[0-9]+}}: error:

// RUN: not dse-opt %t.missing 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: cannot open input file '{{.*}}.missing'

// These read no input.
// RUN: dse-opt --show-dialects %t.missing | grep memref
// RUN: dse-opt --list-passes %t.missing | grep memssa-dse

func.func @double(%m: memref<i32>) -> i32 {
  %x = memref.load %m[] : memref<i32>
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}
