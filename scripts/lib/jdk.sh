# shellcheck shell=bash
# Finds or installs a JDK 25. No later one will do: ND4J needs sun.misc.Unsafe's memory access, which is going away.

conda_jdk=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/weft/jdk25

is_jdk25() {
    [[ -x $1/bin/javac ]] && grep -qs '^JAVA_VERSION="25[."]' "$1/release"
}

# Exports JAVA_HOME, or exits with a line that says what to install.
use_jdk25() {
    local home client on_path
    on_path=$(readlink -f "$(command -v javac)" 2>/dev/null) || true
    for home in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /opt/java/* \
        "${SDKMAN_DIR:-${HOME:-}/.sdkman}"/candidates/java/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
        "$conda_jdk/lib/jvm"; do
        if is_jdk25 "$home"; then
            export JAVA_HOME=$home
            return
        fi
    done
    for client in micromamba mamba conda; do
        if command -v "$client" >/dev/null; then
            echo "weft: no JDK 25 found, installing one from conda-forge into $conda_jdk" >&2
            "$client" create --yes --quiet --prefix "$conda_jdk" --override-channels --channel conda-forge openjdk=25 >&2
            export JAVA_HOME=$conda_jdk/lib/jvm
            return
        fi
    done
    echo "weft: error: install a JDK 25 (from adoptium.net, or conda-forge's openjdk=25) and point JAVA_HOME at it" >&2
    exit 1
}
