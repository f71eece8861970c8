#!/usr/bin/env bash
# Installs aval in each way that the README names, outside the checkout, and runs every bundled suite by name.
# The git install takes the last commit.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT
chmod 755 "$work"
mkdir -m 777 "$work/student"
cp -R "$root/reference" "$work/student/"

# prove BIN_FOLDER [COMMAND_PREFIX...]
prove() {
  local bin=$1
  shift
  local run=("$@" env "AVAL_CACHE_DIR=$work/student/cache-$RANDOM")
  cd "$work/student"
  "${run[@]}" "$bin/aval" check fit reference/fit/fit.py >/dev/null
  "${run[@]}" "$bin/aval" check terrain reference/terrain/terrain.py >/dev/null
  "${run[@]}" "$bin/aval" check terrain-slope reference/terrain-slope/slope.py >/dev/null
  "${run[@]}" "$bin/aval" check mastermind reference/mastermind/mastermind.py >/dev/null
  "${run[@]}" "$bin/aval" check mastermind-strict reference/mastermind/mastermind.py >/dev/null
  "${run[@]}" "$bin/aval" grade fit reference/fit/fit.py --isolation auto --out "out-$RANDOM" >/dev/null 2>&1
  "${run[@]}" "$bin/aval6" reference/mastermind/mastermind.py 1334 | grep 'verdict: accepted' >/dev/null
}

# install_in PROJECT SPEC
install_in() {
  mkdir "$1"
  echo '{ "private": true }' >"$1/package.json"
  (cd "$1" && npm install --silent "$2")
}

export LC_ALL=C.UTF-8
(cd "$root" && npm pack --silent --pack-destination "$work" >/dev/null)
tarball=$(echo "$work"/aval-judge-*.tgz)

install_in "$work/from tarball" "$tarball"
prove "$work/from tarball/node_modules/.bin"
(cd "$work/from tarball" && cp "$root/scripts/use-library.js" use-library.mjs && node use-library.mjs "$work/student/reference/fit/fit.py")
echo "ok: the tarball in a project, as a command and as a library"

npm install --silent --global --prefix "$work/global" "$tarball"
chmod -R a+rX,a-w "$work/global"
if [ "$(id -u)" = 0 ] && command -v setpriv >/dev/null; then
  # No file is read-only to root.
  prove "$work/global/bin" setpriv --reuid=65534 --regid=65534 --clear-groups env HOME=/nonexistent "PATH=$(dirname "$(command -v node)"):/usr/bin:/bin"
else
  prove "$work/global/bin"
fi
echo "ok: the tarball, globally and read-only"

install_in "$work/from-git" "git+file://$root"
prove "$work/from-git/node_modules/.bin"
echo "ok: a git URL in a project"
