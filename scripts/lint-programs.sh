#!/usr/bin/env bash
# Lints and type-checks the code that is not TypeScript. Programs that are wrong on purpose are data, and are left out.
set -euo pipefail
cd "$(dirname "$0")/.."

wrong='^(test/fixtures|examples/class)/|/(partial|wrong.answer|protocol-violation|time.limit[a-z_]*|memory-limit|output-limit|run.?time.error|compile-error)/'
sources() { git ls-files --cached --others --exclude-standard "$@" | grep -Ev "$wrong" || true; }
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

sources '*.py' | xargs flake8
sources '*.sh' .ci/run | xargs shellcheck
# The supervisor's modules import each other. Every other file stands alone, and many share a name.
mypy --strict --no-error-summary --cache-dir "$out/mypy" src/node/runners/supervisor
# A driver imports the module that students write, for which the reference stands in.
sources '*.py' | grep -Ev '^(src/node/runners/supervisor|test)/' | MYPYPATH=examples/driver/reference:examples/unit-tests/solutions:templates/unit-tests/starter xargs -n1 mypy --strict --no-error-summary --cache-dir "$out/mypy"
sources '*.c' | xargs -n1 gcc -fsyntax-only -Wall -Wextra -Werror
sources '*.cpp' | xargs -n1 g++ -std=gnu++20 -fsyntax-only -Wall -Wextra -Werror
sources '*.java' | xargs grep -L 'import.* org.junit' | xargs -n1 javac -Xlint:all -Werror -d "$out"
# These also need JUnit, and the classes that were just compiled. Debian's jars name other jars that are not installed.
junit=$(printf '/usr/share/java/%s.jar:' junit4 junit-jupiter-{api,params} junit-platform-{commons,engine,launcher} apiguardian-api opentest4j)
sources '*.java' | xargs grep -l 'import.* org.junit' | xargs javac -Xlint:all,-path -Werror -cp "$junit$out" -d "$out"
