/* The packer, against the plain binary tree that defines it. */
#include "unit.h"

enum { MOST_ITEMS = 3000 };

typedef struct node {
    int32_t x, y, width, height;
    bool is_taken;
    struct node *first, *second;
} node;

static node *plain_insert(node *at, node **unused, int32_t width, int32_t height) {
    if (at->first) {
        node *found = plain_insert(at->first, unused, width, height);
        return found ? found : plain_insert(at->second, unused, width, height);
    }
    if (at->is_taken || width > at->width || height > at->height) {
        return NULL;
    }
    if (width == at->width && height == at->height) {
        at->is_taken = true;
        return at;
    }
    node whole = *at;
    *(at->first = (*unused)++) = whole;
    *(at->second = (*unused)++) = whole;
    if (at->width - width > at->height - height) {
        at->first->width = width;
        at->second->x += width;
        at->second->width -= width;
    } else {
        at->first->height = height;
        at->second->y += height;
        at->second->height -= height;
    }
    return plain_insert(at->first, unused, width, height);
}

static int32_t draw(uint64_t *seed, int32_t most) {
    return 1 + (int32_t)random_below(seed, (uint32_t)most);
}

static size_t draw_items(uint64_t *seed, tmxc_pack_item *items, int32_t most, int32_t side) {
    size_t count = (size_t)draw(seed, most);
    for (size_t i = 0; i < count; i++) {
        items[i].width = draw(seed, side);
        items[i].height = draw(seed, side);
    }
    return count;
}

static tmxc_extent pack(tmxc_pack_item *items, size_t count, tmxc_pack_options options) {
    tmxc_extent used;
    options.size = sizeof options;
    REQUIRE(tmxc_pack(items, count, &options, &used, NULL));
    return used;
}

static void one_pass_is_the_plain_tree(void **state) {
    (void)state;
    static tmxc_pack_item items[MOST_ITEMS];
    static node nodes[4 * MOST_ITEMS + 1];
    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        int32_t side = round % 2 ? 12 : 1000;
        size_t count = draw_items(&seed, items, MOST_ITEMS, side);
        /* Every other pair of rounds has ever wider and lower items: long staircases. */
        for (size_t i = 0; round & 2 && i < count; i++) {
            items[i].height = side + 1 - items[i].width;
        }
        nodes[0] = (node){0, 0, side * draw(&seed, 60)};
        nodes[0].height = side * draw(&seed, 60);
        pack(items, count,
             (tmxc_pack_options){.width = nodes[0].width,
                                 .height = nodes[0].height,
                                 .sort = TMXC_SORT_NONE,
                                 .fixed_sheet = true});
        node *unused = nodes + 1;
        for (size_t i = 0; i < count; i++) {
            const node *found = plain_insert(nodes, &unused, items[i].width, items[i].height);
            assert_int_equal(items[i].fits, found != NULL);
            assert_int_equal(items[i].x, found ? found->x : -1);
            assert_int_equal(items[i].y, found ? found->y : -1);
        }
    }
}

static void check_side(int32_t used, int32_t reached, int32_t limit, bool power_of_two) {
    assert_true(!limit || used <= limit);
    if (power_of_two && reached) {
        assert_true(used >= reached && used < 2 * reached && !(used & (used - 1)));
    } else {
        assert_int_equal(used, reached);
    }
}

static bool are_apart(const tmxc_pack_item *one, const tmxc_pack_item *other, int32_t padding) {
    return one->x + one->width + padding <= other->x || one->y + one->height + padding <= other->y;
}

static void nothing_overlaps_or_leaves_the_sheet(void **state) {
    (void)state;
    tmxc_pack_item items[80];
    uint64_t seed = 2;
    for (int round = 0; round < 1500; round++) {
        size_t count = draw_items(&seed, items, 80, round % 3 ? 40 : 5);
        tmxc_pack_options options = {.sort = (tmxc_sort)(round % 6),
                                     .reversed = round % 5 == 0,
                                     .fixed_sheet = round % 7 == 0,
                                     .power_of_two = round % 11 < 3};
        options.padding = draw(&seed, 4) - 1;
        options.width = round & 8 ? draw(&seed, 300) : 0;
        options.height = round & 16 ? draw(&seed, 300) : 0;
        tmxc_extent used = pack(items, count, options);
        tmxc_extent reached = {0, 0};
        for (const tmxc_pack_item *item = items; item < items + count; item++) {
            assert_true(item->fits || options.width || options.height);
            if (!item->fits) {
                continue;
            }
            assert_true(item->x >= 0 && item->y >= 0);
            reached.width =
                item->x + item->width > reached.width ? item->x + item->width : reached.width;
            reached.height =
                item->y + item->height > reached.height ? item->y + item->height : reached.height;
            for (const tmxc_pack_item *other = items; other < item; other++) {
                assert_true(!other->fits || are_apart(item, other, options.padding) ||
                            are_apart(other, item, options.padding));
            }
        }
        check_side(used.width, reached.width, options.width, options.power_of_two);
        check_side(used.height, reached.height, options.height, options.power_of_two);
    }
}

/* On a sheet too low for two, the items lie from left to right in their order. */
static void each_order_puts_the_largest_first(void **state) {
    (void)state;
    static const int32_t places[][2][4] = {[TMXC_SORT_NONE] = {{0, 2, 15, 26}, {28, 15, 4, 0}},
                                           [TMXC_SORT_WIDTH] = {{28, 0, 13, 24}, {0, 17, 6, 2}},
                                           [TMXC_SORT_HEIGHT] = {{0, 17, 6, 2}, {28, 0, 13, 24}},
                                           [TMXC_SORT_AREA] = {{28, 11, 0, 24}, {0, 6, 19, 2}},
                                           [TMXC_SORT_SIDE] = {{0, 2, 19, 15}, {28, 15, 0, 11}}};
    for (tmxc_sort sort = TMXC_SORT_NONE; sort <= TMXC_SORT_SIDE; sort++) {
        for (int reversed = 0; reversed < 2; reversed++) {
            tmxc_pack_item items[] = {{2, 14}, {13, 8}, {11, 10}, {4, 12}};
            pack(items, 4,
                 (tmxc_pack_options){
                     .height = 14, .sort = sort, .reversed = reversed, .fixed_sheet = true});
            for (size_t i = 0; i < 4; i++) {
                assert_int_equal(items[i].x, places[sort][reversed][i]);
            }
        }
    }
}

static void the_search_finds_a_full_sheet_that_is_no_strip(void **state) {
    (void)state;
    tmxc_pack_item items[36];
    for (size_t i = 0; i < 36; i++) {
        items[i] = (tmxc_pack_item){10, 10};
    }
    tmxc_extent used = pack(items, 36, (tmxc_pack_options){0});
    assert_true(used.width == 60 && used.height == 60);
    used = pack(items, 36, (tmxc_pack_options){.padding = 2});
    assert_true(used.width * used.height <= 70 * 70);
    used = pack(items, 36, (tmxc_pack_options){.power_of_two = true});
    assert_true(used.width == 64 && used.height == 64);
    used = pack(items, 36, (tmxc_pack_options){.height = 25});
    assert_true(used.width == 180 && used.height == 20);
}

static void the_search_fills_most_of_a_sheet_of_random_items(void **state) {
    (void)state;
    static tmxc_pack_item items[MOST_ITEMS];
    uint64_t seed = 3;
    double area = 0;
    for (size_t i = 0; i < MOST_ITEMS; i++) {
        items[i].width = draw(&seed, 60);
        items[i].height = draw(&seed, 60);
        area += items[i].width * items[i].height;
    }
    tmxc_extent used = pack(items, MOST_ITEMS, (tmxc_pack_options){0});
    assert_true(area / used.width / used.height > 0.97);
}

static void odd_items_and_options(void **state) {
    (void)state;
    tmxc_extent used = pack(NULL, 0, (tmxc_pack_options){.padding = 3});
    assert_true(!used.width && !used.height);
    tmxc_pack_item items[] = {{0, 7}, {1000000, 1000000}, {1000000, 1}};
    used = pack(items, 3, (tmxc_pack_options){.padding = 1000000});
    assert_true(items[0].fits && items[1].fits && items[2].fits);
    assert_true(used.width == 1000000 && used.height == 2000001);
    tmxc_error error;
    items[2].width = -1;
    assert_false(tmxc_pack(items, 3, NULL, NULL, &error));
    assert_string_equal(error.message, "item 2 is -1x1; use sizes from 0 to 1000000");
    tmxc_pack_options options = {sizeof options, .padding = -1};
    assert_false(tmxc_pack(items, 1, &options, NULL, &error));
    assert_int_equal(error.status, TMXC_ERROR_USAGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_pass_is_the_plain_tree),
        cmocka_unit_test(nothing_overlaps_or_leaves_the_sheet),
        cmocka_unit_test(each_order_puts_the_largest_first),
        cmocka_unit_test(the_search_finds_a_full_sheet_that_is_no_strip),
        cmocka_unit_test(the_search_fills_most_of_a_sheet_of_random_items),
        cmocka_unit_test(odd_items_and_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
