#include "cli/unused_rules.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

/* A message quotes only the start of a long rule. */
enum { QUOTED_SIZE = 100 };

typedef struct {
    char text[64 + QUOTED_SIZE];
} rule_key;

struct cli_held_warning {
    rule_key key;
    tmxc_diagnostic about;
};

/* The same for a rule's own text, and for a message from just after its first quote. The rest of
 * the message may differ from map to map. */
static rule_key key_of(const char *setting, const char *text) {
    size_t size = strcspn(text, "\"");
    rule_key key;
    snprintf(key.text, sizeof key.text, "%s %.*s", setting ? setting : "",
             size < QUOTED_SIZE ? (int)size : QUOTED_SIZE, text);
    tmxi_text_make_printable(key.text);
    return key;
}

static void add_key(cli_log *log, tmxi_dictionary *keys, const char *key) {
    cli_check_memory(log, tmxi_dictionary_slot(keys, 0, key));
}

void cli_hold_unused_rule(cli_log *log, cli_rules *rules, const tmxc_diagnostic *warning,
                          const tmxi_dictionary *matched) {
    const char *quote = strchr(warning->message, '"');
    struct cli_held_warning held = {
        .key = key_of(warning->setting, quote ? quote + 1 : warning->message),
        .about = {.level = warning->level,
                  .code = warning->code,
                  .message = tmxi_arena_text(&rules->arena, warning->message),
                  .problem_size = warning->problem_size}};
    bool ok =
        held.about.message &&
        (!warning->file || (held.about.file = tmxi_arena_text(&rules->arena, warning->file))) &&
        (!warning->setting ||
         (held.about.setting = tmxi_arena_text(&rules->arena, warning->setting)));
    cli_check_memory(log, ok && TMXI_PUSH(rules->held, held));
    uint64_t *is_unused = tmxi_dictionary_slot(&rules->unused, 0, held.key.text);
    if (cli_check_memory(log, is_unused)) {
        *is_unused = true;
    }
    log->warning_count += !tmxi_dictionary_find(matched, 0, held.key.text);
}

void cli_note_rule(cli_log *log, cli_rules *rules, const char *setting, const char *text) {
    rule_key key = key_of(setting, text);
    tmxi_dictionary_entry *warned = tmxi_dictionary_find(&rules->unused, 0, key.text);
    if (warned && warned->value) {
        warned->value = false; /* The next map of a stitched world may match. */
    } else {
        add_key(log, &rules->matched, key.text);
    }
}

void cli_collect_matches(cli_log *log, const cli_rules *rules, tmxi_dictionary *matched) {
    for (size_t i = 0; i < rules->matched.entries.count; i++) {
        add_key(log, matched, rules->matched.entries.items[i].key);
    }
}

void cli_say_unused_rules(cli_log *log, const cli_rules *rules, tmxi_dictionary *settled) {
    for (size_t i = 0; i < rules->held.count; i++) {
        const struct cli_held_warning *held = &rules->held.items[i];
        if (!tmxi_dictionary_find(settled, 0, held->key.text)) {
            add_key(log, settled, held->key.text);
            cli_say_diagnostic(log, &held->about);
        }
    }
}

void cli_rules_free(cli_rules *rules) {
    free(rules->held.items);
    tmxi_dictionary_free(&rules->unused);
    tmxi_dictionary_free(&rules->matched);
    tmxi_arena_free(&rules->arena);
    *rules = (cli_rules){0};
}
