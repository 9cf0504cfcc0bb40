#!/bin/sh
# Installs what is missing, builds, and optimises the example.
set -eu
cd "$(dirname "$0")/../.."

tools/scripts/install.sh build
cmake --preset release
cmake --build --preset release --target dse-opt
set -x
build/bin/dse-opt --memssa-dse docs/examples/quickstart.mlir
