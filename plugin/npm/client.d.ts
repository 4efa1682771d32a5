// The types of the Vite plugin's imports: /// <reference types="tmxcollider/client" />
// TypeScript matches one `*`, so `colliders` comes last in a query: "./cave.tmx?ppm=32&colliders".

declare module "*?colliders" {
    const file: import("tmxcollider").ColliderFile;
    export default file;
}

declare module "*?colliders=grid" {
    const file: import("tmxcollider").GridFile;
    export default file;
}

declare module "*&colliders" {
    const file: import("tmxcollider").ColliderFile;
    export default file;
}

declare module "*&colliders=grid" {
    const file: import("tmxcollider").GridFile;
    export default file;
}
