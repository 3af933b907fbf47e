# shellcheck shell=bash
# Starts the program, for the launchers of the checkout and of the package alike.

# launch APP ARGUMENT...: replaces the shell by the JVM. APP holds weft.jar, lib/, native/, jvm.options and runtime/.
launch() {
    local app=$1 user_options
    shift
    # Java decodes file names by the locale, and batch jobs often have none.
    [[ $(locale charmap 2>/dev/null) == UTF-8 ]] || export LC_ALL=C.UTF-8
    # Big arrays get huge pages, and leave the process when they are freed.
    export GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.mmap_threshold=1048576${GLIBC_TUNABLES:+:$GLIBC_TUNABLES}
    # Weft's own threads call the networks. BLAS starts none, so --threads holds and results do not depend on it.
    export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
    read -ra user_options <<<"${WEFT_JAVA_OPTS:-}"
    local cache=()
    [[ ! -e $app/weft.aot ]] || cache=("-XX:AOTCache=$app/weft.aot")
    exec "$app/runtime/bin/java" "@$app/jvm.options" ${cache[@]+"${cache[@]}"} \
        -Djava.library.path="$app/native" -Dorg.bytedeco.javacpp.findLibraries=false \
        ${user_options[@]+"${user_options[@]}"} -jar "$app/weft.jar" "$@"
}

# record_start APP R1 R2: assembles a small sample, and keeps the classes that the JVM loaded and linked for it. That
# spares each later run two CPU-seconds. A JVM that cannot use the cache, as after the files' times changed, ignores it.
record_start() {
    local scratch
    scratch=$(mktemp -d)
    (cd "$1" && WEFT_JAVA_OPTS=-XX:AOTCacheOutput=weft.aot launch "$PWD" assemble -1 "$2" -2 "$3" -t 1 -o "$scratch/out") \
        >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2; rm -f "$1/weft.aot"; }
    rm -r "$scratch"
}
