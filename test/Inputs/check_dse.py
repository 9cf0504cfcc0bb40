"""Runs --memssa-dse on a file and checks the writes that it marks.

Every op with `expect.live` must survive, every op with `expect.dead` must go,
and a second run must change nothing. Usage: check_dse.py FILE [FLAG...]
The variable DSE_OPT names another driver.
"""

import collections
import os
import re
import subprocess
import sys

TOOL = os.environ.get("DSE_OPT", "dse-opt")


def optimise(text, flags):
    return subprocess.run([TOOL, "--memssa-dse", *flags], input=text,
                          stdout=subprocess.PIPE, text=True, check=True).stdout


def count_marks(text):
    marks = collections.Counter()
    function = ""
    for line in text.splitlines():
        code = line.partition("//")[0]
        if header := re.search(r"\.func .*?@(\w+)", code):
            function = header[1]
        for mark in re.findall(r"expect\.(live|dead)", code):
            marks[function, mark] += 1
    return marks


def main(path, *flags):
    with open(path) as file:
        text = file.read()
    result = optimise(text, flags)
    before, after = count_marks(text), count_marks(result)
    faults = [] if before else ["no op is marked"]
    for (function, mark), count in before.items():
        if mark == "live" and after[function, mark] < count:
            faults.append(f"@{function} loses a live write")
        if mark == "dead" and after[function, mark]:
            faults.append(f"@{function} keeps a dead write")
    if optimise(result, flags) != result:
        faults.append("a second run changes the result")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
