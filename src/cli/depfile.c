/* --depfile: rules that tell Make and Ninja which files each output was made from. */
#include "cli/cli.h"

#include "base/os/file.h"
#include "base/os/system.h"

/* Make needs these escaped, and Ninja does not undo that. It then misses the file, and so builds
 * again, which does no harm. */
#define ONLY_FOR_MAKE "=|"

typedef struct {
    const cli_batch *batch;
    tmxi_buffer out;
    cli_files inputs;       /* Of all rules. */
    const char *unwritable; /* A name that no rule can hold. */
} writer;

static bool is_escaped(const char *path, const char *at, bool is_target) {
    bool is_drive = TMXI_THIS_PLATFORM == TMXI_WINDOWS && at == path + 1;
    return *at && (strchr(" #" ONLY_FOR_MAKE, *at) || (*at == ':' && !is_drive) ||
                   (*at == '%' && is_target));
}

static void put_name(writer *state, const char *path, bool is_target) {
    if (strpbrk(path, "\n\r\t;") || path[strlen(path) - 1] == '\\') {
        state->unwritable = path;
    }
    for (const char *at = path; *at; at++) {
        /* Backslashes are plain, unless they stand before what is escaped. */
        if (is_escaped(path, at + strspn(at, "\\"), is_target)) {
            tmxi_put(&state->out, "\\");
        }
        tmxi_put(&state->out, *at == '$' ? "$" : "");
        tmxi_put_bytes(&state->out, at, 1);
    }
}

/* A missing file would make its rule run every time. */
static void put_inputs(writer *state, const cli_files *files, cli_files *of_rule) {
    for (size_t i = 0; i < files->list.count; i++) {
        const char *path = files->list.items[i].path;
        if (cli_files_add(of_rule, path, false) && tmxi_file_kind_of(path) == TMXI_FILE) {
            tmxi_put(&state->out, " \\\n  ");
            put_name(state, path, false);
            cli_files_add(&state->inputs, path, false);
        }
    }
}

static void put_rule(writer *state, const cli_file *targets, size_t target_count,
                     const cli_task *tasks, size_t task_count) {
    for (size_t i = 0; i < target_count; i++) {
        tmxi_put(&state->out, i ? " " : "");
        put_name(state, targets[i].path, true);
    }
    tmxi_put(&state->out, ":");
    cli_files of_rule = {0};
    for (size_t i = 0; i < task_count; i++) {
        put_inputs(state, &tasks[i].inputs, &of_rule);
    }
    put_inputs(state, &state->batch->worlds, &of_rule);
    tmxi_put(&state->out, "\n");
    state->out.failed |= of_rule.failed;
    cli_files_free(&of_rule);
}

/* With a rule of its own, an input that is deleted later does not stop Make. */
static void put_empty_rules(writer *state) {
    for (size_t i = 0; i < state->inputs.list.count; i++) {
        const char *path = state->inputs.list.items[i].path;
        if (!strpbrk(path, "%" ONLY_FOR_MAKE)) {
            tmxi_put(&state->out, "\n");
            put_name(state, path, true);
            tmxi_put(&state->out, ":\n");
        }
    }
}

/* The target of the one rule for everything, or NULL if each output has its own. */
static const char *sole_target(const cli_batch *batch) {
    const char *target = batch->arguments->depfile_target;
    for (size_t i = 0; !target && i < batch->tasks.count; i++) {
        target = batch->tasks.items[i].outputs.list.count ? NULL : batch->arguments->depfile;
    }
    return target;
}

static int refuse(tmxi_buffer *log, const char *depfile, const char *what) {
    return cli_log(log, CLI_USAGE, "%s: this is %s too; choose another --depfile", depfile, what);
}

static bool is_among(const char *path, const cli_files *files, bool *failed) {
    bool is_found = false;
    for (size_t i = 0; !is_found && i < files->list.count; i++) {
        is_found = cli_is_same_place(path, files->list.items[i].path, failed);
    }
    return is_found;
}

static int save(writer *state, bool is_stamp) {
    const cli_batch *batch = state->batch;
    const char *path = batch->arguments->depfile;
    if (state->out.failed || state->inputs.failed) {
        return cli_no_memory();
    }
    if (state->unwritable) {
        return cli_say(CLI_WRITE, "%s: no rule can hold the name \"%s\"; rename that file", path,
                       state->unwritable);
    }
    bool failed = false;
    if (is_among(path, &state->inputs, &failed)) {
        return refuse(NULL, path, "an input");
    }
    for (size_t i = 0; i < batch->tasks.count; i++) {
        if (is_among(path, &batch->tasks.items[i].outputs, &failed)) {
            return refuse(NULL, path, "an output");
        }
    }
    if (failed) {
        return cli_no_memory();
    }
    tmxi_saved_file file = {.path = path, .bytes = state->out.data, .size = state->out.size};
    return !is_stamp && tmxi_file_holds(path, file.bytes, file.size) ? CLI_DONE
                                                                     : cli_save(NULL, file, false);
}

static bool is_wanted(const cli_arguments *arguments) {
    return arguments->depfile && !arguments->check && !arguments->plan;
}

int cli_check_depfile(cli_batch *batch) {
    const char *path = batch->arguments->depfile;
    if (!is_wanted(batch->arguments)) {
        return CLI_DONE;
    }
    int status = cli_check_target(&batch->log, path, "--depfile", false);
    for (size_t i = 0; !status && i < batch->maps.count; i++) {
        const char *target = batch->maps.items[i].target;
        bool failed = false;
        if (target && cli_is_same_place(path, target, &failed)) {
            status = refuse(&batch->log, path, "an output");
        } else if (failed) {
            status = cli_log_no_memory(&batch->log);
        }
    }
    return status;
}

int cli_write_depfile(const cli_batch *batch) {
    if (!is_wanted(batch->arguments)) {
        return CLI_DONE;
    }
    writer state = {.batch = batch};
    cli_file sole = {.path = sole_target(batch)};
    if (sole.path) {
        put_rule(&state, &sole, 1, batch->tasks.items, batch->tasks.count);
    }
    for (size_t i = 0; !sole.path && i < batch->tasks.count; i++) {
        const cli_task *task = &batch->tasks.items[i];
        put_rule(&state, task->outputs.list.items, task->outputs.list.count, task, 1);
    }
    put_empty_rules(&state);
    /* As its own target, its time tells the build tool when the maps were last done. */
    bool is_stamp =
        sole.path && cli_is_same_place(sole.path, batch->arguments->depfile, &state.out.failed);
    int status = save(&state, is_stamp);
    tmxi_buffer_free(&state.out);
    cli_files_free(&state.inputs);
    return status;
}
