#!/usr/bin/env bash
# Gradescope runs this for each submission, as root, in a container with no namespaces. What it prints is for the staff.
set -euo pipefail

root=${AUTOGRADER_ROOT:-/autograder}
# shellcheck source=/dev/null
. "$root/source/settings.sh"

# The student's program runs as a separate user. Only file modes stop it from reading the tests and the results.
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
# Use one job: the container may use only a share of the processors that it can see, and has little memory.
AVAL_CACHE_DIR=$work/cache node "$work/aval/dist/aval.js" export gradescope-results source/suite submission \
  --out results/results.json --isolation user --jobs 1 --locale "$LOCALE" --hidden-visibility "$HIDDEN"
