// Runs in a project that has the package: `node calls.mjs CODE` prints as JSON what that function body
// returns, or the error that it throws.
/* global process */
import * as tmxcollider from "tmxcollider";

const AsyncFunction = (async () => {}).constructor;
try {
    const result = await new AsyncFunction(...Object.keys(tmxcollider), process.argv[2])(...Object.values(tmxcollider));
    console.log(JSON.stringify(result));
} catch (problem) {
    if (!(problem instanceof tmxcollider.ColliderError)) {
        throw problem;
    }
    console.log(JSON.stringify({ thrown: problem.message, ...problem }));
}
