// Making elements. Users' text only ever becomes text nodes.
"use strict";

/** @typedef {Node | string | null | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, classes, ...children) {
    const element = document.createElement(tag);
    if (classes !== "")
        element.className = classes;
    for (const child of children)
        if (child)
            element.append(child);
    return element;
}

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} [within]
 * @returns {Kind}
 */
function find(selector, kind, within = document) {
    const element = within.querySelector(selector);
    if (!(element instanceof kind))
        throw new Error(`the page lacks ${selector}`);
    return element;
}

/** @type {(number: number, digits?: number) => string} */
const hex = (number, digits = 4) => "$" + number.toString(16).toUpperCase().padStart(digits, "0");

/** @type {(number: number) => string} */
const grouped = number => number.toLocaleString("en");

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {(part: number, whole: number) => string} */
const percent = (part, whole) => `${100 * part / whole}%`;

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
const section = (title, ...children) => make("section", "", make("h2", "", title), ...children);

/** @param {string} colour */
function swatch(colour) {
    const element = make("span", "swatch");
    element.style.background = colour;
    return element;
}

/**
 * @param {[amount: number, colour: string][]} parts
 * @param {number} whole
 */
function bar(parts, whole) {
    return make("div", "bar", ...parts.filter(([amount]) => amount > 0).map(([amount, colour]) => {
        const part = make("span", "");
        Object.assign(part.style, {width: percent(amount, whole), background: colour});
        return part;
    }));
}

/**
 * @param {[heading: string, classes: string][]} columns
 * @param {Child[][]} rows
 */
function table(columns, rows) {
    const body = make("tbody", "");
    for (const cells of rows)
        body.append(make("tr", "", ...cells.map((cell, i) => make("td", columns[i][1], cell))));
    const headings = columns.map(([heading, classes]) => make("th", classes === "number" ? classes : "", heading));
    return make("table", "", make("thead", "", make("tr", "", ...headings)), body);
}

/** @type {(place: string, text: string | null | undefined) => HTMLElement} */
const sourceBox = (place, text) =>
    make("div", "source", make("div", "place", place), !!text && make("code", "", text.trim()));

/** @param {Place} place */
function placeBox(place) {
    const names = [place.file !== null && `${place.file}:${place.line}`, place.symbol, hex(place.address), place.role];
    return sourceBox(names.filter(Boolean).join(" · "), place.text ?? place.instruction);
}

/**
 * Lays an element over part of its parent, which is so many pixels in size; or hides it.
 * @param {HTMLElement} element
 * @param {Box | null} box
 * @param {number} width
 * @param {number} height
 */
function layOver(element, box, width, height) {
    element.hidden = box === null;
    if (box !== null)
        Object.assign(element.style, {left: percent(box.x, width), top: percent(box.y, height),
                                      width: percent(box.width, width), height: percent(box.height, height)});
}

/**
 * Where the mouse is in an element that is so many pixels in size.
 * @param {MouseEvent} event
 * @param {Element} element
 * @param {number} width
 * @param {number} height
 */
function pixelUnder(event, element, width, height) {
    const box = element.getBoundingClientRect();
    return {x: clamp(Math.floor((event.clientX - box.left) / box.width * width), 0, width - 1),
            y: clamp(Math.floor((event.clientY - box.top) / box.height * height), 0, height - 1)};
}

/**
 * @param {HTMLElement} element
 * @param {(across: number, down: number) => void} move by 1, or by 8 with Shift
 */
function onArrows(element, move) {
    /** @type {Record<string, [number, number] | undefined>} */
    const steps = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
    element.addEventListener("keydown", event => {
        const step = steps[event.key];
        if (step === undefined || event.altKey || event.metaKey)
            return;
        event.preventDefault();
        const size = event.shiftKey ? 8 : 1;
        move(step[0] * size, step[1] * size);
    });
}

/**
 * Sizes a canvas, which clears it.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function freshContext(canvas, width, height) {
    Object.assign(canvas, {width, height});
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
