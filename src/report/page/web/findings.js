// The findings, each with a link to its frame and place.

/**
 * @param {Viewing} viewing
 * @param {Finding} finding
 * @param {GoTo} goTo
 * @param {number} frame
 */
async function jumpToFinding(viewing, finding, goTo, frame) {
    const {film} = viewing;
    const damage = finding.damage;
    viewing.finding = finding;
    viewing.damage = damage && {...damage, height: Math.max(damage.height, 1), index: film.indexOf(finding.reel, damage.frame)};
    await goTo(film.indexOf(finding.reel, frame));
    if (frame !== finding.frame && damage !== null)
        return viewing.point({x: damage.x, line: damage.y + film.facts.model.first_line, isInPicture: true}, true);
    const spot = viewing.frame.spotOf(finding.line, finding.cycle);
    viewing.point(viewing.pointerAt(spot, viewing.frame.markAt(spot)), true);
}

/**
 * @param {Viewing} viewing
 * @param {Finding} finding
 * @param {GoTo} goTo
 */
function findingItem(viewing, finding, goTo) {
    const item = make("li", "");
    viewing.onFrame.push(() => item.setAttribute("aria-current", `${viewing.finding === finding}`));
    /** @type {(text: string, frame: number) => HTMLElement} */
    const link = (text, frame) => {
        const isThere = viewing.film.indexOf(finding.reel, frame) >= 0;
        const button = Object.assign(make("button", "link", text, !isThere && " (the page has no room for it)"), {disabled: !isThere});
        button.addEventListener("click", () => {
            jumpToFinding(viewing, finding, goTo, frame);
            find("#television", HTMLElement).scrollIntoView({block: "nearest"});
        });
        return button;
    };
    const [first, ...others] = finding.where;
    const shown = finding.damage?.frame ?? finding.frame;
    const recording = finding.reel > 0 ? ` of recording ${finding.reel}` : "";
    item.append(
        make("p", "", make("b", finding.severity, `${finding.severity}: `), make("b", "", finding.message), make("span", "faint", ` [${finding.id}]`)),
        make("p", "", link(`frame ${finding.frame}${recording}, line ${finding.line}, cycle ${finding.cycle}`, finding.frame),
             shown !== finding.frame && make("span", "", "; ", link(`it shows in frame ${shown}`, shown)),
             finding.count > 1 && `; ${grouped(finding.count)} times`, ". ", finding.detail),
        make("div", "", first && placeBox(first)),
        make("details", "", make("summary", "", `hint: ${finding.hint}`), ...others.map(placeBox),
             make("p", "", "For more: ", make("code", "", `flyback check --explain ${finding.id}`)),
             !!finding.replay && make("p", "", "To replay: ", make("code", "", `--input ${finding.replay.input} --frames ${finding.replay.frames}`))));
    return item;
}

/**
 * @param {Viewing} viewing
 * @param {Finding[]} findings
 * @param {GoTo} goTo
 */
function findingsPanel(viewing, findings, goTo) {
    const panel = section("Findings", make("ol", "", ...findings.map(finding => findingItem(viewing, finding, goTo))));
    panel.className = "findings";
    return panel;
}
