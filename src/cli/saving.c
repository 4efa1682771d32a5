/* Saving so that a request to end, such as Ctrl-C, leaves no scratch file. It ends the process at
 * once, unless files are being saved: then no more saves begin, and the last to finish ends it. */
#include "cli/cli.h"

#include <stdatomic.h>

#include "base/os/disk.h"
#include "base/os/system.h"
#include "base/os/terminal.h"

/* Each side writes its own and then reads the other, so at least one of them sees both. */
static atomic_int saves, request;

void cli_end_soon(int number) {
    request = number;
    if (!saves) {
        tmxi_end_by(number);
    }
}

void cli_begin_saving(void) {
    saves++;
    if (request) {
        cli_end_saving();
        for (;;) {
            tmxi_sleep(1000);
        }
    }
}

void cli_end_saving(void) {
    if (!--saves && request) {
        tmxi_end_by(request);
    }
}

/* A stream has no scratch file, and may keep us waiting for ever. */
static bool begin(const tmxi_saved_file *files, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (tmxi_disk_is_stream(files[i].path)) {
            return false;
        }
    }
    cli_begin_saving();
    return true;
}

static int end(bool has_begun, tmxi_buffer *log, const tmxc_error *error) {
    if (has_begun) {
        cli_end_saving();
    }
    if (error && error->status == TMXC_ERROR_MEMORY) {
        return cli_log_no_memory(log);
    }
    return error ? cli_log(log, CLI_WRITE, "%s", error->message) : CLI_DONE;
}

int cli_save(tmxi_buffer *log, tmxi_saved_file file, bool executable) {
    tmxc_error error;
    bool has_begun = begin(&file, 1);
    tmxi_save_options options = {.executable = executable};
    tmxi_slice whole = {file.bytes, file.size};
    bool ok = tmxi_save(file.path, (tmxi_slices){&whole, 1}, options, &error);
    return end(has_begun, log, ok ? NULL : &error);
}

int cli_save_all(tmxi_buffer *log, const tmxi_saved_file *files, size_t count) {
    tmxc_error error;
    bool has_begun = begin(files, count);
    bool ok = tmxi_save_all(files, count, &error);
    return end(has_begun, log, ok ? NULL : &error);
}
