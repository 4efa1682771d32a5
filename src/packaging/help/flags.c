#include "packaging/help/flags.h"

#include "cli/engines.h"

static help_value value_of(const char *name, const char *argument) {
    if (!*argument) {
        return HELP_SWITCH;
    }
    if (strchr(argument, '|') || tmxi_same(name, "format") || tmxi_same(name, "unset") ||
        tmxi_same(name, "engine")) {
        return HELP_CHOICE;
    }
    if (tmxi_same(argument, "FILE") || tmxi_same(argument, "PATH")) {
        return HELP_FILE;
    }
    return tmxi_same(argument, "FOLDER") ? HELP_FOLDER : HELP_TEXT;
}

bool help_flag_at(size_t index, help_flag *flag) {
    size_t option_count = 0;
    while (cli_option_at(option_count)) {
        option_count++;
    }
    const cli_option *option = cli_option_at(index);
    tmxc_setting setting;
    if (option) {
        *flag = (help_flag){.name = option->name,
                            .letter = option->letter,
                            .argument = option->argument,
                            .help = option->help,
                            .commands = option->commands};
    } else if (tmxc_setting_at(index - option_count, &setting)) {
        *flag = (help_flag){.name = setting.name,
                            .letter = "",
                            .argument = setting.argument,
                            .help = setting.help,
                            .default_text = setting.default_text,
                            .is_list = setting.type == TMXC_SETTING_LIST};
        for (cli_command command = 0; command < CLI_NO_COMMAND; command++) {
            flag->commands |= (unsigned)cli_takes_settings(command) << command;
        }
    } else {
        return false;
    }
    flag->value = value_of(flag->name, flag->argument);
    return true;
}

bool help_takes_maps(cli_command command) {
    return strstr(cli_command_at(command)->usage, "MAP") != NULL;
}

void help_put_choices(tmxi_buffer *out, const help_flag *flag, cli_command command) {
    tmxc_setting setting;
    if (tmxi_same(flag->name, "format") && command == CLI_PREVIEW) {
        tmxi_put(out, "svg png");
    } else if (tmxi_same(flag->name, "format")) {
        for (size_t i = 0; tmxc_format_at(i); i++) {
            tmxi_put_format(out, "%s%s", i ? " " : "", tmxc_format_at(i));
        }
    } else if (tmxi_same(flag->name, "engine")) {
        for (size_t i = 0; cli_engine_at(i); i++) {
            tmxi_put_format(out, "%s%s", i ? " " : "", cli_engine_at(i)->name);
        }
    } else if (tmxi_same(flag->name, "unset")) {
        for (size_t i = 0; tmxc_setting_at(i, &setting); i++) {
            tmxi_put_format(out, "%s%s", i ? " " : "", setting.name);
        }
    } else {
        /* Capitals stand for what the user must supply. */
        for (const char *at = flag->argument; *at; at++) {
            tmxi_put_bytes(out, *at == '|' ? " " : at, *at < 'A' || *at > 'Z');
        }
    }
}
