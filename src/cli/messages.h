/* Everything that the command says on standard error, as text or as JSON. Messages wait in a log
 * until it is flushed, so that threads do not mix theirs. A log also keeps the exit status, and a
 * function that takes one and gives false has logged the reason. */
#pragma once

#include "base/dictionary.h"
#include "tmxcollider.h"

/* Exit statuses. In a batch the highest wins. */
enum { CLI_DONE = 0, CLI_STALE = 1, CLI_USAGE = 2, CLI_INPUT = 3, CLI_WRITE = 4 };

/* The command's own messages: ROW(name, code, level, exit status, advice that ends the message).
 * docs/diagnostics.md says what each code means. */
#define CLI_CODES(ROW)                                                                             \
    ROW(CLI_BAD_USAGE, "bad-usage", ERROR, CLI_USAGE, "")                                          \
    ROW(CLI_BAD_OUTPUT, "bad-target", ERROR, CLI_USAGE, "; choose another -o")                     \
    ROW(CLI_BAD_DEPFILE, "bad-target", ERROR, CLI_USAGE, "; choose another --depfile")             \
    ROW(CLI_BAD_TO, "bad-target", ERROR, CLI_USAGE, "; choose another \"to\"")                     \
    ROW(CLI_TARGET_CLASH, "bad-target", ERROR, CLI_USAGE, "")                                      \
    ROW(CLI_FILE_MISSING, "file-missing", ERROR, CLI_INPUT, "")                                    \
    ROW(CLI_BAD_FORMAT, "bad-stored-setting", ERROR, CLI_INPUT, "")                                \
    ROW(CLI_NO_OUTPUTS, "no-outputs", ERROR, CLI_INPUT, "")                                        \
    ROW(CLI_NO_MAPS, "no-maps", ERROR, CLI_INPUT, "")                                              \
    ROW(CLI_WRITE_FAILED, "write-failed", ERROR, CLI_WRITE, "")                                    \
    ROW(CLI_STALE_OUTPUT, "stale", ERROR, CLI_STALE, "")                                           \
    ROW(CLI_STRICT, "strict", ERROR, CLI_INPUT, "; mend that, or leave out --strict")              \
    ROW(CLI_ATLAS_INCOMPLETE, "atlas-incomplete", ERROR, CLI_DONE, "; mend or --exclude it")       \
    ROW(CLI_BROKEN_PATHS, "broken-paths", WARNING, CLI_DONE, "")                                   \
    ROW(CLI_NOT_COPIED, "program-not-copied", WARNING, CLI_DONE, "")                               \
    ROW(CLI_SANDBOX, "sandbox", WARNING, CLI_DONE, "")                                             \
    ROW(CLI_OPTION_REPEATED, "option-repeated", WARNING, CLI_DONE, "; give it once")               \
    ROW(CLI_NOT_LABELLED, "objects-not-labelled", WARNING, CLI_DONE, "; choose another --format")  \
    ROW(CLI_OVERRIDE_UNUSED, "override-unused", WARNING, CLI_DONE, "")                             \
    ROW(CLI_ORPHAN, "orphan", WARNING, CLI_DONE, "")                                               \
    ROW(CLI_NOT_IN_GRID, "lines-not-in-grid", WARNING, CLI_DONE,                                   \
        "; read them from a collider file")                                                        \
    ROW(CLI_REPEATED, "repeated", WARNING, CLI_DONE, "")                                           \
    ROW(CLI_SUMMARY, "summary", SUMMARY, CLI_DONE, "")                                             \
    ROW(CLI_WATCHING, "watching", SUMMARY, CLI_DONE, "")                                           \
    ROW(CLI_RANDOM_SEED, "random-seed", NOTICE, CLI_DONE, "")

#define CLI_CODE_NAME(name, ...) name,
typedef enum { CLI_CODES(CLI_CODE_NAME) } cli_code;

typedef TMXI_ARRAY(const char *) cli_words;

/* Zero is the empty log. Once memory has run out it takes no more messages: they might be wrong. */
typedef struct {
    TMXI_ARRAY(struct cli_line) lines;
    tmxi_arena arena;
    uint64_t hash; /* Of all its lines, to tell whether two logs say the same. */
    size_t warning_count;
    int status; /* Read it through cli_status. */
    bool is_out_of_memory;
} cli_log;

/* The warnings that a batch has printed, and the other maps that had each. Zero is none. */
typedef struct {
    TMXI_ARRAY(struct cli_warning) list;
    tmxi_dictionary indices; /* By a warning's data without its file: its index, plus 1. */
} cli_warnings;

/* Holds for the whole process, so call it before any thread starts. */
void cli_configure_messages(bool json, bool quiet);

/* `file` and `place` may be NULL. The first three give whether the log is still free of failures.
 */
bool cli_say(cli_log *log, cli_code code, const char *file, const char *format, ...)
    TMXI_PRINTF(4, 5);
bool cli_say_at(cli_log *log, cli_code code, const tmxc_path *place, const char *format, ...)
    TMXI_PRINTF(4, 5);
bool cli_say_text(cli_log *log, cli_code code, const char *file, const char *message,
                  size_t problem_size);
void cli_say_diagnostic(cli_log *log, const tmxc_diagnostic *diagnostic);
bool cli_fail(cli_log *log, const tmxc_error *error);
#define cli_bad_usage(log, ...) (cli_say(log, CLI_BAD_USAGE, NULL, __VA_ARGS__), false)

/* False if the log has a failure, or gets one now because `is_strict` and it has warnings. */
bool cli_passes_strict(cli_log *log, bool is_strict, const char *file);

/* Gives `is_allocated`. If it is false, the log will end with "out of memory". */
static inline bool cli_check_memory(cli_log *log, bool is_allocated) {
    log->is_out_of_memory |= !is_allocated;
    return is_allocated;
}

static inline int cli_worst(int one, int other) {
    return one > other ? one : other;
}

static inline int cli_status(const cli_log *log) {
    return cli_worst(log->status, log->is_out_of_memory ? CLI_INPUT : CLI_DONE);
}

/* Each empties the log, and gives the status, which it keeps. The first prints the lines, except
 * for hints that `printed` has, and warnings that it has from another map; that may be NULL. */
int cli_flush(cli_log *log, cli_warnings *printed);
int cli_discard(cli_log *log);

/* Logs which maps had a warning that was left out, and frees `printed`. */
void cli_say_repeats(cli_log *log, cli_warnings *printed);

/* Writes data to standard output. */
bool cli_print(cli_log *log, const char *data, size_t size);
