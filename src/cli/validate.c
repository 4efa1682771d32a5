#include "cli/validate.h"

#include <time.h>

#include "base/closest.h"
#include "base/number.h"
#include "base/os/disk.h"
#include "base/path.h"
#include "cli/premerge.h"

enum { MAX_RANDOM_SIDE = 4096, MAX_PAGE_SIDE = 32768, MAX_PAGE = 16384, MAX_PADDING = 1024 };

static bool is_empty(const char *value) {
    return value && !*value;
}

/* `picture` is the format of a preview. */
static bool check_conflicts(const cli_arguments *given, const char *picture, cli_log *log) {
    const cli_pictures *pictures = &given->pictures;
    bool is_preview = given->command == CLI_PREVIEW;
    bool reads_input = false;
    for (size_t i = 0; i < given->maps.count; i++) {
        reads_input |= tmxi_same(given->maps.items[i], "-");
    }
    const struct {
        bool applies;
        const char *message;
    } conflicts[] = {
        {!given->maps.count && !pictures->random && cli_takes_maps(given->command) &&
             (given->command != CLI_SETTINGS || given->watch),
         "no map is named; add a TMX or TMJ file, a folder or a world"},
        {cli_takes_folder(given->command) && (given->maps.count > 1 || is_empty(given->root)),
         "init and build work on one folder; name one, or none for the current one"},
        {is_empty(given->output), "-o is empty; name a file"},
        {cli_prints_output(given) && given->check,
         "--check needs a file to compare with; name it with -o"},
        {given->plan && given->output, "--plan writes no map; leave out -o"},
        {given->resolve && (given->check || given->plan),
         "--resolve changes the map, and --check and --plan do not; give one of them"},
        {given->command == CLI_PREMERGE && given->maps.count != CLI_VERSION_COUNT,
         "premerge takes three versions of one map; name the base, ours and theirs"},
        {given->command == CLI_TRACE && given->maps.count != 1,
         "trace works on one tileset; name one TSX or TSJ file"},
        {given->folder && (given->project || !*given->folder),
         "--to needs a folder, and does not go with --project; give one of them"},
        {given->origin && given->maps.count > 1, "--origin is the place of one map; name only one"},
        {reads_input && (given->maps.count > 1 || given->watch),
         "- is the one map on standard input, and is read once; leave out the other maps and "
         "--watch"},
        {given->stitch && (reads_input || given->origin || pictures->random),
         "--stitch takes a .world file; leave out -, --origin and --random"},
        {given->watch && given->check, "--watch rebuilds, and --check does not; give one of them"},
        {is_empty(given->depfile) || is_empty(given->depfile_target),
         "--depfile or --depfile-target is empty; name a file"},
        {given->depfile && tmxi_same(given->depfile, "-"),
         "--depfile cannot be standard output; name a file"},
        {given->depfile_target && !given->depfile,
         "--depfile-target is for a depfile; add --depfile FILE"},
        {is_preview && !given->output, "preview needs a file; add -o FILE.svg or -o FILE.png"},
        {is_preview && !pictures->preview.png && !tmxi_same_ignoring_case(picture, "svg"),
         "a preview is SVG or PNG; end -o in .svg or .png, or pass --format svg or png"},
        {pictures->random && (given->maps.count || given->watch),
         "--random stands in for a map; leave out the maps and --watch"},
        {!pictures->random && (pictures->density || pictures->seed),
         "--density and --seed are for a random grid; add --random WxH"},
        {pictures->art_layers.count && pictures->preview.no_art,
         "--art-layer chooses art, and --no-art leaves it out; give one of them"},
        {given->command == CLI_ATLAS &&
             !(given->output && tmxi_path_has_extension(given->output, "png")),
         "an atlas is a PNG file with a JSON file beside it; name it with -o FILE.png"},
        {pictures->art_layers.count && pictures->atlas.mask,
         "--art-layer chooses art, and --mask leaves it out; give one of them"},
    };
    for (size_t i = 0; i < TMXI_COUNT(conflicts); i++) {
        if (conflicts[i].applies) {
            return cli_bad_usage(log, "%s", conflicts[i].message);
        }
    }
    return true;
}

static bool reject(cli_log *log, const char *option, const char *text, const char *remedy) {
    return cli_bad_usage(log, "--%s is \"%s\"; use %s", option, text, remedy);
}

/* Each parser leaves its result alone if `text` is NULL, for an option that was not given. */
static bool parse_whole(cli_log *log, const char *option, const char *text, double min, double max,
                        double *value) {
    return !text || tmxi_number_read_whole(text, strlen(text), min, max, value) ||
           cli_bad_usage(log, "--%s is \"%s\"; use a whole number from %.0f to %.0f", option, text,
                         min, max);
}

/* WxH, or one number for both. */
static bool parse_size(const char *text, double max, int32_t *width, int32_t *height) {
    if (!text) {
        return true;
    }
    size_t first = strcspn(text, "xX");
    const char *second = text[first] ? text + first + 1 : text;
    double sides[2] = {0, 0};
    bool ok = tmxi_number_read_whole(text, first, 1, max, &sides[0]) &&
              tmxi_number_read_whole(second, strlen(second), 1, max, &sides[1]);
    *width = ok ? (int32_t)sides[0] : 0;
    *height = ok ? (int32_t)sides[1] : 0;
    return ok;
}

/* A number, or a percentage. */
static bool parse_ratio(const char *text, double min, double max, double *value) {
    if (!text) {
        return true;
    }
    size_t size = strlen(text);
    bool is_percentage = size && text[size - 1] == '%';
    bool ok = tmxi_number_read(text, size - is_percentage, value);
    *value /= is_percentage ? 100 : 1;
    return ok && *value >= min && *value <= max;
}

static bool parse_sort(const char *text, tmxc_sort *sort) {
    static const char *const names[] = {
        [TMXC_SORT_BEST] = "best",     [TMXC_SORT_NONE] = "none", [TMXC_SORT_WIDTH] = "width",
        [TMXC_SORT_HEIGHT] = "height", [TMXC_SORT_AREA] = "area", [TMXC_SORT_SIDE] = "side"};
    while (text && *sort < TMXI_COUNT(names) && !tmxi_same(text, names[*sort])) {
        ++*sort;
    }
    return *sort < TMXI_COUNT(names);
}

static bool parse_preview(cli_pictures *given, cli_log *log) {
    cli_random *grid = &given->grid;
    given->preview.size = sizeof given->preview;
    given->preview.art_layers = given->art_layers.items;
    given->preview.art_layer_count = given->art_layers.count;
    grid->density = 0.6;
    if (!parse_ratio(given->scale, 1e-12, 1000, &given->preview.scale)) {
        return reject(log, "scale", given->scale,
                      "a number above 0 and up to 1000, such as 0.5 or 2");
    }
    if (!parse_size(given->random, MAX_RANDOM_SIDE, &grid->width, &grid->height)) {
        return reject(log, "random", given->random, "a size such as 24x16, up to 4096 a side");
    }
    if (!parse_ratio(given->density, 0, 1, &grid->density)) {
        return reject(log, "density", given->density, "a share from 0 to 1, such as 0.6 or 60%");
    }
    double seed =
        (double)(tmxi_hash((uint64_t)tmxi_disk_process_id() << 20, (uint64_t)time(NULL)) % 1000000);
    bool ok = parse_whole(log, "seed", given->seed, 0, 9e15, &seed);
    grid->seed = ok ? (uint64_t)seed : 0;
    return ok;
}

static bool parse_atlas(cli_pictures *given, cli_log *log) {
    tmxc_atlas_options *options = &given->atlas;
    double padding = 2;
    if (!parse_whole(log, "padding", given->padding, 0, MAX_PADDING, &padding)) {
        return false;
    }
    options->size = sizeof *options;
    options->padding = (int32_t)padding;
    options->art_layers = given->art_layers.items;
    options->art_layer_count = given->art_layers.count;
    if (!parse_sort(given->sort, &options->sort)) {
        return reject(log, "sort", given->sort, "best, none, width, height, area or side");
    }
    return (parse_size(given->max_size, MAX_PAGE_SIDE, &options->page_width,
                       &options->page_height) &&
            options->page_width * options->page_height <= MAX_PAGE * MAX_PAGE) ||
           reject(log, "max-size", given->max_size,
                  "a size such as 2048 or 2048x1024, up to 16384x16384 or 32768x8192");
}

bool cli_check_format(const char *format, const tmxc_path *place, cli_log *log) {
    tmxi_closest known = {.wanted = format};
    for (size_t i = 0; tmxc_format_at(i); i++) {
        if (tmxi_same(tmxc_format_at(i), format)) {
            return true;
        }
        tmxi_closest_add(&known, tmxc_format_at(i), NULL);
    }
    tmxi_buffer names = {0};
    tmxi_put_closest(&names, &known, "", "");
    bool ok = cli_check_memory(log, *tmxi_buffer_text(&names)) &&
              cli_say_at(log, place ? CLI_BAD_FORMAT : CLI_BAD_USAGE, place,
                         "there is no format \"%s\"; use one of: %s", format, names.data);
    tmxi_buffer_free(&names);
    return ok;
}

bool cli_validate(cli_arguments *arguments, cli_log *log) {
    cli_command command = arguments->command;
    const char *format = arguments->format;
    if (arguments->diagnostics && !arguments->has_json_messages &&
        !tmxi_same(arguments->diagnostics, "text")) {
        return reject(log, "diagnostics", arguments->diagnostics, "text or json");
    }
    if (command == CLI_PREVIEW) {
        bool has_file = arguments->output && !cli_prints_output(arguments);
        format = format ? format : has_file ? tmxi_path_extension(arguments->output) : "svg";
        arguments->pictures.preview.png = tmxi_same_ignoring_case(format, "png");
    }
    if (cli_takes_folder(command)) {
        arguments->root = arguments->maps.count ? arguments->maps.items[0] : ".";
    }
    arguments->foot_share = 1;
    if (!parse_ratio(arguments->foot, 1e-12, 1, &arguments->foot_share)) {
        return reject(log, "foot", arguments->foot,
                      "a share above 0 and up to 1, such as 0.25 or 25%");
    }
    double jobs = 0;
    bool ok = check_conflicts(arguments, format, log) &&
              (command != CLI_PREVIEW || parse_preview(&arguments->pictures, log)) &&
              (command != CLI_ATLAS || parse_atlas(&arguments->pictures, log)) &&
              (command != CLI_EXPORT || !format || cli_check_format(format, NULL, log)) &&
              parse_whole(log, "jobs", arguments->jobs, 1, CLI_MAX_JOBS, &jobs);
    arguments->job_count = ok ? (size_t)jobs : 0;
    return ok;
}
