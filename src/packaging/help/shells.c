#include "packaging/help/parts.h"

#include "packaging/help/flags.h"

#define NEGATION_HELP "The opposite of the switch of that name"

/* For use within single quotes, with a backslash before each of `special`. */
static void put_escaped(tmxi_buffer *out, const char *text, size_t size, const char *special) {
    for (const char *at = text; at < text + size; at++) {
        tmxi_put(out, *at == '\'' ? "'\\'" : strchr(special, *at) ? "\\" : "");
        tmxi_put_bytes(out, at, 1);
    }
}

/* A menu has room for the first sentence. */
static void put_summary(tmxi_buffer *out, const char *help, const char *special) {
    const char *end = strstr(help, ". ");
    size_t size = end ? (size_t)(end - help) : strlen(help);
    put_escaped(out, help, size - (size && help[size - 1] == '.'), special);
}

/* ---- bash ---- */

void help_bash_words(tmxi_buffer *out) {
    help_flag flag;
    for (cli_command command = 0; command <= CLI_NO_COMMAND; command++) {
        bool is_named = command < CLI_NO_COMMAND;
        tmxi_put_format(out, "    %s) flags='", is_named ? cli_command_at(command)->name : "*");
        for (size_t i = 0; help_flag_at(i, &flag); i++) {
            if (help_is_for(&flag, command)) {
                tmxi_put_format(out, " --%s", flag.name);
            }
            if (help_is_for(&flag, command) && help_has_negation(&flag)) {
                tmxi_put_format(out, " --no-%s", flag.name);
            }
        }
        tmxi_put_format(out, "' operands='%s", is_named && help_takes_maps(command) ? "@map" : "");
        tmxi_put(out, cli_takes_folder(command) ? "@folder" : "");
        for (cli_command other = 0; !is_named && other < CLI_NO_COMMAND; other++) {
            tmxi_put_format(out, " %s", cli_command_at(other)->name);
        }
        tmxi_put(out, "' ;;\n");
    }
}

static void put_bash_values(tmxi_buffer *out, const help_flag *flag, cli_command command) {
    static const char *const values[] = {
        [HELP_TEXT] = "", [HELP_CHOICE] = "", [HELP_FILE] = "@file", [HELP_FOLDER] = "@folder"};
    const char *name = command < CLI_NO_COMMAND ? cli_command_at(command)->name : "*";
    tmxi_put_format(out, "    %s:--%s", name, flag->name);
    if (*flag->letter) {
        tmxi_put_format(out, " | %s:-%s", name, flag->letter);
    }
    tmxi_put_format(out, ") values='%s", values[flag->value]);
    if (flag->value == HELP_CHOICE) {
        help_put_choices(out, flag, command);
    }
    tmxi_put(out, "' ;;\n");
}

void help_bash_values(tmxi_buffer *out) {
    help_flag flag;
    for (size_t i = 0; help_flag_at(i, &flag); i++) {
        for (cli_command command = 0; flag.value == HELP_CHOICE && command < CLI_NO_COMMAND;
             command++) {
            if (help_is_for(&flag, command)) {
                put_bash_values(out, &flag, command);
            }
        }
        if (flag.value != HELP_SWITCH) {
            put_bash_values(out, &flag, CLI_NO_COMMAND);
        }
    }
}

/* ---- zsh ---- */

void help_zsh_commands(tmxi_buffer *out) {
    for (cli_command command = 0; command < CLI_NO_COMMAND; command++) {
        tmxi_put_format(out, "    '%s:", cli_command_at(command)->name);
        put_summary(out, cli_command_at(command)->help, "\\");
        tmxi_put(out, "'\n");
    }
}

static void put_zsh_flag(tmxi_buffer *out, const help_flag *flag, cli_command command,
                         const char *dashes, const char *name) {
    static const char *const actions[] = {[HELP_TEXT] = " ",
                                          [HELP_CHOICE] = "(",
                                          [HELP_FILE] = "_files",
                                          [HELP_FOLDER] = "_path_files -/"};
    bool has_value = flag->value != HELP_SWITCH;
    tmxi_put_format(out, "        '*%s%s%s[", dashes, name,
                    !has_value  ? ""
                    : dashes[1] ? "="
                                : "+");
    put_summary(out, flag->help, "\\[]:");
    tmxi_put(out, "]");
    if (has_value) {
        tmxi_put(out, ":");
        put_escaped(out, flag->argument, strlen(flag->argument), "\\:");
        tmxi_put_format(out, ":%s", actions[flag->value]);
    }
    if (flag->value == HELP_CHOICE) {
        tmxi_buffer choices = {0};
        help_put_choices(&choices, flag, command);
        put_escaped(out, tmxi_buffer_text(&choices), choices.size, ":");
        out->failed |= choices.failed;
        tmxi_buffer_free(&choices);
        tmxi_put(out, ")");
    }
    tmxi_put(out, "'\n");
}

void help_zsh_flags(tmxi_buffer *out) {
    help_flag flag;
    for (cli_command command = 0; command <= CLI_NO_COMMAND; command++) {
        bool is_named = command < CLI_NO_COMMAND;
        tmxi_put_format(out, "    %s) flags=(\n", is_named ? cli_command_at(command)->name : "*");
        for (size_t i = 0; help_flag_at(i, &flag); i++) {
            if (!help_is_for(&flag, command)) {
                continue;
            }
            put_zsh_flag(out, &flag, command, "--", flag.name);
            if (*flag.letter) {
                put_zsh_flag(out, &flag, command, "-", flag.letter);
            }
            if (help_has_negation(&flag)) {
                flag.help = NEGATION_HELP;
                put_zsh_flag(out, &flag, command, "--no-", flag.name);
            }
        }
        tmxi_put(out, is_named && help_takes_maps(command) ? "        $maps\n" : "");
        tmxi_put(out, cli_takes_folder(command) ? "        ':folder:_path_files -/'\n" : "");
        tmxi_put(out, "    ) ;;\n");
    }
}

/* ---- fish ---- */

static void put_fish_flag(tmxi_buffer *out, const help_flag *flag, cli_command command,
                          const char *prefix) {
    static const char *const values[] = {[HELP_SWITCH] = "",
                                         [HELP_TEXT] = " -x",
                                         [HELP_CHOICE] = " -x -a '",
                                         [HELP_FILE] = " -r -F",
                                         [HELP_FOLDER] = " -x -a '(__fish_complete_directories)'"};
    tmxi_put(out, "complete -c tmxcollider");
    if (command < CLI_NO_COMMAND) {
        tmxi_put_format(out, " -n '__fish_seen_subcommand_from %s'", cli_command_at(command)->name);
    }
    tmxi_put_format(out, "%s%s -l %s%s%s", *flag->letter ? " -s " : "", flag->letter, prefix,
                    flag->name, values[flag->value]);
    if (flag->value == HELP_CHOICE) {
        help_put_choices(out, flag, command);
        tmxi_put(out, "'");
    }
    tmxi_put(out, " -d '");
    put_summary(out, flag->help, "\\");
    tmxi_put(out, "'\n");
}

static void put_fish_flags(tmxi_buffer *out, cli_command command) {
    help_flag flag;
    for (size_t i = 0; help_flag_at(i, &flag); i++) {
        if (!help_is_for(&flag, command)) {
            continue;
        }
        put_fish_flag(out, &flag, command, "");
        if (help_has_negation(&flag)) {
            flag.help = NEGATION_HELP;
            put_fish_flag(out, &flag, command, "no-");
        }
    }
}

void help_fish(tmxi_buffer *out) {
    for (cli_command command = 0; command < CLI_NO_COMMAND; command++) {
        const cli_command_row *row = cli_command_at(command);
        tmxi_put_format(out, "complete -c tmxcollider -n __fish_use_subcommand -a %s -d '",
                        row->name);
        put_summary(out, row->help, "\\");
        tmxi_put(out, "'\n");
        if (help_takes_maps(command) || cli_takes_folder(command)) {
            tmxi_put_format(
                out, "complete -c tmxcollider -n '__fish_seen_subcommand_from %s' %s\n", row->name,
                cli_takes_folder(command) ? "-a '(__fish_complete_directories)'" : "-F");
        }
        put_fish_flags(out, command);
    }
    put_fish_flags(out, CLI_NO_COMMAND);
}
