#compdef cudaenv

_cudaenv() {
    local -a found
    found=(${(f)"$(command "${_cudaenv_program:-cudaenv}" complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
    if ((${#found})); then compadd -a found; else _files; fi
}

# compinit may come later in .zshrc than this does.
_cudaenv_register() {
    if ((${+functions[compdef]})); then
        compdef _cudaenv cudaenv
        precmd_functions=(${precmd_functions:#_cudaenv_register})
    fi
}

if [[ ${funcstack[1]-} == _cudaenv ]]; then
    _cudaenv "$@"
elif ((${+functions[compdef]})); then
    compdef _cudaenv cudaenv
else
    precmd_functions+=(_cudaenv_register)
fi
