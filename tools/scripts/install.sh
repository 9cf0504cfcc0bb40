#!/bin/sh
# Installs the Debian packages that are missing, as root or through sudo.
# Usage: install.sh NAME...
# A name is a group in packages.txt, or else a package.
set -eu

list=$(dirname "$0")/packages.txt
missing=
for name; do
  group=$(sed -n "s/^$name //p" "$list")
  for package in ${group:-$name}; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -qx installed || missing="$missing $package"
  done
done
[ -n "$missing" ] || exit 0

echo "Installing:$missing"
sudo=
[ "$(id -u)" -eq 0 ] || sudo=sudo
$sudo apt-get update
$sudo env DEBIAN_FRONTEND=noninteractive \
  apt-get install -y --no-install-recommends $missing
