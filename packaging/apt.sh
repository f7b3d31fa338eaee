# shellcheck shell=bash
# Functions that get Debian's packages. All but install_packages need no root, and leave apt's own state alone.

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-deb >/dev/null
}

# private_apt STATE ARGUMENT...: apt-get, with its lists and cache under the folder STATE.
private_apt() {
    local state=$1
    shift
    mkdir -p "$state/lists/partial" "$state/cache/archives/partial"
    apt-get -qq -o Dir::State::lists="$state/lists" -o Dir::Cache="$state/cache" -o Debug::NoLocking=1 \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# missing_packages PACKAGE...: prints those that are not installed.
missing_packages() {
    local package
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || echo "$package"
    done
}

# install_packages PACKAGE...: installs those that are missing, if this user may.
install_packages() {
    local missing as_root=()
    has_apt || return 0
    mapfile -t missing < <(missing_packages "$@")
    [[ -n ${missing[*]-} ]] || return 0
    if ((EUID != 0)); then
        [[ ${CI-} == true ]] || { echo "without root these cannot be installed, and what needs them will be skipped or fail: ${missing[*]}" && return 0; }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get -qq update || :
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
}

# unpack_packages DIR PACKAGE...: unpacks them into DIR, with those of their dependencies that are not installed.
unpack_packages() {
    local dir=$1 state=$1/apt needed file
    shift
    # One unreachable repository need not stop the others. Its cleaning hooks need root, and only warn.
    private_apt "$state" update 2>"$dir/apt-update.log" || :
    needed=$(private_apt "$state" --simulate --no-install-recommends install "$@" | awk '$1 == "Inst" { print $2 }') || return
    mkdir -p "$state/packages"
    # shellcheck disable=SC2086 # one word for each package
    (cd "$state/packages" && private_apt "$state" download $needed) || return
    for file in "$state"/packages/*.deb; do dpkg-deb -x "$file" "$dir" || return; done
    rm -rf "$state"
}

# unpack_source DIR STATE PACKAGE [TAR ARGUMENT...]: unpacks the upstream archive of a source package as DIR.
unpack_source() {
    local dir=$1 state=$2 package=$3 file version
    shift 3
    local sources=(-o Dir::Etc::sourcelist=/dev/null -o Dir::Etc::sourceparts="$state/parts")
    if [[ ! -d $state/parts ]]; then
        mkdir -p "$state/parts"
        for file in /etc/apt/sources.list /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
            [[ ! -f $file ]] || sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" >"$state/parts/${file##*/}"
        done
        private_apt "$state" "${sources[@]}" update
    fi
    mkdir -p "$state/$package" "$dir"
    # A mirror may lag behind a security update. The release's own version has the same upstream archive.
    for version in "$package" "$package/$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)"; do
        ! (cd "$state/$package" && private_apt "$state" "${sources[@]}" source --download-only --tar-only "$version" >/dev/null) || break
    done
    tar -xf "$state/$package"/*.orig.tar.?z -C "$dir" --strip-components 1 "$@"
}
