"""The table of our passes and their counterparts in LLVM."""

import re
from collections import Counter
from dataclasses import dataclass

from toolchain import LlvmPasses

FUNCTION = re.compile(r'define .*?@("[^"]+"|[^(]+)\(')
LOADS = r"\s+\S+ = load "
WRITES = r"\s+(store |(\w*tail )?call .*@llvm\.mem(set|cpy|move)\.)"


@dataclass(frozen=True)
class Comparison:
    flag: str  # Our pass.
    peer_passes: str  # LLVM's function passes that do the same job.
    left_out: str  # Matches the passes that preparing an input must skip.
    unit: str  # What both remove.
    counted: str  # Matches a line of LLVM IR that is such a unit.

    @property
    def peer(self) -> LlvmPasses:
        return LlvmPasses(f"require<globals-aa>,function({self.peer_passes})")

    def count(self, llvm_ir: str) -> Counter[str]:
        """The units in each function."""
        counted = re.compile(self.counted)
        counts: Counter[str] = Counter()
        function = ""
        for line in llvm_ir.splitlines():
            if header := FUNCTION.match(line):
                function = header[1]
            elif counted.match(line):
                counts[function] += 1
        return counts


ALL_PEERS = r"gvn<>|early-cse<memssa>|memcpyopt|dse|licm<[\w-]+>"
ACCESSES = ("loads+writes", f"{LOADS}|{WRITES}")

COMPARISONS = {
    "dse": Comparison("--memssa-dse", "dse", "dse", "writes", WRITES),
    "forward": Comparison("--memssa-forward", "gvn",
                          "gvn<>|early-cse<memssa>", "loads", LOADS),
    "licm": Comparison("--memssa-licm", "loop-mssa(licm)", ALL_PEERS, *ACCESSES),
    "copy-opt": Comparison("--memssa-copy-opt", "memcpyopt", ALL_PEERS, *ACCESSES),
    "all": Comparison("--memssa-opt", "gvn,memcpyopt,dse,loop-mssa(licm)", ALL_PEERS,
                      *ACCESSES),
}
