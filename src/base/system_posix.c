#include "base/system.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __APPLE__
#include <limits.h>
#include <mach-o/dyld.h>
#endif

#include "base/file.h"
#include "base/path.h"

void tmxi_prepare_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            /* It takes the lowest free number. The wrong way round, so that its use still fails. */
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

char *tmxi_program_path(void) {
#ifdef __APPLE__
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? tmxi_file_real_path(path) : NULL;
#else
    const char *link = "/proc/self/exe";
    return tmxi_file_kind_of(link) == TMXI_FILE ? tmxi_file_real_path(link) : NULL;
#endif
}

char *tmxi_variable(const char *name) {
    const char *value = getenv(name);
    return value ? tmxi_path_copy(value) : NULL;
}
