#!/bin/sh
# Runs the collection's requests, in the folder given or else beside this script. Another version
# of rdsolve may find other puzzles for them. Other arguments go to every `rdsolve generate`, as in:
# sh remake.sh my-folder --jobs 4
set -eu
out=${1:-$(dirname "$0")}
[ $# -eq 0 ] || shift

while read -r name length count request; do
    # shellcheck disable=SC2086
    rdsolve generate --out "$out" --name "$name" --length "$length" --count "$count" --seed 1 \
        $request "$@" < /dev/null
done <<'TABLE'
03-order   3 5 --unique program --full-hand
04-route   4 6 --unique route
04-remove  4 5 --unique program --needs remove --full-hand
05-jump    5 5 --unique route --needs jump
05-route   5 6 --unique route
06-remove  6 6 --unique route --needs remove
07-route   7 4 --unique route
07-order   7 3 --unique program
08-route   8 8 --unique route
08-fall    8 5 --unique route --needs fall
09-jump    9 6 --unique route --needs jump
09-remove  9 6 --unique route --needs remove
10-fall   10 5 --unique route --needs fall
10-route  10 3 --unique route
10-order  10 3 --unique program
11-jump   11 5 --unique route --needs jump
12-route  12 6 --unique route
13-remove 13 2 --unique route --needs remove
13-order  13 3 --unique program
14-order  14 3 --unique program --needs jump
15-order  15 3 --unique program
16-order  16 2 --unique program
TABLE
