/* The text becomes a layer's data, and the colliders must show the cells that reference.c reads.
 * Grouping by tile shows each cell's tile; the shape of tile 1 shows its flips. */
#include "reference.h"

#include <math.h>

enum { ID_MASK = 0x0FFFFFFF, MOST_SHIFT = 8 };

/* What the text is: runs of cells, which are then written well; the data itself; the bytes behind
 * its base64; or a bare deflate stream. */
typedef enum { RUNS, TEXT, BINARY, DEFLATE, FORMS } form;

typedef struct {
    coding method;
    form form;
    bool is_json;
    unsigned style, level;
    size_t width, height;
    unsigned chunk_count; /* 0 for a finite map. Each has the same data. */
    int shift_x, shift_y; /* From one chunk to the next. */
    bool is_missized;
} plan;

static cells wanted;
static bytes given, binary, data;

/* A byte tells a run's length and how many bytes its gid has. */
static void read_runs(const uint8_t *at, const uint8_t *end) {
    static const size_t lengths[] = {1, 1, 1, 1, 1, 1, 2, 3, 4, 7, 8, 15, 33, 64, 257, 3071};
    while (at < end) {
        size_t length = lengths[*at >> 4];
        uint32_t gid = *at >> 3 & 1;
        for (unsigned size = (*at++ & 7U) % 5; size && at < end; size--) {
            gid = gid << 8 | *at++;
        }
        while (length-- && wanted.count < MOST_CELLS) {
            wanted.gids[wanted.count++] = gid;
        }
    }
}

static decision make_from_runs(const plan *how) {
    read_runs((const uint8_t *)given.data, (const uint8_t *)given.data + given.size);
    wanted.count -= wanted.count > how->width ? wanted.count % how->width : 0;
    if (how->method == NUMBERS) {
        write_numbers(&wanted, how->width, how->style, &data);
    } else {
        write_binary(&wanted, how->method, how->level, &binary);
        write_base64(&binary, how->style, how->is_json, &data);
    }
    return VALID;
}

static decision make_from_text(const plan *how) {
    for (size_t i = 0; i < given.size; i++) { /* Nothing may end the data, or be an escape. */
        bool is_markup = given.data[i] && strchr("<&\"]\\", given.data[i]);
        put_bytes(&data, is_markup ? "!" : &given.data[i], 1);
    }
    if (how->method == NUMBERS) {
        return read_numbers(&data, how->is_json, &wanted);
    }
    decision of_text = read_base64(&data, &binary);
    decision of_binary = read_binary(&binary, how->method, &wanted);
    if (of_text == VALID || how->method == BASE64 || of_binary > DOUBTFUL) {
        return of_text > of_binary ? of_text : of_binary;
    }
    return DOUBTFUL; /* What follows a packed stream need not be read. */
}

static decision make_data(const plan *how) {
    if (how->form == RUNS) {
        return make_from_runs(how);
    }
    if (how->form == TEXT || how->method == NUMBERS) {
        return make_from_text(how);
    }
    if (how->form == DEFLATE && (how->method == ZLIB || how->method == GZIP)) {
        wrap_deflate(&given, how->method, &binary);
    } else {
        put_bytes(&binary, given.data, given.size);
    }
    write_base64(&binary, how->style, how->is_json, &data);
    return read_binary(&binary, how->method, &wanted);
}

static const char *const compressions[CODINGS] = {"", "", "zlib", "gzip", "zstd"};

static void write_tmx(const plan *how, FILE *map) {
    fprintf(map,
            "<map tilewidth='16' tileheight='16' width='%zu' height='%zu' infinite='%d'>"
            "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'><tile id='0'>"
            "<objectgroup><object x='1' y='3' width='2' height='2'/></objectgroup></tile></tileset>"
            "<layer name='Solid'><data encoding='%s' compression='%s'>",
            how->width, how->height, how->chunk_count > 0, how->method ? "base64" : "csv",
            compressions[how->method]);
    for (int i = 0; i < (int)how->chunk_count; i++) {
        fprintf(map, "<chunk x='%d' y='%d' width='%zu' height='%zu'>", i * how->shift_x,
                i * how->shift_y, how->width, how->height);
        fwrite(data.data, 1, data.size, map);
        fputs("</chunk>", map);
    }
    fwrite(data.data, 1, how->chunk_count ? 0 : data.size, map);
    fputs("</data></layer></map>", map);
}

static void write_json_data(const plan *how, FILE *map) {
    fputs(how->method ? "\"data\":\"" : "\"data\":[", map);
    fwrite(data.data, 1, data.size, map);
    fputs(how->method ? "\"" : "]", map);
}

static void write_tmj(const plan *how, FILE *map) {
    fprintf(map,
            "{\"tilewidth\":16,\"tileheight\":16,\"width\":%zu,\"height\":%zu,\"infinite\":%d,"
            "\"tilesets\":[{\"name\":\"t\",\"tilewidth\":16,\"tileheight\":16,\"tiles\":[{"
            "\"objectgroup\":{\"objects\":[{\"x\":1,\"y\":3,\"width\":2,\"height\":2}]}}]}],"
            "\"layers\":[{\"type\":\"tilelayer\",\"name\":\"Solid\",\"encoding\":\"%s\","
            "\"compression\":\"%s\",",
            how->width, how->height, how->chunk_count > 0, how->method ? "base64" : "csv",
            compressions[how->method]);
    for (int i = 0; i < (int)how->chunk_count; i++) {
        fprintf(map, "%s{\"x\":%d,\"y\":%d,\"width\":%zu,\"height\":%zu,", i ? "," : "\"chunks\":[",
                i * how->shift_x, i * how->shift_y, how->width, how->height);
        write_json_data(how, map);
        fputs(i + 1 < (int)how->chunk_count ? "}" : "}]", map);
    }
    if (!how->chunk_count) {
        write_json_data(how, map);
    }
    fputs("}]}", map);
}

static tmxc_colliders *build(const plan *how, tmxc_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    (how->is_json ? write_tmj : write_tmx)(how, file);
    fclose(file);
    tmxc_context *context = tmxc_context_new(NULL);
    tmxc_settings *settings = tmxc_settings_new(NULL);
    tmxc_settings_set(settings, "group-by", "tile", NULL);
    tmxc_map *map = tmxc_map_parse(context, text, size, NULL, error);
    tmxc_colliders *colliders = map ? tmxc_build(map, settings, error) : NULL;
    tmxc_map_free(map);
    tmxc_settings_free(settings);
    tmxc_context_free(context);
    free(text);
    return colliders;
}

/* The last chunk that has a cell decides it. Gives that chunk's number, or -1. */
static int chunk_at(const plan *how, int x, int y, uint32_t *gid) {
    for (int i = how->chunk_count ? (int)how->chunk_count - 1 : 0; i >= 0; i--) {
        size_t column = (size_t)(x - i * how->shift_x);
        size_t row = (size_t)(y - i * how->shift_y);
        if (column < how->width && row < how->height) {
            *gid = wanted.gids[row * how->width + column];
            return i;
        }
    }
    *gid = 0;
    return -1;
}

static uint64_t count_solid(const plan *how) {
    uint64_t count = 0;
    for (int i = 0; i == 0 || i < (int)how->chunk_count; i++) {
        for (size_t cell = 0; cell < wanted.count; cell++) {
            uint32_t gid = 0;
            count += chunk_at(how, (int)(cell % how->width) + i * how->shift_x,
                              (int)(cell / how->width) + i * how->shift_y, &gid) == i &&
                     gid & ID_MASK;
        }
    }
    return count;
}

static void check_flips(const plan *how, const tmxc_box *box) {
    uint32_t gid = 0;
    chunk_at(how, (int)floor(box->cx), (int)floor(box->cy), &gid);
    double x = gid >> 29 & 1 ? 0.25 : 0.125;
    double y = gid >> 29 & 1 ? 0.125 : 0.25;
    EXPECT((gid & ID_MASK) == 1, data.data);
    EXPECT(box->cx - floor(box->cx) == (gid >> 31 ? 1 - x : x), data.data);
    EXPECT(box->cy - floor(box->cy) == (gid >> 30 & 1 ? 1 - y : y), data.data);
}

static void check_cells(const plan *how, const tmxc_colliders *colliders) {
    uint64_t count = 0;
    for (size_t i = 0; i < colliders->box_count; i++) {
        const tmxc_box *box = &colliders->boxes[i];
        unsigned long id = strtoul(colliders->materials[box->material].name + 2, NULL, 10);
        for (int cell = 0; cell < box->cells.width * box->cells.height; cell++, count++) {
            uint32_t gid = 0;
            chunk_at(how, box->cells.x + cell % box->cells.width,
                     box->cells.y + cell / box->cells.width, &gid);
            EXPECT((gid & ID_MASK) == id + 1, data.data);
        }
        if (!box->cells.width) {
            check_flips(how, box);
            count++;
        }
    }
    EXPECT(count == count_solid(how) && count == colliders->cell_count, data.data);
}

static plan choose_plan(uint32_t choices) {
    plan how = {0};
    how.method = choose(&choices, CODINGS);
    how.form = choose(&choices, FORMS);
    how.is_json = choose(&choices, 2);
    how.style = choose(&choices, 4);
    how.level = choose(&choices, 4);
    how.width = 1 + choose(&choices, 150);
    how.chunk_count = choose(&choices, 4);
    how.shift_x = (int)choose(&choices, 2 * MOST_SHIFT) - MOST_SHIFT;
    how.shift_y = (int)choose(&choices, 2 * MOST_SHIFT) - MOST_SHIFT;
    how.is_missized = choose(&choices, 16) == 15;
    return how;
}

void fuzz(const char *text, size_t size, uint32_t choices) {
    plan how = choose_plan(choices);
    wanted.count = given.size = binary.size = data.size = 0;
    *binary.data = *data.data = '\0';
    put_bytes(&given, text, size < MOST_CELLS ? size : MOST_CELLS);
    decision expected = make_data(&how);
    if (expected == TOO_LARGE || strspn(data.data, " \t\r\n") == data.size) {
        return;
    }
    if (wanted.count % how.width) {
        how.width = wanted.count;
    }
    how.height = wanted.count / how.width;
    if (how.is_missized) {
        how.height = how.height && how.level % 2 ? how.height - 1 : how.height + 1;
        expected = INVALID;
    }
    tmxc_error error;
    tmxc_colliders *colliders = build(&how, &error);
    if (colliders) {
        EXPECT(expected != INVALID, data.data);
        check_cells(&how, colliders);
    } else {
        EXPECT(expected != VALID, error.message);
        check_failure(&error);
    }
    tmxc_colliders_free(colliders);
}
