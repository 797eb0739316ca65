#!/bin/sh
# Installs what package-lock.json names, unless that is done. Its better-sqlite3 12 runs on Node.js 20, where it
# has to be compiled. From Node.js 22 on, version 13 takes its place, which ships its binaries.
set -eu

version_of_driver() { node -p 'parseInt(require("better-sqlite3/package.json").version)' 2>/dev/null; }
# No package needs its install script, and npm would start node-gyp even for a driver that has its binaries.
install() { npm install --include=dev --no-save --ignore-scripts --no-audit --no-fund --loglevel=error "$@" >&2; }

case $(node --version) in
v20.* | v21.*) driver=12 replacement= ;;
*) driver=13 replacement=better-sqlite3@13.2.0 ;;
esac

is_installed() { [ "$(version_of_driver)" = $driver ] && npm ls --include=dev >/dev/null 2>&1; }
is_compiled() { [ $driver = 13 ] || node -e 'require("better-sqlite3")(":memory:")' 2>/dev/null; }

is_compiled || echo "On Node.js 20, SQLite is compiled once. That takes about two minutes, and needs Python 3, make and a C++ compiler.
Node.js 22 and later need none of them." >&2

if ! is_installed; then
  echo 'Installing dependencies.' >&2
  install $replacement
fi
is_compiled || npm rebuild better-sqlite3 >&2
