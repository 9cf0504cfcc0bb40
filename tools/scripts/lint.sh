#!/bin/sh
# Runs every linter, and fails if any does.
# Usage: lint.sh [REGEX...]
# With regexes, clang-tidy, which is the slow one, checks only matching units,
# such as lib/Analysis or Models_LLVM.
set -eu
cd "$(dirname "$0")/../.."

tools/scripts/install.sh build lint
# clang-tidy needs the compile commands and the generated headers.
cmake --preset release >/dev/null
cmake --build --preset release --target memssa-generated

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

failed=
files '*.c' '*.cpp' '*.h' | xargs -0 clang-format-22 --dry-run --Werror ||
  failed="$failed clang-format"
files '*.py' '*.py.in' '*lit.local.cfg' | xargs -0 flake8 ||
  failed="$failed flake8"
files '*.py' ':!test' | xargs -0 mypy --strict ||
  failed="$failed mypy"
run-clang-tidy-22 -p build -quiet -hide-progress "$@" ||
  failed="$failed clang-tidy"

[ -z "$failed" ] || { echo "Failed:$failed" >&2; exit 1; }
