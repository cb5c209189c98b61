#!/usr/bin/env bash
# story.sh COMMAND ARGUMENT...: fails if anything was not analysed.
status=0
told=$("$@" --coverage 2>&1) || status=$?
grep -v '^ ' <<<"$told"
((status < 2))
