// The whole raster, with the picture dimmed, and a mark wherever something happened.

/** In the order in which they are painted. */
const RASTER_LAYERS = /** @type {const} */ ({
    handler: {name: "in an interrupt", colour: "#b57bff", opacity: 0.35},
    waiting: {name: "waiting", colour: "#4aa3ff", opacity: 0.3},
    loading: {name: "loading", colour: "#9aa3b2", opacity: 0.5},
    stolen: {name: "stolen cycles", colour: "#ff5147", opacity: 0.6},
    write: {name: "other register", colour: "#3ee0c0", opacity: 1},
    video: {name: "video register", colour: "#ffd633", opacity: 1},
    interrupt: {name: "interrupt taken", colour: "#ff6ff0", opacity: 1},
});

/** @typedef {keyof typeof RASTER_LAYERS} LayerName */

class RasterPanel {
    /** @param {Viewing} viewing */
    constructor(viewing) {
        this.viewing = viewing;
        this.facts = viewing.film.facts;
        this.screen = find("#raster", HTMLElement);
        this.height = 0;
        this.shown = new Set(/** @type {LayerName[]} */ (Object.keys(RASTER_LAYERS)));

        viewing.followMouse(this.screen, event => this.pointerNear(event));
        onArrows(this.screen, (across, down) => this.step(across, down));
        viewing.onFrame.push(() => this.draw());
        viewing.onPointer.push(() => this.drawCursor());
        const zoom = find("#zoom", HTMLSelectElement);
        zoom.addEventListener("change", () => {
            find(".ruled", HTMLElement).style.width = percent(Number(zoom.value), 1);
            this.drawCursor();
        });
        find("#key", HTMLElement).append(...[...this.shown].reverse().map(name => this.makeSwitch(name)));
    }

    /** @param {LayerName} name */
    makeSwitch(name) {
        const box = Object.assign(make("input", ""), {type: "checkbox", checked: true});
        box.addEventListener("change", () => {
            this.shown[box.checked ? "add" : "delete"](name);
            this.draw();
        });
        return make("label", "", box, swatch(RASTER_LAYERS[name].colour), RASTER_LAYERS[name].name);
    }

    visibleMarks() {
        return this.viewing.frame.marks.filter(mark => this.shown.has(mark.kind));
    }

    /**
     * A mark that is a few of the screen's pixels away is taken for meant; a stall only if nothing else is.
     * @param {MouseEvent} event
     */
    pointerNear(event) {
        const REACH = 5;
        const width = this.facts.raster.width;
        const {x, y} = pixelUnder(event, this.screen, width, this.height);
        const [across, down] = [this.screen.clientWidth / width, this.screen.clientHeight / this.height];
        const spot = y * width + x;
        let [nearest, least] = [this.visibleMarks().find(mark => isStall(mark) && spot >= mark.spot && spot < mark.spot + mark.width), REACH];
        least = nearest !== undefined ? least / 2 : least;
        for (const mark of this.visibleMarks().filter(mark => !isStall(mark))) {
            const left = mark.spot % width;
            const distance = Math.hypot((x - clamp(x, left, left + mark.width - 1)) * across, (y - Math.floor(mark.spot / width)) * down);
            if (distance < least)
                [nearest, least] = [mark, distance];
        }
        return this.viewing.pointerAt(nearest !== undefined && !isStall(nearest) ? nearest.spot : spot, nearest);
    }

    /** @type {(across: number, down: number) => void} */
    step = (across, down) => {
        const {viewing} = this;
        const marks = this.visibleMarks();
        const width = this.facts.raster.width;
        const here = viewing.pointer !== null ? viewing.spotOf(viewing.pointer) : -1;
        const own = viewing.pointer?.mark !== undefined ? marks.indexOf(viewing.pointer.mark) : -1;
        const passed = marks.filter(mark => mark.spot < here).length;
        const spot = clamp(Math.max(here, 0) + down * width, 0, this.height * width - 1);
        const mark = across === 0 ? marks.find(mark => spot >= mark.spot && spot < mark.spot + mark.width)
                                  : marks[clamp((own >= 0 ? own : passed - Number(across > 0)) + across, 0, marks.length - 1)];
        viewing.point(viewing.pointerAt(across !== 0 && mark !== undefined ? mark.spot : spot, mark), true);
    };

    drawRulers() {
        const {width, left, first_x, cycle_pixels} = this.facts.raster;
        const cycles = this.facts.model.line_cycles;
        /** @type {(side: "left" | "top", count: number, step: number, place: (number: number) => string) => HTMLElement[]} */
        const ticks = (side, count, step, place) => Array.from({length: Math.ceil(count / step)}, (_, i) => {
            const tick = make("span", "", `${i * step}`);
            tick.style[side] = place(i * step);
            return tick;
        });
        find("#cycle-ruler", HTMLElement).replaceChildren(
            ...ticks("left", cycles - 4, cycles > 100 ? 16 : 8, cycle => percent((first_x - left + cycle * cycle_pixels) % width, width)));
        find("#line-ruler", HTMLElement).replaceChildren(...ticks("top", this.height - 8, 20, line => percent(line, this.height)));
    }

    /** @param {CanvasRenderingContext2D} context */
    drawPicture(context) {
        const {frame, before, hasFoot} = this.viewing;
        const {first_line, lines} = this.facts.model;
        const {left, width} = this.facts.raster;
        context.fillStyle = "#68707f";
        context.fillRect(0, 0, width, this.height);
        context.putImageData(pictureOf(frame), -left, first_line);
        if (hasFoot && before !== null)
            context.putImageData(pictureOf(before), -left, first_line - lines);
        context.fillStyle = "rgb(0 0 0 / 50%)";
        context.fillRect(0, 0, width, this.height);
        context.clearRect(0, frame.lines, width, this.height);
    }

    draw() {
        const {frame, damage, index} = this.viewing;
        const {width, left} = this.facts.raster;
        const {pixel_width, pixel_height, first_line} = this.facts.model;
        // A frame can end part of the way along one more line.
        const height = Math.max(this.viewing.film.mostLines, frame.lines) + 1;
        if (height !== this.height) {
            this.height = height;
            this.screen.style.aspectRatio = `${width * pixel_width} / ${height * pixel_height}`;
            this.drawRulers();
        }
        const context = freshContext(find("canvas", HTMLCanvasElement, this.screen), width, height);
        this.drawPicture(context);
        const stretches = frame.stretches().map(({spot, kind}, i, all) =>
            ({kind, spot, width: (all[i + 1]?.spot ?? frame.spotOf(frame.lines, 0)) - spot}));
        for (const [name, {colour, opacity}] of Object.entries(RASTER_LAYERS)) {
            context.beginPath();
            for (const span of [...stretches, ...frame.marks].filter(({kind}) => kind === name && this.shown.has(/** @type {LayerName} */ (name))))
                for (let line = Math.floor(span.spot / width); line * width < span.spot + span.width && line < height; line++)
                    context.rect(span.spot - line * width, line, span.width, 1);
            Object.assign(context, {fillStyle: colour, globalAlpha: opacity});
            context.fill();
        }
        layOver(find(".damage", HTMLElement, this.screen),
                damage?.index === index ? {...damage, x: damage.x - left, y: damage.y + first_line} : null, width, height);
    }

    drawCursor() {
        const {pointer, hasFoot, isPinned} = this.viewing;
        const {width, left, cycle_pixels} = this.facts.raster;
        const cursor = find(".cursor", HTMLElement, this.screen);
        const box = pointer && {x: pointer.x - left, y: hasFoot ? pointer.line % this.facts.model.lines : pointer.line,
                                width: pointer.mark !== undefined ? cycle_pixels : 1, height: 1};
        layOver(cursor, box !== null && box.y < this.height ? box : null, width, this.height);
        const scroller = find(".scroller", HTMLElement);
        const [seen, place] = [scroller.getBoundingClientRect(), cursor.getBoundingClientRect()];
        const RULERS = 30;
        if (isPinned && !cursor.hidden && (place.left < seen.left + RULERS || place.right > seen.right || place.top < seen.top + RULERS || place.bottom > seen.bottom))
            scroller.scrollBy(place.left - (seen.left + seen.right) / 2, place.top - (seen.top + seen.bottom) / 2);
    }
}
