#!/usr/bin/env bash
# Writes the manual's pages on checks and entries from kb/, and its tables of
# effects from lib/kb/Effects.def.
#
#   tools/write-pages.sh [FOLDER [COMMAND]]     docs/ and ./cuda-tidy by default
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
docs=$(realpath -m "${1:-$root/docs}")
command=$(realpath "${2:-$root/cuda-tidy}")

# page PATH [NAME]
page() {
  mkdir -p "$(dirname "$docs/$1")"
  {
    echo "<!-- Written by tools/write-pages.sh. Edit kb/, and run it again. -->"
    # Away from any .cuda-tidy folder, whose entries would be listed.
    (cd / && "$command" explain --format=markdown "${@:2}")
  } >"$docs/$1"
}

page catalog.md
contracts=$(python3 "$root/tools/write_effects.py")
echo "$contracts" >"$docs/contracts.md"
for file in "$root"/kb/checks/*.yaml; do
  page "checks/$(basename "$file" .yaml).md" "$(sed -n 's/^name: //p' "$file")"
done
for file in "$root"/kb/entries/*.yaml; do
  page "entries/$(basename "$file" .yaml).md" "$(sed -n 's/^id: //p' "$file")"
done
