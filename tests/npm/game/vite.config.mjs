import tmxcollider from "tmxcollider/vite";

export default { plugins: [tmxcollider()], logLevel: "warn", build: { minify: false, chunkSizeWarningLimit: 20000 } };
