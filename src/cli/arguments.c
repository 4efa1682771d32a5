#include "cli/cli.h"

#include <stdlib.h>

#include "base/text.h"

#define ONLY(command) (1U << (command))
#define CHECKERS (ONLY(CLI_UPDATE) | ONLY(CLI_EXPORT))
#define PICTURES (ONLY(CLI_PREVIEW) | ONLY(CLI_ATLAS))
#define WRITERS (CHECKERS | PICTURES)
#define REPORTS (ONLY(CLI_INFO) | ONLY(CLI_SETTINGS))
#define ON_MAPS (WRITERS | REPORTS)
#define ALL (~0U)
#define MEMBER(name) offsetof(cli_arguments, name)

const cli_command_row *cli_command_at(cli_command command) {
    static const cli_command_row commands[CLI_NO_COMMAND] = {
        [CLI_UPDATE] = {"update", "MAP... [-o MAP] [--check] [--plan]",
                        "Write the colliders into the map, as an object layer.", cli_run_update},
        [CLI_EXPORT] = {"export", "MAP... [-o FILE] [--format F] [--check]",
                        "Write a collider file; by default, JSON on standard output.",
                        cli_run_export},
        [CLI_INFO] = {"info", "MAP... [--json]",
                      "Show the layers, the tiles in use, what is solid and why, and the counts.",
                      cli_run_report},
        [CLI_PREVIEW] = {"preview", "MAP... -o FILE.svg|.png [--compare]",
                         "Draw the colliders over the map's art.", cli_run_preview},
        [CLI_ATLAS] = {"atlas", "MAP... -o FILE.png [--mask]",
                       "Pack the buildings into a sprite sheet, with FILE.json beside it.",
                       cli_run_atlas},
        [CLI_SETTINGS] = {"settings", "[MAP...] [--json]",
                          "Show each setting's value, and where it comes from.", cli_run_report},
        [CLI_INSTALL] = {"install-extension", "[--project FILE | --to FOLDER]",
                         "Install the Tiled extension, for this user or into a Tiled project."},
    };
    return &commands[command];
}

const cli_option *cli_option_at(size_t index) {
    static const cli_option options[] = {
        {"output", "o", "FILE", WRITERS, MEMBER(output),
         "Where to write; - is standard output. {dir}, {path}, {name} and {ext} stand for each "
         "map's own.",
         CLI_NOT_SHARED},
        {"format", "", "F", ONLY(CLI_EXPORT) | ONLY(CLI_PREVIEW), MEMBER(format),
         "The collider file's format: json, lua, c, csv or labels; for preview, svg or png. By "
         "default, the extension of -o tells."},
        {"check", "", "", CHECKERS, MEMBER(check),
         "Write nothing; exit with 1 if the output is missing or stale.", CLI_NOT_SHARED},
        {"plan", "", "", ONLY(CLI_UPDATE), MEMBER(plan),
         "Write nothing; print as JSON what would be kept, changed, added and removed.",
         CLI_NOT_SHARED},
        {"force", "", "", ONLY(CLI_UPDATE), MEMBER(force),
         "Remove stale generated objects even if a designer has worked on them."},
        {"json", "", "", REPORTS, MEMBER(json), "Print one line of JSON for each map."},
        {"compare", "", "", ONLY(CLI_PREVIEW), MEMBER(pictures.preview.compare),
         "Draw the cells, three merges and chains side by side."},
        {"scale", "", "N", ONLY(CLI_PREVIEW), MEMBER(pictures.scale),
         "The picture's pixels for one of the map. By default a large map is shrunk to 2048 "
         "pixels, and a small one enlarged."},
        {"no-art", "", "", ONLY(CLI_PREVIEW), MEMBER(pictures.preview.no_art),
         "Leave out the map's art."},
        {"random", "", "WxH", ONLY(CLI_PREVIEW), MEMBER(pictures.random),
         "Draw a random grid of this size instead of a map."},
        {"density", "", "SHARE", ONLY(CLI_PREVIEW), MEMBER(pictures.density),
         "The chance that a cell of it is solid. Default: 0.6."},
        {"seed", "", "N", ONLY(CLI_PREVIEW), MEMBER(pictures.seed),
         "The seed of that grid. By default one is drawn, and printed."},
        {"art-layer", "", "NAME", PICTURES, MEMBER(pictures.art_layers),
         "Take the art from this tile layer, hidden or not. Repeatable. Default: the visible ones.",
         CLI_REPEATS},
        {"mask", "", "", ONLY(CLI_ATLAS), MEMBER(pictures.atlas.mask),
         "Pack white silhouettes instead of art."},
        {"padding", "", "PIXELS", ONLY(CLI_ATLAS), MEMBER(pictures.padding),
         "The gap between frames. Default: 2."},
        {"sort", "", "best|none|width|height|area|side", ONLY(CLI_ATLAS), MEMBER(pictures.sort),
         "The order of packing, largest first. Default: best, which tries each."},
        {"reverse", "", "", ONLY(CLI_ATLAS), MEMBER(pictures.atlas.reversed),
         "Turn that order around."},
        {"max-size", "", "WxH", ONLY(CLI_ATLAS), MEMBER(pictures.max_size),
         "The largest page; one number is a square. Default: 4096, or more if a building needs "
         "it."},
        {"power-of-two", "", "", ONLY(CLI_ATLAS), MEMBER(pictures.atlas.power_of_two),
         "Make the sides of each page powers of two."},
        {"exclude", "", "GLOB", ON_MAPS, MEMBER(excludes),
         "Pass over the maps and folders that this matches. Repeatable.",
         CLI_REPEATS | CLI_NOT_SHARED},
        {"jobs", "j", "N", ON_MAPS, MEMBER(jobs),
         "How many maps to work on at once. Default: one for each core.", CLI_NOT_SHARED},
        {"watch", "", "", ON_MAPS, MEMBER(watch),
         "Keep running, and do a map again when it or a file that it uses is saved.",
         CLI_NOT_SHARED},
        {"depfile", "", "FILE", WRITERS, MEMBER(depfile),
         "Also write, as rules for Make and Ninja, the files that were read.", CLI_NOT_SHARED},
        {"depfile-target", "", "NAME", WRITERS, MEMBER(depfile_target),
         "Write one rule for this target, not one for each output.", CLI_NOT_SHARED},
        {"unset", "", "NAME", ON_MAPS, 0,
         "Disregard a setting stored in the map; update removes it."},
        {"reset", "", "", ON_MAPS, 0, "The same for every stored setting."},
        {"origin", "", "PATH", ON_MAPS, MEMBER(origin),
         "Where a scratch copy or a piped map really lives, for finding tmxcollider.json."},
        {"project", "", "FILE", ALL, MEMBER(project),
         "The Tiled project. For a map, the default is the nearest one above it."},
        {"to", "", "FOLDER", ONLY(CLI_INSTALL), MEMBER(folder),
         "Tiled's extensions folder, if it is not the usual one."},
        {"quiet", "q", "", ALL, MEMBER(quiet),
         "Leave out the summary lines, the hints and the progress bar."},
        {"help", "h", "", ALL, MEMBER(help), "Show this help."},
        {"version", "", "", ALL, MEMBER(version), "Show the version."},
    };
    return index < TMXI_COUNT(options) ? &options[index] : NULL;
}

bool cli_takes_settings(cli_command command) {
    return ONLY(command) & ON_MAPS;
}

typedef struct {
    cli_arguments *arguments;
    char **words;
    int count, next;
    const cli_option *unsuited[CLI_NO_COMMAND]; /* For each command, one given that it lacks. */
    const char *setting_given;
} parser;

/* "--name=value", "--name", "-ovalue" or "-o", taken apart. */
typedef struct {
    const char *word;
    char name[64];
    const char *value; /* Or NULL. */
    bool is_letter;
} flag;

static flag split_flag(const char *word) {
    flag result = {.word = word, .is_letter = word[1] != '-'};
    const char *name = word + (result.is_letter ? 1 : 2);
    size_t size = result.is_letter ? 1 : strcspn(name, "=");
    memcpy(result.name, name, size < sizeof result.name ? size : sizeof result.name - 1);
    if (name[size]) {
        result.value = name + size + (name[size] == '=');
    }
    return result;
}

static int take_value(parser *state, flag *given, const char *argument) {
    if (!given->value && state->next < state->count &&
        !tmxi_starts_with(state->words[state->next], "--")) {
        given->value = state->words[state->next++];
    }
    return given->value ? CLI_DONE
                        : cli_say(CLI_USAGE, "tmxcollider: %s needs a value; write %s %s",
                                  given->word, given->word, argument);
}

static int apply_option(parser *state, const cli_option *option, flag *given) {
    cli_arguments *arguments = state->arguments;
    void *member = (char *)arguments + option->offset;
    if (!*option->argument) {
        if (given->value) {
            return cli_say(CLI_USAGE, "tmxcollider: --%s takes no value; leave out \"%s\"",
                           option->name, given->value);
        }
        if (option->offset) {
            *(bool *)member = true;
        } else {
            tmxc_settings_reset(arguments->settings);
        }
        return CLI_DONE;
    }
    int status = take_value(state, given, option->argument);
    tmxc_error error;
    if (!status && option->flags & CLI_REPEATS) {
        status = TMXI_PUSH(*(cli_words *)member, given->value) ? CLI_DONE : cli_no_memory();
    } else if (!status && option->offset) {
        *(const char **)member = given->value;
    } else if (!status && !tmxc_settings_unset(arguments->settings, given->value, &error)) {
        status = cli_fail(&error);
    }
    return status;
}

static int apply_setting(parser *state, const tmxc_setting *setting, flag *given) {
    state->setting_given = given->word;
    if (setting->type == TMXC_SETTING_SWITCH && !given->value) {
        given->value = tmxi_same(given->name, setting->name) ? "true" : "false";
    }
    int status = take_value(state, given, setting->argument);
    tmxc_error error;
    if (!status &&
        !tmxc_settings_set(state->arguments->settings, setting->name, given->value, &error)) {
        status = cli_fail(&error);
    }
    return status;
}

static void note_option(parser *state, const cli_option *option) {
    for (cli_command command = 0; command < CLI_NO_COMMAND; command++) {
        if (!state->unsuited[command] && !(option->commands & ONLY(command))) {
            state->unsuited[command] = option;
        }
    }
}

/* Notes the words from `first` to the next one. Gives `status`. */
static int share(const parser *state, int first, int status) {
    tmxi_buffer *flags = &state->arguments->shared_flags;
    for (int i = first; i < state->next; i++) {
        cli_put_word(flags, state->words[i]);
    }
    return !status && flags->failed ? cli_no_memory() : status;
}

static int parse_flag(parser *state, const char *word) {
    int first = state->next - 1;
    flag given = split_flag(word);
    const cli_option *option = NULL;
    for (size_t i = 0; (option = cli_option_at(i)); i++) {
        if (tmxi_same(given.name, given.is_letter ? option->letter : option->name)) {
            note_option(state, option);
            int status = apply_option(state, option, &given);
            return option->flags & CLI_NOT_SHARED ? status : share(state, first, status);
        }
    }
    tmxc_setting setting;
    for (size_t i = 0; !given.is_letter && tmxc_setting_at(i, &setting); i++) {
        bool is_negated = setting.type == TMXC_SETTING_SWITCH && !given.value &&
                          tmxi_starts_with(given.name, "no-");
        if (tmxi_same(given.name + (is_negated ? 3 : 0), setting.name)) {
            return share(state, first, apply_setting(state, &setting, &given));
        }
    }
    return cli_say(CLI_USAGE, "tmxcollider: there is no option %s; see tmxcollider --help", word);
}

static int parse_command(cli_arguments *arguments, const char *word) {
    if (tmxi_same(word, "help")) {
        arguments->help = true;
        return CLI_DONE;
    }
    for (cli_command command = 0; command < CLI_NO_COMMAND; command++) {
        if (tmxi_same(word, cli_command_at(command)->name)) {
            arguments->command = command;
            return CLI_DONE;
        }
    }
    return cli_say(CLI_USAGE,
                   "tmxcollider: there is no command \"%s\"; begin with update, export or info, or "
                   "see tmxcollider --help",
                   word);
}

static int check_together(const parser *state) {
    cli_arguments *arguments = state->arguments;
    const char *command = cli_command_at(arguments->command)->name;
    const cli_option *option = state->unsuited[arguments->command];
    if (option) {
        return cli_say(CLI_USAGE, "tmxcollider: %s has no option --%s; see tmxcollider %s --help",
                       command, option->name, command);
    }
    if (!cli_takes_settings(arguments->command) &&
        (state->setting_given || arguments->maps.count)) {
        return cli_say(
            CLI_USAGE, "tmxcollider: %s does not take %s; see tmxcollider %s --help", command,
            arguments->maps.count ? arguments->maps.items[0] : state->setting_given, command);
    }
    return cli_check_arguments(arguments);
}

int cli_parse(int count, char **words, cli_arguments *arguments) {
    parser state = {.arguments = arguments, .words = words, .count = count, .next = 1};
    arguments->command = CLI_NO_COMMAND;
    arguments->program = count && *words[0] ? words[0] : "tmxcollider";
    arguments->settings = tmxc_settings_new(NULL);
    int status = arguments->settings ? CLI_DONE : cli_no_memory();
    for (bool flags_ended = false; !status && state.next < count;) {
        const char *word = words[state.next++];
        if (!flags_ended && tmxi_same(word, "--")) {
            flags_ended = true;
        } else if (!flags_ended && word[0] == '-' && word[1]) {
            status = parse_flag(&state, word);
        } else if (arguments->command == CLI_NO_COMMAND) {
            status = parse_command(arguments, word);
        } else if (!TMXI_PUSH(arguments->maps, word)) {
            status = cli_no_memory();
        }
    }
    if (arguments->output && tmxi_same(arguments->output, "/dev/stdout")) {
        arguments->output =
            "-"; /* Saving to it would replace a file that the shell redirects to. */
    }
    if (status || arguments->help || arguments->version || arguments->command == CLI_NO_COMMAND) {
        return status;
    }
    return check_together(&state);
}

void cli_arguments_free(cli_arguments *arguments) {
    free(arguments->maps.items);
    free(arguments->excludes.items);
    free(arguments->pictures.art_layers.items);
    tmxi_buffer_free(&arguments->shared_flags);
    tmxc_settings_free(arguments->settings);
}
