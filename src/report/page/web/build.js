// The build view: the budgets, the entry points, and the packed art.

/** @param {Build} build */
function budgetsPanel(build) {
    return section("Budgets",
        table([["", ""], ["used", "number"], ["of", "number"], ["", "code"], ["", ""], ["", ""]], build.budgets.map(({name, used, available, unit, detail}) => [
            make("b", "", name), grouped(used), grouped(available), unit,
            bar([[used, used > available ? "var(--error)" : "var(--accent)"]], Math.max(used, available)), make("span", "faint", detail)])),
        build.frames_verified > 0 && make("p", "good", `${counted(build.frames_verified, "frame")} equal to the twin's.`),
        ...build.notes.map(note => make("p", "", note)), ...build.warnings.map(warning => make("p", "warning", warning)));
}

/** @param {Build} build */
function buildView(build) {
    const sheets = build.sheets.map(({title, png, width, height}) => make("figure", "", make("figcaption", "", title),
        Object.assign(make("img", ""), {src: `data:image/png;base64,${png}`, alt: title, width, height})));
    const routines = build.routines.map(({name, bytes, worst_cycles}) => [name, grouped(bytes), unlessZero(worst_cycles)]);
    return make("div", "columns",
        make("div", "stack", build.budgets.length > 0 && budgetsPanel(build),
             routines.length > 0 && section("Entry points", table([["", "code"], ["bytes", "number"], ["worst cycles", "number"]], routines))),
        sheets.length > 0 && section("The packed art", ...sheets));
}
