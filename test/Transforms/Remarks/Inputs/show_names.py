"""Prints the text that parsers find in a file of remarks, or of `dot -Tjson`."""

import json
import sys

import yaml
from remarks import Loader

with open(sys.argv[1], "rb") as file:
    if sys.argv[1].endswith(".yaml"):
        for remark in yaml.load_all(file, Loader):
            assert list(remark["DebugLoc"]) == ["File", "Line", "Column"], remark
            print(remark["Name"], remark["Function"], *remark["DebugLoc"].values(),
                  *(value for _, value in remark["Args"]), sep=" ~ ")
    else:
        for part in json.load(file)["objects"]:
            print(*(item["text"] for item in part["_ldraw_"] if "text" in item),
                  sep=" ~ ")
