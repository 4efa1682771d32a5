/* Runs during the build: prints a template with the command's tables in place of its markers, so
 * that the man page and the completions cannot drift from them. A marker is a line of its own. */
#include <stdio.h>

#include "base/os/file.h"
#include "base/text.h"
#include "cli/messages.h"
#include "packaging/help/parts.h"

static const struct {
    const char *marker;
    void (*put)(tmxi_buffer *out);
} parts[] = {
    {"@man-title", help_man_title},       {"@man-synopsis", help_man_synopsis},
    {"@man-commands", help_man_commands}, {"@man-options", help_man_options},
    {"@man-settings", help_man_settings}, {"#@bash-words", help_bash_words},
    {"#@bash-values", help_bash_values},  {"#@zsh-commands", help_zsh_commands},
    {"#@zsh-flags", help_zsh_flags},      {"#@fish", help_fish},
};

static void put_line(tmxi_buffer *out, const char *line) {
    for (size_t i = 0; i < TMXI_COUNT(parts); i++) {
        if (tmxi_same(line + strspn(line, " "), parts[i].marker)) {
            parts[i].put(out);
            return;
        }
    }
    tmxi_put_format(out, "%s\n", line);
}

int main(int count, char **words) {
    tmxi_buffer text = {0};
    tmxc_error error;
    if (!tmxi_file_read(count == 2 ? words[1] : "", &text, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return CLI_INPUT;
    }
    tmxi_buffer out = {0};
    for (char *line = text.data, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        put_line(&out, line);
    }
    cli_log log = {0};
    if (cli_check_memory(&log, !out.failed)) {
        cli_print(&log, out.data, out.size);
    }
    tmxi_buffer_free(&out);
    tmxi_buffer_free(&text);
    return cli_flush(&log, NULL);
}
