#include "base/os/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/os/host.h"
#include "base/os/terminal.h"

/* 0 if the host lacks the method. */
static int ask(const char *method, int number) {
    int answer = 0;
    tmxi_host_call(method, NULL, NULL, number, &answer);
    return answer;
}

static void put_answer(tmxi_buffer *out, const char *method, const char *text) {
    char *answer = NULL;
    out->failed |= tmxi_host_text(method, text, &answer) == ENOMEM;
    tmxi_put(out, answer ? answer : "");
    free(answer);
}

static tmxi_platform platform;
static void (*on_interruption)(int);

tmxi_platform tmxi_host_platform(void) {
    return platform;
}

/* One instance may run the command many times, and for several hosts. */
void tmxi_prepare_streams(void) {
    platform = (tmxi_platform)ask("platform", 0);
    clearerr(stdin);
    clearerr(stdout);
}

bool tmxi_finish_output(void) {
    return fflush(stdout) == 0;
}

/* WebAssembly cannot be interrupted, so the host itself makes a signal wait for the saves. */
void tmxi_on_termination(void (*handler)(int)) {
    (void)handler;
}

void tmxi_exit_by_signal(int number) {
    _Exit(128 + number);
}

void tmxi_put_program_path(tmxi_buffer *out) {
    put_answer(out, "extensionFolder", NULL);
}

void tmxi_put_variable(tmxi_buffer *out, const char *name) {
    put_answer(out, "variable", name);
}

size_t tmxi_terminal_width(void) {
    return (size_t)ask("terminalWidth", 0);
}

void tmxi_sleep(unsigned milliseconds) {
    int signal = ask("sleep", (int)milliseconds);
    if (signal && on_interruption) {
        on_interruption(signal);
    }
}

void tmxi_on_interruption(void (*handler)(int)) {
    on_interruption = handler;
    ask("catchInterruption", 0);
}
