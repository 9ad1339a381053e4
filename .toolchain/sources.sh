# Dear ImGui and GoogleTest come as sources. On Debian they are taken from the system's mirror;
# elsewhere CMake downloads the upstream releases. Sourced by ./lab.

# Private lists leave the system's apt state alone.
private_apt() {
  local state=$cache/apt
  apt-get -qq -o "Dir::Etc::sourcelist=$state/sources.list" -o "Dir::Etc::sourceparts=$state/none" \
    -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state/cache" \
    -o "APT::Sandbox::User=$(id -un)" "$@"
}

debian_mirror() {
  apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$'
}

# unpack_debian_source PACKAGE ARCHIVE SHA256 FOLDER
unpack_debian_source() {
  local state=$cache/apt mirror
  mirror=$(debian_mirror)
  [ -n "$mirror" ] || return 1
  mkdir -p "$state/none" "$state/lists/partial" "$state/cache" "$4.partial" &&
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$state/sources.list" &&
    private_apt update &&
    (cd "$state" && private_apt source --download-only "$1") &&
    echo "$3  $state/$2" | sha256sum --check --quiet &&
    tar -xf "$state/$2" -C "$4.partial" --strip-components=1 &&
    mv "$4.partial" "$4"
}

# Adds to the array source_options what tells CMake where a source tree is.
use_debian_source() {
  local package=$1 archive=$2 folder=$cache/${2%%.orig*}
  grep -qs '^ID=debian' /etc/os-release || return 0
  if [ ! -d "$folder" ]; then
    say "Fetching the $package sources"
    unpack_debian_source "$package" "$archive" "$3" "$folder" >&2 || {
      say "Debian's $package could not be had; using the upstream release"
      return 0
    }
  fi
  source_options+=("-DFETCHCONTENT_SOURCE_DIR_${package^^}=$folder")
}

find_sources() {
  source_options=(-DFETCHCONTENT_QUIET=OFF)
  use_debian_source imgui imgui_1.90.1+ds.orig.tar.xz \
    ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c
  use_debian_source googletest googletest_1.16.0.orig.tar.gz \
    2f54382b5d13d6cd0be2afc524f1e510d37f8ba78c2d439c5bea64ef37e30d01
}
