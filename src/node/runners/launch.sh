# shellcheck shell=sh disable=SC3045 # dash, bash and BusyBox all have these flags of ulimit.
# launch.sh STACK_KB FILE_BLOCKS COMMAND...
# Sets the limits that Node cannot set for a child, then executes the command.
ulimit -s "$1" 2>/dev/null || ulimit -s "$(ulimit -H -s)" 2>/dev/null
ulimit -f "$2" 2>/dev/null
ulimit -c 0 2>/dev/null
shift 2
unset PWD OLDPWD SHLVL
exec "$@"
