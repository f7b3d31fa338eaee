# shellcheck shell=bash disable=SC2016,SC2119,SC2120,SC2128,SC2154,SC2178,SC2179
# The part of the hook that only an interactive bash uses: a DEBUG trap, which runs before each command.

# The builtins that were checked since the last other command. The trap skips these, which keeps loops fast.
# Those that may read a variable of the toolkit are never among them.
declare -gA __cudaenv_seen=()

# bash copies a function at each call, so the usual cases are kept apart from the rare ones.
__cudaenv_trap() {
    [[ $- != *x* ]] || { local - 2>/dev/null && set +x; } # keeps the user's trace short, from bash 4.4 on
    case $BASH_COMMAND in
    # A tool that has taken the trap, and calls this from its own, may do so only once a line.
    *__cudaenv_hook_at_prompt*) [[ ${FUNCNAME[1]-__cudaenv_} != __cudaenv_* ]] || unset -v __cudaenv_unarmed ;;
    *__cudaenv_*) ;;
    # The hook checks after `cd`, which is soon enough unless its words depend on the toolkit.
    'cd '*['(`']* | 'cd '*CUDA* | 'cd '*PATH*) __cudaenv_before_command ;;
    'cd '*) ;;
    *) __cudaenv_before_command ;;
    esac
}

# Fails inside a function and in a start-up file, where nothing is checked.
__cudaenv_checks_in_caller() {
    local at=3
    [[ ${FUNCNAME[at]-} != __cudaenv_after_users_trap ]] || at=4
    if [[ ${FUNCNAME[at]-} == __bp_original_debug_trap ]]; then
        # bash-preexec has replaced the trap, and would call the old one only once a line.
        __cudaenv_arm "trap -- '__bp_preexec_invoke_exec \"\$_\"' DEBUG"
    elif [[ ${FUNCNAME[at]-main} != main && $- == *T* || ${FUNCNAME[at]-main} == main && ${BASH_SOURCE[at]-} ]]; then
        return 1
    fi
}

__cudaenv_before_command() {
    [[ ! ${BASH_SOURCE[2]+set} ]] || __cudaenv_checks_in_caller || return 0
    if [[ ${PROMPT_COMMAND[*]-} == *"$BASH_COMMAND"* ]]; then
        unset -v __cudaenv_unarmed
        __cudaenv_check
        return 0
    fi
    if [[ $__cudaenv_due ]]; then __cudaenv_ask; else __cudaenv_check; fi
    case $BASH_COMMAND in
    *'$('[!'(']* | *'`'* | *['<>']'('* | *CUDA* | *PATH*) ;;
    '(('* | '[[ '* | '[ '* | : | ': '* | true | false | break | continue | 'for '* | 'case '* | 'test '* | 'let '* | \
        echo | 'echo '* | 'printf '* | 'read '*)
        __cudaenv_seen[$BASH_COMMAND]=1
        return 0
        ;;
    *' '*=* | *')) '*) ;;
    *'=$(('*'))')
        __cudaenv_seen[$BASH_COMMAND]=1
        return 0
        ;;
    *' '*) ;;
    *=*)
        __cudaenv_seen[$BASH_COMMAND]=1
        return 0
        ;;
    esac
    # NVIDIA's wheels change the library path.
    [[ $BASH_COMMAND != *' install'* && $BASH_COMMAND != *'uv '* ]] || __cudaenv_installed=1
    __cudaenv_seen=()
}

__cudaenv_after_users_trap() {
    local status=$?
    [[ ${__cudaenv_seen[$BASH_COMMAND]-} ]] || __cudaenv_trap
    return "$status"
}

# Takes what `trap -p DEBUG` prints, which in POSIX mode has a dash for no trap. The user's trap runs first, and its
# status still counts. It must not see the hook's own commands: timers would take them for the start of a line.
__cudaenv_arm() {
    eval "set -- $1"
    case ${3-} in
    *__cudaenv_*) ;;
    '' | -) trap '[[ ${__cudaenv_seen[$BASH_COMMAND]-} ]] || __cudaenv_trap "$_"' DEBUG ;;
    *) trap 'case $BASH_COMMAND in *__cudaenv_*) ;; *) '"$3"$'\nesac\n''__cudaenv_after_users_trap "$_" && : "$_"' DEBUG ;;
    esac
}

# Takes the status, and the present trap if the hook's own has not run for this prompt.
__cudaenv_hook_at_prompt() {
    [[ $- != *x* ]] || { local - 2>/dev/null && set +x; }
    if [[ $# == 2 && $- == *i* ]]; then
        # Inside another tool's prompt function, the user's trap cannot be seen.
        if [[ ${FUNCNAME[1]-} ]]; then __cudaenv_join_prompt; else __cudaenv_arm "$2"; fi
    fi
    # The rest of the start-up file may have defined another cd.
    [[ ! ${__cudaenv_is_new-} ]] || __cudaenv_wrap cd
    __cudaenv_seen=()
    if [[ ${__cudaenv_installed-} || $# == 2 && $__cudaenv_partial ]]; then __cudaenv_ask; else __cudaenv_check; fi
    __cudaenv_unarmed=1 __cudaenv_is_new='' __cudaenv_installed='' __cudaenv_due=$__cudaenv_partial
    return "$1"
}

# From bash 5.1 on, the hook gets an element of its own. That outlasts whatever is done to the first one as text.
# An array cannot be exported, though, so an exported PROMPT_COMMAND stays text.
__cudaenv_join_prompt() {
    local trap='${__cudaenv_unarmed+"$(trap -p DEBUG)"}'
    if [[ ${PROMPT_COMMAND[*]-} == *__cudaenv_hook_at_prompt* ]]; then
        return 0
    elif ! printf -v PROMPT_COMMAND %s "${PROMPT_COMMAND-}" 2>/dev/null; then
        echo 'cudaenv: PROMPT_COMMAND is read-only, so the hook can miss a changed pin; run builds as `cudaenv exec COMMAND`' >&2
        __cudaenv_is_new=''
    elif ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)) && [[ ${PROMPT_COMMAND@a} != x ]]; then
        PROMPT_COMMAND+=("__cudaenv_hook_at_prompt 0 $trap")
    else
        # In a child that inherits only this, the words expand to nothing. None needs splitting: IFS may be anything.
        PROMPT_COMMAND+=${PROMPT_COMMAND:+$'\n'}'${__cudaenv_lost+"__cudaenv_hook_at_prompt"} ${__cudaenv_lost+"$?"} '
        PROMPT_COMMAND+="$trap && : __cudaenv_"
    fi
}
__cudaenv_is_new=1
__cudaenv_join_prompt

# A function, and a file that `source` reads, cannot see the user's trap. There the first prompt sets ours.
__cudaenv_unarmed=1
if [[ $- == *i* && ! ${FUNCNAME-} && ${BASH_LINENO-0} == 0 ]]; then __cudaenv_arm "$(trap -p DEBUG)"; fi
