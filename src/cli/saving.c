#include "cli/saving.h"

#include <stdatomic.h>

#include "base/os/disk.h"
#include "base/os/system.h"
#include "base/os/terminal.h"

/* A save and a handler each write their own and then read the other, so one of them sees both. */
static atomic_int active_saves, pending_signal;
static atomic_bool is_interrupted;

void cli_exit_after_saves(int signal) {
    pending_signal = signal;
    if (!active_saves) {
        tmxi_exit_by_signal(signal);
    }
}

void cli_interrupt(int signal) {
    if (atomic_exchange(&is_interrupted, true)) {
        cli_exit_after_saves(signal);
    }
}

bool cli_is_interrupted(void) {
    return is_interrupted;
}

void cli_begin_saving(void) {
    active_saves++;
    if (pending_signal) {
        cli_end_saving();
        for (;;) {
            tmxi_sleep(1000);
        }
    }
}

void cli_end_saving(void) {
    if (!--active_saves && pending_signal) {
        tmxi_exit_by_signal(pending_signal);
    }
}

bool cli_save(cli_log *log, const tmxi_saved_file *files, size_t count, bool executable) {
    if (cli_status(log)) {
        return false;
    }
    /* A pipe or a device has no temporary file and may block for ever, so a signal does not wait.
     */
    bool has_stream = false;
    for (size_t i = 0; i < count; i++) {
        has_stream |= tmxi_disk_is_stream(files[i].path);
    }
    if (!has_stream) {
        cli_begin_saving();
    }
    tmxc_error error;
    bool ok = count == 1 ? tmxi_save(files->path,
                                     (tmxi_slices){.items = &(tmxi_slice){.bytes = files->bytes,
                                                                          .size = files->size},
                                                   .count = 1},
                                     (tmxi_save_options){.executable = executable}, &error)
                         : tmxi_save_all(files, count, &error);
    if (!has_stream) {
        cli_end_saving();
    }
    return ok || cli_fail(log, &error);
}

bool cli_save_one(cli_log *log, const char *path, const char *bytes, size_t size) {
    return cli_save(log, &(tmxi_saved_file){.path = path, .bytes = bytes, .size = size}, 1, false);
}
