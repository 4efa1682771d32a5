#include "cli/watch.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/os/terminal.h"
#include "base/path.h"
#include "base/vfs.h"
#include "cli/batch.h"
#include "cli/saving.h"

enum { POLL_MILLISECONDS = 150, MAX_DEBOUNCE_POLLS = 10 };

/* One look at the disk. Its caches spare work on what maps share, and may fail to grow. */
typedef struct {
    tmxi_dictionary files;   /* Their current versions. */
    tmxi_dictionary folders; /* The version of the settings file and project above each. */
    uint64_t changes;        /* A hash of all that differs; 0 if nothing does. */
} snapshot;

static uint64_t current_version(snapshot *now, const char *path) {
    uint64_t *cached = tmxi_dictionary_slot(&now->files, 0, path);
    uint64_t version = cached && *cached ? *cached : tmxi_file_version(path);
    return cached ? *cached = version : version;
}

static bool differs(snapshot *now, uint64_t old, uint64_t new) {
    now->changes = old == new ? now->changes : tmxi_hash(now->changes, new) | 1;
    return old != new;
}

static bool have_changed(snapshot *now, const tmxi_dictionary *files) {
    bool any = false;
    for (size_t i = 0; i < files->entries.count; i++) {
        const tmxi_dictionary_entry *file = &files->entries.items[i];
        any |= differs(now, file->value, current_version(now, file->key));
    }
    return any;
}

static uint64_t version_above(const char *map, const char *name) {
    tmxi_found_file found;
    tmxc_error error;
    uint64_t version = tmxi_vfs_find_above(NULL, map, name, &found, &error) && found.path
                           ? tmxi_file_version(found.path)
                           : 0;
    free(found.path);
    return version;
}

/* The version of the settings file and the project above a map. */
static uint64_t version_around(snapshot *now, const char *map) {
    char *folder = tmxi_path_folder(map);
    uint64_t *cached = folder ? tmxi_dictionary_slot(&now->folders, 0, folder) : NULL;
    free(folder);
    if (cached && !*cached) {
        *cached = tmxi_hash(version_above(map, "tmxcollider.json") * 3 + 1,
                            version_above(map, "*.tiled-project"));
    }
    return cached ? *cached : 0;
}

/* A hash of the task's maps, and of the settings file and the project above each. A task's inputs
 * do not tell when one of those is created. */
static uint64_t config_version(snapshot *now, const cli_task *task) {
    uint64_t version = 0;
    for (size_t number = 0; number < task->map_count; number++) {
        const cli_map *map = &task->maps[number];
        const char *origin = task->arguments->origin ? task->arguments->origin : map->path;
        version = tmxi_hash(tmxi_hash_text(version, map->path), version_around(now, origin));
        for (size_t i = 0; i < map->part_count; i++) {
            char *path = tmxi_path_beside(map->path, map->parts[i].file);
            version = tmxi_hash(tmxi_hash_text(version, map->parts[i].file),
                                path ? version_around(now, path) : 0);
            free(path);
        }
    }
    return version;
}

static bool is_outdated(snapshot *now, const cli_task *task, const cli_task *successor) {
    bool any = differs(now, task->config_version, config_version(now, successor));
    for (size_t i = 0; !cli_status(&task->log) && i < task->outputs.entries.count; i++) {
        any |= differs(now, true, current_version(now, task->outputs.entries.items[i].key) != 0);
    }
    return have_changed(now, &task->inputs) || any;
}

static void free_snapshot(snapshot *now) {
    tmxi_dictionary_free(&now->files);
    tmxi_dictionary_free(&now->folders);
}

/* Waits for a change, and then until two polls agree, since an editor may be halfway through a
 * save. */
static void wait_for_change(const cli_batch *batch) {
    uint64_t before = 0;
    for (int polls = 0; !cli_is_interrupted() && polls < MAX_DEBOUNCE_POLLS;) {
        tmxi_sleep(POLL_MILLISECONDS);
        snapshot now = {0};
        have_changed(&now, &batch->searched);
        for (size_t i = 0; i < batch->tasks.count; i++) {
            is_outdated(&now, &batch->tasks.items[i], &batch->tasks.items[i]);
        }
        free_snapshot(&now);
        if (now.changes && now.changes == before) {
            return;
        }
        polls += now.changes != 0;
        before = now.changes;
    }
}

/* Marks as done the tasks that `old` did and no change affects. Gives whether any task is left. */
static bool reuse_results(cli_batch *old, cli_batch *batch) {
    snapshot now = {0};
    tmxi_dictionary indices = {0}; /* By path: the index of an old task, plus 1. */
    for (size_t i = 0; i < old->tasks.count; i++) {
        uint64_t *index = tmxi_dictionary_slot(&indices, 0, old->tasks.items[i].path);
        if (index) {
            *index = i + 1;
        }
    }
    bool is_any_left = false;
    for (size_t i = 0; i < batch->tasks.count; i++) {
        cli_task *task = &batch->tasks.items[i];
        uint64_t index = old->tasks.count ? tmxi_dictionary_get(&indices, 0, task->path) : 0;
        cli_task *earlier = index ? &old->tasks.items[index - 1] : NULL;
        task->config_version = config_version(&now, task);
        /* Either every task has a target, or none has. */
        if (earlier && (!task->target || tmxi_same(earlier->target, task->target)) &&
            !is_outdated(&now, earlier, task)) {
            task->is_done = true;
            task->log.status = cli_status(&earlier->log);
            task->inputs = earlier->inputs;
            task->outputs = earlier->outputs;
            task->rules.matched = earlier->rules.matched;
            earlier->inputs = earlier->outputs = earlier->rules.matched = (tmxi_dictionary){0};
        }
        is_any_left |= !task->is_done;
    }
    tmxi_dictionary_free(&indices);
    free_snapshot(&now);
    return is_any_left;
}

static void run_round(cli_batch *old, cli_batch *batch) {
    bool has_new_messages = batch->log.hash != old->log.hash || batch->log.is_out_of_memory;
    if (has_new_messages) {
        cli_flush(&batch->log, NULL);
    }
    cli_discard(&batch->log);
    /* With no task left to do, the depfile may still need to lose a map. */
    if (reuse_results(old, batch) || has_new_messages || old->maps.count != batch->maps.count) {
        cli_batch_run(batch);
    }
}

int cli_watch(const cli_arguments *arguments) {
    cli_batch batches[2] = {{0}};
    cli_batch *old = &batches[0];
    cli_batch *batch = &batches[1];
    tmxi_on_interruption(cli_interrupt);
    cli_batch_plan(batch, arguments);
    run_round(old, batch);
    int status = cli_status(&batch->log) == CLI_USAGE ? CLI_USAGE : CLI_DONE;
    if (!status && !ferror(stdout)) {
        cli_log log = {0};
        cli_say(&log, CLI_WATCHING, NULL, "watching %zu map%s; press Ctrl-C to end",
                batch->maps.count, tmxi_plural(batch->maps.count));
        cli_flush(&log, NULL);
    }
    while (!status && !ferror(stdout) && (wait_for_change(batch), !cli_is_interrupted())) {
        cli_batch *next = old;
        cli_batch_free(next);
        cli_batch_plan(next, arguments);
        old = batch;
        batch = next;
        run_round(old, batch);
    }
    cli_batch_free(old);
    cli_batch_free(batch);
    return ferror(stdout) ? CLI_WRITE : status;
}
