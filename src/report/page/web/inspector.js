// What is at the pointer: a mark's instruction, or those that drew a pixel.

/**
 * @param {FilmFacts} facts
 * @param {number} actor
 * @returns {Child[]}
 */
function actorBoxes(facts, actor) {
    if (actor === NOBODY || actor === UNTOLD)
        return [make("p", "faint", actor === NOBODY ? "No instruction of this run wrote it." : "The page has no room to name its instruction.")];
    const [address, bank, symbol, instruction, isPatched, [shown, ...macros], isInterrupt] = facts.actors[actor];
    const names = [shown && `${shown[0]}:${shown[1]}`, symbol, `${hex(address)}${bank > 0 ? ` in bank ${bank}` : ""}`];
    const text = `${shown?.[2] ?? instruction}${isPatched && !isInterrupt ? "  ; changed as it runs" : ""}`;
    return [isInterrupt && make("p", "", "an interrupt, taken before"), sourceBox(names.filter(Boolean).join(" · "), text),
            ...macros.map(([file, line, text]) => sourceBox(`by way of ${file}:${line}`, text))];
}

/**
 * @param {Viewing} viewing
 * @param {Mark} mark
 * @returns {Child[]}
 */
function describeMark(viewing, mark) {
    const facts = viewing.film.facts;
    const write = `${facts.registers[mark.key]} ← ${hex(mark.value, 2)}`;
    const cycles = counted(mark.value, "cycle");
    const title = {video: write, write, interrupt: "Interrupt", waiting: `${cycles} given up to wait`,
                   stolen: `${cycles} stolen by the video chip`, loading: `${cycles} of loading`}[mark.kind];
    const shows = viewing.pointerAt(mark.shows);
    const more = mark.kind === "video" ? `; it takes effect at x = ${shows.x}${shows.line !== mark.line ? ` on line ${shows.line}` : ""}` : "";
    return [make("h3", "", title), make("p", "faint", `${isStall(mark) ? "from " : ""}line ${mark.line}, cycle ${mark.cycle}${more}`),
            ...actorBoxes(facts, mark.actor)];
}

/**
 * @param {Frame} frame
 * @param {Stroke} stroke
 * @param {number} spot
 * @param {number} colour
 * @returns {Child[]}
 */
function describeStroke(frame, {role, datum, writer}, spot, colour) {
    const facts = frame.facts;
    /** @type {(what: string, actor: number, when?: string) => Child[]} */
    const written = (what, actor, when = "") => actor === NOBODY
        ? [make("p", "", what, make("span", "faint", ": not written in this run"))]
        : [make("p", "", what, make("span", "faint", `, written ${when}by`)), ...actorBoxes(facts, actor)];
    return [
        ...role.supply === "none" ? [] : written(`${role.source} ${role.supply === "memory" ? `at ${hex(datum)}` : `= ${hex(datum, 2)}`}`, writer),
        ...[...role.registers, ...role.colours.filter(key => frame.lastWrite(key, spot).value % 16 === colour)].flatMap(key => {
            const {actor, value, mark} = frame.lastWrite(key, spot);
            return written(`${facts.registers[key]}${actor !== NOBODY ? ` = ${hex(value, 2)}` : ""}`, actor,
                           mark !== undefined ? `on line ${mark.line}, cycle ${mark.cycle}, ` : "in an earlier frame ");
        })];
}

/**
 * @param {Viewing} viewing
 * @param {Pointer} pointer
 * @returns {Child[]}
 */
function describePixel(viewing, pointer) {
    const {model, raster} = viewing.film.facts;
    const x = pointer.x;
    const isBelow = viewing.hasFoot && pointer.line >= model.lines;
    const isAbove = viewing.hasFoot && pointer.line < model.first_line;
    const line = pointer.line - (isBelow ? model.lines : 0);
    const y = pointer.line - model.first_line + (isAbove ? model.lines : 0);
    const [drawing, showing] = [isBelow ? viewing.after : viewing.frame, isAbove ? viewing.before : viewing.frame];
    const cycles = Math.floor((line * raster.width + x - raster.first_x) / raster.cycle_pixels);
    // A line's cycles may be counted from inside the picture, or run on past its end.
    const beamLine = x < raster.first_x ? line - 1 : line;
    const beam = `line ${beamLine}, cycle ${cycles - beamLine * model.line_cycles}`;
    if (x < 0 || x >= model.width || y < 0 || y >= model.height || line >= viewing.frame.lines)
        return [make("h3", "", beamLine >= viewing.frame.lines ? "After the frame's end" : "Outside the picture"), make("p", "faint", beam)];
    if (drawing === null || showing === null)
        return [make("h3", "", `Pixel (${x}, ${y})`), make("p", "faint", "It belongs partly to a frame that the page does not have.")];
    const colour = showing.pixels[y * model.width + x];
    const strokes = drawing.strokesAt(line, x);
    return [make("h3", "", swatch(`rgb(${model.palette[colour].join()})`), `Pixel (${x}, ${y}): ${strokes[0].role.thing}`),
            make("p", "faint", `${beam}${isBelow ? " of the next frame" : ""}`),
            ...strokes.flatMap(stroke => describeStroke(drawing, stroke, viewing.spotOf({line, x}), colour))];
}

/** @param {Viewing} viewing */
function connectInspector(viewing) {
    const panel = find("#inspector", HTMLElement);
    viewing.onPointer.push(() => {
        const pointer = viewing.pointer;
        const parts = pointer === null ? [
            make("p", "faint", "Point at a pixel to see which instructions drew it, or at a mark on the raster to see its source line."),
            make("p", "faint", "A click pins the place, and Escape lets it go. Either panel also takes the arrow keys.")]
            : pointer.mark !== undefined ? describeMark(viewing, pointer.mark) : describePixel(viewing, pointer);
        panel.replaceChildren(make("div", "", ...parts, viewing.isPinned && make("p", "faint", "Pinned, until Escape.")));
    });
}
