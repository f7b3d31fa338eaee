# CPack's settings. packaging/package.sh runs it.

set(CPACK_PACKAGE_CONTACT ${CUDAENV_MAINTAINER})
set(CPACK_PACKAGE_VENDOR cudaenv)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "switch CUDA toolkits for each project, without root")
set(CPACK_PACKAGE_DESCRIPTION "cudaenv finds the CUDA toolkits on a machine, installs missing ones, and
gives every tool in a project the one that its .cuda-version file names.
It also says why a build fails.")
set(CPACK_STRIP_FILES ON)
string(TOLOWER cudaenv-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
string(REPLACE amd64 x86_64 CPACK_PACKAGE_FILE_NAME ${CPACK_PACKAGE_FILE_NAME})
set(CPACK_COMPONENTS_ALL Unspecified)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "curl | wget")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)

set(CPACK_RPM_FILE_NAME RPM-DEFAULT)
set(CPACK_RPM_PACKAGE_LICENSE MIT)
set(CPACK_RPM_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_RPM_PACKAGE_AUTOREQPROV OFF)
# These folders belong to other packages.
set(CPACK_RPM_EXCLUDE_FROM_AUTO_FILELIST_ADDITION
    /usr/libexec /usr/share/man /usr/share/man/man1 /usr/share/bash-completion /usr/share/bash-completion/completions
    /usr/share/fish /usr/share/fish/vendor_completions.d /usr/share/zsh)

include(CPack)
