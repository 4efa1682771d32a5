/* The options of preview and atlas, from text to values. */
#include "cli/cli.h"

#include <time.h>

#include "base/number.h"
#include "base/os/disk.h"
#include "base/path.h"
#include "base/text.h"

enum { MOST_RANDOM_SIDE = 4096, MOST_PAGE_SIDE = 32768, MOST_PAGE = 16384, MOST_PADDING = 1024 };

static int refuse(const char *option, const char *text, const char *remedy) {
    return cli_say(CLI_USAGE, "tmxcollider: --%s is \"%s\"; use %s", option, text, remedy);
}

/* WxH, or one number for both. */
static bool read_size(const char *text, double most, int32_t *width, int32_t *height) {
    size_t first = strcspn(text, "xX");
    const char *second = text[first] ? text + first + 1 : text;
    double sides[2] = {0, 0};
    bool ok = tmxi_number_read_whole(text, first, 1, most, &sides[0]) &&
              tmxi_number_read_whole(second, strlen(second), 1, most, &sides[1]);
    *width = ok ? (int32_t)sides[0] : 0;
    *height = ok ? (int32_t)sides[1] : 0;
    return ok;
}

/* A number, which may be a percentage. */
static bool read_share(const char *text, double least, double most, double *value) {
    size_t size = strlen(text);
    bool is_percentage = size && text[size - 1] == '%';
    if (!tmxi_number_read(text, size - is_percentage, value)) {
        return false;
    }
    *value /= is_percentage ? 100 : 1;
    return *value >= least && *value <= most;
}

static int read_random(cli_pictures *pictures) {
    cli_random *random = &pictures->grid;
    if (!read_size(pictures->random, MOST_RANDOM_SIDE, &random->width, &random->height)) {
        return refuse("random", pictures->random, "a size such as 24x16, up to 4096 a side");
    }
    random->density = 0.6;
    if (pictures->density && !read_share(pictures->density, 0, 1, &random->density)) {
        return refuse("density", pictures->density, "a share from 0 to 1, such as 0.6 or 60%");
    }
    double seed =
        (double)(tmxi_hash((uint64_t)tmxi_disk_process_id() << 20, (uint64_t)time(NULL)) % 1000000);
    if (pictures->seed &&
        !tmxi_number_read_whole(pictures->seed, strlen(pictures->seed), 0, 9e15, &seed)) {
        return refuse("seed", pictures->seed, "a whole number from 0 to 9000000000000000");
    }
    random->seed = (uint64_t)seed;
    return CLI_DONE;
}

static const char *find_preview_conflict(const cli_arguments *arguments, const char *format) {
    const cli_pictures *pictures = &arguments->pictures;
    if (!arguments->output) {
        return "preview needs a file; add -o FILE.svg or -o FILE.png";
    }
    if (!tmxi_same_ignoring_case(format, "svg") && !tmxi_same_ignoring_case(format, "png")) {
        return "a preview is SVG or PNG; end -o in .svg or .png, or pass --format svg or png";
    }
    if (pictures->random && (arguments->maps.count || arguments->watch)) {
        return "--random stands in for a map; leave out the maps and --watch";
    }
    if (!pictures->random && (pictures->density || pictures->seed)) {
        return "--density and --seed are for a random grid; add --random WxH";
    }
    return pictures->art_layers.count && pictures->preview.no_art
               ? "--art-layer chooses art, and --no-art leaves it out; give one of them"
               : NULL;
}

static int read_preview(cli_arguments *arguments) {
    cli_pictures *pictures = &arguments->pictures;
    tmxc_preview_options *options = &pictures->preview;
    const char *format = arguments->format;
    if (!format) {
        bool has_file = arguments->output && !cli_prints_output(arguments);
        format = has_file ? tmxi_path_extension(arguments->output) : "svg";
    }
    const char *conflict = find_preview_conflict(arguments, format);
    if (conflict) {
        return cli_say(CLI_USAGE, "tmxcollider: %s", conflict);
    }
    options->size = sizeof *options;
    options->png = tmxi_same_ignoring_case(format, "png");
    options->art_layers = pictures->art_layers.items;
    options->art_layer_count = pictures->art_layers.count;
    if (pictures->scale && !read_share(pictures->scale, 1e-12, 1000, &options->scale)) {
        return refuse("scale", pictures->scale,
                      "a number above 0 and up to 1000, such as 0.5 or 2");
    }
    return pictures->random ? read_random(pictures) : CLI_DONE;
}

static bool read_sort(const char *text, tmxc_sort *sort) {
    static const char *const names[] = {
        [TMXC_SORT_BEST] = "best",     [TMXC_SORT_NONE] = "none", [TMXC_SORT_WIDTH] = "width",
        [TMXC_SORT_HEIGHT] = "height", [TMXC_SORT_AREA] = "area", [TMXC_SORT_SIDE] = "side"};
    for (*sort = TMXC_SORT_BEST; *sort < TMXI_COUNT(names); ++*sort) {
        if (tmxi_same(text, names[*sort])) {
            return true;
        }
    }
    return false;
}

static int read_atlas(cli_arguments *arguments) {
    cli_pictures *pictures = &arguments->pictures;
    tmxc_atlas_options *options = &pictures->atlas;
    if (!arguments->output || !tmxi_path_has_extension(arguments->output, "png")) {
        return cli_say(CLI_USAGE, "tmxcollider: an atlas is a PNG file with a JSON file beside it; "
                                  "name it with -o FILE.png");
    }
    if (pictures->art_layers.count && options->mask) {
        return cli_say(CLI_USAGE, "tmxcollider: --art-layer chooses art, and --mask leaves it out; "
                                  "give one of them");
    }
    double padding = 2;
    if (pictures->padding && !tmxi_number_read_whole(pictures->padding, strlen(pictures->padding),
                                                     0, MOST_PADDING, &padding)) {
        return refuse("padding", pictures->padding, "a whole number from 0 to 1024");
    }
    options->size = sizeof *options;
    options->padding = (int32_t)padding;
    options->art_layers = pictures->art_layers.items;
    options->art_layer_count = pictures->art_layers.count;
    if (pictures->sort && !read_sort(pictures->sort, &options->sort)) {
        return refuse("sort", pictures->sort, "best, none, width, height, area or side");
    }
    if (pictures->max_size &&
        (!read_size(pictures->max_size, MOST_PAGE_SIDE, &options->page_width,
                    &options->page_height) ||
         options->page_width * options->page_height > MOST_PAGE * MOST_PAGE)) {
        return refuse("max-size", pictures->max_size,
                      "a size such as 2048 or 2048x1024, up to 16384x16384 or 32768x8192");
    }
    return CLI_DONE;
}

int cli_read_picture_options(cli_arguments *arguments) {
    return arguments->command == CLI_PREVIEW ? read_preview(arguments) : read_atlas(arguments);
}
