/* install-extension. The extension's files are inside the program, so the two always match. */
#include "cli/cli.h"

#include <errno.h>
#include <stdlib.h>

#include "base/os/file.h"
#include "base/os/system.h"
#include "base/path.h"
#include "extension_files.h"

static int put_file(const char *folder, const char *name, const char *bytes, size_t size,
                    bool executable) {
    char *path = tmxi_path_join(folder, name);
    int status = path ? CLI_DONE : cli_no_memory();
    if (path && !tmxi_file_holds(path, bytes, size)) {
        status = cli_save(NULL, (tmxi_saved_file){.path = path, .bytes = bytes, .size = size},
                          executable);
    }
    free(path);
    return status;
}

/* A Tiled that is started from a desktop often has a shorter PATH than a terminal. */
static int put_program(const char *folder) {
    tmxi_buffer path = {0};
    tmxi_put_program_path(&path);
    tmxi_buffer bytes = {0};
    tmxc_error error;
    int status = CLI_DONE;
    if (tmxi_file_read(tmxi_buffer_text(&path), &bytes, &error)) {
        status =
            put_file(folder, TMXI_THIS_PLATFORM == TMXI_WINDOWS ? "tmxcollider.exe" : "tmxcollider",
                     bytes.data, bytes.size, true);
    } else if (path.failed || error.status == TMXC_ERROR_MEMORY) {
        status = cli_no_memory();
    } else {
        cli_say(status,
                "%s: warning: the program could not copy itself here; do that, or put it "
                "on the PATH",
                folder);
    }
    tmxi_buffer_free(&bytes);
    tmxi_buffer_free(&path);
    return status;
}

static int install(const cli_arguments *arguments, const char *extensions) {
    char *folder = tmxi_path_join(extensions, "tmxcollider");
    if (!folder) {
        return cli_no_memory();
    }
    /* A project is shared between machines of every kind, so it gets no program. */
    int status = arguments->project ? CLI_DONE : put_program(folder);
    for (size_t i = 0; !status && i < TMXI_COUNT(extension_files); i++) {
        const char *text = extension_files[i].text;
        status = put_file(folder, extension_files[i].name, text, strlen(text), false);
    }
    if (!status && !arguments->quiet) {
        cli_say(status, "%s: installed; %s", folder,
                arguments->project
                    ? "open the project in Tiled, enable its extensions when asked, and keep "
                      "tmxcollider on the PATH"
                    : "Tiled now has Map > Generate Colliders");
    }
    free(folder);
    return status;
}

int cli_install_extension(const cli_arguments *arguments) {
    if (arguments->folder) {
        return install(arguments, arguments->folder);
    }
    if (arguments->project) {
        tmxc_text folder;
        tmxc_error error;
        int status = tmxc_project_extensions(arguments->project, &folder, &error)
                         ? install(arguments, folder.data)
                         : cli_fail(&error);
        tmxc_text_free(&folder);
        return status;
    }
    char *folder = tmxi_extensions_folder(TMXI_THIS_PLATFORM);
    if (!folder && errno == ENOMEM) {
        return cli_no_memory();
    }
    int status = folder
                     ? install(arguments, folder)
                     : cli_say(CLI_WRITE, "tmxcollider: the environment names no home folder; give "
                                          "Tiled's extensions folder with --to");
    free(folder);
    return status;
}
