// Memory as pictures, a byte to a pixel: the heat map, and the program's image.

/**
 * @param {string} id
 * @param {number} side
 * @param {(x: number, y: number) => Rgb} colourAt
 * @param {(x: number, y: number) => string} describe
 */
function pointableGrid(id, side, colourAt, describe) {
    const [canvas, cursor] = [make("canvas", ""), Object.assign(make("div", "cursor"), {hidden: true})];
    const screen = Object.assign(make("div", "screen grid", canvas, cursor), {id, tabIndex: 0});
    const readout = make("div", "readout faint", "Point at a byte, or use the arrow keys.");
    screen.setAttribute("role", "application");
    screen.setAttribute("aria-label", "A byte to a pixel. Arrow keys point at one; Shift moves further.");
    readout.setAttribute("aria-live", "polite");
    const picture = new ImageData(side, side);
    for (let i = 0; i < side * side; i++)
        picture.data.set([...colourAt(i % side, Math.floor(i / side)), 255], 4 * i);
    freshContext(canvas, side, side).putImageData(picture, 0, 0);

    let place = {x: 0, y: 0};
    /** @param {{x: number, y: number}} to */
    function point(to) {
        place = {x: clamp(to.x, 0, side - 1), y: clamp(to.y, 0, side - 1)};
        layOver(cursor, {...place, width: 1, height: 1}, side, side);
        readout.textContent = describe(place.x, place.y);
    }
    screen.addEventListener("mousemove", event => point(pixelUnder(event, screen, side, side)));
    onArrows(screen, (across, down) => point({x: place.x + across, y: place.y + down}));
    return make("div", "", screen, readout);
}

/**
 * @param {MemoryMap} map
 * @param {string} heat
 */
async function heatPanel(map, heat) {
    const PAGE = 256, DIMMEST = 110;
    const numbers = new Numbers(await unpack(heat));
    const [listed, executed, read, written] = [0, 1, 2, 3].map(() => Uint32Array.from({length: PAGE * PAGE}, () => numbers.next()));
    const greatest = Math.max(2, ...[executed, read, written].map(counts => counts.reduce((a, b) => Math.max(a, b))));
    /** @type {(count: number) => number} */
    const level = count => count === 0 ? 0 : DIMMEST + (255 - DIMMEST) * Math.log(count) / Math.log(greatest);
    /** @type {(x: number, y: number) => number} */
    const addressAt = (x, y) => (PAGE - 1 - y) * PAGE + x;
    const grid = pointableGrid("heat", PAGE, (x, y) => {
        const at = addressAt(x, y);
        return executed[at] + read[at] + written[at] === 0 && listed[at] ? [0x34, 0x36, 0x3C]
             : [level(written[at]), Math.max(level(executed[at]), level(read[at]) / 3), level(read[at])];
    }, (x, y) => {
        const at = addressAt(x, y);
        /** @type {(range: {start: number, bytes: number}) => boolean} */
        const holds = ({start, bytes}) => at >= start && at < start + bytes;
        const part = map.parts.find(part => part.overlay === null && holds(part));
        const name = part === undefined ? "" : ` ${part.name}${at > part.start ? `+${at - part.start}` : ""}`;
        return `${hex(at)}${name}, in ${map.regions.find(holds)?.name}: executed ${grouped(executed[at])}, ` +
               `read ${grouped(read[at])}, written ${grouped(written[at])}`;
    });
    const key = [["#00e000", "executed"], ["#4060ff", "read"], ["#f00000", "written"], ["#f040ff", "read and written"], ["#34363c", "listed, and untouched"]];
    return section(`Heat map of ${counted(map.frames ?? 0, "frame")}`, make("p", "faint", "A page to a row, with $FFFF at the top right."), grid,
                   make("div", "key", ...key.map(([colour, name]) => make("span", "", swatch(colour), name))));
}

/** @param {Uint8Array} bytes */
function imagePanel(bytes) {
    const side = Math.max(Math.ceil(Math.sqrt(bytes.length)), 1);
    return section(`The program as an image: ${counted(bytes.length, "byte")}`, pointableGrid("image", side, (x, y) => {
        const grey = bytes[y * side + x] ?? 0;
        return [grey, grey, grey];
    }, (x, y) => y * side + x < bytes.length ? `byte ${hex(y * side + x)} of the program is ${hex(bytes[y * side + x], 2)}` : "past the end"));
}
