#include "cli/shell.h"

#include "base/os/system.h"
#include "base/text.h"

static bool is_plain(const char *word) {
    const char *plain = TMXI_THIS_PLATFORM == TMXI_WINDOWS ? "-_./:+\\" : "-_./:+=,@%";
    for (const char *at = word; *at; at++) {
        bool is_letter = (*at | 0x20) >= 'a' && (*at | 0x20) <= 'z';
        if (!is_letter && !tmxi_is_digit(*at) && !strchr(plain, *at)) {
            return false;
        }
    }
    return *word != '\0';
}

/* By the rules of CommandLineToArgvW: backslashes are doubled only before a quote. */
static void put_for_windows(tmxi_buffer *out, const char *word) {
    tmxi_put(out, "\"");
    for (const char *at = word; *at; at++) {
        char after = at[strspn(at, "\\")];
        tmxi_put(out, *at == '"' || (*at == '\\' && (after == '"' || !after)) ? "\\" : "");
        tmxi_put_bytes(out, at, 1);
    }
    tmxi_put(out, "\"");
}

/* For a POSIX shell. Bytes that a terminal cannot show are written as a call of printf. */
static void put_for_shell(tmxi_buffer *out, const char *word) {
    tmxi_put(out, "'");
    for (const char *at = word; *at;) {
        const char *start = at;
        int32_t code = tmxi_text_next(&at);
        if (code == '\'') {
            tmxi_put(out, "'\\''");
        } else if (code == '\n' || (code >= ' ' && (code < 0x7F || code >= 0xA0))) {
            tmxi_put_bytes(out, start, (size_t)(at - start));
        } else {
            tmxi_put(out, "'\"$(printf '");
            for (; start < at; start++) {
                tmxi_put_format(out, "\\%03o", (unsigned char)*start);
            }
            tmxi_put(out, "')\"'");
        }
    }
    tmxi_put(out, "'");
}

void cli_put_word(tmxi_buffer *out, const char *word) {
    tmxi_put(out, " ");
    if (is_plain(word)) {
        tmxi_put(out, word);
    } else if (TMXI_THIS_PLATFORM == TMXI_WINDOWS) {
        put_for_windows(out, word);
    } else {
        put_for_shell(out, word);
    }
}

void cli_put_program(tmxi_buffer *out, const char *program) {
    if (TMXI_IS_WEBASSEMBLY) {
        tmxi_put_format(out, " %s", program);
    } else {
        cli_put_word(out, program);
    }
}
