#!/bin/sh
# The baseline: shell-loop.sh TESTS BUILD RUN FOLDER builds the program in FOLDER, and prints how many tests it passes.
# BUILD and RUN are commands whose words are separated by spaces. BUILD may be empty.
tests=$1
build=$2
run=$3
cd "$4" && $build || exit 255
passed=0
for input in "$tests"/*.in; do
  $run <"$input" | diff -q - "${input%.in}.out" >/dev/null && passed=$((passed + 1))
done
echo "$passed"
