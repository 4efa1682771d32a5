/* The command: a customer of the public header. */
#ifndef TMXI_CLI_CLI_H
#define TMXI_CLI_CLI_H

#include "base/array.h"
#include "base/buffer.h"
#include "tmxcollider.h"

/* Exit statuses. In a batch the highest wins. */
enum { CLI_DONE = 0, CLI_STALE = 1, CLI_USAGE = 2, CLI_INPUT = 3, CLI_WRITE = 4 };

typedef enum {
    CLI_UPDATE,
    CLI_EXPORT,
    CLI_INFO,
    CLI_SETTINGS,
    CLI_INSTALL,
    CLI_NO_COMMAND
} cli_command;

typedef struct {
    cli_command command;
    TMXI_ARRAY(const char *) maps;
    const char *output, *format, *origin, *project, *folder;
    bool check, plan, force, json, quiet, help, version;
    tmxc_settings *settings;
} cli_arguments;

/* ---- arguments.c ---- */

typedef struct {
    const char *name, *usage, *help;
} cli_command_row;

/* An option that is not a setting. */
typedef struct {
    const char *name;
    const char *letter;   /* Or "". */
    const char *argument; /* "" for a switch. */
    unsigned commands;    /* A bit for each command that takes it. */
    size_t offset;        /* Of its member of cli_arguments; 0 for those that act on settings. */
    const char *help;
} cli_option;

const cli_command_row *cli_command_at(cli_command command);
const cli_option *cli_option_at(size_t index); /* NULL past the last. */
bool cli_takes_settings(cli_command command);

/* Functions that give an int give an exit status, and have told the user of any failure. */
int cli_parse(int count, char **words, cli_arguments *arguments);

/* ---- help.c ---- */

void cli_write_help(cli_command command, tmxi_buffer *out);

/* ---- targets.c ---- */

/* For each map, the file to write, or NULL for standard output or nothing. */
typedef TMXI_ARRAY(char *) cli_targets;

/* Works out every target, and refuses the lot if one would do harm. */
int cli_find_targets(const cli_arguments *arguments, cli_targets *targets);

/* ---- commands.c ---- */

int cli_run_maps(const cli_arguments *arguments);

/* ---- install.c ---- */

int cli_install_extension(const cli_arguments *arguments);

/* ---- messages.c ---- */

/* One line on standard error. Gives `status`. */
int cli_say(int status, const char *format, ...) TMXI_PRINTF(2, 3);
int cli_fail(const tmxc_error *error);
int cli_no_memory(void);

/* Data, on standard output. */
int cli_print(const char *data, size_t size);

static inline int cli_worst(int one, int other) {
    return one > other ? one : other;
}

#endif
