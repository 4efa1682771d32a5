/* The progress bar. It uses only the carriage return, which every terminal and console knows. */
#include "cli/cli.h"

#include <stdio.h>

#include "base/os/terminal.h"

void cli_progress_draw(cli_progress *bar, size_t done) {
    static const char filled[] = "########################################";
    size_t width = bar->total ? tmxi_terminal_width() : 0;
    if (!width) {
        bar->total = 0;
        return;
    }
    char counts[64];
    int digits = snprintf(counts, sizeof counts, "%zu", bar->total);
    /* With the brackets and the last column, in which some terminals would begin a new line. */
    size_t taken =
        (size_t)snprintf(counts, sizeof counts, " %*zu/%zu maps", digits, done, bar->total) + 3;
    if (width <= taken) {
        return;
    }
    size_t length = width - taken < strlen(filled) ? width - taken : strlen(filled);
    fprintf(stderr, "\r[%-*.*s]%s", (int)length, (int)(length * done / bar->total), filled, counts);
    fflush(stderr);
    bar->drawn = length + taken - 1;
}

void cli_progress_erase(cli_progress *bar) {
    if (bar->drawn) {
        fprintf(stderr, "\r%*s\r", (int)bar->drawn, "");
        fflush(stderr);
        bar->drawn = 0;
    }
}
