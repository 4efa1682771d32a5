/* A map's way through export, info, preview, atlas and update. Any step may fail, but cleanly. */
#include "fuzz.h"

static void check_line(void *user, const char *line) {
    (void)user;
    EXPECT(*line && !strpbrk(line, "\r\n\x1b"), line);
}

static const tmxc_map_options options = {sizeof options, "map", .warn = check_line,
                                         .hint = check_line};

tmxc_settings *choose_settings(uint32_t *choices) {
    static const char *const menus[][5] = {
        {"merge", NULL, "optimal", "best", "none"},
        {"shape", NULL, "chains", NULL, "chains"},
        {"objects", NULL, "*", NULL, NULL},
        {"layer", NULL, "*", "*/*", NULL},
        {"full-cells", NULL, "true", NULL, NULL},
        {"group-by", NULL, "tile", "class", "property:kind"},
        {"connectivity", NULL, "8", NULL, NULL},
        {"y-up", NULL, "true", NULL, NULL},
        {"material", NULL, "ice=*:1-3;friction=0", "ledge=*:0;oneway", "water=*:2;sensor;mask=2"},
        {"allow-empty", NULL, "true", "true", NULL},
        {"object-data", NULL, "true", NULL, "true"},
        {"material", NULL, NULL, "gate=*:1;oneway=left", "fence=*:3;sides=top,left"},
    };
    tmxc_settings *settings = tmxc_settings_new(NULL);
    for (size_t i = 0; i < COUNT(menus); i++) {
        const char *value = menus[i][1 + choose(choices, COUNT(menus[i]) - 1)];
        EXPECT(!value || tmxc_settings_set(settings, menus[i][0], value, NULL), menus[i][0]);
    }
    return settings;
}

static bool passes(bool ok, const tmxc_error *error) {
    if (!ok) {
        check_failure(error);
    }
    return ok;
}

static void try_formats(const tmxc_colliders *colliders) {
    const char *format = NULL;
    for (size_t i = 0; (format = tmxc_format_at(i)); i++) {
        tmxc_error error;
        tmxc_text text;
        bool is_written = passes(tmxc_export(colliders, format, &text, &error), &error);
        if (strcmp(format, "json") == 0) {
            EXPECT(is_written, error.message);
            check_json(&text);
        }
        tmxc_text_free(&text);
    }
}

static void try_reports(const tmxc_map *map, const tmxc_settings *settings, tmxc_style style) {
    tmxc_error error;
    tmxc_text texts[2];
    passes(tmxc_report_map(map, settings, style, &texts[0], &error), &error);
    passes(tmxc_report_settings(map, NULL, settings, style, &texts[1], &error), &error);
    for (size_t i = 0; i < COUNT(texts); i++) {
        if (texts[i].data && style == TMXC_STYLE_JSON) {
            check_json(&texts[i]);
        }
        tmxc_text_free(&texts[i]);
    }
}

static void try_preview(const tmxc_map *map, const tmxc_settings *settings) {
    tmxc_error error;
    tmxc_preview_options small = {sizeof small, .scale = 0.25};
    tmxc_picture *picture = tmxc_preview(map, settings, &small, &error);
    passes(picture, &error);
    tmxc_picture_free(picture);
}

static void try_atlas(const tmxc_map *map, const tmxc_settings *settings, bool mask) {
    tmxc_error error;
    tmxc_atlas_options small = {sizeof small, mask, .page_width = 128};
    tmxc_frames *frames = tmxc_cut_frames(map, "map", settings, &small, &error);
    tmxc_atlas *atlas = frames ? tmxc_pack_atlas(&frames, 1, "atlas.png", &small, &error) : NULL;
    passes(atlas, &error);
    tmxc_atlas_free(atlas);
    tmxc_frames_free(frames);
}

static void check_same(const tmxc_colliders *before, const tmxc_colliders *after) {
    tmxc_text one;
    tmxc_text other;
    EXPECT(tmxc_export(before, NULL, &one, NULL) && tmxc_export(after, NULL, &other, NULL), "");
    EXPECT(strcmp(one.data, other.data) == 0, other.data);
    tmxc_text_free(&one);
    tmxc_text_free(&other);
}

/* What was written parses, is up to date, and has the same colliders. */
static void check_written(tmxc_context *context, const tmxc_text *text,
                          const tmxc_settings *settings, const tmxc_colliders *colliders) {
    tmxc_error error;
    tmxc_map *map = tmxc_map_parse(context, text->data, text->size, &options, &error);
    EXPECT(map, error.message);
    tmxc_plan *plan = tmxc_plan_update(map, settings, false, &error);
    EXPECT(plan, error.message);
    EXPECT(plan->up_to_date, text->data);
    check_same(colliders, plan->colliders);
    tmxc_plan_free(plan);
    tmxc_map_free(map);
}

static void try_update(tmxc_context *context, const tmxc_map *map, const tmxc_settings *settings,
                       bool force) {
    tmxc_error error;
    tmxc_plan *plan = tmxc_plan_update(map, settings, force, &error);
    if (!passes(plan, &error)) {
        return;
    }
    tmxc_text text;
    EXPECT(tmxc_plan_json(plan, &text, &error), error.message);
    check_json(&text);
    tmxc_text_free(&text);
    if (passes(tmxc_plan_apply(plan, &text, &error), &error)) {
        check_written(context, &text, settings, plan->colliders);
    }
    tmxc_text_free(&text);
    tmxc_plan_free(plan);
}

/* The slow steps are taken for one input in several. */
static void try_one_more(const tmxc_map *map, const tmxc_settings *settings, unsigned step) {
    if (step == 1 || step == 2) {
        try_reports(map, settings, step == 1 ? TMXC_STYLE_JSON : TMXC_STYLE_TEXT);
    } else if (step == 3) {
        try_preview(map, settings);
    } else if (step == 4 || step == 5) {
        try_atlas(map, settings, step == 5);
    }
}

void try_map(const char *text, size_t size, const tmxc_settings *settings, uint32_t choices) {
    tmxc_error error;
    tmxc_context *context = tmxc_context_new(NULL);
    tmxc_map *map = tmxc_map_parse(context, text, size, &options, &error);
    if (passes(map, &error)) {
        try_one_more(map, settings, choose(&choices, 16));
        tmxc_colliders *colliders = tmxc_build(map, settings, &error);
        if (passes(colliders, &error)) {
            check_colliders(colliders);
            try_formats(colliders);
            try_update(context, map, settings, choose(&choices, 2));
        }
        tmxc_colliders_free(colliders);
    }
    tmxc_map_free(map);
    tmxc_context_free(context);
}
