/* Options that do not go together, and values that make no sense. */
#include "cli/cli.h"

#include "base/number.h"
#include "base/text.h"

bool cli_prints_output(const cli_arguments *arguments) {
    return arguments->output ? tmxi_same(arguments->output, "-") : arguments->command == CLI_EXPORT;
}

bool cli_is_joint(const cli_arguments *arguments) {
    const char *output = arguments->output;
    return arguments->command == CLI_ATLAS && !strstr(output, "{name}") &&
           !strstr(output, "{path}") && !strstr(output, "{dir}") && !strstr(output, "{ext}");
}

static bool reads_input(const cli_arguments *arguments) {
    bool any = false;
    for (size_t i = 0; i < arguments->maps.count; i++) {
        any |= tmxi_same(arguments->maps.items[i], "-");
    }
    return any;
}

static bool is_empty(const char *value) {
    return value && !*value;
}

static const char *find_batch_conflict(const cli_arguments *arguments) {
    if (reads_input(arguments) && (arguments->maps.count > 1 || arguments->watch)) {
        return "- is the one map on standard input, and is read once; leave out the other maps and "
               "--watch";
    }
    if (arguments->watch && arguments->check) {
        return "--watch rebuilds, and --check does not; give one of them";
    }
    if (is_empty(arguments->depfile) || is_empty(arguments->depfile_target)) {
        return "--depfile or --depfile-target is empty; name a file";
    }
    if (arguments->depfile && tmxi_same(arguments->depfile, "-")) {
        return "--depfile cannot be standard output; name a file";
    }
    if (arguments->depfile_target && !arguments->depfile) {
        return "--depfile-target is for a depfile; add --depfile FILE";
    }
    return NULL;
}

static const char *find_conflict(const cli_arguments *arguments) {
    if (!arguments->maps.count && !arguments->pictures.random &&
        cli_takes_settings(arguments->command) &&
        (arguments->command != CLI_SETTINGS || arguments->watch)) {
        return "no map is named; add a TMX or TMJ file, a folder or a world";
    }
    if (is_empty(arguments->output)) {
        return "-o is empty; name a file";
    }
    if (cli_prints_output(arguments) && arguments->check) {
        return "--check needs a file to compare with; name it with -o";
    }
    if (arguments->plan && arguments->output) {
        return "--plan writes no map; leave out -o";
    }
    if (arguments->folder && (arguments->project || !*arguments->folder)) {
        return "--to needs a folder, and does not go with --project; give one of them";
    }
    if (arguments->origin && arguments->maps.count > 1) {
        return "--origin is the place of one map; name only one";
    }
    return find_batch_conflict(arguments);
}

static int check_format(const char *format) {
    tmxi_buffer names = {0};
    bool known = false;
    for (size_t i = 0; tmxc_format_at(i); i++) {
        known |= tmxi_same(tmxc_format_at(i), format);
        tmxi_put_format(&names, "%s%s", i ? ", " : "", tmxc_format_at(i));
    }
    const char *list = tmxi_buffer_text(&names);
    int status = CLI_DONE;
    if (!known) {
        status = names.failed
                     ? cli_no_memory()
                     : cli_say(CLI_USAGE, "tmxcollider: there is no format \"%s\"; use one of: %s",
                               format, list);
    }
    tmxi_buffer_free(&names);
    return status;
}

static int read_jobs(cli_arguments *arguments) {
    double count = 0;
    if (!tmxi_number_read_whole(arguments->jobs, strlen(arguments->jobs), 1, CLI_MAX_JOBS,
                                &count)) {
        return cli_say(CLI_USAGE, "tmxcollider: --jobs is \"%s\"; use a whole number from 1 to %d",
                       arguments->jobs, CLI_MAX_JOBS);
    }
    arguments->job_count = (size_t)count;
    return CLI_DONE;
}

int cli_check_arguments(cli_arguments *arguments) {
    const char *conflict = find_conflict(arguments);
    if (conflict) {
        return cli_say(CLI_USAGE, "tmxcollider: %s", conflict);
    }
    int status = CLI_DONE;
    if (arguments->command == CLI_PREVIEW || arguments->command == CLI_ATLAS) {
        status = cli_read_picture_options(arguments);
    } else if (arguments->format) {
        status = check_format(arguments->format);
    }
    return !status && arguments->jobs ? read_jobs(arguments) : status;
}
