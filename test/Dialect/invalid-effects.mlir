// RUN: dse-opt %s --split-input-file --verify-diagnostics \
// RUN:   --allow-unregistered-dialect

// expected-error @below {{expected one of: reads, may_write, writes, captured, inspected, freed}}
#a = #memfx.access<read(4 bytes)>

// -----

// expected-error @below {{'reads' is given twice}}
#a = #memfx.access<reads(4 bytes), reads(8 bytes)>

// -----

// expected-error @below {{expected a range such as}}
#a = #memfx.access<reads(all)>

// -----

// expected-error @below {{a range must have a positive size}}
#a = #memfx.access<reads(0 bytes)>

// -----

// expected-error @below {{an end that fits in 64 bits}}
#a = #memfx.access<reads(8 bytes at 9223372036854775800)>

// -----

// expected-error @below {{'writes' needs exact ranges}}
#a = #memfx.access<writes(from 4)>

// -----

// expected-error @below {{'never_returns' needs 'may_not_return'}}
#a = #memfx.effects<never_returns>

// -----

// expected-error @below {{global @g is given twice}}
#a = #memfx.effects<@g<>, @g<>>

// -----

// expected-error @below {{global @g cannot be freed}}
#a = #memfx.effects<@g<freed>>

// -----

// expected-error @below {{names @misspelt, which is not a global}}
func.func private @f() attributes {memfx.effects = #memfx.effects<@misspelt<>>}

// -----

// expected-error @below {{'memfx.effect' is not an attribute of a function or call}}
func.func private @f() attributes {memfx.effect = #memfx.effects<>}

// -----

// expected-error @below {{'memfx.effects' must be a #memfx.effects}}
func.func private @f() attributes {memfx.effects = "none"}

// -----

// expected-error @below {{'memfx.keep' goes on a write or a call}}
func.func private @f() attributes {memfx.keep}

// -----

// expected-error @below {{'memfx.access' is not an attribute of an argument}}
func.func private @f(i32, !memfx.ptr {memfx.access = #memfx.access<>})

// -----

// expected-error @below {{'memfx.pointer' is not an attribute of a result}}
func.func private @f() -> (!memfx.ptr {memfx.pointer = #memfx.access<>})

// -----

// expected-error @below {{argument 0 has an access, but its type 'i32' is no pointer or memref}}
func.func private @f(i32 {memfx.pointer = #memfx.access<>})

// -----

// expected-error @below {{takes 'memfx.memref', not 'memfx.pointer'}}
func.func private @f(memref<f32> {memfx.pointer = #memfx.access<>})

// -----

// expected-error @below {{only a memref has a 'view'}}
func.func private @f(!memfx.ptr {memfx.pointer = #memfx.access<reads(view)>})

// -----

// expected-error @below {{no argument is the size "n"}}
func.func private @f(!memfx.ptr {memfx.pointer = #memfx.access<reads("n" bytes)>}, index)

// -----

// expected-error @below {{two arguments are the size "n"}}
func.func private @f(index {memfx.size = "n"}, index {memfx.size = "n"})

// -----

// expected-error @below {{is no signless integer or index}}
func.func private @f(f32 {memfx.size = "n"})

// -----

// expected-error @below {{needs a single result that is a pointer or memref}}
func.func private @f() -> (i32 {memfx.result = #memfx.fresh<>})

// -----

// expected-error @below {{with an unranked memref argument, 'memfx.effects' needs 'reads_other'}}
func.func private @f(memref<*xf32>) attributes {memfx.effects = #memfx.effects<>}

// -----

// expected-error @below {{requires attribute 'function_type'}}
"func.func"() <{sym_name = "f"}> ({}) {memfx.effects = #memfx.effects<>} : () -> ()

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{'memfx.operands' has 1 entries for 2 operands}}
  "toy.op"(%p, %x) {memfx.operands = [unit]} : (!memfx.ptr, i32) -> ()
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{entry 0 of 'memfx.operands' must be}}
  "toy.op"(%p) {memfx.operands = [1]} : (!memfx.ptr) -> ()
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{'memfx.keep' must be a unit attribute}}
  memfx.store %x, %p {memfx.keep = false} : i32
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{'memfx.operands' is not an attribute of a function or call}}
  func.call @f(%p, %x) {memfx.operands = [unit, unit]} : (!memfx.ptr, i32) -> ()
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{'arg_attrs' has 1 entries for 2 arguments}}
  func.call @f(%p, %x) {arg_attrs = [{memfx.pointer = #memfx.access<>}], memfx.effects = #memfx.effects<>} : (!memfx.ptr, i32) -> ()
  return
}

// -----

func.func @f(%p: !memfx.ptr, %x: i32) {
  // expected-error @below {{no argument is the size "n"}}
  memfx.call @f(%p, %x) : (!memfx.ptr {memfx.pointer = #memfx.access<reads("n" bytes)>}, i32) -> ()
  return
}
