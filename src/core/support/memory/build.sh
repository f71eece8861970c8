#!/bin/sh
# Usage: build.sh FOLDERS OPTIMISATION COMMAND...
# Runs a language's own build command. The copies of compile.sh in bin/ come first in PATH, so a Makefile gets the
# sanitizers too. FOLDERS are those of the real tools.
set -eu
AVAL_MEMORY=$PWD/.aval/memory
AVAL_OPTIMISATION=$2
PATH=$AVAL_MEMORY/bin:$1:$PATH
export AVAL_MEMORY AVAL_OPTIMISATION PATH
shift 2
"$@"
if [ ! -f "$AVAL_MEMORY/report.o" ]; then
    echo 'the build did not link with a compiler that it found through PATH' >&2
    exit 1
fi
