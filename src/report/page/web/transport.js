// The slider, and playing.

/** @param {Viewing} viewing */
function connectTransport(viewing) {
    const {film, closing} = viewing;
    const [slider, blend, play] = [find("#slider", HTMLInputElement), find("#blend", HTMLInputElement), find("#play", HTMLElement)];
    const {lines, line_cycles, cycles_per_second} = film.facts.model;
    const period = 1000 * lines * line_cycles / cycles_per_second;
    /** @type {{time: number, index: number} | null} Where playing began. */
    let start = null;

    /** @param {boolean} plays */
    function setPlaying(plays) {
        const own = start = plays ? {time: performance.now(), index: viewing.index} : null;
        play.textContent = plays ? "Pause" : "Play";
        find("#inspector", HTMLElement).setAttribute("aria-live", plays ? "off" : "polite");
        (async function tick() {
            if (own === null || own !== start || closing.aborted)
                return;
            await viewing.show((own.index + Math.floor((performance.now() - own.time) / period)) % film.slots.length);
            requestAnimationFrame(tick);
        })();
    }

    /** @param {number} index */
    function goTo(index) {
        setPlaying(false);
        return viewing.show(index);
    }

    slider.max = `${film.slots.length - 1}`;
    slider.addEventListener("input", () => goTo(slider.valueAsNumber));
    play.addEventListener("click", () => setPlaying(start === null));
    find("#back", HTMLElement).addEventListener("click", () => goTo(viewing.wanted - 1));
    find("#forward", HTMLElement).addEventListener("click", () => goTo(viewing.wanted + 1));
    blend.addEventListener("change", () => {
        viewing.blends = blend.checked;
        viewing.show(viewing.wanted);
    });
    viewing.onFrame.push(() => {
        slider.valueAsNumber = viewing.index;
        slider.setAttribute("aria-valuetext", find("#frame", HTMLElement).textContent = film.describe(viewing.index));
    });

    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {" ": () => play.click(), ",": () => goTo(viewing.wanted - 1), ".": () => goTo(viewing.wanted + 1),
                  "b": () => blend.click(), "Escape": () => viewing.point(null, true)};
    document.addEventListener("keydown", event => {
        const takesSpace = event.target instanceof Element && event.target.matches("button, summary, select, [type=checkbox]");
        const act = event.ctrlKey || event.metaKey || event.altKey || (event.key === " " && takesSpace) ? undefined : keys[event.key];
        if (act !== undefined)
            event.preventDefault();
        act?.();
    }, {signal: closing});
    return goTo;
}

/** @typedef {(index: number) => Promise<void>} GoTo Stops playing, and shows that frame. */
