/* Tasks on several threads. Each thread takes the next task, and whichever finishes the oldest one
 * shows all that are ready, so what is printed does not depend on the number of threads.
 *
 * A synced write takes as long as a small map does, so a task that begins to save gives up its
 * place among the jobs, and a spare thread takes it. */
#include "cli/cli.h"

#include "base/os/thread.h"

enum { SPARE_THREADS = 4 };

typedef struct cli_pool {
    cli_task *tasks;
    size_t count, jobs;
    tmxc_context *context;
    tmxi_lock *lock; /* Guards the rest, each task's `is_done`, and the standard streams. */
    size_t taken, working, shown, finished;
    cli_progress bar;
} pool;

static bool is_any_left(pool *state) {
    while (state->taken < state->count && state->tasks[state->taken].is_done) {
        state->taken++;
    }
    return state->taken < state->count && !cli_is_interrupted();
}

static cli_task *take_task(pool *state) {
    while (is_any_left(state) && state->working == state->jobs) {
        tmxi_lock_wait(state->lock);
    }
    if (!is_any_left(state)) {
        tmxi_lock_wake_all(state->lock);
        return NULL;
    }
    cli_task *task = &state->tasks[state->taken++];
    task->pool = state;
    state->working++;
    return task;
}

void cli_release_job_slot(cli_task *task) {
    pool *state = task->pool;
    if (state) {
        tmxi_lock_take(state->lock);
        task->pool = NULL;
        state->working--;
        tmxi_lock_wake_all(state->lock);
        tmxi_lock_release(state->lock);
    }
}

static void show_ready(pool *state) {
    for (; state->shown < state->count && state->tasks[state->shown].is_done; state->shown++) {
        cli_task *task = &state->tasks[state->shown];
        if (cli_task_has_news(task)) {
            cli_progress_erase(&state->bar);
        }
        cli_task_show(task);
    }
    cli_progress_draw(&state->bar, state->finished);
}

static void work(void *user) {
    pool *state = user;
    tmxi_lock_take(state->lock);
    for (cli_task *task = NULL; (task = take_task(state));) {
        tmxi_lock_release(state->lock);
        cli_task_run(task, state->context);
        tmxi_lock_take(state->lock);
        state->working -= task->pool != NULL;
        task->pool = NULL;
        task->is_done = true;
        state->finished++;
        show_ready(state);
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

int cli_run_tasks(cli_batch *batch) {
    const cli_arguments *arguments = batch->arguments;
    pool state = {.tasks = batch->tasks.items,
                  .count = batch->tasks.count,
                  .jobs = 1,
                  .context = tmxc_context_new(NULL),
                  .lock = tmxi_lock_new()};
    size_t waiting = 0;
    for (size_t i = 0; i < state.count; i++) {
        waiting += !state.tasks[i].is_done;
    }
    if (waiting > 1) {
        state.jobs = arguments->job_count ? arguments->job_count : tmxi_core_count();
        state.bar.total = arguments->quiet ? 0 : waiting;
    }
    bool ok = state.context && state.lock;
    if (ok) {
        size_t threads = state.jobs > 1 ? state.jobs + SPARE_THREADS : 1;
        cli_progress_draw(&state.bar, 0);
        work_on_threads(&state, threads < waiting ? threads : waiting);
        cli_progress_erase(&state.bar);
    }
    tmxi_lock_free(state.lock);
    tmxc_context_free(state.context);
    return ok ? CLI_DONE : cli_no_memory();
}
