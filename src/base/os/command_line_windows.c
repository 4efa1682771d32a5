#include "base/os/command_line.h"

#ifdef _WIN32

#include <stdlib.h>
#include <windows.h>

#include <shellapi.h>

#include "base/os/wide.h"

/* main()'s argv is in the ANSI code page, which cannot hold every name, so use the UTF-16 one. */
bool tmxi_command_line_get(int count, char **words, tmxi_command_line *line) {
    *line = (tmxi_command_line){0};
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    words = wide ? tmxi_arena_allocate(&line->arena, ((size_t)count + 1) * sizeof *words) : NULL;
    bool ok = words != NULL;
    for (int i = 0; ok && i < count; i++) {
        char *word = tmxi_narrow(wide[i]);
        words[i] = word ? tmxi_arena_text(&line->arena, word) : NULL;
        ok = words[i] != NULL;
        free(word);
    }
    LocalFree(wide);
    line->count = count;
    line->words = words;
    return ok;
}

#endif
