#include "packaging/help/parts.h"

#include "packaging/help/flags.h"

static void put_roff(tmxi_buffer *out, const char *text) {
    tmxi_put(out, *text == '.' ? "\\&" : "");
    for (; *text; text++) {
        const char *escape = *text == '-'    ? "\\-"
                             : *text == '\'' ? "\\(aq"
                             : *text == '\\' ? "\\e"
                                             : NULL;
        tmxi_put_bytes(out, escape ? escape : text, escape ? strlen(escape) : 1);
    }
}

static void put_between(tmxi_buffer *out, const char *before, const char *text, const char *after) {
    tmxi_put(out, before);
    put_roff(out, text);
    tmxi_put(out, after);
}

void help_man_title(tmxi_buffer *out) {
    tmxi_put_format(out, ".TH TMXCOLLIDER 1 \"\" \"tmxcollider %s\" \"User Commands\"\n",
                    tmxc_version());
}

void help_man_synopsis(tmxi_buffer *out) {
    for (cli_command command = 0; command < CLI_NO_COMMAND; command++) {
        put_between(out, "\\fBtmxcollider ", cli_command_at(command)->name, "\\fR ");
        put_between(out, "", cli_command_at(command)->usage, "\n.br\n");
    }
}

void help_man_commands(tmxi_buffer *out) {
    for (cli_command command = 0; command < CLI_NO_COMMAND; command++) {
        put_between(out, ".TP\n.B ", cli_command_at(command)->name, "\n");
        put_between(out, "", cli_command_at(command)->help, "\n");
    }
}

static void put_flag(tmxi_buffer *out, const help_flag *flag) {
    tmxi_put(out, ".TP\n");
    if (*flag->letter) {
        put_between(out, "\\fB\\-", flag->letter, "\\fR, ");
    }
    put_between(out, "\\fB\\-\\-", flag->name, "\\fR");
    if (help_has_negation(flag)) {
        put_between(out, ", \\fB\\-\\-no\\-", flag->name, "\\fR");
    } else if (*flag->argument) {
        put_between(out, " \\fI", flag->argument, "\\fR");
    }
    tmxi_put(out, "\n");
    put_between(out, "", flag->help, "\n");
}

void help_man_options(tmxi_buffer *out) {
    help_flag flag;
    for (size_t i = 0; help_flag_at(i, &flag) && !flag.default_text; i++) {
        put_flag(out, &flag);
        if (help_is_for(&flag, CLI_NO_COMMAND)) {
            continue; /* It is for all. */
        }
        const char *before = "For \\fB";
        for (cli_command command = 0; command < CLI_NO_COMMAND; command++) {
            if (help_is_for(&flag, command)) {
                put_between(out, before, cli_command_at(command)->name, "\\fR");
                before = ", \\fB";
            }
        }
        tmxi_put(out, ".\n");
    }
}

void help_man_settings(tmxi_buffer *out) {
    help_flag flag;
    for (size_t i = 0; help_flag_at(i, &flag); i++) {
        if (flag.default_text) {
            put_flag(out, &flag);
            tmxi_put(out, flag.is_list ? "Repeatable.\n" : "");
            put_between(out, "Default: ", flag.default_text, ".\n");
        }
    }
}
