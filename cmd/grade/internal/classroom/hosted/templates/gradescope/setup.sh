#!/bin/sh
# Gradescope runs this once, while it builds the image.
set -eu
root=${AUTOGRADER:-/autograder}
go_url=@GO_URL@

fetch() {
	if ! command -v curl >/dev/null; then
		apt-get update
		apt-get install -y --no-install-recommends ca-certificates curl
	fi
	curl --fail --silent --show-error --location --retry 3 --output "$2" "$1"
}

# Go is the one in the zip, else the image's own if it fits, else a download.
archive=$root/source/go.tar.gz
if [ ! -f "$archive" ] && go version 2>/dev/null | grep -qF ' go@GO@'; then
	ln -sfn "$(go env GOROOT)" "$root/go"
else
	[ -f "$archive" ] || fetch "$go_url" "$archive"
	tar -xzf "$archive" -C "$root"
	rm "$archive"
fi

@IF RACE@# The race detector needs a C compiler, and the C library's headers.
@IF RACE@if ! echo '#include <pthread.h>' | gcc -E - >/dev/null 2>&1; then
@IF RACE@	apt-get update
@IF RACE@	apt-get install -y --no-install-recommends gcc libc6-dev
@IF RACE@fi
@IF RACE@
export PATH="$root/go/bin:$PATH" GRADE_CACHE="$root/cache" GOCACHE="${GOCACHE:-$root/cache/go}"
chmod +x "$root/source/grade"
"$root/source/grade" autograde warm @WARM@ --course "$root/source/course" @FLAGS@
