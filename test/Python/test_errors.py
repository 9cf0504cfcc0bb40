# RUN: %python %s

import pickle
import subprocess
import sys
import unittest
from pathlib import Path

import memssa

TESTS = Path(__file__).parents[1]
NEST = TESTS / "tools/dse-opt/Inputs/nest.py"


def nest(kind, depth):
    return subprocess.check_output([sys.executable, NEST, kind, str(depth)])


class Diagnostics(unittest.TestCase):
    def test_error_with_a_note(self):
        with self.assertRaises(memssa.ParseError) as caught:
            memssa.Module("func.func private @f()\n  func.func private @f()", name="a")
        error = caught.exception
        self.assertEqual(error.location, memssa.Location("a", 2, 3))
        self.assertEqual(error.diagnostics[0].notes[-1].location, ("a", 1, 1))
        self.assertRegex(str(error), r"(?s)^a:2:3: error: redef.*\na:1:1: note: see")
        self.assertEqual(pickle.loads(pickle.dumps(error)).diagnostics,
                         error.diagnostics)

    def test_warning(self):
        with self.assertWarnsRegex(memssa.DiagnosticWarning, "ignoring") as caught:
            memssa.Module("{-# external_resources: {group: {key: true}} #-}")
        self.assertEqual(caught.warning.diagnostic.severity, "warning")
        self.assertEqual(caught.filename, __file__)

    def test_failed_pass_leaves_a_valid_module_usable(self):
        module = memssa.Module("func.func @f() { return }")
        with self.assertRaisesRegex(memssa.PassError, "__transform_main"):
            module.run("transform-interpreter")
        self.assertEqual(module.functions[0].name, "f")

    def test_pass_that_leaves_invalid_ir_ruins_the_module(self):
        module = memssa.Module(TESTS.parent / "docs/examples/quickstart.mlir")
        self.assertRaises(memssa.PassError, module.run, "convert-func-to-emitc")
        self.assertRaises(memssa.StaleError, module.run)
        self.assertRaises(memssa.StaleError, getattr, module, "functions")

    def test_fatal_error_loses_only_its_module(self):
        # Upstream asks for the size of a token, which has none.
        source = "".join(f"""llvm.func @{name}(%x: i32) -> !llvm.token {{
            %p = llvm.alloca %x x i32 : (i32) -> !llvm.ptr
            llvm.store %x, %p : i32, !llvm.ptr
            %token = llvm.load %p : !llvm.ptr -> !llvm.token
            llvm.return %token : !llvm.token }}""" for name in "fg")
        other = memssa.Module("func.func @f() { return }")
        for threads in 1, 2:
            module = memssa.Module(source, threads=threads)
            function = module.functions[0]
            with self.assertRaisesRegex(memssa.FatalError, "data layout"):
                module.run("llvm.func(mem2reg)")
            self.assertRaises(memssa.StaleError, module.text)
            self.assertRaises(memssa.StaleError, str, function)
        other.run()
        self.assertIn("@f", str(other))

    def test_truncated_bytecode(self):
        bytecode = memssa.Module("func.func @f(%p: !memfx.ptr) { return }").bytecode()
        for size in range(4, len(bytecode)):
            self.assertRaises(memssa.ParseError, memssa.Module, bytecode[:size])


class Nesting(unittest.TestCase):
    def test_more_regions_than_fit_on_a_default_stack(self):
        module = memssa.Module(nest("regions", 3000), threads=2)
        module.run("func.func(cse,memssa-dse)")
        module = memssa.Module(module.bytecode())
        self.assertEqual(str(module).count("scf.if"), 6000)
        self.assertIn("memref.store", module.functions[1].accesses[1].text)

    def test_type_and_location_near_the_limit(self):
        depth = 19000
        struct = "!llvm.struct<(" * (depth // 2) + "i8" + ")>" * (depth // 2)
        location = '"name"(' * depth + '"file":1:2' + ")" * depth
        module = memssa.Module(f"""llvm.func @f(%p: !llvm.ptr, %x: {struct}) {{
            llvm.store %x, %p : {struct}, !llvm.ptr loc({location})
            llvm.return }}""")
        entry, store, _ = module.functions[0].accesses
        self.assertEqual(store.clobber, entry)
        self.assertEqual(store.location, ("file", 1, 2))
        self.assertEqual(store.text.count("struct"), depth // 2)

    def test_past_the_limit(self):
        with self.assertRaisesRegex(memssa.ParseError, "limit of 20000") as caught:
            memssa.Module(nest("regions", 200000))
        self.assertEqual(caught.exception.location, ("<input>", 20001, 11))

        # Text leaves some levels implicit.
        bytecode = memssa.Module(nest("types", 19998), name="a").bytecode()
        with self.assertRaisesRegex(memssa.ParseError, "'func.func' from a:1:1: reg"):
            memssa.Module(bytecode)


if __name__ == "__main__":
    unittest.main()
