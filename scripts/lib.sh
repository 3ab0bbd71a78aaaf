# shellcheck shell=bash
# What the scripts share: finding what is missing, and installing it.

say() { printf '==> %s\n' "$*" >&2; }

die() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

has() { command -v "$1" >/dev/null; }

need_cargo() {
    # rustup's folder is not on the PATH until the next login.
    has cargo || PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"
    has cargo || die "cargo is not installed: get Rust through rustup"
}

# Each argument is COMMAND=PACKAGE or /FILE=PACKAGE. Prints the packages whose proof is absent.
missing_packages() {
    local pair
    for pair in "$@"; do
        case $pair in
        /*) [[ -e ${pair%=*} ]] ;;
        *) has "${pair%=*}" ;;
        esac || echo "${pair#*=}"
    done | sort -u
}

# Fails if there is no apt-get, or no way to become root.
apt_install() {
    local as_root=()
    has apt-get || return 1
    if ((EUID != 0)); then
        has sudo || return 1
        as_root=(sudo)
        # With no terminal, nobody could type a password.
        [[ -t 0 ]] || as_root+=(--non-interactive)
    fi
    say "Installing with apt-get: $*"
    "${as_root[@]}" true || return 1
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || say "Some package lists could not be updated"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >&2
}

# Takes the arguments of missing_packages.
require() {
    local missing
    read -r -d '' -a missing < <(missing_packages "$@") || true
    ((${#missing[@]} == 0)) || apt_install "${missing[@]}" ||
        die "cannot install what is missing. As root, run: apt-get install ${missing[*]}"
}

# Leaves the search to `icecade doctor`, which knows every place that a tool may be in.
require_build_tools() {
    local doctor=(cargo run --locked --quiet -- doctor) report packages
    cargo build --locked
    if ! report=$("${doctor[@]}" 2>/dev/null); then
        packages=(yosys nextpnr-ice40 fpga-icestorm)
        # Whoever builds will want to flash next.
        has openFPGALoader || packages+=(openfpgaloader)
        # An old distribution's packages may be too old.
        if ! { apt_install "${packages[@]}" && report=$("${doctor[@]}" 2>/dev/null); }; then
            report=$("${doctor[@]}" --install) || die "the tools could not be installed: $report"
        fi
    fi
    grep '^To flash' <<<"$report" >&2 || true
}
