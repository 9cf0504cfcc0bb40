// A checked library call may abort: LLVM gives __memset_chk no `willreturn`.
// The call must stay although nothing reads what it writes, and the program
// aborts.

// RUN: clang -O2 -w -S -emit-llvm %s -o - | %{import} | dse-opt --memssa-dse | %{export} | not --crash lli -O0 2>&1 | FileCheck %s
// RUN: clang -O2 -w -S -emit-llvm %s -o - | %{import} | dse-opt --memssa-opt | %{export} | not --crash lli -O0 2>&1 | FileCheck %s

// CHECK: buffer overflow detected

#include <stdio.h>

volatile unsigned long length = 9;

int main(void) {
  {
    char buffer[8];
    __builtin___memset_chk(buffer, 0, length, sizeof buffer);
  }
  puts("survived");
}
