#include "base/os/system.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>
#ifdef __APPLE__
#include <limits.h>
#include <mach-o/dyld.h>
#endif

#include "base/array.h"
#include "base/os/file.h"
#include "base/os/terminal.h"
#include "base/text.h"

void tmxi_prepare_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            /* This takes the lowest free number. The mode is reversed, so that use still fails. */
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool tmxi_finish_output(void) {
    return fclose(stdout) == 0;
}

void tmxi_on_termination(void (*handler)(int)) {
    static const int requests[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < TMXI_COUNT(requests); i++) {
        struct sigaction old;
        if (sigaction(requests[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) {
            sigaction(requests[i], &action, NULL);
        }
    }
}

void tmxi_exit_by_signal(int number) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    _Exit(128 + number); /* The first process of a container does not die of its own signals. */
}

void tmxi_put_program_path(tmxi_buffer *out) {
#ifdef __APPLE__
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    tmxi_put(out, _NSGetExecutablePath(path, &size) == 0 ? path : "");
#else
    const char *link = "/proc/self/exe";
    char *path = tmxi_file_real_path(link);
    tmxi_put(out, path && tmxi_file_kind_of(link) == TMXI_FILE ? path : "");
    out->failed |= !path;
    free(path);
#endif
}

void tmxi_put_variable(tmxi_buffer *out, const char *name) {
    const char *value = getenv(name);
    tmxi_put(out, value ? value : "");
}

size_t tmxi_terminal_width(void) {
    enum { USUAL_WIDTH = 80 };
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
