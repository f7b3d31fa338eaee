# Names start with two underscores, since tools that copy a shell's functions skip those with one.
# The program's answers define __cudaenv_name_variables, __cudaenv_same_variables and __cudaenv_same_files.
# zsh parses all this under the user's options, which may be those of `emulate sh`, and with their global aliases.
typeset -ga __cudaenv_values __cudaenv_list __cudaenv_names __cudaenv_users_trap __cudaenv_pipestatus
typeset -gA __cudaenv_seen
typeset -g __cudaenv_partial= __cudaenv_lost= __cudaenv_armed= __cudaenv_installed=
__cudaenv_values=() __cudaenv_list=()
zmodload -F zsh/system b:sysread 2>/dev/null

__cudaenv_find() {
    (( ${+_cudaenv_program} )) || __cudaenv_locate
    [[ -x $_cudaenv_program ]] || _cudaenv_program=$(whence -p cudaenv)
}

__cudaenv_ask() {
    emulate -L zsh
    local program=${_cudaenv_shim-} option=
    if (( $# )) || [[ ! -x $program ]]; then
        if ! __cudaenv_find; then
            [[ -n $__cudaenv_lost ]] || print -u2 'cudaenv: the program was moved or removed, so this shell keeps the toolkit that it has'
            __cudaenv_lost=1
            return 0
        fi
        program=$_cudaenv_program
    fi
    [[ -o interactive ]] || option=--script
    __cudaenv_values=() __cudaenv_lost=
    eval "$("$program" hook zsh --watch=${__cudaenv_list-} $option "$@")"
    return 0
}

# The shell's own value differs from the program's if a variable is not exported, which it may be later.
__cudaenv_take_own_values() {
    emulate -L zsh
    local name values=
    __cudaenv_name_variables
    for name in $__cudaenv_names; do values+="${(P)name-},"; done
    __cudaenv_values=("$values") __cudaenv_partial=1
}

# FILE LIMIT TEXT. sysread gives 5 for an empty file.
__cudaenv_holds() {
    local text=
    [[ -f $1 && ! -L $1 ]] && { sysread -s $2 text <$1 || (( $? == 5 )); } && [[ $text == "$3" ]]
}

# zsh stops at a hook that fails, and restores $? itself.
__cudaenv_check() {
    emulate -L zsh
    { (( $#__cudaenv_values )) && __cudaenv_same_variables && __cudaenv_same_files; } 2>/dev/null || __cudaenv_ask
}

__cudaenv_check_fully() {
    if [[ -n ${__cudaenv_partial-} ]]; then __cudaenv_ask; else __cudaenv_check; fi
}

function cudaenv {
    local result=0
    __cudaenv_find || :
    command "${_cudaenv_program:-cudaenv}" --hooked "$@" || result=$?
    if [[ $result == 0 && ${1-} == shell ]]; then
        __cudaenv_ask "$@"
    elif (( ${+functions[__cudaenv_same_files]} )) && ! __cudaenv_same_variables && __cudaenv_same_files 2>/dev/null; then
        __cudaenv_values=() # they may be given for this one command, so the next check asks
    else
        __cudaenv_ask
    fi
    return $result
}

# The DEBUG trap runs before each part of a line. It would slow down completion and the prompt, so it is set
# only while a line with several parts runs.
__cudaenv_trap() {
    (( ${#funcstack[@]} == 1 )) || return 0
    __cudaenv_check
    # A builtin is checked only once after each other command, which keeps loops fast.
    case $ZSH_DEBUG_CMD in
        (*'$('[^'(']* | *'`'* | *['<>=']'('* | *['|&']* | *CUDA* | *PATH*) __cudaenv_seen=() ;;
        ('(('* | '[[ '* | '[ '* | : | ': '* | true | false | break | continue | 'test '* | 'let '* | echo | 'echo '* | \
            'print '* | 'printf '* | 'read '*) __cudaenv_seen[$ZSH_DEBUG_CMD]=1 ;;
        (*' '*=* | *')) '?*) __cudaenv_seen=() ;;
        (*'=$(('*'))' | *'=$(('*')) ') __cudaenv_seen[$ZSH_DEBUG_CMD]=1 ;;
        (*' '*) __cudaenv_seen=() ;;
        (*=*) __cudaenv_seen[$ZSH_DEBUG_CMD]=1 ;;
        (*) __cudaenv_seen=() ;;
    esac
}

# Sets REPLY to the code of the DEBUG trap. A subshell would not see it, and this way nothing is started.
__cudaenv_read_trap() {
    emulate -L zsh
    local -a words
    # zsh aborts if it cannot make the file, as when a job's temporary folder is gone.
    [[ -w ${TMPPREFIX:h} ]] || local TMPPREFIX=/tmp/zsh
    [[ -w ${TMPPREFIX:h} ]] || return
    () { trap >| $1; words=(${(z)"$(<$1)"}); } =(<<<'')
    local at=${words[(I)DEBUG]}
    REPLY=
    (( at < 4 )) || [[ $words[at-3] != trap ]] || REPLY=${(Q)words[at-1]}
}

__cudaenv_arm() {
    setopt local_options no_local_traps
    local REPLY code=
    __cudaenv_read_trap && [[ $REPLY != *__cudaenv_* ]] || return 0
    if (( ${+functions[TRAPDEBUG]} )); then
        functions[__cudaenv_users_trap]=${functions[TRAPDEBUG]}
        __cudaenv_users_trap=('functions[TRAPDEBUG]=${functions[__cudaenv_users_trap]}')
        code='__cudaenv_users_trap "$_"'
    else
        __cudaenv_users_trap=("trap ${${REPLY:+-- ${(q)REPLY}}:--} 'DEBUG'")
        code=$REPLY
    fi
    __cudaenv_armed=1 __cudaenv_seen=()
    # After a trap, zsh restores $? and $_ but not pipestatus. Only a lone [[ ]] leaves that alone.
    trap "$code"'
        [[ -n ${(A)__cudaenv_pipestatus::=${pipestatus[@]}} || -n x ]]
        [[ -n ${__cudaenv_seen[$ZSH_DEBUG_CMD]-} ]] || __cudaenv_trap
        [[ -n ${(A)pipestatus::=${__cudaenv_pipestatus[@]}} || -n x ]]' 'DEBUG'
}

__cudaenv_disarm() {
    setopt local_options no_local_traps
    local REPLY
    __cudaenv_armed=
    __cudaenv_read_trap && [[ $REPLY != *__cudaenv_* ]] || eval "${__cudaenv_users_trap[*]}"
}

__cudaenv_before_line() {
    __cudaenv_check_fully
    # NVIDIA's wheels change the library path.
    [[ ${3-} != *' install'* && ${3-} != *'uv '* ]] || __cudaenv_installed=1
    [[ ${3-} != *[$';\n']* ]] || __cudaenv_arm 2>/dev/null
    return 0
}

__cudaenv_at_prompt() {
    [[ -z $__cudaenv_armed ]] || __cudaenv_disarm 2>/dev/null
    emulate -L zsh
    [[ -z $__cudaenv_installed ]] || __cudaenv_values=() __cudaenv_installed=
    __cudaenv_check
    (( $preexec_functions[(I)__cudaenv_before_line] )) || preexec_functions+=(__cudaenv_before_line)
    # Last, to see what tools that were set up later do on a change of folder.
    [[ $chpwd_functions[-1] == __cudaenv_check_fully ]] ||
        chpwd_functions=(${chpwd_functions:#__cudaenv_check_fully} __cudaenv_check_fully)
}

() {
    emulate -L zsh
    typeset -ga precmd_functions preexec_functions chpwd_functions
    # _cudaenv_hook is the first release's.
    precmd_functions=(${precmd_functions:#(_cudaenv_hook|__cudaenv_at_prompt)} __cudaenv_at_prompt)
    preexec_functions=(${preexec_functions:#__cudaenv_before_line} __cudaenv_before_line)
    chpwd_functions=(${chpwd_functions:#(_cudaenv_hook|__cudaenv_check_fully)} __cudaenv_check_fully)
    # For tools that copy the functions, and not these lists.
    (( $+functions[chpwd] )) || function chpwd { (( ${+__cudaenv_armed} )) || __cudaenv_ask; }
}
[[ ! -o interactive || -z ${ZSH_EXECUTION_STRING-} ]] || __cudaenv_arm 2>/dev/null
