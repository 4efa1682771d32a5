#include "cli/install.h"

#include <errno.h>
#include <stdlib.h>

#include "base/os/disk.h"
#include "base/os/system.h"
#include "base/path.h"
#include "cli/saving.h"
#include "extension_files.h"

#define PROGRAM_NAME (TMXI_THIS_PLATFORM == TMXI_WINDOWS ? "tmxcollider.exe" : "tmxcollider")

static void copy_file(cli_log *log, const char *folder, const char *name, const char *bytes,
                      size_t size, bool executable) {
    char *path = tmxi_path_join(folder, name);
    if (cli_check_memory(log, path) && !tmxi_file_holds(path, bytes, size)) {
        cli_save(log, &(tmxi_saved_file){.path = path, .bytes = bytes, .size = size}, 1,
                 executable);
    }
    free(path);
}

/* The WebAssembly build installs the core that the extension runs by itself. A program that an
 * earlier installation left there would be preferred to that. */
static void copy_core(cli_log *log, const char *folder) {
    static const char *const names[] = {"licenses.txt", "lib/core.js"};
    tmxi_buffer from = {0};
    tmxi_put_program_path(&from);
    for (size_t i = 0; !cli_status(log) && i < TMXI_COUNT(names); i++) {
        char *path = tmxi_path_join(tmxi_buffer_text(&from), names[i]);
        tmxi_buffer bytes = {0};
        tmxc_error error;
        if (cli_check_memory(log, path && !from.failed) &&
            (tmxi_file_read(path, &bytes, &error) || cli_fail(log, &error))) {
            copy_file(log, folder, names[i], bytes.data, bytes.size, false);
        }
        tmxi_buffer_free(&bytes);
        free(path);
    }
    tmxi_buffer_free(&from);
    char *program = tmxi_path_join(folder, PROGRAM_NAME);
    if (cli_check_memory(log, program) && !cli_status(log)) {
        tmxi_disk_remove(program);
    }
    free(program);
}

/* A Tiled that is started from a desktop often has a shorter PATH than a terminal. */
static void copy_program(cli_log *log, const char *folder) {
    tmxi_buffer path = {0};
    tmxi_put_program_path(&path);
    tmxi_buffer bytes = {0};
    tmxc_error error;
    if (tmxi_file_read(tmxi_buffer_text(&path), &bytes, &error)) {
        copy_file(log, folder, PROGRAM_NAME, bytes.data, bytes.size, true);
    } else if (cli_check_memory(log, !path.failed && error.status != TMXC_ERROR_MEMORY)) {
        cli_say(log, CLI_NOT_COPIED, folder,
                "the program could not copy itself here; do that, or put it on the PATH");
    }
    tmxi_buffer_free(&bytes);
    tmxi_buffer_free(&path);
}

static void say_what_next(const cli_arguments *arguments, const char *folder, cli_log *log) {
    if (arguments->project) {
        cli_say(log, CLI_SUMMARY, folder, "installed; open the project in Tiled, %s",
                TMXI_IS_WEBASSEMBLY
                    ? "and enable its extensions when asked"
                    : "enable its extensions when asked, and keep tmxcollider on the PATH");
    } else if (!TMXI_IS_WEBASSEMBLY && tmxi_is_in_sandbox(folder)) {
        cli_say(log, CLI_SANDBOX, folder,
                "installed, but a Tiled from Flatpak or snap may lack this program's libraries; "
                "unpack tmxcollider-%s-tiled.zip there, which needs no program",
                tmxc_version());
    } else {
        cli_say(log, CLI_SUMMARY, folder, "installed; Tiled now has Map > Generate Colliders");
    }
}

static void install(const cli_arguments *arguments, const char *extensions, cli_log *log) {
    char *folder = tmxi_path_join(extensions, "tmxcollider");
    if (cli_check_memory(log, folder) && TMXI_IS_WEBASSEMBLY) {
        copy_core(log, folder);
    } else if (folder && !arguments->project) {
        /* A project is shared between machines of every kind, so it gets no program. */
        copy_program(log, folder);
    }
    for (size_t i = 0; !cli_status(log) && i < TMXI_COUNT(extension_files); i++) {
        const char *text = extension_files[i].text;
        copy_file(log, folder, extension_files[i].name, text, strlen(text), false);
    }
    if (!cli_status(log)) {
        say_what_next(arguments, folder, log);
    }
    free(folder);
}

void cli_install_extension(const cli_arguments *arguments, cli_log *log) {
    tmxc_text folder = {0};
    tmxc_error error;
    if (arguments->project && !tmxc_project_extensions(arguments->project, &folder, &error)) {
        cli_fail(log, &error);
    } else if (arguments->project || arguments->folder ||
               (folder.data = tmxi_extensions_folder(TMXI_THIS_PLATFORM))) {
        install(arguments, arguments->folder ? arguments->folder : folder.data, log);
    } else if (cli_check_memory(log, errno != ENOMEM)) {
        cli_say(log, CLI_WRITE_FAILED, NULL,
                "the environment names no home folder; give Tiled's extensions folder with --to");
    }
    tmxc_text_free(&folder);
}
