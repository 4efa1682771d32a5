#include <errno.h>
#include <stdio.h>

#include "base/os/command_line.h"
#include "base/os/system.h"
#include "cli/batch.h"
#include "cli/help.h"
#include "cli/init.h"
#include "cli/install.h"
#include "cli/premerge.h"
#include "cli/saving.h"
#include "cli/trace.h"
#include "cli/validate.h"
#include "cli/watch.h"

/* For --help and --version, and as a usage error for a line without a command. */
static void print_help(const cli_arguments *arguments, cli_log *log) {
    tmxi_buffer out = {0};
    if (arguments->version) {
        tmxi_put_format(&out, "tmxcollider %s\n", tmxc_version());
    } else {
        cli_write_help(arguments->command, &out);
    }
    bool ok = cli_check_memory(log, *tmxi_buffer_text(&out));
    if (ok && (arguments->help || arguments->version)) {
        cli_print(log, out.data, out.size);
    } else if (ok && !arguments->has_json_messages) {
        fputs(out.data, stderr);
        log->status = CLI_USAGE;
    } else {
        cli_say(log, CLI_BAD_USAGE, NULL, "no command is named; see tmxcollider --help");
    }
    tmxi_buffer_free(&out);
}

static void run(cli_arguments *arguments, cli_log *log) {
    cli_flush(log, NULL); /* Warnings about the command line come first. */
    if (arguments->command == CLI_INSTALL) {
        cli_install_extension(arguments, log);
    } else if (arguments->command == CLI_PREMERGE) {
        cli_premerge(arguments, log);
    } else if (arguments->command == CLI_TRACE) {
        cli_trace(arguments, log);
    } else if (arguments->command == CLI_INIT) {
        log->status = cli_init(arguments);
    } else if (arguments->watch) {
        log->status = cli_watch(arguments);
    } else {
        cli_batch batch;
        cli_batch_plan(&batch, arguments);
        cli_flush(&batch.log, NULL);
        log->status = cli_batch_run(&batch);
        cli_batch_free(&batch);
    }
}

int main(int count, char **words) {
    tmxi_prepare_streams();
    tmxi_on_termination(cli_exit_after_saves);
    tmxi_command_line line;
    cli_arguments arguments = {.has_json_messages = cli_asks_for_json_messages(count, words)};
    cli_log log = {0};
    cli_configure_messages(arguments.has_json_messages, false);
    bool ok = cli_check_memory(&log, tmxi_command_line_get(count, words, &line)) &&
              cli_parse(line.count, line.words, &arguments, &log);
    cli_configure_messages(arguments.has_json_messages, arguments.quiet);
    if (ok && (arguments.help || arguments.version || arguments.command == CLI_NO_COMMAND)) {
        print_help(&arguments, &log);
    } else if (ok && cli_validate(&arguments, &log) &&
               cli_check_memory(&log, TMXI_COMMAND_LINE_EXPAND(&line, arguments.maps))) {
        run(&arguments, &log);
    }
    if (!ferror(stdout) && !tmxi_finish_output()) {
        cli_say(&log, CLI_WRITE_FAILED, NULL,
                "cannot finish standard output (%s); check where it leads", strerror(errno));
    }
    cli_arguments_free(&arguments);
    tmxi_command_line_free(&line);
    return cli_flush(&log, NULL);
}
