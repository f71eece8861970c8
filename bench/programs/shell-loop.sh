#!/bin/sh
# The baseline: shell-loop.sh TESTS COMMAND... prints how many tests the command passes.
tests=$1
shift
passed=0
for input in "$tests"/*.in; do
  "$@" <"$input" | diff -q - "${input%.in}.out" >/dev/null && passed=$((passed + 1))
done
echo "$passed"
