"""Runs dse-opt and parses its YAML remarks."""

import subprocess
import tempfile

import yaml

SKIP_ALL = ["--mlir-debug-counter=memssa-rewrite-skip=0,memssa-rewrite-count=0",
            "--mlir-disable-threading"]


class Loader(yaml.CBaseLoader):
    """Keeps all scalars as text, and a remark's tag as its `Kind`."""


def construct(loader, node):
    remark = loader.construct_mapping(node, deep=True)
    remark["Kind"] = node.tag[1:]
    remark["Args"] = [item for pair in remark.get("Args", [])
                      for item in pair.items()]
    return remark


for kind in ["Passed", "Missed", "Analysis"]:
    Loader.add_constructor(f"!{kind}", construct)


def optimize(text, *flags):
    return subprocess.run(["dse-opt", *flags], input=text, text=True,
                          stdout=subprocess.PIPE, check=True).stdout


def explain(text, *flags):
    """The output and the remarks."""
    with tempfile.NamedTemporaryFile() as file:
        output = optimize(text, *flags, "--remarks-filter=memssa",
                          "--remark-format=yaml",
                          f"--remarks-output-file={file.name}")
        return output, list(yaml.load_all(file, Loader))


def line_of(remark):
    return int(remark["DebugLoc"]["Line"])


def causes_of(remark):
    """(role, op, line) for each."""
    return [(role, text.split()[0], int(text.split(":")[-2]))
            for role, text in remark["Args"] if role not in ("Op", "Reason")]
