# A host that opens one library finds MLIR's C API and ours in it. That holds also
# if MLIR is loaded already, when code built by GCC could miss its trait ids.
# REQUIRES: python
# RUN: %python %s %build/lib/libMemSSA-C.so | FileCheck %s
# RUN: %python %s %llvm-lib/libMLIR.so %build/lib/libMemSSACAPI.so \
# RUN:   %build/lib/libMemSSA-C.so | FileCheck %s

import ctypes
import sys
from ctypes import c_bool, c_char_p, c_int8, c_size_t, c_ssize_t, c_void_p

library = [ctypes.CDLL(path) for path in sys.argv[1:]][-1]


class StringRef(ctypes.Structure):
    _fields_ = [("data", c_char_p), ("length", c_size_t)]


class Handle(ctypes.Structure):
    _fields_ = [("ptr", c_void_p)]


def call(name, *arguments, result=Handle):
    function = getattr(library, name)
    function.restype = result
    return function(*[StringRef(each, len(each)) if isinstance(each, bytes) else each
                      for each in arguments])


def count_accesses(op):
    analysis = call("mlirMemSSAAnalysisCreate", op)
    assert analysis.ptr
    function = call("mlirMemSSAAnalysisGetFunction", analysis, c_ssize_t(0))
    count = call("mlirMemSSAFunctionGetNumAccesses", function, result=c_ssize_t)
    call("mlirMemSSAAnalysisDestroy", analysis, result=None)
    return count


registry = call("mlirDialectRegistryCreate")
call("mlirRegisterAllDialects", registry, result=None)
call("mlirMemSSARegisterDialects", registry, result=None)
context = call("mlirContextCreateWithRegistry", registry, c_bool(True))
module = call("mlirMemSSAModuleCreateParse", context, b"""
  func.func @f(%c: i1, %p: !memfx.ptr, %x: i32, %y: i32) {
    scf.if %c {
      memfx.store %x, %p : i32
    }
    memfx.store %y, %p : i32
    return
  }""", b"input")
op = call("mlirModuleGetOperation", module)

# Entry, two stores, the phi between them, and the return.
# CHECK: before 5
print("before", count_accesses(op))

manager = call("mlirPassManagerCreate", context)
call("mlirPassManagerAddOwnedPass", manager,
     call("mlirCreateMemSSADeadStoreEliminationPass"), result=None)
assert call("mlirPassManagerRunOnOp", manager, op, result=c_int8)

# CHECK: after 3
print("after", count_accesses(op))
