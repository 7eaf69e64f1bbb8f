// The memory view.

/** @type {Record<string, string>} */
const GROUP_COLOURS = {rom: "#8a919e", system: "#9b7be0", shared: "#3bbcc9", code: "#4c8ee0", workspace: "#f0923b", free: "#4db271"};

/** @type {(count: number) => string} */
const unlessZero = count => count > 0 ? grouped(count) : "";

/** @param {Region[]} regions */
function regionTable(regions) {
    const largest = Math.max(...regions.filter(region => region.group !== "rom").map(region => region.bytes), 1);
    return table([["addresses", "code"], ["", ""], ["kind", "code"], ["bytes", "number"], ["unused", "number"], ["", ""]], regions.map(region => [
        `${hex(region.start)}–${hex(region.start + region.bytes - 1)}`, region.name, region.kind, grouped(region.bytes), unlessZero(region.unused),
        bar([[region.bytes - region.unused, GROUP_COLOURS[region.group]], [region.unused, GROUP_COLOURS.free]], Math.max(largest, region.bytes))]));
}

/** @param {MemoryMap} map */
function totalsPanel(map) {
    const groups = Object.entries(map.totals).filter(([group, total]) => group !== "all" && total.bytes > 0);
    const all = map.totals.all;
    const {stack, heaps = []} = map;
    return section(`${counted(map.free, "byte")} to be had`,
        bar(groups.map(([group, total]) => [total.bytes, GROUP_COLOURS[group]]), all.bytes),
        table([["", ""], ["bytes", "number"], ["unused", "number"]], [
            ...groups.map(([group, total]) => [make("span", "", swatch(GROUP_COLOURS[group]), map.group_titles[group]), grouped(total.bytes), unlessZero(total.unused)]),
            ["in all", grouped(all.bytes), unlessZero(all.unused)]]),
        stack !== undefined && stack.low !== null && stack.high !== null && make("p", "",
            `The stack went from ${hex(stack.high)} down to ${hex(stack.low)}, which left ${counted(stack.room ?? 0, "byte")}`,
            stack.below !== null && ` above ${stack.below}`, "."),
        ...heaps.map(({name, low, high}) => make("p", "", low !== null && high !== null ? `${name} was filled from ${hex(low)} up to ${hex(high)}.` : `${name} was not written.`)),
        ...map.warnings.map(warning => make("p", "warning", warning)));
}

/** @type {(title: string, list: Advice[]) => Child} */
const advicePanel = (title, list) => list.length > 0 && section(title, Object.assign(make("div", "advice", ...list.map(advice => make("div", "",
    make("p", "", make("span", "code", hex(advice.start)), advice.overlay !== null && ` in ${advice.overlay}`, ` ${advice.message}`,
         make("span", "faint", ` · ${counted(advice.bytes, "byte")} [${advice.id}]`)),
    ...advice.where.map(placeBox)))), {tabIndex: 0}));

/** @param {MemoryMap} map */
function largestPanel(map) {
    const MOST_ROWS = 16;
    const parts = [...map.parts].sort((a, b) => b.bytes - a.bytes).slice(0, MOST_ROWS);
    return parts.length > 0 && section("The largest routines and tables", table([["", ""], ["kind", ""], ["address", "code"], ["bytes", "number"], ["", ""]],
        parts.map(part => [`${part.name}${part.overlay !== null ? ` (${part.overlay})` : ""}`, part.kind, hex(part.start), grouped(part.bytes),
                           bar([[part.bytes, GROUP_COLOURS.code]], parts[0].bytes)])));
}

/** @param {Dossier} dossier */
async function memoryView({map, why_no_map, image}) {
    const tables = map === null ? [section("No map", make("p", "notice warning", why_no_map))] : [
        why_no_map !== null && section("No heat map", make("p", "notice warning", why_no_map)),
        totalsPanel(map),
        section("From the top of memory down", regionTable(map.regions)),
        ...map.overlays.map(overlay => section(overlay.name, regionTable(overlay.regions))),
        advicePanel("Bytes to be had back", map.findings.filter(advice => advice.id !== "alias")),
        advicePanel("Shared locations", map.findings.filter(advice => advice.id === "alias")),
        advicePanel("Withdrawn, since the run used them", map.withdrawn ?? []),
        map.notes.length > 0 && section("Where a hint would help", ...map.notes.map(note => make("p", "", note)))];
    return make("div", "columns", make("div", "stack", ...tables), make("div", "stack",
        map?.heat !== undefined && await heatPanel(map, map.heat), map !== null && largestPanel(map), image !== null && imagePanel(fromBase64(image))));
}
