# RUN: %python %s
# Another package may have loaded MLIR already.
# RUN: %python -c "import ctypes, runpy; ctypes.CDLL('%llvm-lib/libMLIR.so'); \
# RUN:   runpy.run_path('%s', run_name='__main__')"

import unittest

import memssa

PROGRAM = """func.func private @"\\ff"(!memfx.ptr)
func.func @f(%p: !memfx.ptr, %x: i32, %y: i32) -> i32 {
  memfx.store %x, %p : i32
  memfx.store %y, %p : i32
  func.call @"\\ff"(%p) : (!memfx.ptr) -> ()
  memfx.store %x, %p : i32 loc(unknown)
  %z = memfx.load %p : i32
  return %z : i32
}
"""


class Remarks(unittest.TestCase):
    def test_counts_need_no_remarks(self):
        result = memssa.optimize(PROGRAM)
        self.assertEqual(result.counts, {"DeadWrite": 1, "ForwardedLoad": 1})
        self.assertEqual(result.remarks, [])
        self.assertEqual(str(result.module).count("memfx.store"), 2)

    def test_counts_are_those_of_one_run(self):
        result = memssa.optimize(PROGRAM, "func.func(memssa-forward),cse")
        self.assertEqual(result.counts, {"ForwardedLoad": 1})
        self.assertEqual(result.module.run().counts, {"DeadWrite": 1})
        self.assertEqual(result.module.run().counts, {})

    def test_remarks_outlive_their_module(self):
        dead, kept, last = memssa.optimize(PROGRAM, "memssa-dse", remarks=True).remarks
        self.assertEqual((dead.is_rewrite, dead.name, dead.function),
                         (True, "DeadWrite", "f"))
        self.assertEqual(dead.op, ("memfx.store", None, ("<input>", 3, 3)))
        self.assertEqual([(role, op.location.line) for role, op in dead.causes],
                         [("OverwrittenBy", 4)])
        self.assertEqual((kept.is_rewrite, kept.op.location.line), (False, 4))
        self.assertEqual(kept.causes[0].op, ("func.call", "\udcff", ("<input>", 5, 3)))
        self.assertIsNone(last.op.location)


if __name__ == "__main__":
    unittest.main()
