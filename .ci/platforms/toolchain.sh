# shellcheck shell=bash
# What `run` and `bench` build with. Source it at the top of the checkout.

readonly WASM=wasm32-unknown-unknown WINDOWS=x86_64-pc-windows-msvc MACOS=aarch64-apple-darwin
readonly out=$PWD/target/platforms
mkdir -p "$out"

# Puts a Rust with the other targets first on PATH.
use_cross_rust() {
  # The first from footpace's rust-version on for which conda-forge has all of these.
  local version=1.96.0
  local prefix=$out/rust-$version
  if [[ ! -e $prefix/complete ]]; then
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge --no-deps \
      {rust,rust-src,rust-std-{x86_64-unknown-linux-gnu,"$WASM","$WINDOWS","$MACOS"}}="$version"
    touch "$prefix/complete"
  fi
  export PATH=$prefix/bin:$PATH
}

# `lto = false` is cargo's default, which `.ci/run` changes. Emulated code needs its speed.
cross_cargo() {
  CARGO_TARGET_DIR=$out/build CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_LTO=false cargo "$@"
}

# A cargo command on the crate in this folder. A copy of footpace's lock file pins its versions.
wasm_cargo() {
  cp Cargo.lock .ci/platforms/Cargo.lock
  cross_cargo "$1" --manifest-path .ci/platforms/Cargo.toml --target "$WASM" "${@:2}"
}

# Makes plain.wasm and simd128.wasm.
build_wasm_releases() {
  local built=$out/build/$WASM/release/footpace_wasm_checks.wasm
  RUSTFLAGS="" wasm_cargo build --release
  cp "$built" "$out/plain.wasm"
  RUSTFLAGS="-C target-feature=+simd128" wasm_cargo build --release
  cp "$built" "$out/simd128.wasm"
}
