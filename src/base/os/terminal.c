#include "base/os/terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>
#endif

#include "base/os/file.h"
#include "base/os/system.h"
#include "base/text.h"

enum { USUAL_WIDTH = 80, BLOCK_SIZE = 1 << 16 };

#ifdef _WIN32

size_t tmxi_terminal_width(void) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &screen)
               ? (size_t)(screen.srWindow.Right - screen.srWindow.Left + 1)
               : 0;
}

void tmxi_sleep(unsigned milliseconds) {
    Sleep(milliseconds);
}

void tmxi_on_interruption(void (*handler)(int)) {
    tmxi_on_request_to_end(handler);
}

#else

size_t tmxi_terminal_width(void) {
    const char *kind = getenv("TERM");
    if (!isatty(STDERR_FILENO) || (kind && tmxi_same(kind, "dumb"))) {
        return 0;
    }
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : USUAL_WIDTH;
}

void tmxi_sleep(unsigned milliseconds) {
    struct timespec span = {.tv_sec = milliseconds / 1000,
                            .tv_nsec = (long)(milliseconds % 1000) * 1000000};
    nanosleep(&span, NULL);
}

void tmxi_on_interruption(void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

#endif

bool tmxi_input_read(tmxi_buffer *bytes, tmxc_error *error) {
    for (size_t count = BLOCK_SIZE; count == BLOCK_SIZE && bytes->size <= TMXI_MAX_FILE_SIZE;) {
        char *room = tmxi_buffer_room(bytes, BLOCK_SIZE);
        if (!room) {
            return tmxi_no_memory(error);
        }
        count = fread(room, 1, BLOCK_SIZE, stdin);
        bytes->size += count;
    }
    if (bytes->size > TMXI_MAX_FILE_SIZE) {
        return tmxi_file_too_large("standard input", error);
    }
    return !ferror(stdin) ||
           TMXI_FAIL(error, TMXI_FILE_UNREADABLE, "standard input",
                     "cannot read it (%s); check where it leads", strerror(errno));
}
