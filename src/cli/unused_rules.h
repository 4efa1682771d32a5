/* In a batch, a rule such as --tile-class Wall need match in only one map. So the warnings
 * "rule-unused" wait until every map is done, and are then said once, or not at all. */
#pragma once

#include "cli/messages.h"

/* What one task has found. Zero is nothing. */
typedef struct {
    TMXI_ARRAY(struct cli_held_warning) held;
    tmxi_dictionary unused;  /* The rules that its current map was warned of. */
    tmxi_dictionary matched; /* The rules that one of its maps has, and was not warned of. */
    tmxi_arena arena;
} cli_rules;

/* Keeps a warning "rule-unused". It counts in `log`, for --strict, unless `matched` has its rule.
 */
void cli_hold_unused_rule(cli_log *log, cli_rules *rules, const tmxc_diagnostic *warning,
                          const tmxi_dictionary *matched);

/* Records that the current map has a rule. Its warning, if it has one, must have come before. */
void cli_note_rule(cli_log *log, cli_rules *rules, const char *setting, const char *text);

/* Adds the rules that a task has matched to `matched`. */
void cli_collect_matches(cli_log *log, const cli_rules *rules, tmxi_dictionary *matched);

/* Logs each held warning whose rule is not in `settled`, and adds the rule to that. */
void cli_say_unused_rules(cli_log *log, const cli_rules *rules, tmxi_dictionary *settled);

void cli_rules_free(cli_rules *rules);
