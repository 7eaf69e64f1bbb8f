// Chooses the program and the view.

/**
 * @param {Verdict} verdict
 * @param {boolean} hasFailed in some other way
 */
function verdictLine(verdict, hasFailed) {
    const errors = verdict.findings.filter(finding => finding.severity === "error").length;
    const warnings = verdict.findings.length - errors;
    const {min, max} = verdict.lines;
    const outcome = verdict.findings.length > 0 ? make("b", errors > 0 ? "error" : "warning", `${counted(errors, "error")}, ${counted(warnings, "warning")}`)
                  : verdict.not_checked !== null ? make("b", "error", "Not checked") 
                  : make("b", hasFailed ? "" : "good", "No findings");
    const facts = [`${verdict.machine_title} (${verdict.model}), ${verdict.format}`,
                   `${counted(verdict.frames, "frame")}${max > 0 ? ` of ${min}${max > min ? ` to ${max}` : ""} lines` : ""}`,
                   verdict.worst_frame !== null && `spare cycles a frame: least ${grouped(verdict.spare_cycles.min)}, mean ${grouped(verdict.spare_cycles.mean)}`,
                   verdict.coverage.unit === "instructions" && `${verdict.coverage.percent}% of the code ran`];
    return make("p", "", outcome, verdict.allowed > 0 && ` (${verdict.allowed} allowed)`, make("span", "faint", ` · ${facts.filter(Boolean).join(" · ")}`));
}

/**
 * It opens at the first finding, or else at the worst frame.
 * @param {Film} film
 * @param {Verdict} verdict
 * @param {AbortSignal} closing
 */
async function openBeamView(film, verdict, closing) {
    const view = find("#view", HTMLElement);
    view.replaceChildren(find("#beam-view", HTMLTemplateElement).content.cloneNode(true));
    const viewing = new Viewing(film, await film.frame(0), closing);
    const goTo = connectTransport(viewing);
    connectTelevision(viewing);
    new RasterPanel(viewing);
    connectInspector(viewing);
    const worst = connectChart(viewing, verdict, goTo);
    const kept = film.slots.filter(slot => slot.clip.reel === 0).length;
    if (kept < verdict.frames)
        view.append(make("p", "faint", `The page has room for ${grouped(kept)} of the run's ${grouped(verdict.frames)} frames. ` +
                                       "Dashes in the chart mark where some are left out."));
    if (verdict.findings.length > 0)
        view.prepend(findingsPanel(viewing, verdict.findings, goTo));
    const first = verdict.findings.find(finding => film.indexOf(finding.reel, finding.frame) >= 0);
    await (first !== undefined ? jumpToFinding(viewing, first, goTo, first.frame) : goTo(worst >= 0 ? worst : film.slots.length - 1));
}

/** @type {PageReport} */
const report = JSON.parse(find("#report", HTMLElement).textContent ?? "");
let closer = new AbortController();

/**
 * @param {Entry} entry
 * @param {ViewName} wanted
 */
async function openView(entry, wanted) {
    /** @type {Dossier} */
    const dossier = JSON.parse(new TextDecoder().decode(await unpack(entry.data)));
    const {verdict, film, build} = dossier;
    const has = {beam: verdict !== null, memory: dossier.map !== null || dossier.image !== null, build: build !== null};
    const name = has[wanted] ? wanted : has.memory ? "memory" : "build";
    for (const [tab, isThere] of Object.entries(has))
        Object.assign(find(`#tab-${tab}`, HTMLElement), {hidden: !isThere}).setAttribute("aria-pressed", `${tab === name}`);
    document.title = `${entry.title} · Flyback`;
    find("#title", HTMLElement).textContent = entry.title;
    const failures = [dossier.failure, verdict?.not_checked, verdict?.missed_margin];
    find("#summary", HTMLElement).replaceChildren(
        make("div", "", verdict && verdictLine(verdict, failures.some(Boolean)), ...failures.map(text => !!text && make("p", "notice error", text))));
    closer.abort();
    closer = new AbortController();
    if (name === "beam" && verdict !== null && film !== null)
        await openBeamView(await Film.open(film, entry.clips), verdict, closer.signal);
    else
        find("#view", HTMLElement).replaceChildren(name === "build" && build !== null ? buildView(build) : await memoryView(dossier));
}

function start() {
    const [main, programs] = [find("#main", HTMLElement), find("#programs", HTMLSelectElement)];
    let [view, opening] = [report.view, Promise.resolve()];
    /**
     * One at a time, since each takes a while.
     * @param {ViewName} wanted
     */
    function open(wanted) {
        view = wanted;
        main.setAttribute("aria-busy", "true");
        opening = opening.then(() => openView(report.programs[programs.selectedIndex], wanted))
            .catch(error => {
                console.error(error);
                find("#view", HTMLElement).replaceChildren(make("p", "notice error", `This browser cannot show the report: ${error}`));
            })
            .then(() => main.setAttribute("aria-busy", "false"));
    }
    programs.append(...report.programs.map(({title, model}) => make("option", "", title, model !== null && ` (${model})`)));
    programs.hidden = report.programs.length === 1;
    find("#title", HTMLElement).hidden = !programs.hidden;
    programs.addEventListener("change", () => open(view));
    for (const name of /** @type {const} */ (["beam", "memory", "build"]))
        find(`#tab-${name}`, HTMLElement).addEventListener("click", () => open(name));
    find("#theme", HTMLElement).addEventListener("click", () => {
        const root = document.documentElement.dataset;
        const isDark = root.theme !== undefined ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
        root.theme = isDark ? "light" : "dark";
    });
    open(view);
}

start();
