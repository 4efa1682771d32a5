/* The command's options and settings as one list, for the man page and the completions. */
#pragma once

#include "cli/arguments.h"

typedef enum { HELP_SWITCH, HELP_TEXT, HELP_CHOICE, HELP_FILE, HELP_FOLDER } help_value;

typedef struct {
    const char *name, *letter, *argument, *help; /* As in cli_option. */
    const char *default_text;                    /* NULL unless it is a setting. */
    unsigned commands;
    help_value value;
    bool is_list;
} help_flag;

/* The options, then the settings. False past the last. */
bool help_flag_at(size_t index, help_flag *flag);

static inline bool help_has_negation(const help_flag *flag) {
    return flag->default_text && flag->value == HELP_SWITCH;
}

static inline bool help_is_for(const help_flag *flag, cli_command command) {
    return flag->commands >> command & 1;
}

bool help_takes_maps(cli_command command);

/* The values of a HELP_CHOICE, with spaces between them. */
void help_put_choices(tmxi_buffer *out, const help_flag *flag, cli_command command);
