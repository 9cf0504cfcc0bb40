# RUN: %python %s

import io
import subprocess
import tempfile
import unittest
from functools import partial
from pathlib import Path

import memssa

QUICKSTART = Path(__file__).parents[2] / "docs/examples/quickstart.mlir"
STORES = """func.func @f(%p: !memfx.ptr, %x: i32, %y: i32) {
  memfx.store %x, %p : i32
  memfx.store %y, %p : i32
  return
}
"""


def dse_opt(source, *flags):
    return subprocess.run(["dse-opt", *flags], input=source, capture_output=True)


class Inputs(unittest.TestCase):
    def test_text_bytes_bytecode_and_files_agree_with_dse_opt(self):
        data = QUICKSTART.read_bytes()
        expected = dse_opt(data, "--memssa-opt").stdout.decode().strip()
        bytecode = dse_opt(data, "--emit-bytecode").stdout
        for source in (data.decode(), data, bytearray(data), memoryview(data),
                       QUICKSTART, bytecode):
            module = memssa.Module(source)
            module.run()
            self.assertEqual(str(module).strip(), expected)

    def test_odd_bytes_are_treated_as_by_dse_opt(self):
        stores = STORES.encode()
        for source in (
            b"", stores.replace(b"\n", b"\r\n"), stores.replace(b"\n", b"\r"),
            b"// \xff\0\n" + stores, stores + b"\0", b"\0" + stores + b"\0garbage",
            b'module attributes {a.b = "\xff\0\xc3\xa9"} {}', b"\xef\xbb\xbf" + stores,
            b'func.func private @"\xfe"()', b"\xff", b'"a', b"ML\xefR", b"ML\xefR\0",
        ):
            expected = dse_opt(source)
            for form in source, source.decode(errors="surrogateescape"):
                with self.subTest(form):
                    try:
                        text = str(memssa.Module(form, name="<stdin>"))
                    except memssa.ParseError as error:
                        self.assertEqual(expected.returncode, 1)
                        self.assertIn(error.diagnostics[0].message.encode(),
                                      expected.stderr)
                    else:
                        self.assertEqual(expected.returncode, 0)
                        self.assertEqual(text.strip(), expected.stdout.decode().strip())

    def test_file_name_that_is_not_utf8(self):
        with tempfile.TemporaryDirectory() as directory:
            path = Path(directory, "\udcff.mlir")
            path.write_text("\n bad")
            with self.assertRaises(memssa.ParseError) as caught:
                memssa.Module(path)
        self.assertEqual(caught.exception.location, (str(path), 2, 2))
        io.TextIOWrapper(io.BytesIO(), "utf-8").write(str(caught.exception))

    def test_aligned_resource_outlives_its_bytecode(self):
        text = """module attributes {a.b = dense_resource<r> : tensor<1xi32>} {}
            {-# dialect_resources: {builtin: {r: "0x000100002A000000"}} #-}"""
        module = memssa.Module(memssa.Module(text).bytecode())
        self.assertIn("0x000100002A000000", str(module))

    def test_bad_arguments(self):
        self.assertRaises(FileNotFoundError, memssa.Module, Path("no such file"))
        self.assertRaises(TypeError, memssa.Module, 3)

    def test_number_of_threads(self):
        for threads in -1, 0, 4097, 4_000_000_000, 2**64:
            with self.assertRaisesRegex(ValueError, f"from 1 to 4096, not {threads}$"):
                memssa.Module("", threads=threads)
        module = memssa.Module("func.func @f() { return }", threads=4096)
        self.assertIn("@f", str(module.run("func.func(memssa-dse)").module))

    def test_argument_of_wrong_type_is_named(self):
        module = memssa.Module("")
        for call, name, value in [
                (partial(memssa.Module, ""), "threads", 1.5),
                (partial(memssa.Module, ""), "threads", "2"),
                (partial(memssa.Module, ""), "name", 3),
                (partial(memssa.Module, ""), "allow_unregistered_dialects", "no"),
                (module.run, "pipeline", None),
                (module.run, "remarks", "no"),
                (module.text, "locations", "no")]:
            with self.assertRaisesRegex(TypeError, f"^{name} must be .* not {value!r}"):
                call(**{name: value})

    def test_invalid_option_stops_the_whole_pipeline(self):
        module = memssa.Module("func.func private @unused()")
        with self.assertRaisesRegex(memssa.PipelineError, "8 to 128, not 4000000000"):
            module.run("symbol-dce,convert-memfx-to-llvm{index-bitwidth=4000000000}")
        self.assertIn("@unused", str(module))

    def test_unregistered_dialects(self):
        text = '"some.op"() : () -> ()'
        self.assertRaises(memssa.ParseError, memssa.Module, text)
        module = memssa.Module(text, allow_unregistered_dialects=True)
        self.assertIn("some.op", str(module))


class Outputs(unittest.TestCase):
    def test_locations_are_printed_on_request(self):
        module = memssa.Module(STORES, name="stores.mlir")
        self.assertNotIn("loc(", module.text())
        self.assertIn('loc("stores.mlir":3:3)', module.text(locations=True))

    def test_dse_opt_reads_the_bytecode(self):
        module = memssa.Module(STORES)
        self.assertEqual(dse_opt(module.bytecode()).stdout.decode().strip(),
                         str(module).strip())

    def test_lowered_module_runs(self):
        module = memssa.Module(QUICKSTART.read_text().replace(
            "func.func @main()", "func.func @main() -> i32").replace(
            "vector.print %mean : i32\n  return", "return %mean : i32"))
        module.run()
        module.lower_to_llvm()
        output = subprocess.check_output(["mlir-runner", "--entry-point-result=i32"],
                                         input=module.bytecode())
        self.assertEqual(output, b"9\n")

    def test_op_without_a_lowering_is_an_error(self):
        module = memssa.Module("""func.func @f() -> tensor<1xi1> {
            %0 = tensor.empty() : tensor<1xi1>
            return %0 : tensor<1xi1> }""")
        with self.assertRaisesRegex(memssa.PassError, "has no lowering") as caught:
            module.lower_to_llvm()
        self.assertEqual(caught.exception.location.file, "<input>")


class Pipelines(unittest.TestCase):
    def test_buffer_pipeline_agrees_with_dse_opt(self):
        path = Path(__file__).parents[1] / "Conversion/Lowering/buffer-pipeline.mlir"
        expected = dse_opt(path.read_bytes(), "--memssa-buffer-pipeline").stdout
        module = memssa.Module(path)
        module.run("memssa-buffer-pipeline")
        self.assertEqual(str(module).strip(), expected.decode().strip())

    def test_spellings(self):
        for pipeline, stores in (
            ("memssa-dse", 1), ("builtin.module(memssa-dse)", 1),
            (" builtin.module ( cse, func.func(memssa-dse) )\n", 1),
            ("builtin.module(builtin.module(memssa-dse))", 2),
            ("", 2), ("builtin.module()", 2), ("canonicalize{max-iterations=1}", 2),
        ):
            module = memssa.Module(STORES)
            module.run(pipeline)
            self.assertEqual(str(module).count("memfx.store"), stores, pipeline)

    def test_bad_pipeline_leaves_the_module_alone(self):
        module = memssa.Module(STORES)
        function, = module.functions
        for pipeline in (
            "nonsense", "memssa-dse,", ",", "(", ")", "func.func(cse", "cse{", "cse}",
            "cse{nonsense=1}", "canonicalize{max-iterations=many}", "cse\0", "\udcff",
            "builtin.module(cse),builtin.module(cse)", "any(" * 10**5 + ")" * 10**5,
            "func.func(convert-memfx-to-llvm)",
            "func.func(sparsifier)",  # This one is a fatal error to MLIR.
        ):
            with self.subTest(pipeline[:40]):
                self.assertRaises(memssa.PipelineError, module.run, pipeline)
        self.assertEqual(len(function.accesses), 4)

    def test_error_has_its_column(self):
        with self.assertRaisesRegex(memssa.PipelineError, "nonsense") as caught:
            memssa.Module("").run("builtin.module(cse,func.func(nonsense))")
        self.assertEqual(caught.exception.location, ("<pipeline>", 1, 30))


if __name__ == "__main__":
    unittest.main()
