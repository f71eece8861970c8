#!/bin/sh
# Runs the compiler that has this file's name, and adds the sanitizers. See build.sh.
set -eu
compiler=${0##*/}
PATH=${PATH#"$AVAL_MEMORY/bin:"}
links=yes
for word; do
    shift
    case $word in
        -static | -s | -flto* | -fno-sanitize*) continue ;;
        -c | -S | -E | -M | -MM | -shared | --version | -dump* | -print-*) links= ;;
    esac
    set -- "$@" "$word"
done
# A variable that was never set is often 0 in the ordinary build, and both builds should behave alike.
if "$compiler" -ftrivial-auto-var-init=zero -E -x c /dev/null >/dev/null 2>&1; then
    set -- "$@" -ftrivial-auto-var-init=zero
fi
if [ "$links" ]; then
    "$compiler" -x c -fPIC -w -c "$AVAL_MEMORY/report.c" -o "$AVAL_MEMORY/report.o"
    set -- "$@" -x none "$AVAL_MEMORY/report.o" -pthread
    for name in main exit _exit _Exit quick_exit __ubsan_handle_out_of_bounds; do
        set -- "$@" "-Wl,--wrap=$name"
    done
fi
exec "$compiler" "$@" ${AVAL_OPTIMISATION:+"$AVAL_OPTIMISATION"} -g -w -fno-omit-frame-pointer -U_FORTIFY_SOURCE \
    -fsanitize=address,bounds -fsanitize-recover=address,bounds -include "$AVAL_MEMORY/names.h"
