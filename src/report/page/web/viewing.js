// What the beam view is showing. Its panels change this, and redraw when they are told of a change.

/**
 * @typedef {object} Pointer
 * @property {number} line
 * @property {number} x in the picture's columns
 * @property {Mark} [mark] if it is at one
 * @property {boolean} [isInPicture] so it is at a pixel, whatever mark lies over that
 */

class Viewing {
    /**
     * @param {Film} film
     * @param {Frame} frame its first
     * @param {AbortSignal} closing of the view
     */
    constructor(film, frame, closing) {
        this.film = film;
        this.closing = closing;
        this.panels = find(".beam", HTMLElement);
        this.index = 0;
        this.wanted = 0;
        this.frame = frame;
        /** @type {Frame | null} */
        this.before = null;
        /** @type {Frame | null} */
        this.after = null;
        this.blends = false;
        /** @type {Pointer | null} */
        this.pointer = null;
        /** @type {Pointer | null} Where it goes back to when the mouse leaves. */
        this.pin = null;
        /** @type {Finding | null} The last that was gone to. */
        this.finding = null;
        /** @type {(Box & {index: number}) | null} */
        this.damage = null;
        /** @type {(() => void)[]} */
        this.onFrame = [];
        /** @type {(() => void)[]} */
        this.onPointer = [];
    }

    get isPinned() {
        return this.pin !== null && this.pointer === this.pin;
    }

    /** The picture's last rows may be drawn in the next frame's first lines. */
    get hasFoot() {
        const {first_line, height, lines} = this.film.facts.model;
        return first_line + height > lines;
    }

    /**
     * A later call wins over one that is still unpacking.
     * @param {number} index
     */
    async show(index) {
        const film = this.film;
        const wanted = this.wanted = clamp(index, 0, film.slots.length - 1);
        this.panels.setAttribute("aria-busy", "true");
        const [frame, before, after] = await Promise.all([
            film.frame(wanted), film.followsOn(wanted) ? film.frame(wanted - 1) : null,
            this.hasFoot && film.followsOn(wanted + 1) ? film.frame(wanted + 1) : null]);
        if (wanted !== this.wanted || this.closing.aborted)
            return;
        Object.assign(this, {index: wanted, frame, before, after});
        for (const pointer of new Set([this.pointer, this.pin]))
            if (pointer !== null && !pointer.isInPicture)
                pointer.mark = frame.markAt(this.spotOf(pointer), pointer.mark?.kind);
        for (const redraw of [...this.onFrame, ...this.onPointer])
            redraw();
        this.panels.setAttribute("aria-busy", "false");
    }

    /**
     * @param {Pointer | null} pointer
     * @param {boolean} pins
     */
    point(pointer, pins) {
        Object.assign(this, {pointer, pin: pins ? pointer : this.pin});
        for (const redraw of this.onPointer)
            redraw();
    }

    /** @type {(spot: number, mark?: Mark) => Pointer} */
    pointerAt = (spot, mark) => {
        const {width, left} = this.film.facts.raster;
        return {line: Math.floor(spot / width), x: spot % width + left, mark};
    };

    /** @type {(pointer: Pointer) => number} */
    spotOf = ({line, x}) => line * this.film.facts.raster.width + x - this.film.facts.raster.left;

    /**
     * @param {HTMLElement} screen
     * @param {(event: MouseEvent) => Pointer} pointerOf
     */
    followMouse(screen, pointerOf) {
        screen.addEventListener("mousemove", event => this.point(pointerOf(event), false));
        screen.addEventListener("mouseleave", () => this.point(this.pin ?? this.pointer, false));
        screen.addEventListener("click", event => this.point(pointerOf(event), true));
    }
}
