/* Every scanner that this processor can run, against reading a cell at a time. The program is
 * linked so that the library takes the scanner that a test chooses. */
#include "unit.h"

#include "base/buffer.h"
#include "tiled/cells/scan.h"
#include "tiled/map.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker gives these names. */
const tmxi_scanner *__real_tmxi_scanner_at(size_t index);
const tmxi_scanner *__wrap_tmxi_scanner_at(size_t index);

static size_t chosen;

const tmxi_scanner *__wrap_tmxi_scanner_at(size_t index) {
    return __real_tmxi_scanner_at(chosen + index);
}
/* NOLINTEND(bugprone-reserved-identifier) */

#define FOR_EACH_SCANNER for (chosen = 0; tmxi_scanner_at(0); chosen++)

static uint32_t random_gid(uint64_t *seed) {
    static const uint32_t gids[] = {0, 0, 0, 1, 1, 10, 11, 101, 111, 121, 0x80000001, 0x80000000};
    uint32_t kind = random_below(seed, TMXI_COUNT(gids) + 1);
    return kind < TMXI_COUNT(gids) ? gids[kind]
                                   : random_below(seed, UINT32_MAX) >> random_below(seed, 32);
}

static void require_cells(const tmxi_cell_block *block, const uint32_t *gids, uint32_t count) {
    uint32_t found[TMXI_BLOCK] = {0};
    for (size_t i = 0; i < block->gid_mask_count; i++) {
        tmxi_gid_mask gid_mask = block->masks[i];
        REQUIRE(gid_mask.cells && gid_mask.gid & TMXI_GID_MASK);
        REQUIRE(!i || tmxi_lowest_bit(block->masks[i - 1].cells) < tmxi_lowest_bit(gid_mask.cells));
        for (; gid_mask.cells; gid_mask.cells &= gid_mask.cells - 1) {
            REQUIRE(!found[tmxi_lowest_bit(gid_mask.cells)]);
            found[tmxi_lowest_bit(gid_mask.cells)] = gid_mask.gid;
        }
    }
    REQUIRE(block->cell_count == count);
    for (size_t i = 0; i < TMXI_BLOCK; i++) {
        REQUIRE(found[i] == (i < count && gids[i] & TMXI_GID_MASK ? gids[i] : 0));
    }
}

/* Returns the number of bytes up to the last comma, or 0 if a scanner must decline them. */
static size_t read_plainly(const char *text, uint32_t *gids, uint32_t *count) {
    size_t size = 0;
    for (const char *comma; (comma = memchr(text + size, ',', TMXI_BLOCK - size));) {
        const char *digits = text + size + strspn(text + size, " \t\r\n");
        size_t length = strspn(digits, "0123456789");
        uint64_t gid = strtoull(digits, NULL, 10);
        if (!length || length > 10 || gid > UINT32_MAX ||
            digits + length + strspn(digits + length, " \t\r\n") != comma) {
            return 0;
        }
        gids[(*count)++] = (uint32_t)gid;
        size = (size_t)(comma + 1 - text);
    }
    return size;
}

static void put_random_numbers(uint64_t *seed, size_t count, tmxi_buffer *text) {
    static const char *const commas[] = {",", ",", ",", ", ", ",\n", ",\r\n\t", " ,", ",0"};
    uint32_t gid = 0;
    for (size_t i = 0; i < count; i++) {
        gid = random_below(seed, 3) ? gid : random_gid(seed);
        tmxi_put(text, i ? commas[random_below(seed, TMXI_COUNT(commas))] : "");
        tmxi_put_integer(text, gid);
    }
}

static void text_gives_its_cells_or_is_passed_over(void **state) {
    (void)state;
    static const char faults[] = ",,  009/:-.<\x0B\xB0\xAC";
    FOR_EACH_SCANNER {
        uint64_t seed = 1;
        size_t taken = 0;
        for (int round = 0; round < 40000; round++) {
            tmxi_buffer text = {0};
            put_random_numbers(&seed, TMXI_TEXT_REACH, &text);
            REQUIRE(*tmxi_buffer_text(&text));
            for (int i = round % 3; i--;) {
                text.data[random_below(&seed, TMXI_BLOCK)] =
                    faults[random_below(&seed, sizeof faults)];
            }
            uint32_t gids[TMXI_BLOCK] = {0};
            uint32_t count = 0;
            tmxi_cell_block block;
            size_t size = tmxi_scanner_at(0)->numbers(text.data, &block);
            REQUIRE(size == read_plainly(text.data, gids, &count));
            if (size) {
                require_cells(&block, gids, count);
                taken++;
            }
            tmxi_buffer_free(&text);
        }
        assert_in_range(taken, 10000, 30000);
    }
    chosen--;
    assert_string_equal(tmxi_scanner_at(0)->name, "portable");
}

static void bytes_give_their_cells(void **state) {
    (void)state;
    FOR_EACH_SCANNER {
        uint64_t seed = 2;
        for (uint32_t round = 0; round < 5000; round++) {
            uint32_t gids[TMXI_BLOCK];
            unsigned char bytes[1 + sizeof gids]; /* They need not be aligned. */
            for (size_t i = 0; i < sizeof gids; i++) {
                gids[i / 4] = i % 4 ? gids[i / 4] : random_gid(&seed);
                bytes[1 + i] = (unsigned char)(gids[i / 4] >> i % 4 * 8);
            }
            tmxi_cell_block block;
            tmxi_scanner_at(0)->gids(bytes + 1, 1 + round % TMXI_BLOCK, &block);
            require_cells(&block, gids, 1 + round % TMXI_BLOCK);
        }
    }
}

static tmxc_text export_of(tmxc_context *context, const tmxi_buffer *text) {
    tmxc_settings *settings = tmxc_settings_new(NULL);
    REQUIRE(settings && tmxc_settings_set(settings, "group-by", "tile", NULL));
    tmxc_map *map = tmxc_map_parse(context, text->data, text->size, NULL, NULL);
    tmxc_colliders *colliders = map ? tmxc_build(map, settings, NULL) : NULL;
    tmxc_text file = {0};
    REQUIRE(colliders && tmxc_export(colliders, "json", &file, NULL));
    tmxc_colliders_free(colliders);
    tmxc_map_free(map);
    tmxc_settings_free(settings);
    return file;
}

/* Data with a <tile> element for each cell does not go through a scanner. */
static void every_scanner_gives_the_same_file(void **state) {
    (void)state;
    tmxc_context *context = tmxc_context_new(NULL);
    uint64_t seed = 3;
    for (int round = 0; round < 60; round++) {
        uint32_t width = 1 + random_below(&seed, 200);
        uint32_t height = 1 + random_below(&seed, 9);
        int x = (int)random_below(&seed, 200) - 100;
        tmxi_buffer numbers = {0};
        put_random_numbers(&seed, width * height, &numbers);
        tmxi_buffer maps[2] = {{0}};
        for (size_t i = 0; i < 2; i++) {
            tmxi_put_format(&maps[i],
                            "<map tilewidth='8' tileheight='8'><tileset firstgid='1' name='t'/>"
                            "<layer name='Solid'><data encoding='csv'>"
                            "<chunk x='%d' y='-3' width='%u' height='%u'>",
                            x, width, height);
        }
        tmxi_put(&maps[0], tmxi_buffer_text(&numbers));
        for (char *at = strtok(numbers.data, ", \t\r\n"); at; at = strtok(NULL, ", \t\r\n")) {
            tmxi_put_format(&maps[1], "<tile gid='%s'/>", at);
        }
        tmxi_put(&maps[0], "</chunk></data></layer></map>");
        tmxi_put(&maps[1], "</chunk></data></layer></map>");
        chosen = 0;
        tmxc_text expected = export_of(context, &maps[1]);
        FOR_EACH_SCANNER {
            tmxc_text file = export_of(context, &maps[0]);
            assert_string_equal(file.data, expected.data);
            tmxc_text_free(&file);
        }
        tmxc_text_free(&expected);
        tmxi_buffer_free(&maps[0]);
        tmxi_buffer_free(&maps[1]);
        tmxi_buffer_free(&numbers);
    }
    tmxc_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_gives_its_cells_or_is_passed_over),
        cmocka_unit_test(bytes_give_their_cells),
        cmocka_unit_test(every_scanner_gives_the_same_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
