#!/bin/sh
# Makes a git repository of the checkout as it is now, with uncommitted edits.
# Usage: snapshot.sh DIRECTORY
set -eu

git init -q --bare --initial-branch=main "$1"
export GIT_DIR="$1" GIT_WORK_TREE="$(dirname "$0")/../.."
git add -A
git -c user.name=test -c user.email=test@example.invalid commit -qm Snapshot
