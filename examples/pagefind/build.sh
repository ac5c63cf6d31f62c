#!/bin/sh
set -eu
cd "$(dirname "$0")"
npm install --prefix build --ignore-scripts --no-audit --no-fund --loglevel error pagefind@1.6.0
