// Cycles by routine: a stacked column for each frame, and a table of this frame's.

const ROUTINE_COLOURS = ["#4c8ee0", "#f0923b", "#4db271", "#d867a8", "#9b7be0", "#3bbcc9", "#c9b035", "#b5704f", "#e05d5d", "#8fc24a", "#5560c8", "#2d8c85"];
const OTHERS_COLOUR = "#8a919e";

/**
 * The busiest over the whole film get colours of their own.
 * @param {Film} film
 */
function colourRoutines(film) {
    /** @type {Map<number, number>} */
    const totals = new Map();
    for (const slot of film.slots)
        for (const [actor, cycles] of slot.routines)
            totals.set(actor, (totals.get(actor) ?? 0) + cycles);
    totals.delete(UNTOLD);
    const busiest = [...totals].sort((a, b) => b[1] - a[1]).slice(0, ROUTINE_COLOURS.length);
    return new Map(busiest.map(([actor], i) => [actor, ROUTINE_COLOURS[i]]));
}

/**
 * @param {Film} film
 * @param {Map<number, string>} colours
 * @param {HTMLElement} chart
 */
function drawColumns(film, colours, chart) {
    const HEIGHT = 460;
    const most = film.mostLines * film.facts.model.line_cycles;
    const context = freshContext(find("canvas", HTMLCanvasElement, chart), film.slots.length, HEIGHT);
    film.slots.forEach((slot, x) => {
        let below = 0;
        /** @type {(cycles: number, colour: string) => void} */
        const stack = (cycles, colour) => {
            const [bottom, top] = [below, below += cycles].map(sum => Math.round(HEIGHT * sum / most));
            context.fillStyle = colour;
            context.fillRect(x, HEIGHT - top, 1, top - bottom);
        };
        for (const [actor, colour] of colours)
            stack(slot.routines.get(actor) ?? 0, colour);
        stack([...slot.routines].reduce((sum, [actor, cycles]) => sum + (colours.has(actor) ? 0 : cycles), 0), OTHERS_COLOUR);
        if (x > 0 && !film.followsOn(x))
            for (let y = 0; y < HEIGHT; y += 20)
                context.fillRect(x, y, 1, 10);
    });
    find(".top", HTMLElement, chart).textContent = `${grouped(most)} cycles`;
    find(".from", HTMLElement, chart).textContent = film.describe(0);
    find(".to", HTMLElement, chart).textContent = film.describe(film.slots.length - 1);
}

/**
 * @param {Film} film
 * @param {number} index
 * @param {Map<number, string>} colours
 */
function routineTable(film, index, colours) {
    const MOST_ROWS = 8;
    const slot = film.slots[index];
    const named = [...slot.routines].filter(([actor]) => actor !== UNTOLD).slice(0, MOST_ROWS);
    const work = [...slot.routines.values()].reduce((a, b) => a + b, 0);
    const rest = work - named.reduce((sum, [, cycles]) => sum + cycles, 0);
    const rows = [...named, ...rest > 0 ? [[UNTOLD, rest]] : []].map(([actor, cycles]) => {
        const line = film.facts.actors[actor][5][0];
        const place = Object.assign(make("span", "faint", line && `${line[0].split(/[\\/]/).pop()}:${line[1]}`), {title: line?.[0] ?? ""});
        return [make("span", "", swatch(colours.get(actor) ?? OTHERS_COLOUR), film.routineName(actor)), place, grouped(cycles)];
    });
    const idle = /** @type {const} */ ([["other waiting", slot.cycles - work - slot.spare], ["to spare", slot.spare]]);
    // An instruction that straddles two frames is all counted in one.
    const STRADDLE = 32;
    return table([[film.describe(index), ""], ["", ""], ["cycles", "number"]], [
        ...rows,
        ...idle.slice(idle[0][1] > STRADDLE ? 0 : 1).map(([name, cycles]) => [make("span", "", swatch("var(--well)"), name), "", grouped(cycles)])]);
}

/**
 * @param {Viewing} viewing
 * @param {Verdict} verdict
 * @param {GoTo} goTo
 * @returns {number} the worst frame's index, or -1
 */
function connectChart(viewing, verdict, goTo) {
    const film = viewing.film;
    const [chart, colours, count] = [find("#chart", HTMLElement), colourRoutines(film), film.slots.length];
    drawColumns(film, colours, chart);
    for (const kind of /** @type {const} */ (["pointerdown", "pointermove"]))
        chart.addEventListener(kind, event => event.buttons === 1 && goTo(pixelUnder(event, chart, count, 1).x));

    const worst = verdict.worst_frame !== null ? film.indexOf(verdict.worst_reel, verdict.worst_frame.frame) : -1;
    const [button, marker] = [find("#worst", HTMLElement), find(".worst", HTMLElement, chart)];
    button.hidden = marker.hidden = worst < 0;
    if (worst >= 0) {
        button.append(make("span", "error", "▼ "), `worst: ${film.describe(worst)}, with ${counted(verdict.spare_cycles.min, "cycle")} to spare`);
        button.addEventListener("click", () => goTo(worst));
        marker.style.left = percent(worst + 0.5, count);
    }
    viewing.onFrame.push(() => {
        find(".now", HTMLElement, chart).style.left = percent(viewing.index + 0.5, count);
        find("#routines", HTMLElement).replaceChildren(routineTable(film, viewing.index, colours));
    });
    return worst;
}
