#include "cli/cli.h"

#include <errno.h>
#include <stdio.h>

#include "base/error.h"

int cli_say(int status, const char *format, ...) {
    char line[TMXI_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    tmxi_message_format(line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s\n", line);
    return status;
}

int cli_fail(const tmxc_error *error) {
    bool has_file = error->status == TMXC_ERROR_INPUT || error->status == TMXC_ERROR_WRITE;
    return cli_say(error->status == TMXC_ERROR_MEMORY ? CLI_INPUT : (int)error->status, "%s%s",
                   has_file ? "" : "tmxcollider: ", error->message);
}

int cli_no_memory(void) {
    return cli_say(CLI_INPUT, "tmxcollider: out of memory; free some, and run again");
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
