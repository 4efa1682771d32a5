/* One run over all maps: find them, find their targets, do the tasks, write the depfile. */
#pragma once

#include "cli/task.h"

typedef struct cli_batch {
    const cli_arguments *arguments;
    bool is_joint; /* All maps go into one atlas, so they make one task. */
    TMXI_ARRAY(cli_map) maps;
    TMXI_ARRAY(cli_task) tasks; /* In the order of the maps. None if the batch was rejected. */
    tmxi_dictionary worlds;
    tmxi_dictionary images;         /* Those of all maps, if each is to give a PNG file. */
    tmxi_dictionary searched;       /* For --watch: the files and folders that `maps` depends on. */
    tmxi_dictionary tiled_projects; /* For init: those that the search came upon. */
    tmxc_project_file *project;     /* For build, as are the next two; else NULL. */
    tmxi_dictionary project_files;  /* It and those that it extends, with their versions. */
    tmxi_dictionary made;           /* The real paths of all targets. */
    cli_log log;                    /* Of planning. The caller flushes it. */
    tmxi_arena arena;
} cli_batch;

/* Finds the maps and their targets, and makes the tasks. It writes and prints nothing. */
void cli_batch_plan(cli_batch *batch, const cli_arguments *arguments);

/* Runs and prints the tasks that are not done, writes the depfile, and gives the exit status. */
int cli_batch_run(cli_batch *batch);
void cli_batch_free(cli_batch *batch);
