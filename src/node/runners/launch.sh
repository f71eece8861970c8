# shellcheck shell=sh disable=SC3045 # dash, bash and BusyBox all have these flags of ulimit.
# launch.sh STACK_KB FILE_BLOCKS COMMAND...
# Sets the limits that Node cannot set for a child, then executes the command.
# Only the stack's soft limit is set, because programs that recurse deeply often raise it, and crash if they may not.
ulimit -H -s unlimited 2>/dev/null
ulimit -S -s "$1" 2>/dev/null || ulimit -S -s "$(ulimit -H -s)" 2>/dev/null
ulimit -f "$2" 2>/dev/null
ulimit -c 0 2>/dev/null
shift 2
unset PWD OLDPWD SHLVL
exec "$@"
