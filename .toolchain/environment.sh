# Where the pinned tools live, and how they are installed. Sourced by ./lab.

cache=${CONVERGE_LAB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/converge-lab}

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'lab: %s\n' "$*" >&2; exit 1; }
fingerprint() { cksum <"$1" | cut -d' ' -f1; }

# A prefix is named after its package list, so changing a pin installs a new one.
prefix_of() { echo "$cache/$1-$(fingerprint "$root/.toolchain/$1.txt")"; }

compiler=$(prefix_of compiler)
export PATH="$compiler/bin:$root/node_modules/.bin:$PATH"
export EM_BINARYEN_ROOT=$(prefix_of binaryen)
export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_COMPILERTYPE=clang
export CONVERGE_LAB_DATASETS=$(prefix_of datasets)
emscripten=$compiler/lib/emscripten-4.0.9

install_prefix() {
  local name=$1 prefix manager
  shift
  prefix=$(prefix_of "$name")
  [ -e "$prefix/.complete" ] && return
  manager=$(command -v micromamba || command -v mamba || command -v conda || echo "${MAMBA_EXE:-${CONDA_EXE:-}}")
  [ -n "$manager" ] || fail "micromamba, mamba or conda is needed to install the toolchain."
  say "Installing the $name packages in $prefix"
  rm -rf "$prefix"
  "$manager" create --yes --prefix "$prefix" --override-channels --channel conda-forge \
    --file "$root/.toolchain/$name.txt" "$@" >&2
  touch "$prefix/.complete"
}

install_node_packages() {
  local stamp=$root/node_modules/.lock-$(fingerprint "$root/package-lock.json")
  [ -e "$stamp" ] && return
  say "Installing the npm packages"
  # An npm that is installing this package calls ./lab, and hands down its own options. With
  # scripts on, `prepare` would call ./lab again.
  (cd "$root" && npm ci --ignore-scripts --include=dev --global=false --location=project \
    --dry-run=false --no-audit --no-fund >&2)
  touch "$stamp"
}

install_toolchain() {
  mkdir -p "$cache"
  install_prefix compiler
  install_prefix binaryen
  install_prefix boost --no-deps
  install_prefix datasets --no-deps
  install_node_packages
}

# Sets PEER_PYTHON to a Python that has the libraries which we compare ourselves with.
install_peers() {
  install_prefix peers
  PEER_PYTHON=$(prefix_of peers)/bin/python
  export PEER_PYTHON
}

can_use_apt() { [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; }

apt_install() {
  apt-get update -qq >&2 || say "Some package lists could not be updated"
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >&2
}

# Sets CHROMIUM to a browser on this machine, or leaves it empty for Playwright's own.
install_chromium() {
  find_chromium() { command -v chromium || command -v chromium-browser || command -v google-chrome || true; }
  export CHROMIUM=${CHROMIUM:-$(find_chromium)}
  [ -n "$CHROMIUM" ] && return
  say "Installing Chromium"
  if can_use_apt; then
    apt_install chromium
    CHROMIUM=$(find_chromium)
  else
    playwright install chromium >&2 || fail "Install Chromium, or name a copy in CHROMIUM."
  fi
}

# Sets FIREFOX to a browser on this machine. Where none can be had, its tests are skipped.
install_firefox() {
  local packages=(firefox-esr libegl1 libgl1 libgl1-mesa-dri xvfb)
  # Firefox has no software WebGL of its own, and takes Mesa's through an X server.
  if [ -z "${FIREFOX:-}" ] && can_use_apt && ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    say "Installing Firefox ESR"
    apt_install "${packages[@]}"
  fi
  export FIREFOX=${FIREFOX:-$(command -v firefox-esr || command -v firefox || true)}
}
