// Qt's engine compiles every function of a script before it runs any, which takes seconds for the whole
// core. A run needs a small part of them. So each becomes text, and is compiled at its first call.

import { parse } from "acorn";

/** A function as short as this costs less than its stand-in. */
const SHORTEST = 120;

const isFunction = (node) => node.type === "FunctionDeclaration";

/** The body of the translated WebAssembly module: the only one that has hundreds of functions. */
function moduleBodyOf(tree) {
    const waiting = [tree];
    for (const node of waiting) {
        if (node.type === "BlockStatement" && node.body.filter(isFunction).length > 500) {
            return node;
        }
        waiting.push(...Object.values(node).flat().filter((child) => child?.type));
    }
    throw new Error("the linker's output has an unknown form");
}

/** Takes code on one line. Gives what is left of it, which wants the texts as the array `$texts`. */
export function makeLazy(code) {
    const block = moduleBodyOf(parse(code, { ecmaVersion: 2016 }));
    const texts = [];
    let done = block.start + 1;
    // `eval` sees the module's variables. A table of functions keeps the stand-ins, so those come again.
    let result = `${code.slice(0, done)}function $compile($at){`;
    result += 'return typeof $texts[$at]=="string"?$texts[$at]=eval($texts[$at]):$texts[$at]}';
    for (const { id, start, end } of block.body.filter(isFunction)) {
        if (end - start > SHORTEST) {
            result += code.slice(done, start);
            result += `function ${id.name}(){return(${id.name}=$compile(${texts.length})).apply(null,arguments)}`;
            texts.push(`(function${code.slice(id.end, end)})`);
            done = end;
        }
    }
    return { start: result + code.slice(done), texts };
}
