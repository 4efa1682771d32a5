/* The calls that cut buildings out of maps, and pack them into an atlas. */
#include "api/pipeline.h"

#include <stdlib.h>

#include "base/text.h"
#include "render/atlas.h"

enum { MOST_PADDING = 1024 };

struct tmxc_frames {
    tmxi_pipeline pipeline;
    tmxi_frames cut;
    const char *name;
};

typedef struct {
    tmxc_atlas public_data; /* First, so that a pointer to it is a pointer to the whole. */
    TMXI_ARRAY(tmxc_file) files;
    tmxi_arena arena;
} owned_atlas;

static bool read_options(tmxc_atlas_options *options, const tmxc_atlas_options *given,
                         tmxc_error *error) {
    if (!tmxi_copy_sized(options, sizeof *options, given, error)) {
        return false;
    }
    options->page_height = options->page_height ? options->page_height : options->page_width;
    if (options->page_width < (options->page_height != 0) || options->page_height < 0 ||
        !tmxi_canvas_may_be(options->page_width, options->page_height)) {
        return TMXI_FAIL(error, TMXI_BAD_USAGE, NULL,
                         "the largest page is %dx%d; use sides from 1 to %d, and %d pixels at most",
                         options->page_width, options->page_height, TMXI_MAX_IMAGE_SIDE,
                         TMXI_MAX_IMAGE_PIXELS);
    }
    if (options->power_of_two && options->page_width) {
        options->page_width = tmxi_power_within(options->page_width);
        options->page_height = tmxi_power_within(options->page_height);
    }
    return (options->padding >= 0 && options->padding <= MOST_PADDING &&
            (unsigned)options->sort <= TMXC_SORT_SIDE) ||
           TMXI_FAIL(error, TMXI_BAD_USAGE, NULL,
                     "the padding is %d, and the sort %d; use 0 to %d, and a tmxc_sort",
                     options->padding, (int)options->sort, MOST_PADDING);
}

static bool cut(tmxc_frames *frames, const tmxc_atlas_options *options, tmxc_error *error) {
    tmxi_pipeline *pipeline = &frames->pipeline;
    bool ok = tmxi_frames_cut(pipeline->map, &pipeline->sources, &pipeline->geometry, options,
                              &frames->cut, error);
    for (size_t i = 0; ok && i < frames->cut.count; i++) {
        tmxi_point origin = frames->cut.items[i].place;
        origin.y += pipeline->options.y_up ? frames->cut.items[i].image.height : 0;
        tmxi_colliders_move_origin(&pipeline->colliders, i, origin);
    }
    tmxi_pipeline_trim(pipeline);
    return ok;
}

tmxc_frames *tmxc_cut_frames(const tmxc_map *map, const char *name, const tmxc_settings *settings,
                             const tmxc_atlas_options *options, tmxc_error *error) {
    tmxc_error cause;
    tmxc_atlas_options own = {0};
    tmxc_frames *frames = tmxi_new(sizeof *frames, &cause);
    bool ok =
        frames && tmxi_require_single_map(map, &cause) && read_options(&own, options, &cause) &&
        tmxi_pipeline_extract(&frames->pipeline, map, settings, false, &cause) &&
        tmxi_pipeline_export(&frames->pipeline, &cause) && cut(frames, &own, &cause) &&
        ((frames->name = tmxi_arena_text(&frames->pipeline.solids.arena, name ? name : "map")) ||
         tmxi_no_memory(&cause));
    if (!tmxi_answer(ok, &cause, error)) {
        tmxc_frames_free(frames);
        return NULL;
    }
    return frames;
}

const char *tmxc_frames_summary(const tmxc_frames *frames) {
    return frames->pipeline.geometry.summary;
}

void tmxc_frames_free(tmxc_frames *frames) {
    if (frames) {
        tmxi_frames_free(&frames->cut);
        tmxi_pipeline_free(&frames->pipeline);
        free(frames);
    }
}

static bool list_maps(tmxi_atlas_map *maps, tmxc_frames *const *frames, size_t count,
                      tmxc_error *error) {
    for (size_t i = 0; i < count; i++) {
        maps[i] = (tmxi_atlas_map){.name = frames[i]->name,
                                   .frames = &frames[i]->cut,
                                   .colliders = &frames[i]->pipeline.colliders.public_data};
        for (size_t other = 0; other < i; other++) {
            if (tmxi_same(maps[other].name, maps[i].name)) {
                return TMXI_FAIL(error, TMXI_BAD_USAGE, NULL,
                                 "two maps of an atlas have the name \"%s\"; rename one",
                                 maps[i].name);
            }
        }
    }
    return true;
}

static bool add_file(owned_atlas *result, const tmxi_atlas *atlas, size_t page, bool is_json,
                     tmxc_error *error) {
    tmxi_buffer content = {0};
    if (is_json) {
        tmxi_atlas_write_json(atlas, page, &content);
    } else if (!tmxi_atlas_write_png(atlas, page, &content, error)) {
        tmxi_buffer_free(&content);
        return false;
    }
    tmxi_buffer path = {0};
    tmxi_atlas_put_path(atlas, page, is_json, &path);
    tmxc_file file = {
        .path = tmxi_arena_take(&result->arena, &path), .data = NULL, .size = content.size};
    file.data = tmxi_arena_take(&result->arena, &content);
    return (file.path && file.data && TMXI_PUSH(result->files, file)) || tmxi_no_memory(error);
}

static bool summarise(owned_atlas *result, const tmxi_atlas *atlas) {
    double filled = 0;
    double all = 0;
    tmxi_size largest = {0, 0};
    for (size_t i = 0; i < atlas->regions.count; i++) {
        filled += (double)atlas->regions.items[i].rect.width * atlas->regions.items[i].rect.height;
    }
    for (size_t i = 0; i < atlas->pages.count; i++) {
        tmxi_size size = atlas->pages.items[i];
        all += (double)size.width * size.height;
        largest.width = size.width > largest.width ? size.width : largest.width;
        largest.height = size.height > largest.height ? size.height : largest.height;
    }
    size_t frames = atlas->region_of.count;
    size_t pages = atlas->pages.count;
    tmxi_buffer words = {0};
    tmxi_put_format(&words, "%zu frame%s, %zu distinct, on %zu page%s %dx%d, %d%% full", frames,
                    tmxi_plural(frames), atlas->regions.count, pages,
                    pages == 1 ? " of" : "s of up to", largest.width, largest.height,
                    (int)(100 * filled / all));
    result->public_data = (tmxc_atlas){.files = result->files.items,
                                       .file_count = result->files.count,
                                       .frame_count = frames,
                                       .summary = tmxi_arena_take(&result->arena, &words)};
    return result->public_data.summary != NULL;
}

tmxc_atlas *tmxc_pack_atlas(tmxc_frames *const *frames, size_t count, const char *path,
                            const tmxc_atlas_options *options, tmxc_error *error) {
    tmxc_error cause;
    tmxc_atlas_options own = {0};
    owned_atlas *result = tmxi_allocate(1, sizeof *result);
    tmxi_atlas_map *maps = tmxi_allocate(count, sizeof *maps);
    bool ok = ((result && maps) || tmxi_no_memory(&cause)) && read_options(&own, options, &cause) &&
              list_maps(maps, frames, count, &cause);
    tmxi_atlas atlas = {.maps = maps,
                        .map_count = count,
                        .names_maps = count > 1 || own.long_names,
                        .path = path ? path : "atlas.png",
                        .packing = {.width = own.page_width,
                                    .height = own.page_height,
                                    .padding = own.padding,
                                    .sort = own.sort,
                                    .reversed = own.reversed,

                                    .power_of_two = own.power_of_two}};
    ok = ok && tmxi_atlas_pack(&atlas, &cause);
    for (size_t i = 0; ok && i < 2 * atlas.pages.count; i++) {
        ok = add_file(result, &atlas, i / 2, i % 2, &cause);
    }
    ok = ok && (summarise(result, &atlas) || tmxi_no_memory(&cause));
    tmxi_atlas_free(&atlas);
    free(maps);
    if (!tmxi_answer(ok, &cause, error)) {
        tmxc_atlas_free((tmxc_atlas *)result);
        return NULL;
    }
    return (tmxc_atlas *)result;
}

void tmxc_atlas_free(tmxc_atlas *atlas) {
    owned_atlas *whole = (owned_atlas *)atlas;
    if (whole) {
        free(whole->files.items);
        tmxi_arena_free(&whole->arena);
        free(whole);
    }
}
