#!/usr/bin/env bash
# Usage: tests/bench/switching.sh [PREFIX], after tests/run.sh or with the cudaenv that is installed in PREFIX
# Measures the shim, the hook and the init line beside their peers. Prints the median over interleaved rounds,
# and fails if a target is missed.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/parts.sh
. tests/parts.sh
rounds=${ROUNDS:-21}
lmod=/usr/share/lmod/lmod/init/bash
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/built"
if (($#)); then
    mkdir "$work/built/installed"
    (cd "$1" && cp -r --parents bin/cudaenv libexec/cudaenv "$work/built/installed")
else
    cmake --install build/test --strip --prefix "$work/built/installed" >/dev/null
fi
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
for count in 250 2500; do
    make_machine "envs-$count" 4 3 1000
    add_conda_environments "envs-$count" "$count"
done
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

# typed MACHINE PROJECT SET_UP LINES: the microseconds that an interactive bash takes over LINES, with its prompts.
typed() {
    # shellcheck disable=SC2016
    printf '%s\n' "set +o history; here=$work/$1/in-$2 there=$work/$1/in-b" 'cd -P $here' "$3" '' \
        'start=${EPOCHREALTIME/./}' "$4" 'echo $((${EPOCHREALTIME/./} - start)) >&3' >"$work/typed"
    on_machine "$1" setsid -w bash --norc --noediting -i <"$work/typed" 3>&1 >/dev/null 2>&1
}

# repeated COUNT TEXT
repeated() {
    local blanks
    printf -v blanks '%*s' "$1" ''
    printf '%s:' "${blanks// /"$2"}"
}

# added LABEL MACHINE PROJECT SET_UP COUNT LINES: the time that SET_UP adds to each of the COUNT steps in LINES.
added() {
    record "$1" "$((($(typed "$2" "$3" "$4" "$6") - $(typed "$2" "$3" : "$6")) * 1000 / $5))e-6"
}

# switch, init_line and hook take LABEL MACHINE PROJECT RUNS INIT_LINE.
switch() {
    added "switch on cd (ms): $1" "$2" "$3" "$5" "$4" "$(repeated $(($4 / 2)) $'cd -P $there\ncd -P $here\n')"
}

# Each is read from a file in a new subshell, whose own cost is taken off.
init_line() {
    echo "$5" >"$work/rc"
    added "init line (ms): $1" "$2" "$3" "rc=$work/rc" "$4" "$(repeated "$4" $'(. ${rc-/dev/null})\n')"
}

hook() {
    local prompts=$4
    [[ $1 != cudaenv* ]] || prompts=1000
    added "idle prompt (ms): $1" "$2" "$3" "$5" "$prompts" "$(repeated "$prompts" $'\n')"
    switch "$@"
    init_line "$@"
}

ours="eval \"\$($cudaenv init - bash)\""
# The least that a switch with one process can cost: it checks nothing, and its program does nothing.
empty_hook="cd() { builtin cd \"\$@\"; eval \"\$(exec $work/tool)\"; }"
# shellcheck disable=SC2016
loop='for ((i = 0; i < 100000; i++)); do x=$i; done'
for ((round = 1; round <= rounds; round++)); do
    echo "round $round of $rounds" >&2
    shim=home/.cudaenv/shims/nvcc
    shims usual 200 "floor:a:$work/floor" "cudaenv:a:$work/usual/$shim" "cudaenv, components:d:$work/usual/$shim"
    shims usual 100 "cudaenv, conda:c:$work/usual/$shim"
    shims large 100 "cudaenv, 10x:a:$work/large/$shim" "cudaenv, conda, 10x:c:$work/large/$shim"
    shims usual 5 "mise:a:$work/usual/home/.local/share/mise/shims/nvcc" "pyenv:a:$work/usual/pyenv/shims/nvcc"
    for case in "cudaenv:usual:a" "cudaenv, components:usual:d" "cudaenv, conda:usual:c" "cudaenv, 10x:large:a" "cudaenv, conda, 10x:large:c"; do
        IFS=: read -r label machine project <<<"$case"
        hook "$label" "$machine" "$project" 30 "$ours"
        # The hook checks before this builtin as it does before a program.
        added "check before a command (ms): $label" "$machine" "$project" "$ours" 1000 "$(repeated 1000 'hash -r; ')"
    done
    switch floor usual a 30 "$empty_hook"
    for count in 250 2500; do switch "cudaenv, $count environments" "envs-$count" c 10 "$ours"; done
    record "loop of 100,000 (ms): cudaenv" "$(typed usual a "$ours" "$loop")e-3"
    record "loop of 100,000 (ms): no hook" "$(typed usual a : "$loop")e-3"
    # shellcheck disable=SC2016
    {
        [[ ! -e $work/peers/direnv ]] || hook direnv usual a 30 'eval "$(direnv hook bash)"'
        [[ ! -e $work/peers/mise ]] || hook mise usual a 6 'eval "$(mise activate bash)"'
        [[ ! -e $work/peers/pyenv ]] || init_line pyenv usual a 3 'eval "$(pyenv init - bash)"'
        [[ ! -f $lmod ]] || added "switch on cd (ms): Lmod" usual a ". $lmod" 6 "$(repeated 3 $'module load cuda/12.1\nmodule load cuda/12.4\n')"
    }
done

sort -t $'\t' -k 1,1 -k 2,2g "$work/results" | awk -F '\t' -v middle=$(((rounds + 1) / 2)) -f tests/bench/targets.awk
