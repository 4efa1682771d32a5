// Box2D v3, compiled to WebAssembly.
import load from "box2d3-wasm";

export const b2 = await load({ pthreadCount: 0 });

// Calls `use` with an object that lives in the engine's memory, which no garbage collector frees.
export function using(object, use) {
    try {
        return use(object);
    } finally {
        object.delete();
    }
}
