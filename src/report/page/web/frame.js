// One frame, from the rows that src/film/exposure.c wrote. A "spot" is a place on the raster, in pixels from the
// left of line 0.

const MARK_KINDS = /** @type {const} */ (["video", "write", "interrupt", "waiting", "stolen", "loading"]);
const STRETCH_KINDS = /** @type {const} */ (["main", "handler", "waiting"]);

/**
 * @typedef {object} Mark
 * @property {typeof MARK_KINDS[number]} kind
 * @property {number} line
 * @property {number} cycle
 * @property {number} spot
 * @property {number} width
 * @property {number} actor
 * @property {number} key of its register
 * @property {number} value that was written, or a stall's cycles
 * @property {number} shows the spot from which a video write does
 *
 * @typedef {{role: Role, x: number, width: number, mask: number, datum: number, writer: number}} Stroke
 */

/** @type {(mark: Pick<Mark, "kind">) => boolean} */
const isStall = ({kind}) => kind === "waiting" || kind === "stolen" || kind === "loading";

class Frame {
    /**
     * @param {FilmFacts} facts
     * @param {Tracks} tracks
     * @param {number} index in its clip
     */
    constructor(facts, tracks, index) {
        this.facts = facts;
        this.tracks = tracks;
        this.index = index;
        this.lines = tracks.frame.row(index, 0).next();
        this.pixels = this.readPixels();
        this.marks = this.readMarks();
    }

    /** @type {(line: number, cycle: number) => number} */
    spotOf = (line, cycle) => {
        const {width, left, first_x, cycle_pixels} = this.facts.raster;
        return line * width + first_x - left + cycle * cycle_pixels;
    };

    readPixels() {
        const {width, height, palette} = this.facts.model;
        const pixels = new Uint8Array(width * height);
        for (let y = 0; y < height; y++) {
            for (let row = this.tracks.pixels.row(this.index, y), at = y * width; row.hasMore;) {
                const run = row.next();
                pixels.fill(run % palette.length, at, at += Math.floor(run / palette.length) + 1);
            }
        }
        return pixels;
    }

    readMarks() {
        const KINDS = 8;
        /** @type {Mark[]} */
        const marks = [];
        for (let line = 0; line < this.tracks.marks.lines; line++) {
            const values = this.tracks.values.row(this.index, line);
            for (let row = this.tracks.marks.row(this.index, line), cycle = 0; row.hasMore;) {
                cycle += row.signed();
                const [tag, actor, value, spot] = [row.next(), row.next(), values.next(), this.spotOf(line, cycle)];
                const kind = MARK_KINDS[tag % KINDS];
                marks.push({kind, line, cycle, spot, actor, value, key: Math.floor(tag / KINDS),
                            width: (isStall({kind}) ? value : 1) * this.facts.raster.cycle_pixels,
                            shows: kind === "video" ? spot + row.signed() : spot});
            }
        }
        return marks;
    }

    /**
     * That of the kind, if there is one; and a stall only if there is no other.
     * @param {number} spot
     * @param {Mark["kind"]} [kind]
     */
    markAt(spot, kind) {
        const marks = this.marks.filter(mark => spot >= mark.spot && spot < mark.spot + mark.width);
        return marks.find(mark => mark.kind === kind) ?? marks.find(mark => !isStall(mark)) ?? marks[0];
    }

    /** What the processor was at, and from where. */
    stretches() {
        const stretches = [];
        for (let row = this.tracks.frame.row(this.index, 2), cycle = 0; row.hasMore;)
            stretches.push({spot: this.spotOf(0, cycle += row.signed()), kind: STRETCH_KINDS[row.next()]});
        return stretches;
    }

    /** @param {number} line */
    strokes(line) {
        const HAS_PLACE = 1, HAS_SHAPE = 2, HAS_MASK = 4, FLAGS = 8;
        const lasts = this.facts.roles.map(() => ({end: 0, width: 0, count: 0, stride: 0, datum: 0}));
        /** @type {Stroke[]} */
        const strokes = [];
        for (const row = this.tracks.strokes.row(this.index, line); row.hasMore;) {
            const head = row.next();
            const [role, last] = [this.facts.roles[Math.floor(head / FLAGS)], lasts[Math.floor(head / FLAGS)]];
            last.end += head & HAS_PLACE ? row.signed() : 0;
            if (head & HAS_SHAPE)
                Object.assign(last, {width: row.next(), count: row.next(), stride: row.next()});
            const mask = head & HAS_MASK ? row.next() : 0xFF;
            last.datum += row.signed();
            for (let i = 0; i < last.count; i++, last.end += last.width)
                strokes.push({role, x: last.end, width: last.width, mask, datum: last.datum + i * last.stride, writer: NOBODY});
        }
        for (let row = this.tracks.writers.row(this.index, line), i = 0, writer = NOBODY; row.hasMore;) {
            writer += row.signed();
            for (let count = row.next() + 1; count > 0; count--)
                strokes[i++].writer = writer;
        }
        return strokes;
    }

    /**
     * Those of the thing that shows at a pixel.
     * @param {number} line
     * @param {number} x
     * @returns {Stroke[]}
     */
    strokesAt(line, x) {
        const here = this.strokes(line).filter(stroke => x >= stroke.x && x < stroke.x + stroke.width);
        const top = here.find(stroke => stroke.mask << Math.floor(8 * (x - stroke.x) / stroke.width) & 0x80);
        return top !== undefined ? here.filter(stroke => stroke.role.thing === top.role.thing)
                                 : [{role: this.facts.roles[0], x, width: 1, mask: 0xFF, datum: 0, writer: NOBODY}];
    }

    /**
     * The last write to a video register that shows at a spot. It has no mark if it was in an earlier frame.
     * @param {number} key
     * @param {number} spot
     * @returns {{actor: number, value: number, mark: Mark | undefined}}
     */
    lastWrite(key, spot) {
        const mark = this.marks.filter(mark => mark.kind === "video" && mark.key === key && mark.shows <= spot).pop();
        const row = this.tracks.frame.row(this.index, 1);
        for (let skipped = 0; skipped < 2 * key; skipped++)
            row.next();
        return {actor: mark?.actor ?? row.next(), value: mark?.value ?? row.next(), mark};
    }
}
