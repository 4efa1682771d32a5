#include "cli/trace.h"

static void say(void *log, const tmxc_diagnostic *diagnostic) {
    cli_say_diagnostic(log, diagnostic);
}

void cli_trace(const cli_arguments *arguments, cli_log *log) {
    const tmxc_map_options options = {.size = sizeof options,
                                      .origin = arguments->origin,
                                      .project = arguments->project,
                                      .warn_user = log,
                                      .diagnostic = say};
    tmxc_text text = {0};
    tmxc_error error;
    tmxc_context *context = tmxc_context_new(&error);
    if (context && tmxc_trace_tileset(context, arguments->maps.items[0], arguments->foot_share,
                                      arguments->settings, &options, &text, &error)) {
        cli_print(log, text.data, text.size);
    } else {
        cli_fail(log, &error);
    }
    tmxc_text_free(&text);
    tmxc_context_free(context);
}
