# RUN: %python %s

import multiprocessing
import sys
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

import memssa


def functions(count):
    return "".join(f"""func.func @f{i}(%p: !memfx.ptr, %x: i32, %y: i32) {{
        memfx.store %x, %p : i32
        memfx.store %y, %p : i32
        return
    }}\n""" for i in range(count))


def optimise(threads):
    # Nested modules make parallel tasks wait for others.
    module = memssa.Module(f"module {{ {functions(20)} }}" * 8, threads=threads)
    module.run("builtin.module(builtin.module(func.func(cse),memssa-opt))")
    return str(module)


class Threads(unittest.TestCase):
    def test_result_does_not_depend_on_threads(self):
        with ThreadPoolExecutor(4) as pool:
            texts = set(pool.map(optimise, [1, 2, 3, 16, None] * 3))
        self.assertEqual([text.count("memfx.store") for text in texts], [160])

    def test_forked_child_can_use_threads(self):
        expected = optimise(4)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            self.assertEqual(pool.apply(optimise, [4]), expected)

    def test_passes_release_the_gil(self):
        # With no preemption, the other thread runs only if `run` lets it.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        module = memssa.Module(functions(100))
        started, has_run = threading.Event(), []
        thread = threading.Thread(target=lambda: has_run.append(started.wait()))
        thread.start()
        started.set()
        for _ in range(1000):
            if not has_run:
                module.run()
        self.assertTrue(has_run)
        thread.join()

    def test_walking_while_another_thread_runs_passes(self):
        module = memssa.Module(functions(20))
        with ThreadPoolExecutor(2) as pool:
            runs = [pool.submit(module.run) for _ in range(200)]
            while not runs[-1].done():
                try:
                    for function in module.functions:
                        self.assertIn("store", function.accesses[-1].clobber.text)
                except memssa.StaleError:
                    pass
        self.assertEqual([run.exception() for run in runs], [None] * 200)


if __name__ == "__main__":
    unittest.main()
