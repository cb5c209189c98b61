#!/usr/bin/env bash
# added.sh COMMAND OPTION FILE...
#
# Prints the new lines of the patch, each after a "+", and then "end". There must be findings.
set -euo pipefail
status=0
patch=$("$1" --diff "${@:2}") || status=$?
[[ $status == 1 ]]
grep -E '^\+([^+]|$)' <<<"$patch" || true
echo end
