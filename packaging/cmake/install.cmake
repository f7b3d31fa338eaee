# What an installation holds. cudaenv finds its shim relative to itself, so the tree can be moved.

if(WIN32)
    install(TARGETS cudaenv cudaenv-shim DESTINATION bin)
else()
    install(TARGETS cudaenv DESTINATION bin)
    install(TARGETS cudaenv-shim DESTINATION libexec/cudaenv)
    install(FILES completions/cudaenv.bash DESTINATION share/bash-completion/completions RENAME cudaenv)
    install(FILES completions/cudaenv.zsh DESTINATION share/zsh/vendor-completions RENAME _cudaenv)
    install(FILES completions/cudaenv.fish DESTINATION share/fish/vendor_completions.d)
endif()
