#include "cli/cli.h"

#include <errno.h>
#include <stdio.h>

#include "base/os/command_line.h"
#include "base/os/system.h"

static int explain(const cli_arguments *arguments) {
    tmxi_buffer out = {0};
    if (arguments->version) {
        tmxi_put_format(&out, "tmxcollider %s\n", tmxc_version());
    } else {
        cli_write_help(arguments->command, &out);
    }
    const char *text = tmxi_buffer_text(&out);
    int status = CLI_USAGE;
    if (out.failed) {
        status = cli_no_memory();
    } else if (arguments->help || arguments->version) {
        status = cli_print(out.data, out.size);
    } else {
        fputs(text, stderr);
    }
    tmxi_buffer_free(&out);
    return status;
}

static int run(const cli_arguments *arguments) {
    if (arguments->help || arguments->version || arguments->command == CLI_NO_COMMAND) {
        return explain(arguments);
    }
    if (arguments->command == CLI_INSTALL) {
        return cli_install_extension(arguments);
    }
    return arguments->watch ? cli_watch(arguments) : cli_run_maps(arguments);
}

int main(int count, char **words) {
    tmxi_prepare_streams();
    tmxi_on_request_to_end(cli_end_soon);
    tmxi_command_line line;
    cli_arguments arguments = {0};
    int status = tmxi_command_line_get(count, words, &line)
                     ? cli_parse(line.count, line.words, &arguments)
                     : cli_no_memory();
    if (!status && !TMXI_COMMAND_LINE_EXPAND(&line, arguments.maps)) {
        status = cli_no_memory();
    }
    if (!status) {
        status = run(&arguments);
    }
    if (!ferror(stdout) && !tmxi_finish_output()) {
        status = cli_say(CLI_WRITE,
                         "tmxcollider: cannot finish standard output (%s); check where it leads",
                         strerror(errno));
    }
    cli_arguments_free(&arguments);
    tmxi_command_line_free(&line);
    return status;
}
