#!/bin/sh
set -eu
if [ $# -ne 3 ]; then
	echo "usage: $0 SLUG INPUT-FOLDER OUTPUT-FOLDER" >&2
	exit 2
fi
runner=$(cd "$(dirname "$0")/.." && pwd)

# The image may be read-only, so grade works in a copy of its warm cache.
# Large files are linked, or copying would grow slow with the course.
GRADE_CACHE=$(mktemp -d)
export GRADE_CACHE
trap 'rm -rf "$GRADE_CACHE"' EXIT
if [ -d "$runner/cache" ]; then
	cp -Rs --no-preserve=mode "$runner/cache/." "$GRADE_CACHE"
	(cd "$runner/cache" && find . -type f -size -2048k -exec cp --parents --remove-destination -t "$GRADE_CACHE" {} +)
fi

"$runner/bin/grade" autograde exercism "$1" "$2" --course "$runner/course" @FLAGS@ \
	--format "exercism=$3/results.json" || [ $? -eq 1 ]
