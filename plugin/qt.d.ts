// What scripts have in every Tiled, but its type definitions leave out.

declare namespace Qt {
    const application: { readonly arguments: ArrayLike<string> };
    function callLater(work: () => void): void;
}

declare const console: { log(text: string): void };
declare const __filename: string;
