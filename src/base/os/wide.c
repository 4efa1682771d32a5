#include "base/os/wide.h"

#ifdef _WIN32

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#include "base/array.h"
#include "base/path.h"
#include "base/text.h"

wchar_t *tmxi_widen(const char *utf8) {
    int count = MultiByteToWideChar(CP_UTF8, 0, utf8, -1, NULL, 0);
    wchar_t *wide = tmxi_allocate((size_t)count + 1, sizeof *wide);
    if (wide) {
        MultiByteToWideChar(CP_UTF8, 0, utf8, -1, wide, count);
    }
    return wide;
}

char *tmxi_narrow(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *utf8 = tmxi_allocate((size_t)size + 1, 1);
    if (utf8) {
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, utf8, size, NULL, NULL);
    }
    return utf8;
}

/* Moves `full`, which lies further on in the same memory, to follow its prefix at `path`. */
static void add_prefix(wchar_t *path, const wchar_t *full) {
    bool is_share = full[0] == L'\\' && full[1] == L'\\';
    bool has_one = is_share && (full[2] == L'?' || full[2] == L'.') && full[3] == L'\\';
    wcscpy(path, has_one ? L"" : is_share ? L"\\\\?\\UNC" : L"\\\\?\\");
    full += is_share && !has_one;
    wmemmove(path + wcslen(path), full, wcslen(full) + 1);
}

wchar_t *tmxi_wide_path(const char *utf8) {
    enum { PREFIX_ROOM = 8 };
    wchar_t *given = tmxi_widen(utf8);
    DWORD count = given ? GetFullPathNameW(given, 0, NULL, NULL) : 0;
    if (!count) {
        return given; /* No path at all; the call that uses it will say so. */
    }
    wchar_t *path = tmxi_allocate((size_t)count + PREFIX_ROOM, sizeof *path);
    if (path) {
        GetFullPathNameW(given, count, path + PREFIX_ROOM, NULL);
        add_prefix(path, path + PREFIX_ROOM);
    }
    free(given);
    return path;
}

char *tmxi_narrow_path(const wchar_t *wide) {
    char *path = tmxi_narrow(wide);
    if (!path) {
        return NULL;
    }
    tmxi_path_use_slashes(path);
    if (tmxi_starts_with(path, "//?/UNC/")) {
        memmove(path + 2, path + 8, strlen(path + 8) + 1);
    } else if (tmxi_starts_with(path, "//?/") && path[4] && path[5] == ':') {
        memmove(path, path + 4, strlen(path + 4) + 1);
    }
    return path;
}

#endif
