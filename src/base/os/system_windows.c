#include "base/os/system.h"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#include "base/array.h"
#include "base/os/terminal.h"
#include "base/os/wide.h"

enum { LONGEST_PATH = 32768, STREAM_BUFFER_SIZE = 1 << 20 };

/* The console outlives the process, so its code page is restored. The library never sets these. */
static UINT old_code_page;
static void (*request_handler)(int);

static void restore_console(void) {
    if (old_code_page) {
        SetConsoleOutputCP(old_code_page);
    }
}

void tmxi_prepare_streams(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    /* Unbuffered streams write single bytes, and the console then breaks multibyte characters. */
    setvbuf(stdout, NULL, _IOFBF, STREAM_BUFFER_SIZE);
    setvbuf(stderr, NULL, _IOFBF, STREAM_BUFFER_SIZE);
    old_code_page = GetConsoleOutputCP();
    if (old_code_page && old_code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
}

/* Only flushes: a process started by a GUI program may have no standard output to close. */
bool tmxi_finish_output(void) {
    return fflush(stdout) == 0;
}

/* Runs on its own thread. Except after a key, Windows kills the process when this returns. */
static BOOL WINAPI on_request(DWORD event) {
    request_handler(SIGINT);
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        Sleep(INFINITE);
    }
    return TRUE;
}

void tmxi_on_termination(void (*handler)(int)) {
    request_handler = handler;
    SetConsoleCtrlHandler(on_request, TRUE);
}

void tmxi_exit_by_signal(int number) {
    (void)number;
    restore_console();
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

/* Frees `text`, which is NULL if memory ran out. */
static void put_narrowed(tmxi_buffer *out, char *text) {
    tmxi_put(out, text ? text : "");
    out->failed |= !text;
    free(text);
}

void tmxi_put_program_path(tmxi_buffer *out) {
    wchar_t *wide = tmxi_allocate(LONGEST_PATH, sizeof *wide);
    out->failed |= !wide;
    if (wide && GetModuleFileNameW(NULL, wide, LONGEST_PATH)) {
        put_narrowed(out, tmxi_narrow_path(wide));
    }
    free(wide);
}

void tmxi_put_variable(tmxi_buffer *out, const char *name) {
    wchar_t *wide_name = tmxi_widen(name);
    const wchar_t *value = wide_name ? _wgetenv(wide_name) : NULL;
    out->failed |= !wide_name;
    free(wide_name);
    if (value) {
        put_narrowed(out, tmxi_narrow(value));
    }
}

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
    tmxi_on_termination(handler);
}

#endif
