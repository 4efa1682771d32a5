#include "cli/survey.h"

#include <stdlib.h>

const char *cli_guess_at(size_t index) {
    static const char *const names[] = {"Walls",     "Wall",      "Platforms",
                                        "Obstacles", "Blocking*", "Blocked"};
    return index < TMXI_COUNT(names) ? names[index] : NULL;
}

const cli_remark *cli_survey_remark(const cli_survey *survey, const char *code) {
    for (size_t i = 0; i < survey->remarks.count; i++) {
        if (tmxi_same(survey->remarks.items[i].code, code)) {
            return &survey->remarks.items[i];
        }
    }
    return NULL;
}

static void on_diagnostic(void *user, const tmxc_diagnostic *diagnostic) {
    cli_survey *survey = user;
    cli_batch *batch = survey->batch;
    cli_remark *known = (cli_remark *)cli_survey_remark(survey, diagnostic->code);
    if (known) {
        known->map_count += known->last_map != survey->current;
        known->last_map = survey->current;
        return;
    }
    cli_remark remark = {.code = diagnostic->code, /* A string constant. */
                         .file = batch->maps.items[survey->current].path,
                         .message = tmxi_arena_text(&batch->arena, diagnostic->message),
                         .map_count = 1,
                         .last_map = survey->current};
    cli_check_memory(&batch->log, remark.message && TMXI_PUSH(survey->remarks, remark));
}

/* With the layers that `guesses` stands for. NULL on failure. */
static tmxc_colliders *build(const tmxc_map *map, const cli_values *values, unsigned guesses,
                             tmxc_error *error) {
    tmxc_settings *settings = tmxc_settings_new(error);
    bool ok = settings != NULL;
    for (size_t i = 0; ok && i < values->count; i++) {
        ok = tmxc_settings_set(settings, values->items[i].name, values->items[i].text, error);
    }
    for (size_t i = 0; ok && cli_guess_at(i); i++) {
        ok = !(guesses >> i & 1) || tmxc_settings_set(settings, "layer", cli_guess_at(i), error);
    }
    tmxc_colliders *colliders = ok ? tmxc_build(map, settings, error) : NULL;
    tmxc_settings_free(settings);
    return colliders;
}

static unsigned guess_layers(const tmxc_map *map, const cli_values *values, cli_log *log) {
    unsigned guesses = 0;
    for (size_t i = 0; cli_guess_at(i); i++) {
        tmxc_error error;
        tmxc_colliders *colliders = build(map, values, 1U << i, &error);
        cli_check_memory(log, colliders || error.status != TMXC_ERROR_MEMORY);
        guesses |= (unsigned)(colliders != NULL) << i;
        tmxc_colliders_free(colliders);
    }
    return guesses;
}

static tmxc_diagnostic diagnostic_of(const tmxc_error *error) {
    tmxc_diagnostic diagnostic = {.size = sizeof diagnostic};
    tmxc_error_diagnostic(error, &diagnostic);
    return diagnostic;
}

/* The words of an error, with its file unless that is the map. NULL when memory is out. */
static const char *keep_problem(cli_batch *batch, const char *path, const tmxc_error *error) {
    tmxc_diagnostic about = diagnostic_of(error);
    bool is_own = about.file && tmxi_same(about.file, path) && !about.line;
    const char *start = is_own ? about.message : error->message;
    size_t size = (size_t)(about.message - start) + about.problem_size;
    /* The remedy for these is said once for all. */
    bool has_remedy = tmxi_same(about.code, "nothing-solid");
    while (has_remedy && size) {
        has_remedy = start[--size] != ';';
    }
    return error->status == TMXC_ERROR_MEMORY ? NULL : tmxi_arena_bytes(&batch->arena, start, size);
}

static bool survey_map(cli_survey *survey, tmxc_context *context, bool guesses) {
    const cli_values *values = &survey->values;
    cli_batch *batch = survey->batch;
    const char *path = batch->maps.items[survey->current].path;
    cli_finding *finding = &survey->findings[survey->current];
    tmxc_map_options options = {.size = sizeof options,
                                .project = survey->tiled_project,
                                .warn_user = survey,
                                .diagnostic = on_diagnostic};
    tmxc_error error;
    tmxc_map *map = tmxc_map_load(context, path, &options, &error);
    tmxc_colliders *colliders = map ? build(map, values, 0, &error) : NULL;
    *finding = (cli_finding){0};
    if (guesses && !colliders && tmxi_same(diagnostic_of(&error).code, "nothing-solid")) {
        finding->guesses = guess_layers(map, values, &batch->log);
        colliders = finding->guesses ? build(map, values, finding->guesses, &error) : NULL;
    }
    if (colliders) {
        finding->source = tmxi_arena_text(&batch->arena, colliders->source);
        finding->tile_width = colliders->tile_width;
    } else {
        *finding = (cli_finding){.problem = keep_problem(batch, path, &error)};
    }
    tmxc_colliders_free(colliders);
    tmxc_map_free(map);
    return cli_check_memory(&batch->log, finding->source || finding->problem);
}

bool cli_survey_maps(cli_survey *survey, bool guesses) {
    cli_batch *batch = survey->batch;
    tmxc_context *context = tmxc_context_new(NULL);
    survey->findings = tmxi_arena_allocate(&batch->arena, batch->maps.count * sizeof(cli_finding));
    survey->remarks.count = 0;
    bool ok = cli_check_memory(&batch->log, context && survey->findings);
    for (survey->current = 0; ok && survey->current < batch->maps.count; survey->current++) {
        ok = survey_map(survey, context, guesses);
    }
    tmxc_context_free(context);
    return ok && !batch->log.is_out_of_memory;
}
