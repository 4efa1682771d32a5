/* The packer as a command, for the tests and the benchmark.
 *
 *   pack WIDTH HEIGHT SORT FIXED-SHEET <sizes
 *
 * Reads "width height" a line. Prints the extent in use and the seconds, then "x y" a line. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/array.h"
#include "tmxcollider.h"

static int32_t number(char **text) {
    return (int32_t)strtol(*text, text, 10);
}

int main(int count, char **words) {
    if (count != 5) {
        return 2;
    }
    tmxc_pack_options options = {.size = sizeof options,
                                 .width = number(&words[1]),
                                 .height = number(&words[2]),
                                 .sort = (tmxc_sort)number(&words[3]),
                                 .fixed_sheet = number(&words[4])};
    TMXI_ARRAY(tmxc_pack_item) items = {0};
    bool ok = true;
    for (char line[64], *at; ok && (at = fgets(line, sizeof line, stdin));) {
        int32_t width = number(&at);
        ok = TMXI_PUSH(items, (tmxc_pack_item){width, number(&at)});
    }
    tmxc_extent used = {0, 0};
    clock_t start = clock();
    ok = ok && tmxc_pack(items.items, items.count, &options, &used, NULL);
    printf("%d %d %f\n", used.width, used.height, (double)(clock() - start) / CLOCKS_PER_SEC);
    for (size_t i = 0; i < items.count; i++) {
        printf("%d %d\n", items.items[i].x, items.items[i].y);
    }
    free(items.items);
    return !ok;
}
