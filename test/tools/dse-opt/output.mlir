// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: echo 'not MLIR' > bad && cp bad bad.copy && echo old > out

// A failed run changes no file and leaves none behind.
// RUN: not dse-opt bad -o out
// RUN: not dse-opt %s --pass-pipeline='builtin.module(missing)' -o out
// RUN: grep -x old out
// RUN: not dse-opt bad -o bad
// RUN: diff bad bad.copy
// RUN: not dse-opt bad -o new
// RUN: ls | count 3

// RUN: dse-opt %s -o out && FileCheck %s < out
// RUN: cp %s same && dse-opt same -o same && diff same out
// RUN: dse-opt %s -o - | diff - out
// RUN: dse-opt %s -o /dev/null | count 0

// Links and pipes are written through.
// RUN: echo old > target && ln -s target link
// RUN: dse-opt %s -o link && diff target out
// RUN: bash -c 'dse-opt %s -o >(cat)' | diff - out

// RUN: not dse-opt %s -o missing/out 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: 'missing/out': No such file or directory

// CHECK: func.func private @f()
func.func private @f()
