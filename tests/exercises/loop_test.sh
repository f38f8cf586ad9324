#!/bin/bash
# loop_test.sh EXERCISES ROOT: the learner's commands, in a scratch copy of the course's exercises.
set -euo pipefail
program=$1
WBW_ROOT=$(mktemp -d)
export WBW_ROOT
watcher=""
trap '[ -z "$watcher" ] || kill "$watcher"; rm -rf "$WBW_ROOT"' EXIT
(cd "$2" && cp -r --parents [0-9][0-9]_*/exercises "$WBW_ROOT")
cd "$WBW_ROOT"

fail() { echo "FAILED: $1" && cat log && exit 1; }

# expect STATUS REGEX ARGUMENT...
expect() {
  local status=0
  "$program" "${@:3}" >log 2>&1 </dev/null || status=$?
  if [ $status != "$1" ] || ! grep -qE "$2" log; then fail "'${*:3}' should say '$2' and give $1"; fi
}

name=scale_and_add
file=work/$name.cu
solution=02_add_numbers/exercises/solutions/$name.cu

expect 0 '^0 of [0-9]+ done. Next: work/times_table.cu' list
expect 1 '^Checking work/times_table.cu' check
expect 2 "^error: there is no exercise 'scale'; perhaps $name" check scale

# A report names the learner's file and line, whatever the editor did to the encoding.
sed 's/i < n/i <= n/' $solution >$file
expect 1 "^$file:6: error: read" check $name
mv log clean.log
{ printf '\xEF\xBB\xBF' && sed 's/i < n/i <= n/; s/$/\r/' $solution; } >$file
expect 1 'out-of-bounds' check $file
cmp log clean.log || fail "a byte-order mark and CRLF changed the verdict"

# The manual quotes this report.
report() { sed -n '/^The check "/,/^FAILED: /p' "$1"; }
report log >quoted
[ -s quoted ] || fail "the report names no check"
report "$2/docs/exercises.md" | diff - quoted || fail "docs/exercises.md shows another report"

# Hints follow the exercise last checked, and stop at three.
for number in 1 2 3 3; do expect 0 "^Hint $number of 3 for $name" hint; done

# Each reset keeps its version.
cp $file first
expect 0 "kept as work/earlier/$name.1.cu" reset $name
expect 0 'starter already' reset $name
echo second >$file
expect 0 "kept as work/earlier/$name.2.cu" reset $name
cmp first work/earlier/$name.1.cu
cmp $file 02_add_numbers/exercises/$name.cu

# watch notices a save by renaming.
await() {
  for _ in {1..600}; do
    if grep -q "$1" log; then return; fi
    sleep 0.1
  done
  fail "watch never said '$1'"
}
"$program" watch $name >log 2>&1 </dev/null &
watcher=$!
await '^Save to check'
mv $file $file~
cp $solution saved
mv saved $file
await "^PASSED: $file"
await '^Save to check'
kill $watcher
wait $watcher || true
watcher=""

# A pass belongs to the text that earned it.
expect 0 "done +$name" list
echo '// more' >>$file
expect 0 "edited +$name" list

# Neither a damaged record nor a later version's costs the learner a file.
cp $file before
echo garbage >work/.progress
expect 0 "started +$name" list
echo 'warp-by-warp-progress 2' >work/.progress
expect 1 'later version' reset $name
cmp $file before
