# Sourced by the other scripts: installs missing packages and builds.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_packages=(g++ cmake ninja-build libgmp-dev libflint-dev libhwy-dev libfmt-dev libcli11-dev
  nlohmann-json3-dev libpugixml-dev libcadical-dev libpng-dev libxxhash-dev libsuitesparse-dev
  libmpfr-dev libplanarity-dev libcairo2-dev libevent-dev fonts-dejavu-core)
lint_packages=(clang-format-16 clang-tidy-16 python3-venv node-typescript eslint)
mpi_packages=(libopenmpi-dev openmpi-bin)
test_packages=(libgtest-dev python3 pari-gp python3-dev pybind11-dev python3-pytest python3-numpy time
  python3-networkx python3-ipykernel chromium chromium-driver python3-selenium
  "${mpi_packages[@]}")

# The one that sees Debian's Python packages, whatever environment is active.
system_python=$(command -v /usr/bin/python3 || command -v python3 || echo /usr/bin/python3)

say() { echo "tilecount: $*" >&2; }

# Packages unpacked here stand in for installed ones where there is no way to become root.
local_prefix=$root/build/packages

use_local_prefix() {
  [[ -d $local_prefix/usr ]] || return 0
  local libraries
  libraries=$local_prefix/usr/lib/$(uname -m)-linux-gnu
  export PATH=$local_prefix/usr/bin:$PATH
  export CMAKE_PREFIX_PATH=$local_prefix/usr${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
  export LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
  export CPLUS_INCLUDE_PATH=$local_prefix/usr/include:${libraries/\/usr\/lib\//\/usr\/include\/}
  export PYTHONPATH=$local_prefix/usr/lib/python3/dist-packages
  # An old-style run path also serves the libraries' own dependencies.
  export LDFLAGS="${LDFLAGS:-} -Wl,--disable-new-dtags,-rpath,$libraries"
}

unpack_locally() {
  local apt=$local_prefix/apt archive link
  mkdir -p "$apt"/{lists,cache/archives}/partial "$local_prefix/names"
  local options=(-qq -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache"
    -o Debug::NoLocking=true -o APT::Update::Post-Invoke::= -o APT::Sandbox::User="$(id -un)")
  apt-get "${options[@]}" update
  apt-get "${options[@]}" install --download-only -y --no-install-recommends "$@"
  for archive in "$apt"/cache/archives/*.deb; do dpkg-deb --extract "$archive" "$local_prefix"; done
  # A development package's links may point to a library that the system already has.
  while IFS= read -r link; do
    ln -sfn "$(realpath -m "$(dirname "${link#"$local_prefix"}")/$(readlink "$link")")" "$link"
  done < <(find "$local_prefix/usr/lib" -xtype l -not -lname '/*')
  rm -r "$apt"
  (cd "$local_prefix/names" && touch "$@")
}

need_packages() {
  local package missing=() as_root=()
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    [[ -e $root/build/tilecount ]] || say "this is not Debian or Ubuntu; install the likes of: $*"
    return 0
  fi
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ||
      -e $local_prefix/names/$package ]] || missing+=("$package")
  done
  if ((${#missing[@]} > 0)); then
    say "installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    if ((EUID == 0)) || { command -v sudo >/dev/null && sudo true; }; then
      "${as_root[@]}" apt-get update -qq
      "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}"
    else
      say "there is no way to become root, so they go into build/packages"
      unpack_locally "${missing[@]}"
    fi </dev/null >&2
  fi
  use_local_prefix
}

# Open MPI works only where it is really installed, not unpacked into the local prefix.
mpi_option() {
  if command -v mpicxx >/dev/null; then
    echo -DTILECOUNT_MPI=ON
  else
    say "there is no mpicxx, so tilecount-mpi is left out"
    echo -DTILECOUNT_MPI=OFF
  fi
}

# build FOLDER TARGET [CMAKE OPTION...]: silent unless there is work to do or it fails.
build() {
  local folder=$root/$1 target=$2 log generator=()
  shift 2
  log=$folder/build.log
  mkdir -p "$folder"
  if [[ ! -e $folder/CMakeCache.txt ]]; then
    say "building in ${folder#"$root"/}; the first time takes a few minutes"
    if command -v ninja >/dev/null; then generator=(-G Ninja); fi
  fi
  if ! {
    if (($# > 0)) || [[ ! -e $folder/cmake_install.cmake ]]; then
      cmake -S "$root" -B "$folder" "${generator[@]}" "$@"
    fi && cmake --build "$folder" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)"
  } </dev/null >"$log" 2>&1; then
    cat "$log" >&2
    say "the build failed"
    return 1
  fi
}
