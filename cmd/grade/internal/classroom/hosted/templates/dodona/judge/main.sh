#!/bin/sh
# Dodona starts every image with /main.sh and the path of the judge's run.
exec sh "$1"
