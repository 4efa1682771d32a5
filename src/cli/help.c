#include "cli/help.h"

enum { TEXT_COLUMN = 26, LINE_WIDTH = 80 };

/* Writes `text` in a column beside the line that began at `line_start`. */
static void put_beside(tmxi_buffer *out, size_t line_start, const char *text) {
    size_t column = out->size - line_start;
    for (bool is_first = true; *text; is_first = false) {
        size_t size = strcspn(text, " ");
        if (is_first ? column + 2 > TEXT_COLUMN : column + 1 + size > LINE_WIDTH) {
            tmxi_put(out, "\n");
            column = 0;
        }
        size_t gap = column < TEXT_COLUMN ? TEXT_COLUMN - column : 1;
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
        if (command == CLI_NO_COMMAND || option->commands >> command & 1) {
            size_t start = out->size;
            tmxi_put_format(out, *option->letter ? "  -%s, " : "  %s", option->letter);
            tmxi_put_format(out, "--%s%s%s", option->name, *option->argument ? " " : "",
                            option->argument);
            put_beside(out, start, option->help);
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
        put_beside(out, start, tmxi_buffer_text(&help));
        out->failed |= help.failed;
        tmxi_buffer_free(&help);
    }
}

void cli_write_help(cli_command command, tmxi_buffer *out) {
    tmxi_put(out, "tmxcollider turns the collision layer of a Tiled map into Box2D shapes.\n\n"
                  "Usage:\n");
    for (cli_command shown = 0; shown < CLI_NO_COMMAND; shown++) {
        const cli_command_row *row = cli_command_at(shown);
        if (command == shown || command == CLI_NO_COMMAND) {
            tmxi_put_format(out, "  tmxcollider %s %s\n      %s\n", row->name, row->usage,
                            row->help);
        }
    }
    if (command == CLI_NO_COMMAND || cli_takes_maps(command)) {
        tmxi_put(
            out,
            "\nMAP is a TMX or TMJ file, a folder to search, a .world, or - for standard input.\n");
    }
    put_options(command, out);
    if (command == CLI_NO_COMMAND || cli_takes_settings(command)) {
        put_settings(out);
    }
    tmxi_put(out, "\nExit status: 0 done or up to date, 1 --check found missing or stale output,\n"
                  "2 wrong usage, 3 bad input or a limit passed, 4 could not write.\n");
}
