# shellcheck shell=bash
_cudaenv_complete() {
    local words
    words=$(command "${_cudaenv_program:-cudaenv}" complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null) || :
    COMPREPLY=()
    [[ -z $words ]] || mapfile -t COMPREPLY <<<"$words"
}
complete -o default -F _cudaenv_complete cudaenv
