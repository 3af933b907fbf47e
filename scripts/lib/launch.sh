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
    # Cached classes remember their jars' paths, and clash with the others of a sealed package once those have moved.
    local cache=()
    [[ ! -e $app/weft.aot.home || $(<"$app/weft.aot.home") != "$app" ]] || cache=("-XX:AOTCache=$app/weft.aot")
    exec "$app/runtime/bin/java" "@$app/jvm.options" ${cache[@]+"${cache[@]}"} \
        -Djava.library.path="$app/native" -Dorg.bytedeco.javacpp.findLibraries=false \
        ${user_options[@]+"${user_options[@]}"} -jar "$app/weft.jar" "$@"
}
