# shellcheck shell=bash
# What the scripts here share. Sourcing it moves to the top of the checkout.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."

readonly checkout=$PWD out=$PWD/target/ci WASM=wasm32-unknown-unknown
mkdir -p "$out"
# Compiling is most of a run.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_LTO=off CARGO_PROFILE_DEV_CODEGEN_UNITS=1
# rustc's allocator then keeps its memory, in huge pages, which saves most of its page faults.
export MALLOC_CONF=thp:always,dirty_decay_ms:-1,narenas:1
export RUSTDOCFLAGS="-D warnings" PYTHONDONTWRITEBYTECODE=1

# steps FUNCTION...: runs each in a shell of its own. Scripts run side by side, so a step's output
# is printed whole when it ends, with the time that it took.
steps() {
  local step status log TIMEFORMAT
  log=$(mktemp)
  for step; do
    TIMEFORMAT="=== ${0##*/} $step: %0R s, of processor time %0U + %0S s"
    set +e
    { time { (set -e && "$step"); }; } >"$log" 2>&1
    status=$?
    set -e
    if ((status != 0)); then
      echo "=== ${0##*/} $step FAILED" >>"$log"
      cat "$log" >>"$out/failures.log"
    fi
    flock "$out/print.lock" cat "$log"
    ((status == 0)) || break
  done
  rm "$log"
  return "$status"
}

# refuse MESSAGE GREP_ARGUMENT...: fails if grep finds anything, and also if it cannot look.
refuse() {
  local status=0
  grep "${@:2}" || status=$?
  ((status == 1)) || { echo "$1" >&2 && return 1; }
}

# readme_block FILE LANGUAGE [NUMBER]: prints the first code block in that language, or another.
readme_block() {
  awk -v fence="\`\`\`$2" -v left="${3:-1}" \
    'inside && /^```/ { exit } inside { print; found = 1 } index($0, fence) == 1 && !--left { inside = 1 }
     END { exit !found }' "$1"
}

# The features of the crate in the current folder.
features() {
  sed -n '/^\[features\]/,/^\[dep/s/^\([a-z0-9_-]*\) = .*/\1/p' Cargo.toml | grep .
}

# conda_prefix NAME PACKAGE...: installs them from conda-forge once, and prints where.
conda_prefix() {
  local prefix=$out/$1
  (
    flock 9
    if [[ ! -e $prefix/complete ]]; then
      rm -rf "$prefix"
      micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "${@:2}" >&2
      touch "$prefix/complete"
    fi
  ) 9>"$out/conda.lock"
  echo "$prefix"
}

# Puts a Rust with the other targets first on PATH.
use_cross_rust() {
  # The first from footpace's rust-version on for which conda-forge has all of these.
  local version=1.96.0 prefix
  prefix=$(conda_prefix "rust-$version" --no-deps \
    {rust,rust-src,rust-std-{x86_64-unknown-linux-gnu,"$WASM",x86_64-pc-windows-msvc,aarch64-apple-darwin}}="$version")
  export PATH=$prefix/bin:$PATH
}

# Clippy as the compiler of our own crates, so that no dependency is both checked and built.
lint_while_building() {
  export RUSTC_WORKSPACE_WRAPPER=$checkout/.ci/wrappers/clippy
}
