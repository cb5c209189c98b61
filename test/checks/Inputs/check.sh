#!/usr/bin/env bash
# check.sh COMMAND FILE SCRATCH [OPTION...]
#
# FILE's warnings, and the notes on those gathered into them, must be exactly its CHECK lines.
# If it has FIXED lines, a copy with all fixes applied must match them, compile and lint clean.
# Its FIX-ON line says, for each warning in order, whether the edits are on the "warning", where
# --fix makes them, or on a "note", or whether the fix is given in "words".
# A file with no CHECK lines must be silent. Its SITES line counts the verdicts, so that it does not
# pass because the analysis gave up.
set -euo pipefail
command=$1 file=$2 scratch=$3
shift 3
rm -rf "$scratch"
mkdir -p "$scratch"
name=$(basename "$file")
cp "$file" "$scratch/$name"
cd "$scratch"

if ! grep -q '// CHECK' "$file"; then
  "$command" --coverage "$name" "$@" >sites.txt
  count() { grep -cE "^$name:[0-9:]+ ([a-z]+: )?$1" sites.txt || true; }
  diff <(grep '^// SITES:' "$file") <(echo "// SITES: $(count proven) proven, $(count undecided) undecided")
  [[ $(count skipped) == 0 ]]
  exit
fi
status=0
"$command" "$name" "$@" >found.txt || status=$?
[[ $status == 1 ]]
grep -E "^$name:[0-9]+:[0-9]+: (warning|note: same cause):" found.txt | sort -s -t: -k2,2n -k3,3n |
  FileCheck "$file" --implicit-check-not=warning: --implicit-check-not='same cause'

{ "$command" --format=json "$name" "$@" || true; } | python3 "$(dirname "$0")/fix_places.py" >places.txt
diff <(grep '^// FIX-ON:' "$file") places.txt

grep -q '// FIXED' "$file" || exit 0
"$command" --fix-notes "$name" "$@" >/dev/null || true
grep -vE '^ *// (FIXED|FIX-ON|CHECK)' "$name" | FileCheck "$file" --check-prefix=FIXED
"$command" "$name" "$@"
