"""Turns a C or C++ program into the input of a comparison.

The input is the program after LLVM's -O2 simplification pipeline, without the passes
under comparison, and with inline functions made internal, as at link time.

A `// Packages:` line in the source names the Debian packages that it needs, and a
`// Flags:` line adds compiler flags.
"""

import hashlib
import re
import subprocess
import tempfile
from pathlib import Path

from comparisons import COMPARISONS
from toolchain import ROOT, LlvmPasses, run, to_mlir


def directive(source: Path, name: str) -> list[str]:
    return " ".join(re.findall(rf"^// {name}: (.*)", source.read_text(), re.M)).split()


def install_packages(sources: list[Path]) -> None:
    packages = {name for source in sources for name in directive(source, "Packages")}
    if subprocess.call([ROOT / "tools/scripts/install.sh", *sorted(packages)]):
        raise SystemExit("could not install the packages that the programs need")


def simplification_without(left_out: str) -> LlvmPasses:
    o2 = run("opt", "-passes=default<O2>", "-print-pipeline-passes",
             "-disable-output").stdout
    pipeline = o2[:o2.index(",deadargelim")] + ",globaldce"
    return LlvmPasses(re.sub(
        rf"(?<=[(,])({left_out})(?=[,)])",
        lambda name: "no-op-loop" if "licm" in name[0] else "no-op-function", pipeline))


def internalize(llvm_ir: str) -> str:
    exported = re.findall(r"^define dso_local .*?@([\w.]+)\(", llvm_ir, re.M)
    exported += re.findall(r"^@([\w.]+) = dso_local ", llvm_ir, re.M)
    with tempfile.NamedTemporaryFile("w") as names:
        print(*exported, sep="\n", file=names, flush=True)
        return run("opt", "-S", "-passes=internalize,cgscc(function-attrs)",
                   f"-internalize-public-api-file={names.name}", stdin=llvm_ir).stdout


def prepare(source: Path, left_out: str, cache: Path) -> str:
    """The program as LLVM IR."""
    simplification = simplification_without(left_out)
    key = source.read_text() + simplification.pipeline + Path(__file__).read_text()
    cached = cache / f"{source.stem}-{hashlib.sha1(key.encode()).hexdigest()}.ll"
    if not cached.exists():
        unoptimised = run("clang", "-O2", "-w", "-Xclang", "-disable-llvm-passes", "-S",
                          "-emit-llvm", *directive(source, "Flags"), source, "-o", "-")
        prepared = internalize(simplification.apply(unoptimised.stdout))
        cache.mkdir(exist_ok=True)
        cached.write_text(prepared)
    return cached.read_text()


def load(sources: list[Path], cache: Path) -> dict[str, str]:
    """Each program as MLIR, with work left for every pass."""
    install_packages(sources)
    return {source.stem: source.read_text() if source.suffix == ".mlir"
            else to_mlir(prepare(source, COMPARISONS["all"].left_out, cache))
            for source in sources}
