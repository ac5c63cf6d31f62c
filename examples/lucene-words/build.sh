#!/bin/sh
# Builds offline, against Debian's copies of the libraries.
set -eu
cd "$(dirname "$0")"
mkdir -p build
ln -sf /usr/share/java/gson.jar build/
for part in core analyzers-common highlighter memory queries; do
    ln -sf /usr/share/java/lucene-"$part"-8.*.jar build/
done
javac -cp 'build/*' -d build Adapter.java
