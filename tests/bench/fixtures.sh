# shellcheck shell=bash
# The machines that the benchmark measures on. Their nvcc does nothing, so that only the switcher's time shows.
: "${work:?}" "${cudaenv:?}"

make_toolkit() { # FOLDER X.Y [INCLUDE]
    local include=${3:-$1/include}
    mkdir -p "$1"/{bin,nvvm} "$include/crt" "${include%/*}/lib"
    cp "$work/tool" "$1/bin/nvcc"
    {
        seq -f ' * Line %g of the licence and the Comments, as long as in the real header.' 185
        echo "#define CUDA_VERSION $((${2%.*} * 1000 + ${2#*.} * 10))"
    } >"$include/cuda.h"
    {
        seq -f $'#if defined(CONDITION_%g)\n/* A comment, of the length that gives this header its real size. */\n#endif' 120
        printf '#if __GNUC__ > 15\n#error\n#endif\n'
    } >"$include/crt/host_config.h"
    touch "$include"/{cuda_runtime.h,cublas_v2.h,cusparse.h,cusolverDn.h} "${include%/*}/lib/libcudart.so"
    [[ -z ${3-} ]] || return 0
    # What NVIDIA's installer adds, and conda does not.
    ln -s lib "$1/lib64"
    {
        printf '{\n   "cuda" : {\n      "name" : "CUDA SDK",\n      "version" : "%s.1"\n   }' "$2"
        printf ',\n   "%s" : {\n      "name" : "One of the components",\n      "version" : "1.2.3"\n   }' component_{1..10}
        printf ',\n   "cuda_nvcc" : {\n      "name" : "CUDA NVCC",\n      "version" : "%s.131"\n   }' "$2"
        printf ',\n   "%s" : {\n      "name" : "One of the components",\n      "version" : "1.2.3"\n   }' component_{12..30}
        printf '\n}\n'
    } >"$1/version.json"
}

make_addon() { # TOP NAME VERSION
    local folder
    folder=$1/home/.cudaenv/versions/linux-$(uname -m)/$2-cuda12-$3
    mkdir -p "$folder"/{include,lib}
    touch "$folder/include/$2.h" "$folder/lib/lib$2".so{,."${3%%.*}"}
    printf '{"cudaenv": {"origin": "archives", "product": "%s"}, "%s": {"version": "%s"}}\n' "$2" "$2" "$3" >"$folder/version.json"
}

# make_machine NAME TOOLKITS DEPTH HOME_ENTRIES: projects a and b are pinned to 12.4 and 12.1, c to a conda
# environment, and d to 12.4 with three components. $work/NAME/in-PROJECT links to the deepest folder of each.
make_machine() {
    local top=$work/$1 i deep project version conda
    mkdir -p "$top/home"
    for ((i = 1; i <= $2; i++)); do make_toolkit "$top/sysroot/usr/local/cuda-12.$i" "12.$i"; done
    (cd "$top/home" && seq "$4" | xargs touch)
    conda=$top/home/miniforge3/envs/cuda
    make_toolkit "$conda" 11.8 "$conda/targets/$(uname -m)-linux/include"
    mkdir "$conda/conda-meta"
    for project in a:12.4 b:12.1 c:11.8 d:$'12.4\nwith=cufft, nccl\ncudnn=9'; do
        version=${project#*:} project=${project%:*}
        deep=$top/home/$project$(for ((i = 1; i < $3; i++)); do printf /d; done)
        mkdir -p "$deep"
        echo "$version" >"$top/home/$project/.cuda-version"
        ln -s "$deep" "$top/in-$project"
    done
    touch "$top/sysroot/usr/local/cuda-12.4"/{include/cufft.h,lib/libcufft.so}
    make_addon "$top" cudnn 9.1.0.70
    make_addon "$top" nccl 2.27.3
    on_machine "$1" "$cudaenv" rehash
}

add_conda_environments() { # NAME COUNT
    seq -f "$work/$1/home/miniforge3/envs/env%g/conda-meta" "$2" | xargs mkdir -p
}

# As many as a login has.
mapfile -t other_variables < <(seq -f 'SOME_VARIABLE_%g=/a/value/of/the/usual/length' 30)

# on_machine NAME COMMAND...
on_machine() {
    local top=$work/$1
    shift
    env -i HOME="$top/home" PATH="$work/peers:/usr/local/bin:/usr/bin:/bin" CUDAENV_SYSROOT="$top/sysroot" MODULEPATH="$top/modules" \
        PYENV_ROOT="$top/pyenv" MISE_OFFLINE=1 MISE_AUTO_INSTALL=0 MISE_NOT_FOUND_AUTO_INSTALL=0 MISE_EXEC_AUTO_INSTALL=0 \
        MISE_TRUSTED_CONFIG_PATHS="$top" MISE_DISABLE_VERSION_CHECK=1 "${other_variables[@]}" "$@"
}

# Teaches each peer that is installed the same two projects.
set_up_peers() {
    local top=$work/usual project version toolkit
    mkdir -p "$top/modules/cuda" "$top/pyenv/versions"
    for project in a:12.4 b:12.1; do
        version=${project#*:} project=$top/home/${project%:*} toolkit=$top/sysroot/usr/local/cuda-$version
        echo "$version" >"$project/.python-version"
        ln -s "$toolkit" "$top/pyenv/versions/$version"
        printf 'PATH_add %q\nexport CUDA_HOME=%q\n' "$toolkit/bin" "$toolkit" >"$project/.envrc"
        printf 'prepend_path("PATH", "%s/bin")\nsetenv("CUDA_HOME", "%s")\n' "$toolkit" "$toolkit" >"$top/modules/cuda/$version.lua"
        # mise has no CUDA tool, so the toolkit is linked under the name of one that it has built in.
        printf '[tools]\nnode = "%s.0"\n' "$version" >"$project/mise.toml"
        [[ ! -e $work/peers/direnv ]] || on_machine usual direnv allow "$project"
        [[ ! -e $work/peers/mise ]] || on_machine usual mise link "node@$version.0" "$toolkit"
    done
    [[ ! -e $work/peers/mise ]] || on_machine usual mise reshim
    [[ ! -e $work/peers/pyenv ]] || on_machine usual pyenv rehash
}
