#!/usr/bin/env bash
# Gradescope runs this once, as root, while it builds the autograder's Ubuntu image.
set -euo pipefail

source=${AUTOGRADER_ROOT:-/autograder}/source
# shellcheck source=/dev/null
. "$source/settings.sh"
# shellcheck disable=SC2153 # settings.sh sets it.
read -ra packages <<<"$PACKAGES"

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends ca-certificates curl "${packages[@]}"

has_node() {
  local version
  version=$(node --version 2>/dev/null) || return 1
  printf '%s\n' v20.19.0 "$version" | sort --check=quiet --version-sort
}

# Ubuntu's Node.js is too old, so this installs the official build.
install_node() {
  local site=https://nodejs.org/dist/latest-v22.x arch folder
  arch=$(dpkg --print-architecture)
  folder=$(mktemp -d)
  cd "$folder"
  curl -fsSL --retry 3 "$site/SHASUMS256.txt" | grep -- "-linux-${arch/amd64/x64}\.tar\.gz$" >sum
  read -r _ archive <sum
  curl -fsSL --retry 3 -O "$site/$archive"
  sha256sum --check sum
  tar -xzf "$archive" -C /usr/local --strip-components=1 --no-same-owner
  cd /
  rm -r "$folder"
  hash -r
}

has_node || install_node

# If a toolchain is installed but broken, the image fails to build now, before any student is graded.
node "$source/aval/dist/aval.js" doctor --isolation user
