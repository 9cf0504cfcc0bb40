"""Has CMake build the native part of the Python package.

If MemSSA_ROOT names an installed MemSSA, only the binding is compiled.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pybind11
from setuptools import Extension, setup  # type: ignore[import]
from setuptools.command.build_ext import build_ext  # type: ignore[import]

ROOT = Path(__file__).resolve().parent


def read_version() -> str:
    text = (ROOT / "CMakeLists.txt").read_text()
    return str(re.findall(r"project\(MemSSA VERSION (\S+)", text)[0])


class CMakeBuild(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        # These lie beside the presets' directories, so ccache can serve both.
        if "MemSSA_ROOT" in os.environ:
            source, build = ROOT / "python", ROOT / "build-wheel-binding"
        else:
            source, build = ROOT, ROOT / "build-wheel"
        package = Path(self.get_ext_fullpath(extension.name)).resolve().parent
        for arguments in (
            # pip's tools are in a new place each time, so the cache is no use.
            ["--fresh", "--no-warn-unused-cli", "-S", source, "-B", build, "-GNinja",
             "-DCMAKE_BUILD_TYPE=Release", "-DMEMSSA_BUILD_PYTHON=ON",
             "-DMEMSSA_INCLUDE_TESTS=OFF", f"-DPython_EXECUTABLE={sys.executable}",
             f"-Dpybind11_DIR={pybind11.get_cmake_dir()}"],
            ["--build", build, "--target", "MemSSAPython"],
            ["--install", build, "--component=python", "--strip", "--prefix", package],
        ):
            subprocess.run(["cmake", *map(str, arguments)], check=True)


setup(
    version=read_version(),
    ext_modules=[Extension("memssa._native", sources=[])],
    cmdclass={"build_ext": CMakeBuild},
    options={"build": {"build_base": "build-setuptools"}},
)
