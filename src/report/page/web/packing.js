// Undoes the packing of src/film/rows.c.

/** @type {(text: string) => Uint8Array} */
function fromBase64(text) {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < binary.length; i++)
        bytes[i] = binary.charCodeAt(i);
    return bytes;
}

/** @param {string} text */
async function unpack(text) {
    const stream = /** @type {ReadableStream<Uint8Array>} */ (new Response(fromBase64(text)).body);
    return new Uint8Array(await new Response(stream.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
}

/** @type {(number: number) => number} */
const signedForm = number => number % 2 === 0 ? number / 2 : -(number + 1) / 2;

class Numbers {
    /** @param {Uint8Array} bytes */
    constructor(bytes) {
        this.bytes = bytes;
        this.at = 0;
    }

    get hasMore() {
        return this.at < this.bytes.length;
    }

    next() {
        let number = 0;
        for (let weight = 1, byte = 0x80; byte >= 0x80; weight *= 0x80) {
            byte = this.bytes[this.at++];
            number += (byte & 0x7F) * weight;
        }
        return number;
    }

    signed() {
        return signedForm(this.next());
    }
}

/** One track of a clip: a row of numbers for each line of each frame. */
class Track {
    /**
     * @param {Numbers} packed
     * @param {number} frames
     */
    constructor(packed, frames) {
        const AS_NEW = 1, AS_EARLIER = 2;
        this.frames = frames;
        this.lines = packed.next();
        this.numbers = new Uint32Array(this.lines * frames);
        let count = 0;
        for (let i = 0, last = 0; i < this.numbers.length; i++) {
            const how = packed.next();
            last = how === AS_NEW ? ++count : how >= AS_EARLIER ? last + signedForm(how - AS_EARLIER) : last;
            this.numbers[i] = last;
        }
        this.rows = [new Uint8Array()];
        while (this.rows.length <= count) {
            const size = packed.next();
            this.rows.push(packed.bytes.subarray(packed.at, packed.at += size));
        }
    }

    /**
     * @param {number} frame
     * @param {number} line
     */
    row(frame, line) {
        return new Numbers(this.rows[line >= 0 && line < this.lines ? this.numbers[line * this.frames + frame] : 0]);
    }
}

/** @param {Clip} clip */
async function unpackTracks(clip) {
    const packed = new Numbers(await unpack(clip.rows));
    const track = () => new Track(packed, clip.frames);
    return {pixels: track(), marks: track(), values: track(), strokes: track(), writers: track(), frame: track()};
}

/** @typedef {Awaited<ReturnType<typeof unpackTracks>>} Tracks */
