#include "cli/depfile.h"

#include "base/os/system.h"
#include "cli/files.h"
#include "cli/saving.h"
#include "cli/targets.h"

/* Make takes a rule for an assignment if a target or the first input has an "=", even after a
 * backslash; but it does not look into a function's call. Ninja reads neither this nor an escaped
 * "|". It then finds no such file and rebuilds, which does no harm. */
#define EQUALS_SIGN "$(strip =)"

typedef struct {
    const cli_batch *batch;
    cli_log *log;
    tmxi_buffer out;
    tmxi_dictionary inputs; /* Of all rules. */
    const char *unwritable; /* A name that no rule can hold. */
} writer;

static bool is_escaped(const char *path, const char *at, bool is_target) {
    bool is_drive = TMXI_THIS_PLATFORM == TMXI_WINDOWS && at == path + 1;
    return *at && (strchr(" #|", *at) || (*at == ':' && !is_drive) || (*at == '%' && is_target));
}

static void put_name(writer *state, const char *path, bool is_target) {
    if (strpbrk(path, "\n\r\t;") || path[strlen(path) - 1] == '\\') {
        state->unwritable = path;
    }
    for (const char *at = path; *at; at++) {
        /* A backslash needs escaping only before a character that does. */
        if (is_escaped(path, at + strspn(at, "\\"), is_target)) {
            tmxi_put(&state->out, "\\");
        }
        if (*at == '$' || *at == '=') {
            tmxi_put(&state->out, *at == '$' ? "$$" : EQUALS_SIGN);
        } else {
            tmxi_put_bytes(&state->out, at, 1);
        }
    }
}

/* A missing file is left out, since it would make its rule run every time. */
static void put_inputs(writer *state, const tmxi_dictionary *paths, tmxi_dictionary *of_rule) {
    for (size_t i = 0; i < paths->entries.count; i++) {
        const char *path = paths->entries.items[i].key;
        if (cli_add_path(state->log, of_rule, path, false) &&
            tmxi_file_kind_of(path) == TMXI_FILE) {
            tmxi_put(&state->out, " \\\n  ");
            put_name(state, path, false);
            cli_add_path(state->log, &state->inputs, path, false);
        }
    }
}

static void put_rule(writer *state, const tmxi_dictionary_entry *targets, size_t target_count,
                     const cli_task *tasks, size_t task_count) {
    for (size_t i = 0; i < target_count; i++) {
        tmxi_put(&state->out, i ? " " : "");
        put_name(state, targets[i].key, true);
    }
    tmxi_put(&state->out, ":");
    tmxi_dictionary of_rule = {0};
    for (size_t i = 0; i < task_count; i++) {
        put_inputs(state, &tasks[i].inputs, &of_rule);
    }
    put_inputs(state, &state->batch->worlds, &of_rule);
    tmxi_put(&state->out, "\n");
    tmxi_dictionary_free(&of_rule);
}

/* With a rule of its own, an input that is deleted later does not stop Make. */
static void put_empty_rules(writer *state) {
    for (size_t i = 0; i < state->inputs.entries.count; i++) {
        const char *path = state->inputs.entries.items[i].key;
        if (!strpbrk(path, "%|")) {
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
        target = batch->tasks.items[i].outputs.entries.count ? NULL : batch->arguments->depfile;
    }
    return target;
}

static void check_not_among(cli_log *log, const char *depfile, const tmxi_dictionary *paths,
                            const char *kind) {
    for (size_t i = 0; !cli_status(log) && i < paths->entries.count; i++) {
        if (cli_is_same_file(log, depfile, paths->entries.items[i].key)) {
            cli_say(log, CLI_BAD_DEPFILE, depfile, "this is an %s too", kind);
        }
    }
}

static bool writes_depfile(const cli_arguments *arguments) {
    return arguments->depfile && !arguments->check && !arguments->plan;
}

bool cli_check_depfile(cli_batch *batch) {
    const char *path = batch->arguments->depfile;
    if (!writes_depfile(batch->arguments)) {
        return true;
    }
    bool ok = cli_check_target(&batch->log, path, CLI_BAD_DEPFILE, false);
    check_not_among(&batch->log, path, &batch->made, "output");
    for (size_t i = 0; ok && i < batch->maps.count; i++) {
        const char *target = batch->maps.items[i].target;
        ok = !target || !cli_is_same_file(&batch->log, path, target) ||
             cli_say(&batch->log, CLI_BAD_DEPFILE, path, "this is an output too");
    }
    return ok;
}

void cli_write_depfile(const cli_batch *batch, cli_log *log) {
    const char *path = batch->arguments->depfile;
    if (!writes_depfile(batch->arguments)) {
        return;
    }
    writer state = {.batch = batch, .log = log};
    tmxi_dictionary_entry sole = {.key = sole_target(batch)};
    if (sole.key) {
        put_rule(&state, &sole, 1, batch->tasks.items, batch->tasks.count);
    }
    for (size_t i = 0; !sole.key && i < batch->tasks.count; i++) {
        const cli_task *task = &batch->tasks.items[i];
        put_rule(&state, task->outputs.entries.items, task->outputs.entries.count, task, 1);
    }
    put_empty_rules(&state);
    if (cli_check_memory(log, !state.out.failed) && state.unwritable) {
        cli_say(log, CLI_WRITE_FAILED, path, "no rule can hold the name \"%s\"; rename that file",
                state.unwritable);
    }
    check_not_among(log, path, &state.inputs, "input");
    for (size_t i = 0; i < batch->tasks.count; i++) {
        check_not_among(log, path, &batch->tasks.items[i].outputs, "output");
    }
    /* A depfile that is its own target is a stamp file, so it is rewritten on every run. */
    if ((sole.key && cli_is_same_file(log, sole.key, path)) ||
        !tmxi_file_holds(path, state.out.data, state.out.size)) {
        cli_save_one(log, path, state.out.data, state.out.size);
    }
    tmxi_buffer_free(&state.out);
    tmxi_dictionary_free(&state.inputs);
}
