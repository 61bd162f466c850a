# shellcheck shell=bash
# What the CI scripts share. Each of them sources this from the project's root, so each can run alone.

export DRAMATURG="${DRAMATURG:-$PWD/target/release/dramaturg}"
export TOOLS="${TOOLS:-$PWD/target/tools}"
# Debug information would double the time that the builds take, and nothing is built twice.
export CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
# The npm package's compiler is built as the site is for its tests, and shares that work.
export DRAMATURG_QUICK=1

# Installs those of the named Debian packages that are missing.
apt_install() {
  # A package that was removed is still listed, for the sake of its configuration files.
  [ "$(dpkg -s "$@" 2>/dev/null | grep -c '^Status: .* installed$')" -lt $# ] || return 0
  local root=()
  [ "$(id -u)" = 0 ] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends "$@"
}

# Where rustup could not fetch the WebAssembly target, setup/web has installed a second Rust that has it.
[ ! -x "$TOOLS/wasm-rust/bin/rustc" ] || export WASM_TOOLCHAIN="${WASM_TOOLCHAIN:-$TOOLS/wasm-rust}"
