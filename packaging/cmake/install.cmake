# What an installation holds. cudaenv finds its shim relative to itself, so the tree can be moved.

if(WIN32)
    install(TARGETS cudaenv cudaenv-shim DESTINATION bin)
    install(FILES packaging/windows/cudaenv.cmd DESTINATION cmd)
    install(FILES packaging/windows/install.ps1 LICENSE DESTINATION .)
    return()
endif()

install(TARGETS cudaenv DESTINATION bin)
install(TARGETS cudaenv-shim DESTINATION libexec/cudaenv)
install(FILES completions/cudaenv.bash DESTINATION share/bash-completion/completions RENAME cudaenv)
install(FILES completions/cudaenv.zsh DESTINATION share/zsh/vendor-completions RENAME _cudaenv)
install(FILES completions/cudaenv.fish DESTINATION share/fish/vendor_completions.d)

# Debian wants both compressed, and without a date in them.
set(documents ${PROJECT_BINARY_DIR}/documents)
configure_file(packaging/debian/changelog.in ${documents}/changelog @ONLY)
add_custom_command(
    OUTPUT ${documents}/cudaenv.1.gz ${documents}/changelog.gz
    COMMAND cudaenv help --format man > cudaenv.1
    COMMAND gzip -9nfk cudaenv.1 changelog
    DEPENDS cudaenv ${documents}/changelog
    WORKING_DIRECTORY ${documents})
add_custom_target(documents ALL DEPENDS ${documents}/cudaenv.1.gz)
install(FILES ${documents}/cudaenv.1.gz DESTINATION share/man/man1)
install(FILES packaging/debian/copyright DESTINATION share/doc/cudaenv)

# What only the .deb holds.
install(FILES ${documents}/changelog.gz DESTINATION share/doc/cudaenv COMPONENT debian EXCLUDE_FROM_ALL)
install(FILES packaging/debian/lintian-overrides DESTINATION share/lintian/overrides RENAME cudaenv
        COMPONENT debian EXCLUDE_FROM_ALL)
