#include "cli/arguments.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/closest.h"
#include "base/number.h"
#include "cli/shell.h"

#define ONLY(command) (1U << (command))
#define CHECKERS (ONLY(CLI_UPDATE) | ONLY(CLI_EXPORT))
#define PICTURES (ONLY(CLI_PREVIEW) | ONLY(CLI_ATLAS))
#define WRITERS (CHECKERS | PICTURES)
#define REPORTS (ONLY(CLI_INFO) | ONLY(CLI_SETTINGS))
#define ON_MAPS (WRITERS | REPORTS)
#define ON_FOLDER (ONLY(CLI_INIT) | ONLY(CLI_BUILD))
#define BATCHES (ON_MAPS | ONLY(CLI_BUILD))
#define ALL (~0U)
#define MEMBER(name) offsetof(cli_arguments, name)

/* The flags of an option. */
enum {
    REPEATS = 1,    /* Its member is a cli_words. */
    NOT_SHARED = 2, /* It is about the whole run, and is left out of `shared_flags`. */
};

const cli_command_row *cli_command_at(cli_command command) {
    static const cli_command_row commands[CLI_NO_COMMAND] = {
        [CLI_INIT] = {"init", "[FOLDER] [--engine NAME]",
                      "Start here: look at the maps, and write a tmxcollider.json for them."},
        [CLI_BUILD] = {"build", "[FOLDER] [--check] [--watch]",
                       "Make all the collider files that the nearest tmxcollider.json asks for."},
        [CLI_UPDATE] = {"update", "MAP... [-o MAP] [--check] [--plan]",
                        "Write the colliders into the map, as an object layer."},
        [CLI_EXPORT] = {"export", "MAP... [-o FILE] [--format F] [--check]",
                        "Write a collider file; by default, JSON on standard output."},
        [CLI_INFO] = {"info", "MAP... [--json]",
                      "Show the layers, the tiles in use, what is solid and why, and the counts."},
        [CLI_PREVIEW] = {"preview", "MAP... -o FILE.svg|.png [--compare]",
                         "Draw the colliders over the map's art."},
        [CLI_ATLAS] = {"atlas", "MAP... -o FILE.png [--mask]",
                       "Pack the buildings into a sprite sheet, with FILE.json beside it."},
        [CLI_SETTINGS] = {"settings", "[MAP...] [--json]",
                          "Show each setting's value, and where it comes from."},
        [CLI_PREMERGE] =
            {"premerge", "BASE-MAP OUR-MAP THEIR-MAP",
             "For git: give three versions of a map the same, merged generated layers."},
        [CLI_INSTALL] = {"install-extension", "[--project FILE | --to FOLDER]",
                         "Install the Tiled extension, for this user or into a Tiled project."},
        [CLI_TRACE] = {"trace", "TILESET [--tiles IDS] [--trace MODE] [--foot SHARE]",
                       "For editors: print as JSON the shapes that --trace finds in each tile."},
    };
    return &commands[command];
}

const cli_option *cli_option_at(size_t index) {
    static const cli_option options[] = {
        {"engine", "", "NAME", ONLY(CLI_INIT), MEMBER(engine),
         "The game's engine: box2d3, box2d3-wasm, box2d2, planck, matter, rapier, phaser, "
         "phaser-matter, godot, unity, love, pymunk or pygame. By default, the game's own files "
         "may tell."},
        {"output", "o", "FILE", WRITERS, MEMBER(output),
         "Where to write; - is standard output. {dir}, {path}, {name} and {ext} stand for each "
         "map's own.",
         NOT_SHARED},
        {"format", "", "F", ONLY(CLI_EXPORT) | ONLY(CLI_PREVIEW), MEMBER(format),
         "The collider file's format: json, lua, c, csv, labels, grid or tscn; for preview, svg or "
         "png. By default, the extension of -o tells."},
        {"check", "", "", CHECKERS | ONLY(CLI_BUILD), MEMBER(check),
         "Write nothing; exit with 1 if the output is missing or stale.", NOT_SHARED},
        {"plan", "", "", ONLY(CLI_UPDATE), MEMBER(plan),
         "Write nothing; print as JSON what would be kept, changed, added and removed.",
         NOT_SHARED},
        {"force", "", "", ONLY(CLI_UPDATE) | ONLY(CLI_BUILD), MEMBER(force),
         "Remove stale generated objects even if a designer has worked on them."},
        {"resolve", "", "", ONLY(CLI_UPDATE), MEMBER(resolve),
         "First mend a git conflict that lies only in the id counters and the generated layers."},
        {"json", "", "", REPORTS, MEMBER(json), "Print one line of JSON for each map."},
        {"compare", "", "", ONLY(CLI_PREVIEW), MEMBER(pictures.preview.compare),
         "Draw the cells, three merges, polygons and chains side by side."},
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
         REPEATS},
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
        {"foot", "", "SHARE", ONLY(CLI_TRACE), MEMBER(foot),
         "Trace only this lowest share of the art, such as 0.25 for the trunk of a tree."},
        {"stitch", "", "", ONLY(CLI_EXPORT) | ONLY(CLI_PREVIEW) | ONLY(CLI_INFO), MEMBER(stitch),
         "Treat the maps of a .world as one map, with no seam where they meet."},
        {"exclude", "", "GLOB", ON_MAPS, MEMBER(excludes),
         "Pass over the maps and folders that this matches. Repeatable.", REPEATS | NOT_SHARED},
        {"jobs", "j", "N", BATCHES, MEMBER(jobs),
         "How many maps to work on at once. Default: one for each core.", NOT_SHARED},
        {"watch", "", "", BATCHES, MEMBER(watch),
         "Keep running, and do a map again when it or a file that it uses is saved.", NOT_SHARED},
        {"depfile", "", "FILE", WRITERS | ONLY(CLI_BUILD), MEMBER(depfile),
         "Also write, as rules for Make and Ninja, the files that were read.", NOT_SHARED},
        {"depfile-target", "", "NAME", WRITERS | ONLY(CLI_BUILD), MEMBER(depfile_target),
         "Write one rule for this target, not one for each output.", NOT_SHARED},
        {"unset", "", "NAME", ON_MAPS, 0,
         "Disregard a setting stored in the map; update removes it."},
        {"reset", "", "", ON_MAPS, 0, "The same for every stored setting."},
        {"origin", "", "PATH", ON_MAPS | ONLY(CLI_TRACE), MEMBER(origin),
         "Where a scratch copy or a piped map really lives, for finding tmxcollider.json."},
        {"project", "", "FILE", ALL, MEMBER(project),
         "The Tiled project. For a map, the default is the nearest one above it."},
        {"to", "", "FOLDER", ONLY(CLI_INSTALL), MEMBER(folder),
         "Tiled's extensions folder, if it is not the usual one."},
        {"strict", "", "", BATCHES, MEMBER(strict),
         "Write nothing for a map that has a warning, and exit with 3."},
        {"diagnostics", "", "text|json", ALL, MEMBER(diagnostics),
         "The form of messages. With json, each line on standard error is one object. Default: "
         "text.",
         NOT_SHARED},
        {"quiet", "q", "", ALL, MEMBER(quiet),
         "Leave out the summary lines, the hints and the progress bar."},
        {"help", "h", "", ALL, MEMBER(help), "Show this help."},
        {"version", "", "", ALL, MEMBER(version), "Show the version."},
    };
    return index < TMXI_COUNT(options) ? &options[index] : NULL;
}

bool cli_takes_maps(cli_command command) {
    return ONLY(command) & ON_MAPS;
}

bool cli_takes_folder(cli_command command) {
    return ONLY(command) & ON_FOLDER;
}

bool cli_takes_settings(cli_command command) {
    return cli_takes_maps(command) || cli_takes_folder(command);
}

typedef struct {
    cli_arguments *arguments;
    cli_log *log;
    char **words;
    int count, next;
    /* The command may come last, so these wait for it. */
    const cli_option *unsupported[CLI_NO_COMMAND]; /* By command: a given option that it lacks. */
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

static bool take_value(parser *state, flag *given, const char *argument) {
    if (!given->value && state->next < state->count &&
        !tmxi_starts_with(state->words[state->next], "--")) {
        given->value = state->words[state->next++];
    }
    return given->value || cli_bad_usage(state->log, "%s needs a value; write %s %s", given->word,
                                         given->word, argument);
}

static bool warn_of_repeat(const parser *state, const char *name, const char *earlier,
                           const char *later) {
    return cli_say(state->log, CLI_OPTION_REPEATED, NULL,
                   "--%s is given twice, so \"%.200s\" is used and \"%.200s\" is not", name, later,
                   earlier);
}

static bool apply_option(parser *state, const cli_option *option, flag *given) {
    for (cli_command command = 0; command < CLI_NO_COMMAND; command++) {
        if (!state->unsupported[command] && !(option->commands & ONLY(command))) {
            state->unsupported[command] = option;
        }
    }
    tmxc_settings *settings = state->arguments->settings;
    void *member = (char *)state->arguments + option->offset;
    tmxc_error error;
    if (!*option->argument && given->value) {
        return cli_bad_usage(state->log, "--%s takes no value; leave out \"%s\"", option->name,
                             given->value);
    }
    if (!*option->argument && option->offset) {
        *(bool *)member = true;
    } else if (!*option->argument) {
        tmxc_settings_reset(settings);
    } else if (!take_value(state, given, option->argument)) {
        return false;
    } else if (option->flags & REPEATS) {
        return cli_check_memory(state->log, TMXI_PUSH(*(cli_words *)member, given->value));
    } else if (option->offset) {
        const char *earlier = *(const char **)member;
        *(const char **)member = given->value;
        return !earlier || tmxi_same(earlier, given->value) ||
               warn_of_repeat(state, option->name, earlier, given->value);
    } else {
        return tmxc_settings_unset(settings, given->value, &error) || cli_fail(state->log, &error);
    }
    return true;
}

double cli_number_of(const char *text) {
    double number = 0;
    return tmxi_number_read(text, strlen(text), &number) ? number
                                                         : tmxi_same_ignoring_case(text, "true");
}

/* Records a setting's value, and warns if it replaces another. */
static bool note_value(parser *state, const tmxc_setting *setting, const char *text) {
    bool is_number = setting->type == TMXC_SETTING_NUMBER || setting->type == TMXC_SETTING_SWITCH;
    cli_values *values = &state->arguments->values;
    for (size_t i = 0; setting->type != TMXC_SETTING_LIST && i < values->count; i++) {
        if (tmxi_same(values->items[i].name, setting->name)) {
            const char *earlier = values->items[i].text;
            values->items[i].text = text;
            return (is_number ? cli_number_of(earlier) == cli_number_of(text)
                              : tmxi_same(earlier, text)) ||
                   warn_of_repeat(state, setting->name, earlier, text);
        }
    }
    cli_value value = {.name = setting->name, .text = text};
    return cli_check_memory(state->log, TMXI_PUSH(*values, value));
}

static bool apply_setting(parser *state, const tmxc_setting *setting, flag *given) {
    state->setting_given = given->word;
    if (setting->type == TMXC_SETTING_SWITCH && !given->value) {
        given->value = tmxi_same(given->name, setting->name) ? "true" : "false";
    }
    tmxc_error error;
    return take_value(state, given, setting->argument) &&
           (tmxc_settings_set(state->arguments->settings, setting->name, given->value, &error) ||
            cli_fail(state->log, &error)) &&
           note_value(state, setting, given->value);
}

/* Adds the words that were read since `first` to `shared_flags`. */
static bool share(const parser *state, int first) {
    tmxi_buffer *flags = &state->arguments->shared_flags;
    for (int i = first; i < state->next; i++) {
        cli_put_word(flags, state->words[i]);
    }
    return cli_check_memory(state->log, !flags->failed);
}

/* For an unknown command, or with `dashes` an unknown option. Gives false. */
static bool reject_word(const parser *state, const char *kind, const char *word,
                        const tmxi_closest *known, const char *dashes) {
    tmxi_buffer names = {0};
    tmxi_put_closest(&names, known, dashes, "");
    if (cli_check_memory(state->log, *tmxi_buffer_text(&names))) {
        const char *quote = *dashes ? "" : "\"";
        cli_say(state->log, CLI_BAD_USAGE, NULL,
                "there is no %s %s%s%s; use one of %s, or see tmxcollider --help", kind, quote,
                word, quote, names.data);
    }
    tmxi_buffer_free(&names);
    return false;
}

static bool reject_flag(const parser *state, const char *word) {
    cli_command command = state->arguments->command;
    unsigned commands = command == CLI_NO_COMMAND ? ALL : ONLY(command);
    char name[64];
    const char *start = word + strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    tmxi_closest known = {.wanted = name};
    const cli_option *option = NULL;
    for (size_t i = 0; (option = cli_option_at(i)); i++) {
        if (option->commands & commands) {
            tmxi_closest_add(&known, option->name, NULL);
        }
    }
    tmxc_setting setting;
    for (size_t i = 0; commands & (ON_MAPS | ON_FOLDER) && tmxc_setting_at(i, &setting); i++) {
        tmxi_closest_add(&known, setting.name, NULL);
    }
    return reject_word(state, "option", word, &known, "--");
}

static bool parse_flag(parser *state, const char *word) {
    int first = state->next - 1;
    flag given = split_flag(word);
    const cli_option *option = NULL;
    for (size_t i = 0; (option = cli_option_at(i)); i++) {
        if (tmxi_same(given.name, given.is_letter ? option->letter : option->name)) {
            return apply_option(state, option, &given) &&
                   (option->flags & NOT_SHARED || share(state, first));
        }
    }
    tmxc_setting setting;
    for (size_t i = 0; !given.is_letter && tmxc_setting_at(i, &setting); i++) {
        bool is_negated = setting.type == TMXC_SETTING_SWITCH && !given.value &&
                          tmxi_starts_with(given.name, "no-");
        if (tmxi_same(given.name + (is_negated ? 3 : 0), setting.name)) {
            return apply_setting(state, &setting, &given) && share(state, first);
        }
    }
    return reject_flag(state, word);
}

static bool parse_command(parser *state, const char *word) {
    tmxi_closest known = {.wanted = word};
    for (cli_command command = 0; command < CLI_NO_COMMAND; command++) {
        if (tmxi_same(word, cli_command_at(command)->name)) {
            state->arguments->command = command;
            return true;
        }
        tmxi_closest_add(&known, cli_command_at(command)->name, NULL);
    }
    state->arguments->help = true;
    return tmxi_same(word, "help") || reject_word(state, "command", word, &known, "");
}

static bool check_trace_settings(const parser *state) {
    const cli_values *values = &state->arguments->values;
    for (size_t i = 0; i < values->count; i++) {
        const char *name = values->items[i].name;
        if (!tmxi_same(name, "tiles") && !tmxi_starts_with(name, "trace")) {
            return cli_bad_usage(state->log,
                                 "trace does not take --%s; see tmxcollider trace --help", name);
        }
    }
    return true;
}

static bool check_against_command(const parser *state) {
    const cli_arguments *arguments = state->arguments;
    const char *command = cli_command_at(arguments->command)->name;
    const cli_option *option = state->unsupported[arguments->command];
    if (option) {
        return cli_bad_usage(state->log, "%s has no option --%s; see tmxcollider %s --help",
                             command, option->name, command);
    }
    if (arguments->command == CLI_TRACE) {
        return check_trace_settings(state);
    }
    bool has_stray_map = arguments->maps.count && arguments->command != CLI_PREMERGE;
    const char *word = has_stray_map ? arguments->maps.items[0] : state->setting_given;
    return !word || cli_takes_settings(arguments->command) ||
           cli_bad_usage(state->log, "%s does not take %s; see tmxcollider %s --help", command,
                         word, command);
}

bool cli_asks_for_json_messages(int count, char **words) {
    const char *value = "";
    for (int i = 1; i < count && !tmxi_same(words[i], "--"); i++) {
        if (tmxi_starts_with(words[i], "--diagnostics=")) {
            value = strchr(words[i], '=') + 1;
        } else if (i + 1 < count && tmxi_same(words[i], "--diagnostics")) {
            value = words[i + 1];
        }
    }
    return tmxi_same(value, "json");
}

bool cli_parse(int count, char **words, cli_arguments *arguments, cli_log *log) {
    parser state = {.arguments = arguments, .log = log, .words = words, .count = count, .next = 1};
    arguments->command = CLI_NO_COMMAND;
    arguments->program = count && *words[0] ? words[0] : "tmxcollider";
    arguments->settings = tmxc_settings_new(NULL);
    bool ok = cli_check_memory(log, arguments->settings);
    for (bool flags_ended = false; ok && state.next < count;) {
        const char *word = words[state.next++];
        if (!flags_ended && tmxi_same(word, "--")) {
            flags_ended = true;
        } else if (!flags_ended && word[0] == '-' && word[1]) {
            ok = parse_flag(&state, word);
        } else if (arguments->command == CLI_NO_COMMAND) {
            ok = parse_command(&state, word);
        } else {
            ok = cli_check_memory(log, TMXI_PUSH(arguments->maps, word));
        }
    }
    /* Saving to this name would replace a file that the shell redirects to. */
    if (arguments->output && tmxi_same(arguments->output, "/dev/stdout")) {
        arguments->output = "-";
    }
    return ok && (arguments->help || arguments->version || arguments->command == CLI_NO_COMMAND ||
                  check_against_command(&state));
}

void cli_arguments_free(cli_arguments *arguments) {
    free(arguments->maps.items);
    free(arguments->excludes.items);
    free(arguments->values.items);
    free(arguments->pictures.art_layers.items);
    tmxi_buffer_free(&arguments->shared_flags);
    tmxc_settings_free(arguments->settings);
}
