/* The text is the project file of `build`, or one that this extends. The build is planned as the
 * command plans it, which writes nothing, and the first map's outputs are made in memory. */
#include "fuzz.h"

#include "base/os/file.h"
#include "base/path.h"
#include "cli/batch.h"
#include "cli/orphans.h"

enum { MOST_OUTPUTS_MADE = 4 };

static void check_targets(const cli_batch *batch) {
    tmxi_dictionary written = {0};
    for (size_t i = 0; i < batch->tasks.count; i++) {
        for (size_t j = 0; j < batch->project->output_count; j++) {
            const char *target = batch->tasks.items[i].maps->targets[j];
            char *real = target ? tmxi_file_real_path(target) : NULL;
            tmxc_file_kind kind = TMXC_FILE_OTHER;
            EXPECT(!real || tmxi_path_is_near(real, batch->project->path), target);
            EXPECT(!real || !(*tmxi_dictionary_slot(&written, 0, real))++, target);
            EXPECT(!real || (tmxc_identify(real, &kind, NULL) && kind == TMXC_FILE_OTHER), target);
            EXPECT(!real || !tmxi_dictionary_find(&batch->project_files, 0, real), target);
            free(real);
        }
    }
    tmxi_dictionary_free(&written);
}

static void make_outputs(const tmxc_project_file *project, const char *path) {
    tmxc_context *context = tmxc_context_new(NULL);
    tmxc_map *map = tmxc_map_load(context, path, NULL, NULL);
    for (size_t i = 0; map && i < project->output_count && i < MOST_OUTPUTS_MADE; i++) {
        const tmxc_settings *settings = project->outputs[i].settings;
        tmxc_error error;
        tmxc_text text = {0};
        tmxc_colliders *colliders = tmxc_build(map, settings, &error);
        if (colliders) {
            check_colliders(colliders);
            EXPECT(tmxc_report_settings(map, NULL, settings, TMXC_STYLE_JSON, &text, &error),
                   error.message);
            check_json(&text);
        } else {
            check_failure(&error);
        }
        tmxc_text_free(&text);
        tmxc_colliders_free(colliders);
    }
    tmxc_map_free(map);
    tmxc_context_free(context);
}

void fuzz(const char *text, size_t size, uint32_t choices) {
    static const char extender[] = "{\"extends\": \"base.json\", \"snap\": 1}";
    static const char base[] = "{\"ppm\": 2, \"maps\": \"hill.tmx\", \"exclude\": \"t*\"}";
    bool is_base = choose(&choices, 2);
    put_file("tmxcollider.json", is_base ? extender : text, is_base ? strlen(extender) : size);
    put_file("base.json", is_base ? text : base, is_base ? size : strlen(base));
    cli_arguments arguments = {.command = CLI_BUILD, .root = ".", .check = true};
    cli_batch batch;
    cli_batch_plan(&batch, &arguments);
    EXPECT(batch.tasks.count || cli_status(&batch.log), "nothing is built, and no error says why");
    if (batch.tasks.count) {
        check_targets(&batch);
        cli_list_orphans(&batch, &batch.log);
        make_outputs(batch.project, batch.tasks.items->path);
    }
    EXPECT(!batch.log.is_out_of_memory, "there is memory enough");
    cli_discard(&batch.log);
    cli_batch_free(&batch);
}
