#include "cli/help.h"

enum { TEXT_COLUMN = 26, INDEX_COLUMN = 12, LINE_WIDTH = 80 };

/* Writes `text` in a column beside the line that began at `line_start`. */
static void put_beside(tmxi_buffer *out, size_t line_start, size_t indent, const char *text) {
    size_t column = out->size - line_start;
    for (bool is_first = true; *text; is_first = false) {
        size_t size = strcspn(text, " ");
        if (is_first ? column + 2 > indent : column + 1 + size > LINE_WIDTH) {
            tmxi_put(out, "\n");
            column = 0;
        }
        size_t gap = column < indent ? indent - column : 1;
        tmxi_put_format(out, "%*s%.*s", (int)gap, "", (int)size, text);
        column += gap + size;
        text += size + (text[size] == ' ');
    }
    tmxi_put(out, "\n");
}

static void put_options(cli_command command, tmxi_buffer *out) {
    tmxi_put(out, "\nOptions:\n");
    const cli_option *option = NULL;
    for (size_t i = 0; (option = cli_option_at(i)); i++) {
        if (option->commands >> command & 1) {
            size_t start = out->size;
            tmxi_put_format(out, *option->letter ? "  -%s, " : "  %s", option->letter);
            tmxi_put_format(out, "--%s%s%s", option->name, *option->argument ? " " : "",
                            option->argument);
            put_beside(out, start, TEXT_COLUMN, option->help);
        }
    }
}

static void put_settings(tmxi_buffer *out) {
    tmxi_put(out,
             "\nSettings. Flags win over those that update stored in the map, those over the\n"
             "map's properties tmxcollider.NAME, and those over the nearest tmxcollider.json:\n");
    tmxc_setting setting;
    for (size_t i = 0; tmxc_setting_at(i, &setting); i++) {
        size_t start = out->size;
        tmxi_buffer help = {0};
        tmxi_put(&help, setting.help);
        if (setting.type == TMXC_SETTING_SWITCH) {
            tmxi_put_format(out, "  --[no-]%s", setting.name);
        } else {
            tmxi_put_format(out, "  --%s %s", setting.name, setting.argument);
            tmxi_put_format(&help, "%s Default: %s.",
                            setting.type == TMXC_SETTING_LIST ? " Repeatable." : "",
                            setting.default_text);
        }
        put_beside(out, start, TEXT_COLUMN, tmxi_buffer_text(&help));
        out->failed |= help.failed;
        tmxi_buffer_free(&help);
    }
}

/* The few things that most people need. */
static const char overview[] =
    "tmxcollider turns the walls of a Tiled map into a few clean physics shapes.\n"
    "\n"
    "Usage:\n"
    "  tmxcollider init [FOLDER]          Start here: set up a game's folder of maps\n"
    "  tmxcollider build [--watch]        Make the colliders of all its maps\n"
    "  tmxcollider install-extension      Make and see colliders inside Tiled\n"
    "  tmxcollider preview MAP -o A.png   Draw one map's colliders over its art\n"
    "  tmxcollider info MAP               Show what is solid, and why\n"
    "  tmxcollider export MAP [-o FILE]   Write one map's collider file\n"
    "  tmxcollider update MAP             Put the colliders into the map, as a layer\n"
    "\n"
    "Often needed:\n"
    "  --engine NAME      For init: godot, love, phaser, box2d3 and more\n"
    "  --shape polygons   Filled shapes with no seams to snag on\n"
    "  --layer NAME       The layer with the walls, if it is not found by itself\n"
    "  --ppm N            Pixels per metre; 1 gives pixels\n"
    "  --check            Write nothing, and fail if the colliders are stale\n"
    "\n"
    "tmxcollider COMMAND --help explains a command, and all that it takes:\n";

/* It empties `names`. */
static void put_index_line(tmxi_buffer *out, const char *title, tmxi_buffer *names) {
    size_t start = out->size;
    tmxi_put_format(out, "  %s", title);
    put_beside(out, start, INDEX_COLUMN, tmxi_buffer_text(names));
    out->failed |= names->failed;
    tmxi_buffer_free(names);
}

static void put_index(tmxi_buffer *out) {
    tmxi_buffer names = {0};
    for (cli_command command = 0; command < CLI_NO_COMMAND; command++) {
        tmxi_put_format(&names, "%s ", cli_command_at(command)->name);
    }
    put_index_line(out, "Commands", &names);
    for (size_t i = 0; cli_option_at(i); i++) {
        tmxi_put_format(&names, "--%s ", cli_option_at(i)->name);
    }
    put_index_line(out, "Options", &names);
    tmxc_setting setting;
    for (size_t i = 0; tmxc_setting_at(i, &setting); i++) {
        tmxi_put_format(&names, "--%s ", setting.name);
    }
    put_index_line(out, "Settings", &names);
}

void cli_write_help(cli_command command, tmxi_buffer *out) {
    if (command == CLI_NO_COMMAND) {
        tmxi_put(out, overview);
        put_index(out);
        return;
    }
    const cli_command_row *row = cli_command_at(command);
    tmxi_put_format(out, "Usage:\n  tmxcollider %s %s\n      %s\n", row->name, row->usage,
                    row->help);
    if (cli_takes_maps(command)) {
        tmxi_put(
            out,
            "\nMAP is a TMX or TMJ file, a folder to search, a .world, or - for standard input.\n");
    }
    put_options(command, out);
    if (cli_takes_settings(command)) {
        put_settings(out);
    }
    tmxi_put(out, "\nExit status: 0 done or up to date, 1 --check found missing or stale output,\n"
                  "2 wrong usage, 3 bad input or a limit passed, 4 could not write.\n");
}
