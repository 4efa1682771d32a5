/* The tables of commands and options, and the parser of the command line. */
#pragma once

#include "base/text.h"
#include "cli/messages.h"

enum { CLI_MAX_JOBS = 1024 };

typedef enum {
    CLI_INIT,
    CLI_BUILD,
    CLI_UPDATE,
    CLI_EXPORT,
    CLI_INFO,
    CLI_PREVIEW,
    CLI_ATLAS,
    CLI_SETTINGS,
    CLI_PREMERGE,
    CLI_INSTALL,
    CLI_TRACE,
    CLI_NO_COMMAND
} cli_command;

typedef struct {
    int32_t width, height;
    double density;
    uint64_t seed;
} cli_random;

/* The options of preview and atlas: as text, and then as cli_validate has parsed them. */
typedef struct {
    cli_words art_layers;
    const char *scale, *random, *density, *seed, *padding, *sort, *max_size;
    tmxc_preview_options preview;
    cli_random grid;
    tmxc_atlas_options atlas;
} cli_pictures;

/* A setting as it was given. */
typedef struct {
    const char *name, *text;
} cli_value;

/* Each item of a list, and the last value of any other setting. */
typedef TMXI_ARRAY(cli_value) cli_values;

typedef struct {
    cli_command command;
    cli_words maps; /* As they were named: maps, folders, worlds or "-". */
    cli_words excludes;
    const char *root, *engine; /* The FOLDER of init and build; --engine. */
    const char *output, *format, *origin, *project, *folder;
    const char *jobs, *depfile, *depfile_target, *diagnostics;
    const char *foot;
    double foot_share; /* As cli_validate has parsed that. */
    bool check, plan, force, resolve, json, quiet, strict, help, version, watch, stitch;
    cli_pictures pictures;
    tmxc_settings *settings;
    cli_values values; /* The same settings, as text. */
    bool has_json_messages;
    size_t job_count;         /* 0 for one a core. */
    const char *program;      /* As it was called. */
    tmxi_buffer shared_flags; /* Those that a run on one of the maps needs, quoted for the shell. */
} cli_arguments;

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
    size_t flags;
} cli_option;

const cli_command_row *cli_command_at(cli_command command);
const cli_option *cli_option_at(size_t index); /* NULL past the last. */
bool cli_takes_maps(cli_command command);
bool cli_takes_folder(cli_command command);
bool cli_takes_settings(cli_command command);

/* Of a valid number or switch, each of which has several spellings. */
double cli_number_of(const char *text);

/* Looks only for --diagnostics, which must be known before the first usage error is worded. */
bool cli_asks_for_json_messages(int count, char **words);

/* Fills zeroed arguments, which need cli_arguments_free in any case. */
bool cli_parse(int count, char **words, cli_arguments *arguments, cli_log *log);
void cli_arguments_free(cli_arguments *arguments);

/* Whether the command's output goes to standard output. */
static inline bool cli_prints_output(const cli_arguments *arguments) {
    return arguments->output ? tmxi_same(arguments->output, "-") : arguments->command == CLI_EXPORT;
}
