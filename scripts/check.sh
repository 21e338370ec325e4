#!/bin/sh
# `npm run check`: every static check. All of them run, so that one pass shows every finding.
status=0
check() {
  echo "== $1"
  "$@" || status=1
}

check oxfmt --check
check oxlint
check tsc
check tsc -p packages/web/client
check knip --no-config-hints
check depcruise packages/*/src plugins/*/src
check depcruise --config .dependency-cruiser-directories.js packages/*/src plugins/*/src
exit $status
