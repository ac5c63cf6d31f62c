#!/bin/sh
set -eu
cd "$(dirname "$0")"
npm install --prefix build --ignore-scripts --no-audit --no-fund --loglevel error parse5@7.3.0
