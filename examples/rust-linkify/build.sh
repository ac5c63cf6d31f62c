#!/bin/sh
# Builds offline, against Debian's copies of the crates. In a crate of your own, `cargo build` is enough.
set -eu
cd "$(dirname "$0")"
mkdir -p build
cp -p Cargo.toml adapter.rs build/ # Cargo writes its lock file beside them.
cd build
LINKIFY_VERSION=$(dpkg-query -Wf '${source:Upstream-Version}' librust-linkify-dev)
export LINKIFY_VERSION CARGO_HOME="$PWD/cargo"
cargo build --quiet --release --offline --target-dir target \
    --config 'source.crates-io.replace-with="debian"' --config 'source.debian.directory="/usr/share/cargo/registry"'
