/* Tasks on several threads. Each thread takes the next task, and whichever finishes the oldest one
 * shows all that are ready, so what is printed does not depend on the number of threads. */
#include "cli/cli.h"

#include "base/thread.h"

typedef struct {
    cli_task *tasks;
    size_t count;
    tmxc_context *context;
    tmxi_lock *lock; /* Guards the rest, each task's `is_done`, and the standard streams. */
    size_t taken, shown, finished;
    cli_progress bar;
} pool;

static cli_task *take_task(pool *state) {
    while (state->taken < state->count && state->tasks[state->taken].is_done) {
        state->taken++;
    }
    return state->taken < state->count && !cli_is_interrupted() ? &state->tasks[state->taken++]
                                                                : NULL;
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
                  .context = tmxc_context_new(NULL),
                  .lock = tmxi_lock_new()};
    size_t waiting = 0;
    for (size_t i = 0; i < state.count; i++) {
        waiting += !state.tasks[i].is_done;
    }
    size_t jobs = 1;
    if (waiting > 1) {
        jobs = arguments->job_count ? arguments->job_count : tmxi_core_count();
        state.bar.total = arguments->quiet ? 0 : waiting;
    }
    bool ok = state.context && state.lock;
    if (ok) {
        cli_progress_draw(&state.bar, 0);
        work_on_threads(&state, jobs < waiting ? jobs : waiting);
        cli_progress_erase(&state.bar);
    }
    tmxi_lock_free(state.lock);
    tmxc_context_free(state.context);
    return ok ? CLI_DONE : cli_no_memory();
}
