// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: echo 'not MLIR' > bad && cp bad bad.copy && echo old > out
// RUN: cp %s half-bad && echo '// ---''--' >> half-bad && cat bad >> half-bad

// A failed run changes no file and leaves none behind.
// RUN: not dse-opt bad -o out
// RUN: not dse-opt %s --pass-pipeline='builtin.module(missing)' -o out
// RUN: not dse-opt %s --memssa-dot=function=missing -o out
// RUN: not dse-opt %s --emit-bytecode --emit-bytecode-version=99 -o out
// RUN: not dse-opt half-bad --split-input-file -o out
// RUN: grep -x old out
// RUN: not dse-opt bad -o bad
// RUN: diff bad bad.copy
// RUN: not dse-opt bad -o new
// RUN: ls | count 4

// Standard output gets the parts that succeed.
// RUN: not dse-opt half-bad --split-input-file | FileCheck %s

// RUN: dse-opt %s -o out && FileCheck %s < out
// RUN: dse-opt %s -o - | diff - out
// RUN: dse-opt %s --emit-bytecode -o bytecode && dse-opt bytecode | diff - out

// The input may be the output, even if it is large enough to be mapped.
// RUN: seq -f '// %%g' 20000 > same && cat %s >> same
// RUN: dse-opt same -o same && diff same out

// Links are written through.
// RUN: echo old > target && ln -s target link
// RUN: dse-opt %s -o link && test -L link && diff target out
// RUN: ln -s future dangling
// RUN: dse-opt %s -o dangling && test -L dangling && diff future out
// RUN: echo old > first && ln first second
// RUN: dse-opt %s -o first && diff second out

// So are devices and pipes. A failed run does not leave a reader waiting.
// RUN: dse-opt %s -o /dev/null | count 0
// RUN: dse-opt %s -o /dev/stdout | diff - out
// RUN: bash -c 'dse-opt %s -o >(cat)' | diff - out
// RUN: mkfifo pipe
// RUN: dse-opt %s -o pipe | timeout 60 cat pipe | diff - out
// RUN: not dse-opt bad -o pipe | timeout 60 cat pipe | count 0

// Any name will do that the file system takes.
// RUN: mkdir 'a%%b' && dse-opt %s -o 'a%%b/out' && diff 'a%%b/out' out
// RUN: printf '%%0250d' 0 > name
// RUN: xargs -a name dse-opt %s -o && xargs -a name diff out

// A file keeps its mode and owner.
// RUN: echo old > private && chmod 600 private
// RUN: %if root %{ chown 65534 private %}
// RUN: stat -c '%%a %%u' private > status
// RUN: dse-opt %s -o private && diff private out
// RUN: stat -c '%%a %%u' private | diff - status

// The permissions of the file count, not those of its directory.
// RUN: mkdir closed && echo old > closed/out && chmod 555 closed
// RUN: %{unprivileged} dse-opt %s -o closed/out; chmod 755 closed
// RUN: diff closed/out out
// RUN: echo old > locked && chmod 444 locked
// RUN: not %{unprivileged} dse-opt %s -o locked 2>&1 | FileCheck %s --check-prefix=LOCKED
// RUN: grep -x old locked
// LOCKED: cannot open output file 'locked': Permission denied

// RUN: not dse-opt %s -o missing/out 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: cannot open output file 'missing/out': No such file or directory

// RUN: not dse-opt %s -o /dev/full 2>&1 | FileCheck %s --check-prefix=FULL
// RUN: not bash -c "dse-opt %s > /dev/full" 2>&1 | FileCheck %s --check-prefix=FULL
// FULL: No space left on device

// CHECK: func.func private @f()
func.func private @f()
