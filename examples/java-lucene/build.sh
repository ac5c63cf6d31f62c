#!/bin/sh
# Builds offline, against Debian's copies of the libraries.
set -eu
cd "$(dirname "$0")"
mkdir -p build
ln -sf /usr/share/java/gson.jar /usr/share/java/lucene-core-8.*.jar /usr/share/java/lucene-analyzers-common-8.*.jar build/
javac -cp 'build/*' -d build Adapter.java
