"""Runs the commands of a Markdown page, as docs/testing.md describes.

Usage: check_doc.py CHECKOUT BUILD SCRATCH PAGE
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(.*)\n((?s:.*?))^```$", re.M)
LINKED = ["docs", "tools"]


def squeeze(text):
    return "\n".join(" ".join(line.split())
                     for line in text.splitlines() if line.strip())


def matches(shown, printed):
    pattern = ".*".join(re.escape(part.strip()) for part in squeeze(shown).split("..."))
    return re.fullmatch(pattern, squeeze(printed), re.S)


def translate(page, logs):
    """The page as one script, and (place, log, shown output) for each command block."""
    script, commands = ["set -euo pipefail"], []
    text = page.read_text()
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start()) + 1
        place = f"{page}:{line}"
        match block[1].split():
            case ["sh"]:
                log = logs / f"line-{line}"
                script.append(f"{{\n{block[2]}}} > {shlex.quote(str(log))} 2>&1")
                commands.append([place, log, "..."])
            case [_, "output"] if commands:
                commands[-1][2] = block[2]
            case [_, mark] if mark.startswith("file="):
                name = shlex.quote(mark.removeprefix("file="))
                script.append(f'mkdir -p "$(dirname {name})"')
                script.append(f"printf %s {shlex.quote(block[2])} > {name}")
            case [] | [_] | [_, "untested"]:
                pass
            case _:
                sys.exit(f"{place}: error: unexpected mark in '{block[1]}'")
    if not commands:
        sys.exit(f"{page}: error: no commands to run")
    return "\n".join(script), commands


def main(checkout, build, scratch, page):
    shutil.rmtree(scratch, ignore_errors=True)
    directory = scratch / "work"
    directory.mkdir(parents=True)
    (directory / "build").symlink_to(build)
    for name in LINKED:
        (directory / name).symlink_to(checkout / name)

    script, commands = translate(page, scratch)
    (scratch / "script").write_text(script)
    status = subprocess.call(["bash", scratch / "script"], cwd=directory,
                             stdin=subprocess.DEVNULL)
    started = [command for command in commands if command[1].exists()]
    if status or started != commands:
        place, log, _ = started[-1] if started else (page, scratch / "script", "")
        sys.exit(f"{place}: error: stopped with status {status}:\n{log.read_text()}")
    for place, log, shown in commands:
        if not matches(shown, log.read_text()):
            sys.exit(f"{place}: error: the output is not as shown:\n{log.read_text()}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
