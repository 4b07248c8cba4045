#!/usr/bin/env bash
# Builds, runs, tests and lints wganscape on Debian 12, installing what is missing.
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)

build_packages=(g++ cmake ninja-build ccache qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev
    qt6-qpa-plugins qt6-wayland libgl-dev libeigen3-dev libboost-dev libtbb-dev libhwy-dev libfmt-dev libtomlplusplus-dev
    libonnx-dev libprotobuf-dev nlohmann-json3-dev libcli11-dev catch2 liblemon-dev fonts-stix fonts-inter
    fonts-dejavu-core)
test_packages=(poppler-utils librsvg2-bin ffmpeg dpkg-dev file)
lint_packages=(git clang-format-19)

need() {
    local missing=() sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Builds the preset $1. The other arguments go to CMake.
build() {
    (cd "$root" && cmake --preset "$1" && cmake --build --preset "$1" --parallel "$(nproc)" "${@:2}") >&2
}

# Builds the preset $1 and runs its tests. The other arguments go to CTest.
test_preset() {
    build "$1"
    (cd "$root" && ctest --preset "$1" --parallel "$(nproc)" "${@:2}")
}

# Makes a conda-forge environment in the folder $1 from the other arguments, unless it is there.
need_tools() {
    [[ ! -d $1/bin ]] || return 0
    command -v micromamba >/dev/null || { echo "This needs micromamba on the PATH." >&2 && return 1; }
    micromamba create -y -q -p "$@"
}

# The commit since which work is new: $BASE, or where this branch left its upstream. A fresh clone cannot tell,
# so there it is the last one made half a day before HEAD. Nothing if there is none.
base_commit() {
    local base=${BASE:-$(git merge-base HEAD '@{upstream}' 2>/dev/null || true)}
    if [[ -z $base || (-z ${BASE:-} && $base == $(git rev-parse HEAD) && -z $(git status --porcelain)) ]]; then
        base=$(git rev-list -1 --before="@$(($(git log -1 --format=%ct) - 12 * 3600))" HEAD)
    fi
    echo "$base"
}

# The sources that changed since the commit $1, and each changed header whose own source did not.
changed_units() {
    local changed file
    changed=$(git diff --name-only --diff-filter=d "$1" -- '*.cpp' '*.h' && git ls-files -o --exclude-standard '*.cpp' '*.h')
    for file in $changed; do
        [[ $file == *.h && -f ${file%.h}.cpp ]] && echo "${file%.h}.cpp" || echo "$file"
    done | sort -u
}

# Each unit is compiled by itself, with Clang and libc++, so this checks that it can be.
lint_cpp() {
    local tools=$root/build/clang-tools base units
    git ls-files -z '*.cpp' '*.h' | xargs -0 clang-format-19 --dry-run --Werror
    base=$(base_commit)
    if [[ ${1:-} == --all || -z $base ]] || ! git diff --quiet "$base" -- .clang-tidy; then
        units=$(git ls-files '*.cpp')
    else
        units=$(changed_units "$base")
    fi
    [[ -n $units ]] || return 0
    cmake --preset lint >/dev/null
    # From version 22 clang-tidy passes over the system's headers, which makes it nearly three times as fast.
    need_tools "$tools" -c conda-forge clang-tools=22.1 clang-22 libcxx-devel=22.1
    xargs -n 1 -P "$(nproc)" "$tools/bin/clang-tidy" -p build/lint --quiet --extra-arg=-nostdinc++ \
        --extra-arg=-isystem"$tools/include/c++/v1" <<<"$units"
}

lint_python() {
    local tools=$root/build/python-tools
    need_tools "$tools" -f tests/benchmarks/environment.yml
    "$tools/bin/ruff" check
    "$tools/bin/ruff" format --check
    "$tools/bin/mypy"
}

case ${1:-} in
run)
    need "${build_packages[@]}"
    build release --target wganscape
    exec "$root/build/release/bin/wganscape" "${@:2}"
    ;;
test)
    need "${build_packages[@]}" "${test_packages[@]}"
    test_preset release "${@:2}"
    ;;
debug | sanitize | address)
    need "${build_packages[@]}" "${test_packages[@]}"
    test_preset "$@"
    ;;
newest)
    need ccache "${test_packages[@]}"
    need_tools "$root/build/newest-tools" -f "$root/tests/environment.yml"
    export PATH=$root/build/newest-tools/bin:$PATH CMAKE_PREFIX_PATH=$root/build/newest-tools CXX=g++
    test_preset "$@"
    ;;
lint)
    need "${build_packages[@]}" "${lint_packages[@]}"
    cd "$root"
    lint_python
    lint_cpp "${@:2}"
    ;;
pictures)
    need "${build_packages[@]}" xvfb xauth xdotool imagemagick
    build release --target wganscape
    cd "$root/docs/images" && PATH=$root/build/release/bin:$PATH xvfb-run -a -s '-screen 0 1440x900x24' ./make
    ;;
*)
    echo "usage: ./do run [ARGUMENTS] | test|debug|sanitize|address|newest [CTEST OPTIONS] | lint [--all] | pictures" >&2
    exit 2
    ;;
esac
