"""Measures the passes' peak memory, and their gain from a second thread."""

import os
from pathlib import Path

from toolchain import REPEATS, TRANSFORMS, MlirPass, run

NAME_WIDTH = 14


def show(name: str, cells: list[str]) -> None:
    print(f"{name:{NAME_WIDTH}}" + "".join(f"{cell:>15}" for cell in cells), flush=True)


def peak_megabytes(driver: Path, mlir: str, *flags: str) -> float:
    # A child of this process would inherit its peak; a child of `time` does not.
    done = run("time", "--format=%M", driver, *flags, stdin=mlir)
    return int(done.stderr.split()[-1]) / 1024


def report_memory(programs: dict[str, str], driver: Path) -> bool:
    """Print each pass's peak resident size over that of parsing and printing."""
    show("program", ["no pass, MB", *TRANSFORMS])
    for name, mlir in programs.items():
        plain = peak_megabytes(driver, mlir)
        peaks = (peak_megabytes(driver, mlir, f"--memssa-{transform}")
                 for transform in TRANSFORMS)
        show(name, [f"{plain:.0f}", *(f"{peak / plain:.2f}" for peak in peaks)])
    return True


def report_threads(programs: dict[str, str], driver: Path) -> bool:
    """Print one thread's time over two threads', and return whether results agree."""
    # MLIR starts as many threads as the process has cores.
    cores = sorted(os.sched_getaffinity(0))[:2]
    if len(cores) < 2:
        raise SystemExit("error: this needs two cores")
    os.sched_setaffinity(0, cores)

    show("program", [*TRANSFORMS, "output"])
    do_all_agree = True
    for name, mlir in programs.items():
        speedups, do_agree = [], True
        for transform in TRANSFORMS:
            one, two = (MlirPass(driver, f"--memssa-{transform}", is_threaded)
                        for is_threaded in (False, True))
            alone, together = zip(*((one.milliseconds(mlir), two.milliseconds(mlir))
                                    for _ in range(REPEATS)))
            speedups.append(f"{min(alone) / min(together):.2f}")
            do_agree &= one.apply(mlir) == two.apply(mlir)
        show(name, [*speedups, "same" if do_agree else "DIFFERS"])
        do_all_agree &= do_agree
    return do_all_agree
