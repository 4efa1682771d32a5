/* Each thread takes the next task, and the one that finishes the oldest prints all that are ready.
 * A synced write takes as long as a small map does, so a task that begins to save releases its job,
 * and a spare thread takes that.
 *
 * Whether --strict fails a map for an unused rule depends on all the other maps. Such a task writes
 * nothing, and is run again in a second pass. */
#include "cli/pool.h"

#include <stdio.h>

#include "base/os/terminal.h"
#include "base/os/thread.h"
#include "cli/commands.h"
#include "cli/saving.h"

enum { SPARE_THREADS = 4 };

typedef struct cli_pool {
    cli_task *tasks;
    size_t count, jobs;
    tmxc_context *context;
    bool has_several_maps;
    tmxi_dictionary matched_rules; /* Filled between the passes. */
    tmxi_lock *lock; /* Guards the rest, each task's `is_done`, and the standard streams. */
    size_t taken, working, printed, finished;
    cli_warnings warnings;
    size_t bar_total; /* 0 for no progress bar. */
    size_t bar_width; /* The columns that it now covers. */
} pool;

/* The bar uses only the carriage return, which every terminal and console knows. */
static void draw_bar(pool *state) {
    static const char filled[] = "########################################";
    size_t total = state->bar_total;
    size_t width = total ? tmxi_terminal_width() : 0;
    char counts[64];
    int digits = snprintf(counts, sizeof counts, "%zu", total);
    /* With the brackets and the last column, in which some terminals would begin a new line. */
    size_t taken =
        (size_t)snprintf(counts, sizeof counts, " %*zu/%zu maps", digits, state->finished, total) +
        3;
    if (width > taken) {
        size_t length = width - taken < strlen(filled) ? width - taken : strlen(filled);
        fprintf(stderr, "\r[%-*.*s]%s", (int)length, (int)(length * state->finished / total),
                filled, counts);
        fflush(stderr);
        state->bar_width = length + taken - 1;
    }
    state->bar_total = width ? total : 0;
}

static void erase_bar(pool *state) {
    if (state->bar_width) {
        fprintf(stderr, "\r%*s\r", (int)state->bar_width, "");
        fflush(stderr);
        state->bar_width = 0;
    }
}

static bool is_any_left(pool *state) {
    while (state->taken < state->count && state->tasks[state->taken].is_done) {
        state->taken++;
    }
    return state->taken < state->count && !cli_is_interrupted();
}

static void release_job(cli_task *task) {
    pool *state = task->pool;
    if (state) {
        tmxi_lock_take(state->lock);
        task->pool = NULL;
        state->working--;
        tmxi_lock_wake_all(state->lock);
        tmxi_lock_release(state->lock);
    }
}

static cli_task *take_task(pool *state) {
    while (is_any_left(state) && state->working == state->jobs) {
        tmxi_lock_wait(state->lock);
    }
    if (!is_any_left(state)) {
        tmxi_lock_wake_all(state->lock);
        return NULL;
    }
    state->working++;
    return &state->tasks[state->taken++];
}

static void run_task(pool *state, cli_task *task) {
    static void (*const commands[])(cli_task *) = {
        [CLI_UPDATE] = cli_run_update, [CLI_EXPORT] = cli_run_export,
        [CLI_INFO] = cli_run_report,   [CLI_PREVIEW] = cli_run_preview,
        [CLI_ATLAS] = cli_run_atlas,   [CLI_SETTINGS] = cli_run_report,
        [CLI_BUILD] = cli_run_build};
    if (task->is_deferred) {
        cli_discard(&task->log);
        task->log = (cli_log){0};
        tmxi_buffer_free(&task->summary);
        cli_rules_free(&task->rules);
    }
    tmxc_error error;
    bool gathers = state->has_several_maps || task->arguments->command == CLI_BUILD;
    task->matched_rules = gathers ? &state->matched_rules : NULL;
    task->pool = state;
    task->release_job = release_job;
    task->context = state->context;
    task->error = &error;
    commands[task->arguments->command](task);
    task->error = NULL;
    task->matched_rules = NULL;
    tmxc_map_free(task->map);
    task->map = NULL;
    task->is_deferred = !task->is_deferred && task->arguments->strict && task->rules.held.count;
}

static void print_ready_tasks(pool *state) {
    while (state->printed < state->count && state->tasks[state->printed].is_done) {
        erase_bar(state);
        cli_task_print(&state->tasks[state->printed++], &state->warnings);
    }
}

static void work(void *user) {
    pool *state = user;
    tmxi_lock_take(state->lock);
    for (cli_task *task = NULL; (task = take_task(state));) {
        tmxi_lock_release(state->lock);
        run_task(state, task);
        tmxi_lock_take(state->lock);
        state->working -= task->pool != NULL;
        task->is_done = !task->is_deferred;
        state->finished += task->is_done;
        print_ready_tasks(state);
        draw_bar(state);
    }
    tmxi_lock_release(state->lock);
}

/* This thread is one of them. If the system gives fewer, those do all the work. */
static void work_on_threads(pool *state, size_t count) {
    tmxi_thread *threads[CLI_MAX_JOBS];
    size_t started = 0;
    while (started + 1 < count && started < CLI_MAX_JOBS &&
           (threads[started] = tmxi_thread_start(work, state))) {
        started++;
    }
    work(state);
    while (started) {
        tmxi_thread_join(threads[--started]);
    }
}

static void run_passes(pool *state, size_t threads, cli_log *log) {
    work_on_threads(state, threads);
    size_t deferred = 0;
    for (size_t i = 0; i < state->count; i++) {
        cli_collect_matches(log, &state->tasks[i].rules, &state->matched_rules);
        deferred += state->tasks[i].is_deferred;
    }
    state->taken = 0;
    work_on_threads(state, threads < deferred ? threads : deferred);
    for (size_t i = 0; i < state->count; i++) {
        state->tasks[i].is_done |= state->tasks[i].is_deferred; /* Only after Ctrl-C. */
        cli_say_unused_rules(log, &state->tasks[i].rules, &state->matched_rules);
    }
    print_ready_tasks(state);
    tmxi_dictionary_free(&state->matched_rules);
}

void cli_run_tasks(cli_batch *batch, cli_log *log) {
    const cli_arguments *arguments = batch->arguments;
    pool state = {.tasks = batch->tasks.items,
                  .count = batch->tasks.count,
                  .jobs = 1,
                  .has_several_maps = batch->maps.count > 1 ||
                                      (batch->maps.count && batch->maps.items->part_count > 1),
                  .context = tmxc_context_new(NULL),
                  .lock = tmxi_lock_new()};
    size_t waiting = 0;
    for (size_t i = 0; i < state.count; i++) {
        waiting += !state.tasks[i].is_done;
    }
    if (waiting > 1) {
        state.jobs = arguments->job_count ? arguments->job_count : tmxi_core_count();
        state.bar_total = arguments->quiet || arguments->has_json_messages ? 0 : waiting;
    }
    if (cli_check_memory(log, state.context && state.lock)) {
        size_t threads = state.jobs > 1 ? state.jobs + SPARE_THREADS : 1;
        draw_bar(&state);
        run_passes(&state, threads < waiting ? threads : waiting, log);
        erase_bar(&state);
    }
    cli_say_repeats(log, &state.warnings);
    tmxi_lock_free(state.lock);
    tmxc_context_free(state.context);
}
