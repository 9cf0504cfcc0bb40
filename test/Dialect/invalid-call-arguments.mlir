// RUN: dse-opt %s --memssa-dse --verify-diagnostics

func.func private @fill(!memfx.ptr)

func.func @unnamed_size(%p: !memfx.ptr) {
  // expected-error @+1 {{no argument is the size "n"}}
  "func.call"(%p) <{callee = @fill, arg_attrs = [{memfx.pointer = #memfx.access<writes("n" bytes)>}]}> : (!memfx.ptr) -> ()
  return
}
