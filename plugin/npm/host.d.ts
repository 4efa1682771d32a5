// What the core asks of its surroundings, and how it is called. src/packaging/npm/imports.js is the
// other side. A method fails by throwing an error whose `code` is the name of an errno value, or
// READ_ONLY, IN_USE or LOCKED. One that a host lacks fails with ENOSYS.

/** The bytes are a view of the core's memory, and last only until the method returns. */
export interface OpenFile {
    size?(): number;
    /** Each gives the number of bytes that it has handled. */
    read?(room: Uint8Array): number;
    write?(bytes: Uint8Array): number;
    sync?(): void;
    close?(): void;
}

/** src/base/os/disk.h, system.h and terminal.h describe each method at its twin in C. */
export interface Host {
    /** 0 for nothing, 1 for a file, 2 for a folder and 3 for a device. */
    kindOf(path: string): number;
    /** Text that tells files apart, and changes with their content. */
    version(path: string): string;
    realPath(path: string): string;
    open(path: string): OpenFile | Uint8Array;
    /** In the form that src/base/os/folder.c reads. */
    list(folder: string): string;

    isStream?(path: string): boolean;
    openStream?(path: string): OpenFile;
    create?(path: string, old: string, isExecutable: number): OpenFile;
    rename?(from: string, to: string): void;
    swap?(one: string, other: string): void;
    lock?(path: string): OpenFile;
    remove?(path: string): void;
    makeFolder?(path: string): void;
    syncFolder?(path: string): void;

    /** 0 for Linux, 1 for macOS and 2 for Windows. */
    platform?(): number;
    processId?(): number;
    variable?(name: string): string;
    extensionFolder?(): string;
    terminalWidth?(): number;
    /** From now on, the first Ctrl-C only ends a sleep, which then gives the signal's number. */
    catchInterruption?(): void;
    sleep?(milliseconds: number): number;
}

export type Entry = "main" | "npm_export_map" | "npm_export_grid";

export interface Core {
    /** Gives the exit status. The streams are standard input, output and error. */
    runCore(entry: Entry, words: string[], host: Host, streams: (OpenFile | Uint8Array)[]): number;
    HEAPU8: Uint8Array;
}
