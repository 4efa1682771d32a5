// Runs Vite's development server on the current folder, with a page that posts what it shows to
// /result whenever it loads: its level, or the text of the error overlay. It prints the page's address,
// and then each post.
import { text } from "node:stream/consumers";

import tmxcollider from "tmxcollider/vite";
import { createServer } from "vite";

const PAGE = `<!doctype html><body><script>
const post = (value) => fetch("result", { method: "POST", body: JSON.stringify(value) });
new MutationObserver(() => {
    const overlay = document.querySelector("vite-error-overlay");
    if (overlay) post({ overlay: overlay.shadowRoot.querySelector(".message").textContent });
}).observe(document.body, { childList: true });
</script><script type="module" src="show.mjs"></script>`;

const listener = {
    name: "listener",
    configureServer({ middlewares }) {
        middlewares.use("/result", async (request, response) => {
            console.log(await text(request));
            response.end();
        });
    },
    transformIndexHtml: { order: "pre", handler: () => PAGE },
};

const server = await createServer({
    configFile: false,
    logLevel: "silent",
    plugins: [tmxcollider({ ppm: 4, merge: "none" }), listener],
    optimizeDeps: { noDiscovery: true },
    server: { host: "127.0.0.1", port: 0 },
});
await server.listen();
console.log(server.resolvedUrls.local[0]);
