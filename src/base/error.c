/* Callers allocate tmxc_error, so it cannot grow. Its diagnostic is therefore kept in the room that
 * the message leaves: the file, layer and tile follow the message's NUL, and the rest is at the
 * very end. */
#include "base/error.h"

#include <stdio.h>

#include "base/text.h"

#define CODE_ROW(name, code, status) {code, status},
static const struct {
    const char *text;
    tmxc_status status;
} codes[] = {TMXI_CODES(CODE_ROW)};

typedef struct {
    tmxi_subject subject; /* Its file, layer, tile and advice are not valid. */
    size_t words_at, problem_size;
    size_t texts_at[3]; /* Of the file, layer and tile; 0 for none. */
} trailer;

enum { TRAILER_AT = TMXI_MESSAGE_SIZE - sizeof(trailer) };

void tmxi_message_format(char message[TMXI_MESSAGE_SIZE], const char *format, va_list arguments) {
    if (vsnprintf(message, TMXI_MESSAGE_SIZE, format, arguments) < 0) {
        message[0] = '\0';
    }
    tmxi_text_make_printable(message);
}

static size_t append(char *message, size_t size, const char *text) {
    snprintf(message + size, TRAILER_AT - size, "%s", text ? text : "");
    return size + strlen(message + size);
}

/* `label` stands between the place and the words. */
static tmxc_error compose(const tmxi_subject *subject, const char *label, const char *words) {
    tmxc_error error = {.status = codes[subject->code].status};
    char line[32] = "";
    if (subject->file) {
        snprintf(line, sizeof line, subject->line ? ":%zu: " : ": ", subject->line);
    }
    char *message = error.message;
    trailer rest = {.subject = *subject};
    rest.words_at =
        append(message, append(message, append(message, 0, subject->file), line), label);
    size_t size = append(message, rest.words_at, words);
    rest.problem_size = size - rest.words_at;
    size = append(message, size, subject->advice);
    tmxi_text_make_printable(message);
    const char *texts[] = {subject->file, subject->layer, subject->tile};
    for (size_t i = 0; i < TMXI_COUNT(texts); i++) {
        if (texts[i] && size + 1 + strlen(texts[i]) < TRAILER_AT) {
            rest.texts_at[i] = size + 1;
            size = append(message, size + 1, texts[i]);
        }
    }
    memcpy(message + TRAILER_AT, &rest, sizeof rest);
    return error;
}

static trailer read_trailer(const tmxc_error *error) {
    trailer rest;
    memcpy(&rest, error->message + TRAILER_AT, sizeof rest);
    const char **texts[] = {&rest.subject.file, &rest.subject.layer, &rest.subject.tile};
    for (size_t i = 0; i < TMXI_COUNT(texts); i++) {
        *texts[i] = rest.texts_at[i] ? error->message + rest.texts_at[i] : NULL;
    }
    rest.subject.advice = error->message + rest.words_at + rest.problem_size;
    return rest;
}

void tmxi_error_set(tmxc_error *error, const tmxi_subject *subject, const char *format, ...) {
    char words[TMXI_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    tmxi_message_format(words, format, arguments);
    va_end(arguments);
    *error = compose(subject, "", words);
}

void tmxi_error_move(tmxc_error *error, const char *file) {
    trailer rest = read_trailer(error);
    rest.subject.file = file;
    tmxi_error_set(error, &rest.subject, "%.*s", (int)rest.problem_size,
                   error->message + rest.words_at);
}

void tmxc_error_diagnostic(const tmxc_error *error, tmxc_diagnostic *diagnostic) {
    trailer rest = read_trailer(error);
    tmxc_diagnostic ours = {.size = diagnostic->size,
                            .level = TMXC_LEVEL_ERROR,
                            .code = codes[rest.subject.code].text,
                            .message = error->message + rest.words_at,
                            .problem_size = rest.problem_size,
                            .file = rest.subject.file,
                            .line = rest.subject.line,
                            .layer = rest.subject.layer,
                            .tile = rest.subject.tile,
                            .object = rest.subject.object,
                            .has_cell = rest.subject.has_cell,
                            .cell_x = rest.subject.cell_x,
                            .cell_y = rest.subject.cell_y,
                            .setting = rest.subject.setting};
    memcpy(diagnostic, &ours, ours.size < sizeof ours ? ours.size : sizeof ours);
}

static bool TMXI_PRINTF(5, 0)
    report(const tmxi_reporter *reporter, tmxc_level level, tmxi_dictionary *said,
           tmxi_subject subject, const char *format, va_list arguments) {
    char words[TMXI_MESSAGE_SIZE];
    tmxi_message_format(words, format, arguments);
    uint64_t *count = said ? tmxi_dictionary_slot(said, 0, words) : &(uint64_t){0};
    if (!count || (*count)++) {
        return count != NULL;
    }
    const tmxc_map_options *callbacks = &reporter->callbacks;
    bool is_hint = level == TMXC_LEVEL_HINT;
    subject.file = reporter->file;
    tmxc_error line = compose(&subject, is_hint ? "hint: " : "warning: ", words);
    void (*receiver)(void *, const char *) = is_hint ? callbacks->hint : callbacks->warn;
    if (receiver) {
        receiver(callbacks->warn_user, line.message);
    }
    if (callbacks->diagnostic) {
        tmxc_diagnostic diagnostic = {.size = sizeof diagnostic};
        tmxc_error_diagnostic(&line, &diagnostic);
        diagnostic.level = level;
        diagnostic.file = subject.file;
        callbacks->diagnostic(callbacks->warn_user, &diagnostic);
    }
    return true;
}

void tmxi_warn(const tmxi_reporter *reporter, const tmxi_subject *subject, const char *format,
               ...) {
    va_list arguments;
    va_start(arguments, format);
    report(reporter, TMXC_LEVEL_WARNING, NULL, *subject, format, arguments);
    va_end(arguments);
}

void tmxi_hint(const tmxi_reporter *reporter, const tmxi_subject *subject, const char *format,
               ...) {
    va_list arguments;
    va_start(arguments, format);
    report(reporter, TMXC_LEVEL_HINT, NULL, *subject, format, arguments);
    va_end(arguments);
}

bool tmxi_warn_once(const tmxi_reporter *reporter, tmxi_dictionary *said,
                    const tmxi_subject *subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bool ok = report(reporter, TMXC_LEVEL_WARNING, said, *subject, format, arguments);
    va_end(arguments);
    return ok;
}
