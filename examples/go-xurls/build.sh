#!/bin/sh
# Builds offline, against Debian's copy of xurls. In a module of your own, `go build` is enough.
set -eu
cd "$(dirname "$0")"
mkdir -p build/src/adapter
cp adapter.go build/src/adapter/
# Outside module mode, Go reads /v2 in an import only beside a go.mod.
echo "module adapter" >build/src/adapter/go.mod
version=$(dpkg-query -Wf '${source:Upstream-Version}' golang-mvdan-xurls-dev)
export GO111MODULE=off CGO_ENABLED=0 GOPATH="$PWD/build:/usr/share/gocode" GOCACHE="$PWD/build/cache"
go build -ldflags "-X main.version=$version" -o build/adapter adapter
