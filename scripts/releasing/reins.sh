#!/bin/sh
# Symlinks are resolved once, here, so that a running Reins keeps using its version during an update.
reins_command_=$(command -p readlink -f -- "$0")
exec "${reins_command_%/bin/reins}/node/bin/node" "${reins_command_%/bin/reins}/packages/launcher/dist/reins.js" "$@"
