// libarchive's own answers for Windows, brought up to Windows 10, and with zlib.
#include "windows_host.h"

#undef WINVER
#undef _WIN32_WINNT
#define _WIN32_WINNT 0x0A00

#define __LIBARCHIVE_CONFIG_H_INCLUDED 1
#define LIBARCHIVE_STATIC 1
#define HAVE_LIBZ 1
#define HAVE_ZLIB_H 1
