#include "cli/init.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/vfs.h"
#include "cli/files.h"
#include "cli/find.h"
#include "cli/proposal.h"
#include "cli/saving.h"

/* The path of something in the folder. NULL when memory is out. */
static const char *path_of(cli_batch *batch, const char *name) {
    const char *root = batch->arguments->root;
    char *path = tmxi_path_join(tmxi_same(root, ".") ? "" : root, name);
    const char *kept = path ? tmxi_arena_text(&batch->arena, path) : NULL;
    free(path);
    cli_check_memory(&batch->log, kept);
    return kept;
}

static bool exists(cli_batch *batch, const char *name) {
    const char *path = path_of(batch, name);
    return path && tmxi_file_kind_of(path) != TMXI_MISSING;
}

static bool check_new(cli_batch *batch, const char *path) {
    return tmxi_file_kind_of(path) == TMXI_MISSING ||
           cli_say(&batch->log, CLI_WRITE_FAILED, path,
                   "it exists, and init never replaces one; edit it, or move it away first");
}

/* A file, as a path from the project file. NULL when memory is out. */
static const char *written_path(cli_batch *batch, const char *project_file, const char *file) {
    char *from = tmxi_vfs_place(NULL, project_file);
    char *to = tmxi_vfs_place(NULL, file);
    char *path = from && to ? tmxi_path_from(from, to) : NULL;
    const char *kept = path ? tmxi_arena_text(&batch->arena, path) : NULL;
    free(path);
    free(to);
    free(from);
    cli_check_memory(&batch->log, kept);
    return kept;
}

/* ---- The engine ---- */

static bool game_uses(cli_batch *batch, const cli_engine *engine) {
    const char *path = engine->telling_file ? path_of(batch, engine->telling_file) : NULL;
    tmxi_buffer bytes = {0};
    tmxc_error error = {.status = TMXC_OK};
    bool found =
        path && tmxi_file_read(path, &bytes, &error) && strstr(bytes.data, engine->telling_text);
    cli_check_memory(&batch->log, error.status != TMXC_ERROR_MEMORY);
    tmxi_buffer_free(&bytes);
    return found;
}

static bool choose_engine(cli_proposal *proposal) {
    cli_batch *batch = proposal->survey.batch;
    const char *name = batch->arguments->engine;
    tmxi_buffer names = {0};
    const cli_engine *engine = NULL;
    for (size_t i = 0; (engine = cli_engine_at(i)); i++) {
        if (name ? tmxi_same_ignoring_case(name, engine->name) : game_uses(batch, engine)) {
            break;
        }
        tmxi_put_format(&names, "%s%s", i ? ", " : "", engine->name);
    }
    proposal->engine = engine;
    proposal->is_engine_found = engine && !name;
    bool ok =
        engine || !name ||
        (cli_check_memory(&batch->log, *tmxi_buffer_text(&names)) &&
         cli_bad_usage(&batch->log, "there is no engine \"%s\"; use one of: %s", name, names.data));
    tmxi_buffer_free(&names);
    return ok;
}

/* ---- Other files ---- */

/* A Tiled project is named unless the maps would find it by themselves. */
static bool find_neighbours(cli_proposal *proposal, const char *path) {
    cli_batch *batch = proposal->survey.batch;
    const char *project = batch->arguments->project;
    if (!project && batch->tiled_projects.entries.count == 1) {
        project = batch->tiled_projects.entries.items[0].key;
        bool is_above_all = true;
        for (size_t i = 0; i < batch->maps.count; i++) {
            is_above_all &= tmxi_path_is_near(batch->maps.items[i].path, project);
        }
        project = is_above_all ? NULL : project;
    }
    proposal->survey.tiled_project = project;
    proposal->tiled_project = project ? written_path(batch, path, project) : NULL;
    proposal->has_packages = exists(batch, CLI_PACKAGES);
    tmxi_found_file parent = {0};
    tmxc_error error;
    bool ok = tmxi_vfs_find_above(NULL, path, tmxi_path_name(path), &parent, &error) ||
              cli_fail(&batch->log, &error);
    proposal->extends = parent.path ? written_path(batch, path, parent.path) : NULL;
    free(parent.path);
    return ok;
}

/* ---- Settings ---- */

static bool has_value(const cli_values *values, const char *name) {
    bool found = false;
    for (size_t i = 0; i < values->count; i++) {
        found |= tmxi_same(values->items[i].name, name);
    }
    return found;
}

/* A flag wins over what init would choose. */
static bool suggest(cli_proposal *proposal, const char *name, const char *text) {
    cli_value value = {.name = name, .text = text};
    return cli_check_memory(&proposal->survey.batch->log,
                            has_value(&proposal->survey.values, name) ||
                                (text && TMXI_PUSH(proposal->survey.values, value)));
}

/* Whether the user has said what is solid: by flags, or in a project file above. */
static bool is_solid_chosen(const cli_proposal *proposal) {
    bool found = proposal->extends || has_value(&proposal->survey.values, "detect");
    tmxc_setting setting;
    for (size_t i = 0; tmxc_setting_at(i, &setting); i++) {
        found |=
            setting.type == TMXC_SETTING_LIST && has_value(&proposal->survey.values, setting.name);
    }
    return found;
}

/* The most common tile width, so that a metre is the same in all maps. */
static bool suggest_scale(cli_proposal *proposal) {
    cli_batch *batch = proposal->survey.batch;
    tmxi_table counts = {0};
    uint64_t best = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < batch->maps.count; i++) {
        uint64_t width = (uint64_t)proposal->survey.findings[i].tile_width;
        uint64_t count = tmxi_table_get(&counts, width) + 1;
        best = width && count > tmxi_table_get(&counts, best) ? width : best;
        ok = !width || cli_check_memory(&batch->log, tmxi_table_set(&counts, width, count));
    }
    tmxi_table_free(&counts);
    tmxi_buffer text = {0};
    tmxi_put_integer(&text, (int64_t)best);
    const char *ppm = tmxi_arena_take(&batch->arena, &text);
    return ok && (!best || proposal->extends || suggest(proposal, "ppm", ppm));
}

static bool suggest_for_engine(cli_proposal *proposal) {
    const cli_engine *engine = proposal->engine;
    return suggest(proposal, "shape", engine->shape) &&
           (!engine->merge || suggest(proposal, "merge", engine->merge)) &&
           (!engine->importer || suggest(proposal, "importer", engine->importer));
}

/* The second survey is of the settings as they will be written. */
static bool choose_settings(cli_proposal *proposal) {
    cli_survey *survey = &proposal->survey;
    const cli_values *given = &survey->batch->arguments->values;
    bool ok = true;
    for (size_t i = 0; ok && i < given->count; i++) {
        ok = cli_check_memory(&survey->batch->log,
                              TMXI_PUSH(proposal->survey.values, given->items[i]));
    }
    bool is_free = !is_solid_chosen(proposal);
    ok = ok && cli_survey_maps(survey, is_free);
    proposal->takes_all_marks = ok && is_free && cli_survey_remark(survey, "left-out");
    return ok && (!proposal->takes_all_marks || suggest(proposal, "detect", "all")) &&
           (!proposal->engine || suggest_for_engine(proposal)) && suggest_scale(proposal) &&
           cli_survey_maps(survey, is_free);
}

/* ---- Places ---- */

/* Also tells whether two maps differ only in their extensions. */
static bool choose_maps(cli_proposal *proposal, bool *needs_extension) {
    cli_batch *batch = proposal->survey.batch;
    tmxi_dictionary stems = {0};
    const char *first = batch->maps.items->relative;
    size_t size = SIZE_MAX;
    for (size_t i = 0; i < batch->maps.count; i++) {
        const char *path = batch->maps.items[i].relative;
        size_t shared = tmxi_path_shared_size(first, path);
        size = size < shared ? size : shared;
        if (!proposal->survey.findings[i].problem) {
            proposal->kept_count++;
            const char *stem = tmxi_arena_bytes(&batch->arena, path, tmxi_path_stem_size(path));
            *needs_extension |= cli_check_memory(&batch->log, stem) &&
                                !cli_add_path(&batch->log, &stems, stem, false);
        }
    }
    tmxi_dictionary_free(&stems);
    bool can_be_written =
        size && strcspn(first, "\\") >= size && tmxi_text_valid_size(first, strlen(first)) >= size;
    proposal->maps = can_be_written ? tmxi_arena_bytes(&batch->arena, first, size - 1) : ".";
    return cli_check_memory(&batch->log, proposal->maps);
}

/* A folder that does not exist yet, so that the first build replaces nothing. */
static bool choose_output(cli_proposal *proposal, bool needs_extension) {
    cli_batch *batch = proposal->survey.batch;
    tmxi_buffer text = {0};
    tmxi_put(&text, "colliders");
    for (int number = 2; !text.failed && exists(batch, tmxi_buffer_text(&text)); number++) {
        text.size = 0;
        tmxi_put_format(&text, "colliders%d", number);
    }
    const char *top = tmxi_arena_take(&batch->arena, &text);
    tmxi_put_format(&text, "%s%s", top ? top : "", needs_extension ? "/tmx" : "");
    proposal->folder = tmxi_arena_take(&batch->arena, &text);
    tmxi_put_format(&text, "%s/%s{path}.%s", top ? top : "", needs_extension ? "{ext}/" : "",
                    proposal->engine && proposal->engine->ending ? proposal->engine->ending
                                                                 : "json");
    proposal->pattern = tmxi_arena_take(&batch->arena, &text);
    return cli_check_memory(&batch->log, top && proposal->folder && proposal->pattern);
}

static void write_and_report(const cli_proposal *proposal, const char *path) {
    cli_batch *batch = proposal->survey.batch;
    cli_log *log = &batch->log;
    tmxi_buffer file = {0};
    tmxi_buffer words = {0};
    cli_put_findings(proposal, &words);
    if (proposal->kept_count) {
        cli_put_project_file(proposal, &file);
        cli_put_next_steps(proposal, path, &words);
    }
    bool ok = cli_check_memory(log, !file.failed && !words.failed) && !cli_status(log) &&
              (!proposal->kept_count ||
               (check_new(batch, path) && cli_save_one(log, path, file.data, file.size))) &&
              cli_print(log, words.data, words.size);
    if (ok && !proposal->kept_count) {
        cli_say(log, CLI_NO_MAPS, batch->arguments->root,
                "no map gives colliders, so no file is written; say what is solid, as in init "
                "--layer NAME, or pass --allow-empty");
    }
    tmxi_buffer_free(&file);
    tmxi_buffer_free(&words);
}

int cli_init(const cli_arguments *arguments) {
    const char *root = arguments->root;
    const char *packages = CLI_PACKAGES;
    cli_arguments search = *arguments;
    search.maps = (cli_words){.items = &root, .count = 1};
    search.excludes = (cli_words){.items = &packages, .count = 1};
    cli_batch batch = {.arguments = &search};
    cli_proposal proposal = {.survey.batch = &batch};
    const char *path = path_of(&batch, "tmxcollider.json");
    bool ok = path && cli_check_folder(&batch.log, root) && choose_engine(&proposal) &&
              check_new(&batch, path);
    if (ok) {
        cli_find_maps(&batch);
    }
    bool needs_extension = false;
    if (ok && !cli_status(&batch.log) && find_neighbours(&proposal, path) &&
        choose_settings(&proposal) && choose_maps(&proposal, &needs_extension) &&
        choose_output(&proposal, needs_extension)) {
        write_and_report(&proposal, path);
    }
    int status = cli_flush(&batch.log, NULL);
    free(proposal.survey.values.items);
    free(proposal.survey.remarks.items);
    cli_batch_free(&batch);
    return status;
}
