# shellcheck shell=bash
# Sourced by demo.sh and test.sh. Installs what is missing on Debian or Ubuntu, and nothing on a second run.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
python=${PYTHON:-python3}

system_packages=(
    ca-certificates tesseract-ocr poppler-utils fonts-dejavu-core
    # What Qt's libraries and its xcb, wayland and offscreen plug-ins link to.
    libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libwayland-cursor0 libx11-xcb1 libxkbcommon-x11-0
    libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-randr0 libxcb-shape0 libxcb-sync1 libxcb-xfixes0
)

# For the tests that trace the network, mount drives and recalculate a merged registry.
test_packages=(strace util-linux mount libreoffice-calc)

fail() {
    echo "$1" >&2
    exit 1
}

install_system_packages() {
    command -v apt-get >/dev/null || fail "This script is for Debian and Ubuntu. Elsewhere, run: pip install ."
    local present package missing=() as_root=()
    # Provided names count: Debian 13 has libglib2.0-0 as libglib2.0-0t64.
    present=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | grep '^installed ' | tr ' ,' '\n')
    for package in "${system_packages[@]}"; do
        grep -qxF "$package" <<<"$present" || missing+=("$package")
    done
    "$python" -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
    ((${#missing[@]})) || return 0

    if ((EUID)); then
        command -v sudo >/dev/null || fail "Ask an administrator to run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq || true # one unreachable source need not stop the others
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

install_project() {
    local extras=$1 stamp=.venv/installed-$1 wanted
    shift
    wanted="$PWD $(cksum <pyproject.toml) $*"
    [[ -x .venv/bin/python && -f $stamp && $(<"$stamp") == "$wanted" ]] && return

    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "Abstractor needs Python 3.11 or later. Name one: PYTHON=python3.12 $0"
    echo "Installing Abstractor in $PWD/.venv. This takes a few minutes, once."
    # A virtual environment does not survive a move of its folder.
    .venv/bin/pip --version >/dev/null 2>&1 || "$python" -m venv --clear .venv
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --no-compile --editable ".[tesseract,$extras]" "$@"
    echo "$wanted" >"$stamp"
}

try_model_once() {
    [[ -n ${ABSTRACTOR_SKIP_MODEL:-} || -e .venv/model-tried ]] && return
    touch .venv/model-tried
    python -c 'from abstractor.similarity.store import installed_files; exit(not installed_files())' && return
    echo "Fetching the scispaCy model, for at most 90 seconds."
    timeout --foreground --signal=INT 90 abstractor models install >/dev/null 2>&1 ||
        echo "The model was not installed in full; Abstractor works without it. To try again and see why: $PWD/.venv/bin/abstractor models install"
}

# Usage: set_up EXTRAS [REQUIREMENT...]. Leaves the project's programs on the path.
set_up() {
    [[ ,$1, != *,dev,* ]] || system_packages+=("${test_packages[@]}")
    install_system_packages
    install_project "$@"
    export PATH="$PWD/.venv/bin:$PATH"
    try_model_once
}
