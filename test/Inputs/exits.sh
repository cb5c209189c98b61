#!/bin/sh
# exits.sh CODE COMMAND...: succeeds if the command exits with just that code.
wanted=$1
shift
"$@"
actual=$?
[ "$actual" = "$wanted" ] && exit 0
echo "exited with $actual, not $wanted" >&2
exit 1
