#!/bin/sh
set -eu
if [ $# -ne 3 ]; then
	echo "usage: $0 SLUG INPUT-FOLDER OUTPUT-FOLDER" >&2
	exit 2
fi
runner=$(dirname "$0")/..

# The image may be read-only, so grade works in a copy of its warm cache.
GRADE_CACHE=$(mktemp -d)
export GRADE_CACHE
trap 'rm -rf "$GRADE_CACHE"' EXIT
if [ -d "$runner/cache" ]; then
	cp -R "$runner/cache/." "$GRADE_CACHE"
	chmod -R u+w "$GRADE_CACHE"
fi

"$runner/bin/grade" autograde exercism "$1" "$2" --course "$runner/course" @FLAGS@ \
	--format "exercism=$3/results.json" || [ $? -eq 1 ]
