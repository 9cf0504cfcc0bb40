"""Checks the causes in remarks against a search of all paths.

The programs are random graphs of blocks that store to and load from scalar
locals, for which the search is exact.
"""

import collections
import random

from remarks import causes_of, explain, line_of


class Program:
    def __init__(self):
        self.lines = ["func.func private @use(i32)"]
        # By line: (what, variable), and the lines that may run next.
        self.ops, self.next = {}, collections.defaultdict(list)
        self.acyclic = set()

    def emit(self, text, what=None, variable=None):
        self.lines.append(text)
        line = len(self.lines)
        self.ops[line] = what, variable
        if what not in ("branch", "exit"):
            self.next[line].append(line + 1)
        return line

    def emit_access(self, rng, variable):
        name = f"%v{len(self.lines)}"
        if rng.random() < 0.6:
            self.emit(f"{name} = arith.constant {len(self.lines)} : i32")
            self.emit(f"memref.store {name}, %m{variable}[] : memref<i32>",
                      "store", variable)
        else:
            self.emit(f"{name} = memref.load %m{variable}[] : memref<i32>",
                      "load", variable)
            self.emit(f"func.call @use({name}) : (i32) -> ()")

    def add_function(self, seed):
        rng = random.Random(seed)
        # With many variables, the sets of cells are trees.
        variables, blocks = rng.choice([1, 3, 60]), rng.randint(1, 7)
        has_cycles = seed % 2
        first = self.emit(f"func.func @f{seed}(%c: i1) {{")
        for variable in range(variables):
            self.emit(f"%m{variable} = memref.alloca() : memref<i32>")
        self.emit("cf.br ^b0")
        starts, edges = [], []
        for block in range(blocks):
            starts.append(self.emit(f"^b{block}:"))
            for _ in range(rng.randint(0, 2 + variables // 2)):
                self.emit_access(rng, rng.randrange(variables))
            targets = range(0 if has_cycles else block + 1, blocks)
            if not targets or rng.random() < (0.9 if block == blocks - 1 else 0.1):
                self.emit("return", "exit")
                continue
            a, b = min(block + 1, blocks - 1), rng.choice(targets)
            line = self.emit(f"cf.cond_br %c, ^b{a}, ^b{b}", "branch")
            edges += [(line, a), (line, b)]
        for line, block in edges:
            self.next[line].append(starts[block])
        last = self.emit("}", "exit")
        if not has_cycles:
            self.acyclic.update(range(first, last))

    def search(self, store):
        """The loads, stores and exits that what `store` writes gets to."""
        found, seen, stack = collections.defaultdict(set), set(), [store + 1]
        while stack:
            line = stack.pop()
            if line in seen:
                continue
            seen.add(line)
            what, variable = self.ops[line]
            if what == "exit" or variable == self.ops[store][1]:
                found[what].add(line)
                if what == "store":
                    continue
            stack += self.next[line]
        return found


def check(program, remark):
    store = line_of(remark)
    found = program.search(store)
    named = {(role, line) for role, _, line in causes_of(remark)}
    if remark["Name"] == "Read":
        return len(named) == 1 and named <= {("Reader", n) for n in found["load"]}
    killers = ({("OverwrittenBy", line) for line in found["store"] - {store}}
               | {("Exit", line) for line in found["exit"]})
    if remark["Name"] != "DeadWrite" or found["load"]:
        return False
    if store in program.acyclic:
        return named == killers
    return named <= killers and bool(named) == bool(killers)


def main():
    program = Program()
    for seed in range(300):
        program.add_function(seed)
    _, remarks = explain("\n".join(program.lines), "--memssa-dse")
    remarks = [remark for remark in remarks
               if ("Op", "memref.store") in remark["Args"]]
    stores = [line for line, (what, _) in program.ops.items() if what == "store"]
    assert sorted(map(line_of, remarks)) == stores
    for remark in remarks:
        assert remark["Name"] == "Unreachable" or check(program, remark), remark
    print(sorted(collections.Counter(r["Name"] for r in remarks).items()))


main()
