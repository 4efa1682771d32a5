// What scripts have in every Tiled, but its type definitions leave out.

declare namespace Qt {
    const application: { readonly arguments: ArrayLike<string> };
    function callLater(work: () => void): void;

    // Not part of Tiled's interface, so it may be missing.
    interface Timer {
        interval: number;
        readonly triggered: Signal<void>;
        restart(): void;
        stop(): void;
    }
    function createQmlObject(text: string, parent: object): Timer;
}

declare const console: { log(text: string): void };
declare const __filename: string;
