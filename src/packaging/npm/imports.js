// A library for Emscripten's linker: the calls of src/base/os/host.h and the standard streams, which
// go to the host, and `runCore`, the one way in. plugin/npm/host.d.ts describes both sides.

addToLibrary({
    // The host of the run in hand, and its open files by descriptor.
    $current: { host: null, files: [] },

    // Gives 0, or the number of the error that `work` throws. One without a code is a bug.
    $causeOf__deps: ["$ERRNO_CODES"],
    $causeOf: (work) => {
        try {
            work();
            return 0;
        } catch (error) {
            if (!error || typeof error.code !== "string") {
                throw error;
            }
            const ownCodes = { READ_ONLY: -1, IN_USE: -2, LOCKED: -3 };
            return ownCodes[error.code] || ERRNO_CODES[error.code] || ERRNO_CODES["EIO"];
        }
    },

    $invokeMethod: (object, name, ...values) => {
        if (!object[name]) {
            throw { code: "ENOSYS" };
        }
        return object[name](...values);
    },

    $fileOf: (bytes) => {
        let done = 0;
        return {
            size: () => bytes.length,
            read(room) {
                const part = bytes.subarray(done, done + room.length);
                room.set(part);
                done += part.length;
                return part.length;
            },
            close() {},
        };
    },

    tmxi_host_call__deps: ["$current", "$causeOf", "$invokeMethod", "$fileOf", "$UTF8ToString"],
    tmxi_host_call: (method, text, other, number, result) =>
        causeOf(() => {
            const texts = [text, other].filter(Boolean).map((at) => UTF8ToString(at));
            let answer = invokeMethod(current.host, UTF8ToString(method), ...texts, number);
            if (typeof answer === "object") {
                const file = ArrayBuffer.isView(answer) ? fileOf(answer) : answer;
                answer = current.files.concat(null).indexOf(null);
                current.files[answer] = file;
            }
            if (result) {
                HEAP32[result >> 2] = Number(answer);
            }
        }),

    tmxi_host_text__deps: ["$current", "$causeOf", "$invokeMethod", "$stringToNewUTF8"],
    tmxi_host_text: (method, text, result) =>
        causeOf(() => {
            const answer = invokeMethod(current.host, UTF8ToString(method), UTF8ToString(text));
            const copy = stringToNewUTF8(answer); // It may replace HEAP32.
            HEAP32[result >> 2] = copy;
            if (!copy) {
                throw { code: "ENOMEM" };
            }
        }),

    tmxi_host_file__deps: ["$current", "$causeOf", "$invokeMethod"],
    tmxi_host_file: (method, descriptor, bytes, size, count) =>
        causeOf(() => {
            const [name, file] = [UTF8ToString(method), current.files[descriptor]];
            if (name === "close") {
                current.files[descriptor] = null;
            }
            if (count) {
                HEAP32[count >> 2] = 0;
            }
            const answer = invokeMethod(file, name, HEAPU8.subarray(bytes, bytes + size));
            if (count) {
                HEAP32[count >> 2] = Math.min(answer, 0x7fffffff);
            }
        }),

    // Reads or writes the first part of a standard stream's vector that is not empty.
    $transfer__deps: ["$current", "$causeOf", "$invokeMethod"],
    $transfer: (method, descriptor, vector, length, count) =>
        causeOf(() => {
            let at = vector >> 2;
            for (; length > 1 && !HEAP32[at + 1]; length--) {
                at += 2;
            }
            const bytes = HEAPU8.subarray(HEAP32[at], HEAP32[at] + HEAP32[at + 1]);
            HEAP32[count >> 2] = invokeMethod(current.files[descriptor], method, bytes);
        }),
    fd_read__deps: ["$transfer"],
    fd_read: (descriptor, vector, length, count) => transfer("read", descriptor, vector, length, count),
    fd_write__deps: ["$transfer"],
    fd_write: (descriptor, vector, length, count) => transfer("write", descriptor, vector, length, count),

    $runCore__deps: ["$current", "$fileOf", "$stringToNewUTF8", "malloc", "free"],
    $runCore: (entry, words, host, streams) => {
        current.host = host;
        current.files = streams.map((stream) => (ArrayBuffer.isView(stream) ? fileOf(stream) : stream));
        const texts = words.map((word) => stringToNewUTF8(word));
        const list = _malloc(4 * (texts.length + 1));
        if (!list || texts.includes(0)) {
            throw new Error("out of memory");
        }
        HEAP32.set(texts.concat(0), list >> 2);
        const status = Module["_" + entry](texts.length, list);
        texts.concat(list).forEach((at) => _free(at));
        current.host = current.files = null;
        return status;
    },
});
