#include "cli/cli.h"

#include <errno.h>
#include <stdio.h>

#include "base/error.h"

int cli_log(tmxi_buffer *log, int status, const char *format, ...) {
    char line[TMXI_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    tmxi_message_format(line, format, arguments);
    va_end(arguments);
    if (log) {
        tmxi_put_format(log, "%s\n", line);
    } else {
        fprintf(stderr, "%s\n", line);
        fflush(stderr); /* Windows buffers it, if it is a pipe. */
    }
    return status;
}

int cli_log_error(tmxi_buffer *log, const tmxc_error *error) {
    bool has_file = error->status == TMXC_ERROR_INPUT || error->status == TMXC_ERROR_WRITE;
    return cli_log(log, error->status == TMXC_ERROR_MEMORY ? CLI_INPUT : (int)error->status, "%s%s",
                   has_file ? "" : "tmxcollider: ", error->message);
}

int cli_log_no_memory(tmxi_buffer *log) {
    return cli_log(log, CLI_INPUT, "tmxcollider: out of memory; free some, and run again");
}

int cli_show_log(const tmxi_buffer *log) {
    if (log->size) {
        fwrite(log->data, 1, log->size, stderr);
        fflush(stderr);
    }
    return log->failed ? cli_no_memory() : CLI_DONE;
}

int cli_print(const char *data, size_t size) {
    if (fwrite(data, 1, size, stdout) == size && fflush(stdout) == 0) {
        return CLI_DONE;
    }
    return cli_say(CLI_WRITE,
                   "tmxcollider: cannot write to standard output (%s); check where it "
                   "leads",
                   strerror(errno));
}
