/* --watch. It polls the versions of the files that were used, which works alike on every system and
 * on network folders. After a change it plans the batch anew, and does the tasks that it touches.
 */
#include "cli/cli.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/os/file.h"
#include "base/os/terminal.h"
#include "base/path.h"
#include "base/text.h"
#include "base/vfs.h"

enum { POLL_MILLISECONDS = 150, MAX_RESTLESS_POLLS = 10 };

static atomic_bool is_interrupted;

static void interrupt(int number) {
    if (atomic_exchange(&is_interrupted, true)) {
        cli_end_soon(number);
    }
}

bool cli_is_interrupted(void) {
    return is_interrupted;
}

/* One poll. */
typedef struct {
    cli_files
        versions;      /* As they are now, so that a file that many maps share is looked at once. */
    cli_files folders; /* Likewise, with the version of each one's surroundings. */
    uint64_t changes;  /* A hash of all that differs; 0 if nothing does. */
} look;

static uint64_t version_now(look *now, const char *path) {
    cli_files_add(&now->versions, path, true);
    const cli_file *file = cli_files_find(&now->versions, path);
    return file ? file->version : tmxi_file_version(path);
}

static bool differs(look *now, uint64_t old, uint64_t new) {
    now->changes = old == new ? now->changes : tmxi_hash(now->changes, new) | 1;
    return old != new;
}

static bool have_changed(look *now, const cli_files *files) {
    bool any = false;
    for (size_t i = 0; i < files->list.count; i++) {
        const cli_file *file = &files->list.items[i];
        any |= differs(now, file->version, version_now(now, file->path));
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

/* A settings file or a project that appears above a map is among no task's inputs. */
static uint64_t version_surroundings(look *now, const char *map) {
    char *folder = tmxi_path_folder(map);
    bool is_new = folder && cli_files_add(&now->folders, folder, false);
    cli_file *known = folder ? cli_files_find(&now->folders, folder) : NULL;
    free(folder);
    if (known && is_new) {
        known->version = tmxi_hash(version_above(map, "tmxcollider.json") * 3,
                                   version_above(map, "*.tiled-project"));
    }
    return known ? known->version : 0;
}

/* For a task of several maps, it tells which they are as well. */
static uint64_t surroundings_of(look *now, const cli_task *task) {
    const cli_map *maps = task->entry ? task->entry : task->batch->maps.items;
    const char *origin = task->arguments->origin;
    uint64_t version = 0;
    for (size_t i = 0; i < (task->entry ? 1 : task->batch->maps.count); i++) {
        version = tmxi_hash(tmxi_hash_text(version, maps[i].path),
                            version_surroundings(now, origin ? origin : maps[i].path));
    }
    return version;
}

static bool is_outdated(look *now, const cli_task *task, const cli_task *successor) {
    bool any = differs(now, task->surroundings, surroundings_of(now, successor));
    for (size_t i = 0; !task->status && i < task->outputs.list.count; i++) {
        any |= differs(now, true, version_now(now, task->outputs.list.items[i].path) != 0);
    }
    return have_changed(now, &task->inputs) || any;
}

static void end_look(look *now) {
    cli_files_free(&now->versions);
    cli_files_free(&now->folders);
}

static uint64_t find_changes(const cli_batch *batch) {
    look now = {0};
    have_changed(&now, &batch->searched);
    for (size_t i = 0; i < batch->tasks.count; i++) {
        is_outdated(&now, &batch->tasks.items[i], &batch->tasks.items[i]);
    }
    end_look(&now);
    return now.changes;
}

/* Waits for a change, and then until it rests, because an editor may be halfway through a save. */
static void wait_for_change(const cli_batch *batch) {
    uint64_t before = 0;
    for (int restless = 0; !is_interrupted && restless < MAX_RESTLESS_POLLS;) {
        tmxi_sleep(POLL_MILLISECONDS);
        uint64_t changes = find_changes(batch);
        if (changes && changes == before) {
            return;
        }
        restless += changes != 0;
        before = changes;
    }
}

static bool have_same_target(const cli_task *one, const cli_task *other) {
    return one->target && other->target ? tmxi_same(one->target, other->target)
                                        : one->target == other->target;
}

/* Marks as done what no change has touched since `old` did it. Gives whether any task is left. */
static bool carry_over(cli_batch *old, cli_batch *batch) {
    look now = {0};
    cli_files done = {0}; /* In the order of the old tasks. */
    for (size_t i = 0; i < old->tasks.count; i++) {
        cli_files_add(&done, old->tasks.items[i].path, false);
    }
    bool is_any_left = false;
    for (size_t i = 0; i < batch->tasks.count; i++) {
        cli_task *task = &batch->tasks.items[i];
        const cli_file *match = done.failed ? NULL : cli_files_find(&done, task->path);
        cli_task *earlier = match ? &old->tasks.items[match - done.list.items] : NULL;
        task->surroundings = surroundings_of(&now, task);
        if (earlier && have_same_target(earlier, task) && !is_outdated(&now, earlier, task)) {
            task->is_done = true;
            task->status = earlier->status;
            task->inputs = earlier->inputs;
            task->outputs = earlier->outputs;
            earlier->inputs = earlier->outputs = (cli_files){0};
        }
        is_any_left |= !task->is_done;
    }
    cli_files_free(&done);
    end_look(&now);
    return is_any_left;
}

static void run_round(cli_batch *old, cli_batch *batch) {
    bool is_news = !tmxi_same(tmxi_buffer_text(&old->log), tmxi_buffer_text(&batch->log));
    if (is_news) {
        cli_show_log(&batch->log);
    }
    /* With no task left to do, the depfile may still need to lose a map. */
    if (carry_over(old, batch) || is_news || old->maps.count != batch->maps.count) {
        cli_batch_run(batch);
    }
}

int cli_watch(const cli_arguments *arguments) {
    cli_batch batches[2] = {{0}};
    cli_batch *old = &batches[0];
    cli_batch *batch = &batches[1];
    tmxi_on_interruption(interrupt);
    cli_batch_plan(batch, arguments);
    run_round(old, batch);
    int status = batch->status == CLI_USAGE ? CLI_USAGE : CLI_DONE;
    if (!status && !ferror(stdout) && !arguments->quiet) {
        cli_say(status, "tmxcollider: watching %zu map%s; press Ctrl-C to end", batch->maps.count,
                tmxi_plural(batch->maps.count));
    }
    while (!status && !ferror(stdout) && (wait_for_change(batch), !is_interrupted)) {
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
