#!/usr/bin/env python3
"""Measure dse-opt beside LLVM. Fails if a result is wrong, never if it is slow."""

import argparse
from pathlib import Path

import kernels
import real_programs
import scaling
from comparisons import COMPARISONS
from shapes import SHAPES
from toolchain import ROOT

PROGRAMS = Path(__file__).with_name("programs")
KERNELS = Path(__file__).with_name("kernels")
MIN_SIZE = 20  # Shapes need N >= 2, and are also run at a tenth of their size.


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build",
                        help="the build folder, which also caches prepared inputs")
    suites = parser.add_subparsers(dest="suite", required=True)

    for name, comparison in COMPARISONS.items():
        programs = suites.add_parser(
            name, help=f"{comparison.flag} beside LLVM's {comparison.peer_passes}")
        programs.add_argument("sources", nargs="*", type=Path, metavar="SOURCE",
                              default=sorted(PROGRAMS.glob("[!.]*")),
                              help=f"a C or C++ program (default: all in {PROGRAMS})")

    suites.add_parser(
        "kernels", help="--memssa-opt beside stock MLIR on memref-level kernels",
    ).add_argument("sources", nargs="*", type=Path, metavar="SOURCE",
                   default=sorted(KERNELS.glob("*.mlir")),
                   help=f"an MLIR program (default: all in {KERNELS})")

    shapes = suites.add_parser("shapes", help="exactness and growth on generated input")
    shapes.add_argument("names", nargs="*", metavar="SHAPE", default=list(SHAPES),
                        help=f"default: {', '.join(SHAPES)}")
    shapes.add_argument("--size", type=int, help="N, in place of each shape's own")
    shapes.add_argument("--with-llvm", action="store_true", help="run LLVM too (slow)")
    return parser


def main() -> bool:
    parser = make_parser()
    args = parser.parse_args()
    driver = args.build / "bin/dse-opt"
    if not driver.is_file():
        parser.error(f"{driver} is missing; tools/scripts/quickstart.sh builds it")

    for source in getattr(args, "sources", []):
        if not source.is_file():
            parser.error(f"{source} is not a file")
    if args.suite == "kernels":
        return kernels.report(args.sources, driver)
    if args.suite in COMPARISONS:
        return real_programs.report(args.sources, COMPARISONS[args.suite], driver,
                                    args.build / "benchmark-inputs")

    for name in args.names:
        if name not in SHAPES:
            parser.error(f"no shape '{name}'; choose from {', '.join(SHAPES)}")
    if args.size is not None and args.size < MIN_SIZE:
        parser.error(f"--size must be at least {MIN_SIZE}")
    return scaling.report({name: SHAPES[name] for name in args.names}, args.size,
                          driver, args.with_llvm)


if __name__ == "__main__":
    raise SystemExit(0 if main() else "error: the optimised code is wrong")
