#!/usr/bin/env bash
# Gradescope runs this for each submission, as root, in a container with no namespaces. What it prints is for the staff.
set -euo pipefail

root=${AUTOGRADER_ROOT:-/autograder}
# shellcheck source=/dev/null
. "$root/source/settings.sh"

# The student's program runs as a user of its own, so file modes are what keep it from the tests and the results.
mkdir -p "$root/results"
chmod go= "$root/source" "$root/results" "$root/submission"
if [ -e "$root/submission_metadata.json" ]; then chmod go= "$root/submission_metadata.json"; fi
rm -f "$root/results/results.json"

# That user must be able to read aval's supervisor, so aval runs from a copy outside the source folder.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$root/source/aval" "$work/aval"
chmod -R u=rwX,go=rX "$work"
mkdir -m 700 "$work/cache"

cd "$root"
# One job: the container has a share of the processors that it can see, and little memory.
AVAL_CACHE_DIR=$work/cache node "$work/aval/dist/aval.js" export gradescope-results source/suite submission \
  --out results/results.json --isolation user --jobs 1 --locale "$LOCALE" --hidden-visibility "$HIDDEN"
