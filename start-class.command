#!/bin/sh
# Double-click this on a Mac to start Sixsides for a class.
cd "$(dirname "$0")" && exec python3 run.py serve --class
