// RUN: dse-opt %s --symbol-dce | FileCheck %s --implicit-check-not=@unused

memfx.global "private" @unused 4
// CHECK: memfx.global "private" @addressed
memfx.global "private" @addressed 4
// CHECK: memfx.global "private" @declared
memfx.global "private" @declared 4

func.func private @count() attributes {
  memfx.effects = #memfx.effects<@declared<writes(4 bytes)>>}

func.func @main() -> !memfx.ptr {
  memfx.call @count() : () -> ()
  %p = memfx.address_of @addressed
  return %p : !memfx.ptr
}
