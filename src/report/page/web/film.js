// A program's film: its frames in a row, whichever reel and clip they are from.

/** Actors that stand for no instruction. */
const NOBODY = 0, UNTOLD = 1;

/**
 * @typedef {object} Slot A frame that the film has.
 * @property {Clip} clip
 * @property {number} number
 * @property {number} cycles
 * @property {number} spare
 * @property {Map<number, number>} routines cycles by actor: NOBODY is the main loop, and UNTOLD the rest
 */

class Film {
    /**
     * @param {FilmFacts} facts
     * @param {Slot[]} slots
     */
    constructor(facts, slots) {
        this.facts = facts;
        this.slots = slots;
        const {lines, line_cycles} = facts.model;
        /** Of any frame but a freak. */
        this.mostLines = Math.max(lines, ...slots.map(slot => Math.round(slot.cycles / line_cycles)).filter(count => count < lines * 1.2));
        /** @type {Map<Clip, Promise<Tracks>>} The last few that were used, the latest last. */
        this.unpacked = new Map();
    }

    /**
     * @param {FilmFacts} facts
     * @param {Clip[]} clips
     */
    static async open(facts, clips) {
        /** @type {Slot[]} */
        const slots = [];
        for (const clip of clips) {
            const loads = new Numbers(await unpack(clip.loads));
            for (let number = clip.first; number < clip.first + clip.frames; number++) {
                /** @type {Slot} */
                const slot = {clip, number, cycles: loads.next(), spare: loads.next(), routines: new Map()};
                for (let count = loads.next(); count > 0; count--) {
                    const actor = loads.next();
                    slot.routines.set(actor, (slot.routines.get(actor) ?? 0) + loads.next());
                }
                slots.push(slot);
            }
        }
        return new Film(facts, slots);
    }

    /** @type {(reel: number, number: number) => number} -1 if the film lacks it */
    indexOf = (reel, number) => this.slots.findIndex(slot => slot.clip.reel === reel && slot.number === number);

    /**
     * Whether that frame is the one after its neighbour on the left.
     * @param {number} index
     */
    followsOn(index) {
        const [before, slot] = [this.slots[index - 1], this.slots[index]];
        return before !== undefined && slot !== undefined && before.clip.reel === slot.clip.reel &&
               before.number + 1 === slot.number;
    }

    /** @param {number} index */
    async frame(index) {
        const KEPT_CLIPS = 4;
        const {clip, number} = this.slots[index];
        const tracks = this.unpacked.get(clip) ?? unpackTracks(clip);
        this.unpacked.delete(clip);
        this.unpacked.set(clip, tracks);
        if (this.unpacked.size > KEPT_CLIPS)
            this.unpacked.delete([...this.unpacked.keys()][0]);
        return new Frame(this.facts, await tracks, number - clip.first);
    }

    /** @param {number} index */
    describe(index) {
        const {clip, number} = this.slots[index];
        return `frame ${number}${clip.reel > 0 ? ` of recording ${clip.reel}` : ""}`;
    }

    /** @param {number} actor */
    routineName(actor) {
        const [address, bank, symbol] = this.facts.actors[actor];
        return actor === NOBODY ? "main loop" : actor === UNTOLD ? "other routines"
             : symbol ?? `${hex(address)}${bank > 0 ? ` in bank ${bank}` : ""}`;
    }
}
