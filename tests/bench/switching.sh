#!/usr/bin/env bash
# Usage: tests/bench/switching.sh, after tests/run.sh
# Measures the shim, the hook and the init line beside their peers. Prints the median over interleaved rounds.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/parts.sh
. tests/parts.sh
rounds=${ROUNDS:-21}
lmod=/usr/share/lmod/lmod/init/bash
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install build/test --strip --prefix "$work/built/installed" >/dev/null
cc -O2 -static -DTOOL -o "$work/built/tool" tests/bench/floor.c
cc -O2 -static -o "$work/built/floor" tests/bench/floor.c
cc -O2 -o "$work/built/interleave" tests/bench/interleave.c
# All are copied, as from a package: a file that the linker or strip has just written is slower to map.
cp -r "$work"/built/* "$work"
cudaenv=$work/installed/bin/cudaenv
# shellcheck source=tests/bench/fixtures.sh
. tests/bench/fixtures.sh

install_packages direnv lmod time
conda_part mise mise
mkdir "$work/peers"
for peer in "$(command -v direnv)" "$(command -v pyenv)" "$CUDAENV_TEST_PARTS/mise/bin/mise"; do
    [[ ! -x $peer ]] || ln -s "$peer" "$work/peers/"
done
make_machine usual 4 3 1000
make_machine large 40 30 10000
set_up_peers >/dev/null 2>&1

record() { printf '%s\t%s\n' "$1" "$2" >>"$work/results"; }

# shims MACHINE RUNS LABEL:PROJECT:PROGRAM...: what each adds to the bare tool, and its peak memory.
shims() {
    local machine=$1 runs=$2 it label project program labels=() arguments=()
    for it in "${@:3}"; do
        IFS=: read -r label project program <<<"$it"
        [[ -x $program ]] || continue
        labels+=("$label") arguments+=("$work/$machine/in-$project" "$program")
        record "shim peak memory (MB): $label" "$(cd -P "$work/$machine/in-$project" && on_machine "$machine" /usr/bin/time -f %M "$program" 2>&1 | awk 'END { print $1 / 1024 }')"
    done
    [[ -n ${labels[*]-} ]] || return 0
    paste <(printf 'shim adds (ms): %s\n' "${labels[@]}") <(on_machine "$machine" "$work/interleave" "$runs" / "$work/tool" "${arguments[@]}") >>"$work/results"
}

# in_bash LABEL MACHINE PROJECT RUNS SET_UP STEP: the mean time of STEP, which may use $i and `prompt`.
in_bash() {
    local script="prompt() { for c in \"\${PROMPT_COMMAND[@]}\"; do eval \"\$c\"; done; }
        projects=($work/$2/in-b $work/$2/in-$3); cd -P \${projects[1]}; $5; prompt
        start=\${EPOCHREALTIME/./}; for ((i = 0; i < $4; i++)); do $6; done >/dev/null
        echo \$(((\${EPOCHREALTIME/./} - start) / $4))e-3"
    record "$1" "$(on_machine "$2" bash --norc -c "$script" 2>/dev/null | tail -n 1)"
}

# hook LABEL MACHINE PROJECT RUNS INIT_LINE
hook() {
    in_bash "idle prompt (ms): $1" "$2" "$3" "$4" "$5" prompt
    # shellcheck disable=SC2016
    in_bash "switch on cd (ms): $1" "$2" "$3" "$4" "$5" 'cd -P ${projects[i % 2]}; prompt'
    init_line "$@"
}

# Each in a new subshell, whose own cost is measured too and taken off.
init_line() {
    in_bash fork "$2" "$3" 100 : '(:)'
    in_bash init "$2" "$3" "$4" : "($5)"
    record "init line (ms): $1" "$(tail -n 2 "$work/results" | awk -F '\t' '{ t = $2 - t } END { print t }')"
}

ours="eval \"\$($cudaenv init - bash)\""
for ((round = 1; round <= rounds; round++)); do
    echo "round $round of $rounds" >&2
    shim=home/.cudaenv/shims/nvcc
    shims usual 200 "floor:a:$work/floor" "cudaenv:a:$work/usual/$shim"
    shims usual 100 "cudaenv, conda:c:$work/usual/$shim"
    shims large 100 "cudaenv, 10x:a:$work/large/$shim" "cudaenv, conda, 10x:c:$work/large/$shim"
    shims usual 5 "mise:a:$work/usual/home/.local/share/mise/shims/nvcc" "pyenv:a:$work/usual/pyenv/shims/nvcc"
    for case in "cudaenv:usual:a" "cudaenv, conda:usual:c" "cudaenv, 10x:large:a" "cudaenv, conda, 10x:large:c"; do
        IFS=: read -r label machine project <<<"$case"
        hook "$label" "$machine" "$project" 30 "$ours"
    done
    # shellcheck disable=SC2016
    {
        [[ ! -e $work/peers/direnv ]] || hook direnv usual a 30 'eval "$(direnv hook bash)"'
        [[ ! -e $work/peers/mise ]] || hook mise usual a 6 'eval "$(mise activate bash)"'
        [[ ! -e $work/peers/pyenv ]] || init_line pyenv usual a 3 'eval "$(pyenv init - bash)"'
        [[ ! -f $lmod ]] || in_bash "switch on cd (ms): Lmod" usual a 6 ". $lmod" 'cd -P ${projects[i % 2]}; module load cuda/12.$((1 + i % 2 * 3))'
    }
done

grep : "$work/results" | sort -t $'\t' -k 1,1 -k 2,2g |
    awk -F '\t' -v middle=$(((rounds + 1) / 2)) '++seen[$1] == middle { printf "%-48s %8.2f\n", $1, $2 }'
