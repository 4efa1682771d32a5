/* The command: a customer of the public header. Functions that give an int give an exit status, and
 * have told the user of any failure, or the log that they were given. */
#ifndef TMXI_CLI_CLI_H
#define TMXI_CLI_CLI_H

#include "base/arena.h"
#include "base/array.h"
#include "base/os/save.h"
#include "base/table.h"
#include "tmxcollider.h"

/* Exit statuses. In a batch the highest wins. */
enum { CLI_DONE = 0, CLI_STALE = 1, CLI_USAGE = 2, CLI_INPUT = 3, CLI_WRITE = 4 };

enum { CLI_MAX_JOBS = 1024 };

typedef enum {
    CLI_UPDATE,
    CLI_EXPORT,
    CLI_INFO,
    CLI_PREVIEW,
    CLI_ATLAS,
    CLI_SETTINGS,
    CLI_INSTALL,
    CLI_NO_COMMAND
} cli_command;

typedef TMXI_ARRAY(const char *) cli_words;

typedef struct {
    int32_t width, height;
    double density;
    uint64_t seed;
} cli_random;

/* The options of preview and atlas: as they were given, and then their values. */
typedef struct {
    cli_words art_layers;
    const char *scale, *random, *density, *seed, *padding, *sort, *max_size;
    tmxc_preview_options preview;
    cli_random grid;
    tmxc_atlas_options atlas;
} cli_pictures;

typedef struct {
    cli_command command;
    cli_words maps; /* As they were named: maps, folders, worlds or "-". */
    cli_words excludes;
    const char *output, *format, *origin, *project, *folder;
    const char *jobs, *depfile, *depfile_target;
    bool check, plan, force, json, quiet, help, version, watch;
    cli_pictures pictures;
    tmxc_settings *settings;
    size_t job_count;         /* 0 for one a core. */
    const char *program;      /* As it was called. */
    tmxi_buffer shared_flags; /* Those that a run on one of the maps needs, quoted for the shell. */
} cli_arguments;

typedef struct cli_task cli_task;

/* ---- arguments.c ---- */

typedef struct {
    const char *name, *usage, *help;
    /* Does a task, whose map is loaded. NULL for a command that takes no maps. */
    int (*run)(cli_task *task);
} cli_command_row;

enum {
    CLI_REPEATS = 1,    /* Its member is a cli_words. */
    CLI_NOT_SHARED = 2, /* It is about the whole run, and is left out of `shared_flags`. */
};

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
bool cli_takes_settings(cli_command command);

/* Fills zeroed arguments, which need cli_arguments_free in any case. */
int cli_parse(int count, char **words, cli_arguments *arguments);
void cli_arguments_free(cli_arguments *arguments);

/* ---- conflicts.c ---- */

/* Refuses options that do not go together, and values that make no sense. */
int cli_check_arguments(cli_arguments *arguments);

/* Whether what the command makes goes to standard output. */
bool cli_prints_output(const cli_arguments *arguments);

/* Whether all maps make one task, which has the one target, and loads each map by itself. */
bool cli_is_joint(const cli_arguments *arguments);

/* ---- picture_options.c ---- */

int cli_read_picture_options(cli_arguments *arguments);

/* ---- help.c ---- */

void cli_write_help(cli_command command, tmxi_buffer *out);

/* ---- files.c ---- */

typedef struct {
    const char *path;
    uint64_t version; /* For --watch: what tmxi_file_version gave before the file was used. */
} cli_file;

/* Paths, each once, in the order in which they came. Zero is the empty set. */
typedef struct {
    TMXI_ARRAY(cli_file) list;
    tmxi_table places;
    tmxi_arena arena;
    bool failed; /* Memory ran out. */
} cli_files;

/* Gives whether the path is new. Only then is it given a version, if `versions` is set. */
bool cli_files_add(cli_files *files, const char *path, bool versions);
cli_file *cli_files_find(const cli_files *files, const char *path); /* Or NULL. */
void cli_files_free(cli_files *files);

/* What is written depends on the answer, so running out of memory sets `failed`, and the caller
 * must stop. The questions of copies.c do likewise. */
bool cli_is_same_place(const char *one, const char *other, bool *failed);

/* ---- batch.c ---- */

typedef struct {
    const char *path;   /* For standard input, the origin or a name that stands in. */
    const char *below;  /* The end of `path` that lies below the searched folder. */
    const char *target; /* The file to write, or NULL for standard output or the map itself. */
    bool is_found;      /* In a folder or by a world, not named. */
    bool is_piped;
    bool is_dropped; /* Only while the targets are checked. */
} cli_map;

/* One run over all maps. */
typedef struct {
    const cli_arguments *arguments;
    TMXI_ARRAY(cli_map) maps;
    TMXI_ARRAY(cli_task) tasks; /* In the order of the maps. None if the batch was refused. */
    cli_files worlds;
    cli_files images;   /* Those of all maps, if each is to give a PNG file. */
    cli_files searched; /* For --watch: the files and folders that the list of maps depends on. */
    tmxi_buffer log;    /* What there is to say before any task runs. */
    int status;         /* Of that. */
    tmxi_arena arena;
} cli_batch;

/* Finds the maps and their targets, and makes the tasks. It writes and prints nothing. */
void cli_batch_plan(cli_batch *batch, const cli_arguments *arguments);

/* Does the tasks that are not done, shows what they say in their order, and writes the depfile. */
int cli_batch_run(cli_batch *batch);
void cli_batch_free(cli_batch *batch);

int cli_run_maps(const cli_arguments *arguments);

/* ---- find.c, exclude.c, targets.c: the steps of the plan, which tell the batch's log ---- */

int cli_find_maps(cli_batch *batch);

/* Whether a glob names `path`, or one of its folders that end after its first `known` bytes. */
bool cli_is_excluded(const cli_words *globs, const char *path, size_t known);

/* Works out every target, drops the maps that are an earlier run's output, and refuses the lot if a
 * target would do harm. */
int cli_find_targets(cli_batch *batch);

/* Refuses a file to write that is Tiled's or the settings file. `option` is the one to change. */
int cli_check_target(tmxi_buffer *log, const char *path, const char *option, bool may_be_map);

/* ---- copies.c ---- */

/* Whether a map that was found, and that is the target of `source`, is an earlier copy of that. */
bool cli_is_earlier_copy(const cli_map *map, const cli_map *source, bool *failed);

/* Whether a map was found in the folder that `update -o` mirrors the searched one into. Its own
 * source may be gone. */
bool cli_is_in_mirror(const cli_arguments *arguments, const cli_map *map, bool *failed);

/* ---- task.c ---- */

/* The work on one map. It runs beside other tasks, so it prints nothing until it is shown. */
struct cli_task {
    const cli_arguments *arguments;
    const cli_batch *batch;
    const cli_map *entry; /* NULL if the task is not of one map. */
    const char *path;     /* What its messages begin with. */
    const char *target;   /* Or NULL. */

    /* While it runs. */
    struct cli_pool *pool; /* While it counts as one of the jobs. */
    tmxc_context *context;
    tmxc_map *map;
    tmxc_error *error;
    bool is_muted; /* Warnings and hints are dropped. */

    tmxi_buffer log;
    tmxi_buffer summary;       /* Shown if all went well. */
    tmxc_text data;            /* For standard output, or a target that is a device. */
    tmxc_colliders *colliders; /* For standard output, where their text is made as it is printed. */
    cli_files inputs;          /* Only for --depfile and --watch, as is the next. */
    cli_files outputs;
    uint64_t surroundings; /* For --watch: a version of the settings and project above the map. */
    int status;
    bool is_done;
};

void cli_task_run(cli_task *task, tmxc_context *context);

/* Prints what a task that has run has to say. That may fail, and raise its status. */
void cli_task_show(cli_task *task);
bool cli_task_has_news(const cli_task *task);
void cli_task_free(cli_task *task);

/* Loads a map whose warnings and files go to the task. NULL on failure, with the task's error. */
tmxc_map *cli_task_load(cli_task *task, const cli_map *entry);

/* Logs the task's error. */
int cli_task_fail(cli_task *task);

/* Writes or checks `text`, or if `target` is NULL, keeps it to be printed. Frees it. */
int cli_deliver(cli_task *task, const char *target, tmxc_text *text);

/* ---- saving.c ---- */

/* The handler of a request to end, such as Ctrl-C. */
void cli_end_soon(int number);

/* Around a call that saves. The first does not return after a request. */
void cli_begin_saving(void);
void cli_end_saving(void);

/* Each gives an exit status, and tells a failure to `log`, as cli_log does. */
int cli_save(tmxi_buffer *log, tmxi_saved_file file, bool executable);
int cli_save_all(tmxi_buffer *log, const tmxi_saved_file *files, size_t count);

/* ---- pool.c ---- */

/* Runs the tasks that are not done on several threads, and shows each in its turn. */
int cli_run_tasks(cli_batch *batch);

/* For a task that has only to wait for the disk now: lets another begin. */
void cli_release_job_slot(cli_task *task);

/* ---- progress.c ---- */

/* A line at the foot of the terminal, which must be erased before anything else is printed. */
typedef struct {
    size_t total; /* 0 for no bar. */
    size_t drawn; /* The columns that it now covers. */
} cli_progress;

void cli_progress_draw(cli_progress *bar, size_t done);
void cli_progress_erase(cli_progress *bar);

/* ---- commands.c, update.c, preview.c, atlas.c ---- */

int cli_run_export(cli_task *task);
int cli_print_colliders(const cli_task *task);
int cli_run_report(cli_task *task);
int cli_run_update(cli_task *task);
int cli_run_preview(cli_task *task);
int cli_run_atlas(cli_task *task);

/* ---- images.c ---- */

/* A step of the plan: refuses a target that is an image of any map. */
int cli_check_images(cli_batch *batch);

/* The first adds the images of a map, and the second refuses a target that is one of them. */
int cli_find_images(cli_task *task, const tmxc_map *map, cli_files *images);
int cli_spare_images(cli_task *task, const char *target, const cli_files *images);

/* ---- stale.c ---- */

/* Says how the file at `path` differs from `text`, which it does. */
void cli_put_difference(tmxi_buffer *out, const char *path, const tmxc_text *text);

/* Logs what is stale, and the command that mends it, which gains `extra_flags`. Frees `what`. */
int cli_report_stale(cli_task *task, tmxi_buffer *what, const char *extra_flags);

/* Writes a space, then a word as the shell needs it. */
void cli_put_word(tmxi_buffer *out, const char *word);

/* ---- depfile.c ---- */

int cli_check_depfile(cli_batch *batch);
int cli_write_depfile(const cli_batch *batch);

/* ---- watch.c ---- */

int cli_watch(const cli_arguments *arguments);
bool cli_is_interrupted(void);

/* ---- install.c ---- */

int cli_install_extension(const cli_arguments *arguments);

/* ---- messages.c ---- */

/* Each adds one line to `log`, or if that is NULL, prints it on standard error. */
int cli_log(tmxi_buffer *log, int status, const char *format, ...) TMXI_PRINTF(3, 4);
int cli_log_error(tmxi_buffer *log, const tmxc_error *error);
int cli_log_no_memory(tmxi_buffer *log);

#define cli_say(...) cli_log(NULL, __VA_ARGS__)
#define cli_fail(error) cli_log_error(NULL, error)
#define cli_no_memory() cli_log_no_memory(NULL)

int cli_show_log(const tmxi_buffer *log);

/* Data, on standard output. */
int cli_print(const char *data, size_t size);

static inline int cli_worst(int one, int other) {
    return one > other ? one : other;
}

#endif
