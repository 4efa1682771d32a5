#include "unit.h"

#include <math.h>

#include "base/number.h"
#include "base/os/system.h"
#include "base/path.h"
#include "base/plane.h"
#include "base/quote.h"
#include "base/sort.h"
#include "base/text.h"

static const char *written(char text[TMXI_NUMBER_SIZE + 1], double value) {
    memset(text, 'x', TMXI_NUMBER_SIZE);
    size_t size = tmxi_number_write(text, value);
    REQUIRE(size == strlen(text));
    return text;
}

static void numbers_are_written_short(void **state) {
    (void)state;
    char text[TMXI_NUMBER_SIZE + 1];
    assert_string_equal(written(text, -0.0), "0");
    assert_string_equal(written(text, -12), "-12");
    assert_string_equal(written(text, 0.05), "0.05");
    assert_string_equal(written(text, -3.5), "-3.5");
    assert_string_equal(written(text, 1.0 / 3), "0.3333333333333333");
    assert_string_equal(written(text, 0.1 + 0.2), "0.30000000000000004");
    assert_string_equal(written(text, 1e21), "1e21");
    assert_string_equal(written(text, 2.5e-12), "25e-13");
}

static void numbers_come_back_exactly(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < 100000; round++) {
        double value = ((double)random_below(&seed, 2000001) - 1000000) /
                       (1 + random_below(&seed, 100)) * pow(10, (int)random_below(&seed, 41) - 20);
        char text[TMXI_NUMBER_SIZE + 1];
        written(text, value);
        double back = 0;
        REQUIRE(tmxi_number_read(text, strlen(text), &back));
        REQUIRE(back == value && strtod(text, NULL) == value);
    }
}

/* The digits alone, without the zeros around them. */
static const char *significant(char *text) {
    size_t count = 0;
    for (const char *at = text; *at && *at != 'e'; at++) {
        if (tmxi_is_digit(*at) && (count || *at != '0')) {
            text[count++] = *at;
        }
    }
    while (count && text[count - 1] == '0') {
        count--;
    }
    text[count] = '\0';
    return text;
}

static void require_digits_of_printf(double value) {
    char ours[TMXI_NUMBER_SIZE + 1];
    char theirs[TMXI_NUMBER_SIZE + 1];
    int places = 14;
    do {
        snprintf(theirs, sizeof theirs, "%.*e", places++, value);
    } while (strtod(theirs, NULL) != value);
    REQUIRE(strtod(written(ours, value), NULL) == value);
    assert_string_equal(significant(ours), significant(theirs));
}

static void numbers_have_the_digits_that_printf_gives(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int round = 0; round < 100000; round++) {
        double bits = random_below(&seed, 1 << 26) * 0x1p27 + random_below(&seed, 1 << 27);
        require_digits_of_printf(ldexp(bits, -(int)random_below(&seed, 90)));
        require_digits_of_printf(random_below(&seed, 400000000) / (1.0 + round % 48));
    }
    for (int power = -40; power < 60; power++) {
        const double edges[] = {ldexp(1, power), pow(10, power % 18), ldexp(1, power) + 0.5};
        for (size_t i = 0; i < sizeof edges / sizeof *edges; i++) {
            require_digits_of_printf(edges[i]);
            require_digits_of_printf(nextafter(edges[i], 0));
            require_digits_of_printf(-nextafter(edges[i], HUGE_VAL));
        }
    }
}

static void integers_are_written_as_printf_does(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int64_t round = 0; round < 200000; round++) {
        int64_t large =
            (int64_t)random_below(&seed, INT32_MAX) << 32 | random_below(&seed, UINT32_MAX);
        const int64_t values[] = {round, round * 1000, large >> round % 63, -large,
                                  INT64_MIN + round};
        for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
            char ours[TMXI_NUMBER_SIZE + 1];
            char theirs[TMXI_NUMBER_SIZE + 1];
            tmxi_integer_write(ours, values[i]);
            snprintf(theirs, sizeof theirs, "%lld", (long long)values[i]);
            REQUIRE(strcmp(ours, theirs) == 0);
        }
    }
}

static void only_whole_finite_numbers_are_read(void **state) {
    (void)state;
    static const char *const bad[] = {"",   " ",   "-",    ".",   "1,5",
                                      "1e", "1 2", "0x10", "nan", "1e999"};
    double value = 0;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_false(tmxi_number_read(bad[i], strlen(bad[i]), &value));
    }
    assert_true(tmxi_number_read(" 1.23457e+06 ", 13, &value) && value == 1234570);
    assert_true(tmxi_number_read("-.5", 3, &value) && value == -0.5);
}

static void rounding_takes_halves_away_from_zero(void **state) {
    (void)state;
    assert_true(tmxi_number_round(123456.789, 6) == 123457);
    assert_true(tmxi_number_round(1234565, 6) == 1234570);
    assert_true(tmxi_number_round(-100000.5, 6) == -100001);
    assert_true(tmxi_number_round(999999.5, 6) == 1000000);
    assert_true(tmxi_number_round(1.0 / 3, 6) == 0.333333);
    assert_true(tmxi_number_tidy(0.1 + 0.2) == 0.3);
}

static void patterns_match_names(void **state) {
    (void)state;
    assert_true(tmxi_text_matches("*a*b", "xaxbab", false));
    assert_false(tmxi_text_matches("*a*b", "xaxba", false));
    assert_true(tmxi_text_matches("**", "", false));
    assert_false(tmxi_text_matches("wall", "Wall", false));
    assert_true(tmxi_text_matches("стены*", "СТЕНЫ 2", true));
    assert_true(tmxi_same_ignoring_case("WÄNDE Ł", "wände ł"));
    assert_false(tmxi_same_ignoring_case("solid", "solids"));
    assert_false(tmxi_text_matches("a?[b]", "axb", true));
    assert_true(tmxi_text_matches("a?[b]", "A?[B]", true));
    assert_true(tmxi_glob_matches("A?c", "ae\u0301c", TMXI_GLOB_ANY_CASE | TMXI_GLOB_QUESTION));
}

static void names_are_compared_as_unicode(void **state) {
    (void)state;
    assert_true(tmxi_same_ignoring_case("șosea", "Șosea"));
    assert_true(tmxi_same_ignoring_case("s\u0326osea", "Șosea"));
    assert_true(tmxi_same_ignoring_case("ΟΔΟΣ", "οδος"));
    assert_true(tmxi_text_matches("\u1107\u1167\u11A8*", "\uBCBD 1", false));
    assert_true(tmxi_text_matches("a\u0302\u0323", "\u1EAD", false));
    assert_false(tmxi_text_matches("É", "e\u0301", false));
    assert_false(tmxi_text_matches("e*", "é", true));
    assert_false(tmxi_text_matches("e*", "e\u0301", true));
    assert_false(tmxi_same_ignoring_case("Maße", "Masse"));
    assert_true(tmxi_same_ignoring_case("A\xFF\xE2\x82", "a\xFF\xE2\x82"));
    assert_false(tmxi_same_ignoring_case("a\xFF", "a\xFE"));
    assert_int_equal(tmxi_compare_ignoring_case("É", "f"), -1);

    char accents[402] = "A";
    for (size_t i = 1; i < 401; i += 2) {
        memcpy(accents + i, "\u0301", 3);
    }
    assert_true(tmxi_text_matches(accents, accents, true));
    assert_false(tmxi_text_matches("a*", accents, true));
}

static void text_stays_text(void **state) {
    (void)state;
    tmxi_buffer out = {0};
    tmxi_put_json_string(&out, "a\"\\\n\x01\xFF");
    tmxi_put_xml_string(&out, "<&\"\n\x01");
    tmxi_put_printable(&out, "é\x1B[0m");
    assert_string_equal(tmxi_buffer_text(&out), "\"a\\\"\\\\\\n\\u0001\xEF\xBF\xBD\""
                                                "\"&lt;&amp;&quot;&#10;\xEF\xBF\xBD\"é?[0m");
    tmxi_buffer_free(&out);
}

static void sorting_is_stable(void **state) {
    (void)state;
    enum { COUNT = 5000 };
    static tmxi_pair pairs[COUNT];
    static double numbers[COUNT];
    uint64_t seed = 4;
    for (size_t i = 0; i < COUNT; i++) {
        numbers[i] = ((double)random_below(&seed, 600) - 300) / 7;
        pairs[i] = (tmxi_pair){tmxi_number_key(numbers[i]), i};
    }
    REQUIRE(tmxi_sort(pairs, COUNT, UINT64_MAX));
    for (size_t i = 1; i < COUNT; i++) {
        double before = numbers[pairs[i - 1].value];
        double after = numbers[pairs[i].value];
        REQUIRE(before < after || (before == after && pairs[i - 1].value < pairs[i].value));
    }
}

static uint64_t key_of_pair(const void *pair) {
    return ((const tmxi_pair *)pair)->key;
}

static void a_few_items_are_merged_into_a_sorted_list(void **state) {
    (void)state;
    enum { COUNT = 1000 };
    static tmxi_pair pairs[COUNT];
    uint64_t seed = 1;
    for (size_t added = 1; added < COUNT / 8; added++) {
        for (size_t i = 0; i < COUNT; i++) {
            pairs[i] = (tmxi_pair){i < COUNT - added ? 1 + i / 50 : random_below(&seed, 24), i};
        }
        REQUIRE(tmxi_sort_by(pairs, COUNT, sizeof *pairs, key_of_pair));
        for (size_t i = 1; i < COUNT; i++) {
            REQUIRE(pairs[i - 1].key < pairs[i].key ||
                    (pairs[i - 1].key == pairs[i].key && pairs[i - 1].value < pairs[i].value));
        }
    }
}

static void turns_are_accurate_and_quarters_exact(void **state) {
    (void)state;
    for (int tenths = -8000; tenths <= 8000; tenths++) {
        double degrees = tenths / 10.0;
        double radians = fmod(degrees, 360) * TMXI_PI / 180;
        tmxi_point way = tmxi_rotate(degrees).across;
        REQUIRE(fabs(way.x - cos(radians)) < 2e-15 && fabs(way.y - sin(radians)) < 2e-15);
        REQUIRE(tenths % 900 || (way.x == round(cos(radians)) && way.y == round(sin(radians))));
    }
}

static void paths_are_taken_apart(void **state) {
    (void)state;
    static const struct {
        const char *path, *folder, *name, *without_dots;
    } cases[] = {{"a.tmx", ".", "a.tmx", "a.tmx"},
                 {"/a", "/", "a", "/a"},
                 {"/../a//b", "/../a", "b", "/../a//b"},
                 {"/a/b/../../c/", "/a/b/../../c", "", "/c/"},
                 {"C:\\a\\b", ".", "C:\\a\\b", "C:\\a\\b"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *folder = tmxi_path_folder(cases[i].path);
        char *copy = tmxi_path_copy(cases[i].path);
        REQUIRE(folder && copy);
        tmxi_path_cancel_dots(copy);
        assert_string_equal(folder, cases[i].folder);
        assert_string_equal(tmxi_path_name(cases[i].path), cases[i].name);
        assert_string_equal(copy, cases[i].without_dots);
        free(copy);
        free(folder);
    }
}

static void check_folder(tmxi_platform platform, const char *expected) {
    char *folder = tmxi_extensions_folder(platform);
    assert_string_equal(folder ? folder : "none", expected);
    free(folder);
}

static void each_platform_has_its_extensions_folder(void **state) {
    (void)state;
    setenv("HOME", "/nowhere/me", 1);
    setenv("LOCALAPPDATA", "C:\\Users\\me\\AppData\\Local", 1);
    unsetenv("XDG_CONFIG_HOME");
    check_folder(TMXI_LINUX, "/nowhere/me/.config/tiled/extensions");
    check_folder(TMXI_MACOS, "/nowhere/me/Library/Preferences/Tiled/extensions");
    check_folder(TMXI_WINDOWS, "C:\\Users\\me\\AppData\\Local/Tiled/extensions");
    unsetenv("HOME");
    check_folder(TMXI_LINUX, "none");
    setenv("XDG_CONFIG_HOME", "/nowhere/else", 1);
    check_folder(TMXI_LINUX, "/nowhere/else/tiled/extensions");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_written_short),
        cmocka_unit_test(numbers_come_back_exactly),
        cmocka_unit_test(numbers_have_the_digits_that_printf_gives),
        cmocka_unit_test(integers_are_written_as_printf_does),
        cmocka_unit_test(only_whole_finite_numbers_are_read),
        cmocka_unit_test(rounding_takes_halves_away_from_zero),
        cmocka_unit_test(patterns_match_names),
        cmocka_unit_test(names_are_compared_as_unicode),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(sorting_is_stable),
        cmocka_unit_test(a_few_items_are_merged_into_a_sorted_list),
        cmocka_unit_test(turns_are_accurate_and_quarters_exact),
        cmocka_unit_test(paths_are_taken_apart),
        cmocka_unit_test(each_platform_has_its_extensions_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
