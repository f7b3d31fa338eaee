# shellcheck shell=bash disable=SC2016,SC2119,SC2120,SC2128,SC2154,SC2178,SC2179
# Names start with two underscores, since tools that copy a shell's functions skip those with one.
# The program's answers define __cudaenv_name_variables, __cudaenv_same_variables and __cudaenv_same_files.
__cudaenv_values=() __cudaenv_list=() __cudaenv_partial='' __cudaenv_due='' __cudaenv_lost=''

unset -v __cudaenv_inherited

__cudaenv_find() {
    [[ ${_cudaenv_program+set} ]] || __cudaenv_locate
    [[ -x $_cudaenv_program ]] || _cudaenv_program=$(type -P cudaenv)
}

__cudaenv_ask() {
    local program=${_cudaenv_shim-} words=(hook bash "--watch=${__cudaenv_list-}")
    if (($#)) || [[ ! -x $program ]]; then
        if ! __cudaenv_find; then
            [[ ${__cudaenv_lost-} ]] || echo 'cudaenv: the program was moved or removed, so this shell keeps the toolkit that it has' >&2
            __cudaenv_lost=1
            return 0
        fi
        program=$_cudaenv_program
    fi
    [[ $- == *i* ]] || words+=(--script ${__cudaenv_inherited+"--inherited=$__cudaenv_inherited"})
    __cudaenv_values=() __cudaenv_due='' __cudaenv_lost=''
    # Without exec, bash 4 forks twice. With BASH_ENV, a gcc that is a script would run the hook again.
    eval "$(BASH_ENV='' exec "$program" "${words[@]}" "$@")"
    [[ $- != *a* ]] || export -fn __cudaenv_same_files 2>/dev/null || :
}

# The shell's own value differs from the program's if a variable is not exported, which it may be later.
__cudaenv_take_own_values() {
    local name
    __cudaenv_name_variables
    __cudaenv_values=() __cudaenv_partial=1
    for name in "${__cudaenv_names[@]}"; do __cudaenv_values[0]+="${!name-},"; done
}

# FILE LIMIT TEXT. `read` fails at the end of the file, so it succeeds only if there is more.
__cudaenv_holds() {
    local -a text
    [[ -f $1 && ! -L $1 ]] && ! IFS='' read -r -d '' -n "$2" 'text[0]' <"$1" && [[ ${text[0]-$3.} == "$3" ]]
}

__cudaenv_check() {
    { [[ ${__cudaenv_values+set} ]] && __cudaenv_same_files && __cudaenv_same_variables; } 2>/dev/null || __cudaenv_ask
}

# After `NAME=value cd`, the function still sees that value. Making the name local there, and unsetting it
# from here, takes away just such a value.
__cudaenv_has_changed_variables() {
    declare -F __cudaenv_name_variables >/dev/null && ! __cudaenv_same_variables && __cudaenv_name_variables
}
__cudaenv_unset_locals() {
    local restore=:
    ! shopt -q localvar_unset || { shopt -u localvar_unset && restore='shopt -s localvar_unset'; }
    unset -v "${__cudaenv_names[@]}" || :
    eval "$restore"
}
__cudaenv_drop='! __cudaenv_has_changed_variables || { local "${__cudaenv_names[@]}" || :; __cudaenv_unset_locals; } 2>/dev/null'

eval 'function cudaenv {
    local __cudaenv_status=0
    __cudaenv_find || :
    command "${_cudaenv_program:-cudaenv}" --hooked "$@" || __cudaenv_status=$?
    '"$__cudaenv_drop"'
    if [[ $__cudaenv_status == 0 && ${1-} == shell ]]; then __cudaenv_ask "$@"; else __cudaenv_ask; fi
    return "$__cudaenv_status"
}'

__cudaenv_after_cd() {
    # If no prompt has run the hook so far, a start-up file may have replaced PROMPT_COMMAND.
    [[ ! ${__cudaenv_is_new-} ]] || __cudaenv_join_prompt
    if [[ ${__cudaenv_partial-} ]]; then __cudaenv_ask; else __cudaenv_check; fi
}

# Each of the user's functions gets a new name, so wrappers of wrappers never call themselves.
__cudaenv_wrap() {
    local inner="builtin $1" body
    if declare -F "$1" >/dev/null; then
        body=$(declare -f "$1")
        [[ $body != *__cudaenv_after_cd* ]] || return 0
        inner=__cudaenv_users_$1
        while declare -F "$inner" >/dev/null; do inner+=_; done
        eval "$inner${body#"$1"}"
        # An exported function reaches scripts that have no hook, and must work there.
        if [[ $(declare -pF "$1") == *-fx* ]]; then
            export -f "${inner?}"
            inner="declare -F __cudaenv_after_cd >/dev/null || { $inner \"\$@\"; return; }; $inner"
        fi
    fi
    eval "function $1 {
        local __cudaenv_status=0
        $inner \"\$@\" || __cudaenv_status=\$?
        $__cudaenv_drop
        __cudaenv_after_cd
        return \"\$__cudaenv_status\"
    }"
}
__cudaenv_wrap cd
__cudaenv_wrap pushd
__cudaenv_wrap popd
# What the first release left in this shell still calls this.
! declare -F _cudaenv_hook >/dev/null || _cudaenv_hook() { return $?; }
