/* A task is the work on one map, or on all maps of a joint atlas. Tasks run in parallel, so one
 * prints nothing until cli_task_print is called. */
#pragma once

#include "cli/arguments.h"
#include "cli/unused_rules.h"

typedef struct {
    const char *path;     /* For standard input, the origin or "stdin". */
    const char *relative; /* The end of `path` that lies below the searched folder. */
    const char *target;   /* The file to write, or NULL for standard output or the map itself. */
    const char **targets; /* In place of that for build: one for each output, or NULL there. */
    bool is_found;        /* In a folder or by a world, not named. */
    bool is_piped;
    const tmxc_placed_map *parts; /* If it is a world to stitch, its maps. */
    size_t part_count;
    bool is_dropped; /* Only while the targets are checked. */
} cli_map;

typedef struct cli_task {
    const cli_arguments *arguments;
    const struct cli_batch *batch;
    const cli_map
        *maps; /* None for a random preview, and for the settings of the current folder. */
    size_t map_count;
    const char *path;   /* The file that its messages are about, or NULL. */
    const char *target; /* Or NULL. */

    /* Only while it runs. */
    struct cli_pool *pool;
    /* Called before a save, which waits for the disk, so that another task can have the core. */
    void (*release_job)(struct cli_task *task);
    tmxc_context *context;
    tmxc_map *map;
    tmxc_error *error;
    bool is_muted;        /* Warnings and hints are dropped. */
    tmxi_dictionary said; /* By update and build: the words of its warnings and hints. */

    cli_log log;
    tmxi_buffer summary;             /* Printed if all went well. */
    tmxc_text data;                  /* For standard output, or a target that is a device. */
    tmxc_colliders *colliders;       /* For standard output, where their text is streamed. */
    tmxi_dictionary inputs, outputs; /* Paths. Inputs have versions for --watch. */
    uint64_t config_version; /* For --watch: of the settings file and project above the map. */
    cli_rules rules;
    /* The rules that any map matches, as far as that is known. NULL for one map, but in a build. */
    const tmxi_dictionary *matched_rules;
    bool is_deferred; /* --strict failed it for a rule that a later map may match. */
    bool is_done;
} cli_task;

/* Replaces `task->map`. The new map's warnings and inputs go to the task. */
bool cli_task_load(cli_task *task, const cli_map *entry);

/* Another version of the task's map, with the same place. NULL on failure. */
tmxc_map *cli_task_parse(cli_task *task, const tmxc_text *text);

/* Gives `ok`, the result of a library call. If it is false, logs `task->error`. */
bool cli_task_check(cli_task *task, bool ok);

/* False if the task has failed, or fails now because --strict finds warnings about `path`. */
bool cli_task_may_write(cli_task *task, const char *path);

/* Writes or checks `text` at the task's target, or keeps it to be printed. Frees it. */
bool cli_task_deliver(cli_task *task, tmxc_text *text);

/* Prints the messages, the data and the summary, and frees them. That too may fail the task. */
void cli_task_print(cli_task *task, cli_warnings *printed);
