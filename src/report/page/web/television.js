// The picture, at the television's aspect.

/**
 * The mean of two levels of sRGB in linear light.
 * @type {(a: number, b: number) => number}
 */
function blendLevels(a, b) {
    /** @type {(level: number) => number} */
    const linear = level => level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4;
    const mean = (linear(a / 255) + linear(b / 255)) / 2;
    return Math.round(255 * (mean <= 0.0031308 ? mean * 12.92 : 1.055 * mean ** (1 / 2.4) - 0.055));
}

/** @type {WeakMap<Rgb[], Uint32Array>} */
const blendTables = new WeakMap();

/**
 * Each pair of a palette's colours, as a canvas holds its blend.
 * @param {Rgb[]} palette
 */
function blendTable(palette) {
    const table = blendTables.get(palette) ?? new Uint32Array(Uint8Array.from(palette.flatMap(
        one => palette.flatMap(other => [...one.map((level, i) => blendLevels(level, other[i])), 255]))).buffer);
    blendTables.set(palette, table);
    return table;
}

/**
 * @param {Frame} frame
 * @param {Frame} [other] to blend it with
 */
function pictureOf(frame, other = frame) {
    const {width, height, palette} = frame.facts.model;
    const [table, picture] = [blendTable(palette), new ImageData(width, height)];
    const pixels = new Uint32Array(picture.data.buffer);
    for (let i = 0; i < pixels.length; i++)
        pixels[i] = table[frame.pixels[i] * palette.length + other.pixels[i]];
    return picture;
}

/** @param {Viewing} viewing */
function connectTelevision(viewing) {
    const {width, height, first_line, lines, pixel_width, pixel_height} = viewing.film.facts.model;
    const screen = find("#television", HTMLElement);
    const context = freshContext(find("canvas", HTMLCanvasElement, screen), width, height);
    // Hard edges suit enlarged pixels, but would drop some where they are shrunk.
    context.canvas.style.imageRendering = pixel_width === 1 ? "auto" : "";
    screen.style.aspectRatio = `${width * pixel_width} / ${height * pixel_height}`;

    /** @type {(x: number, y: number) => Pointer} */
    const pointerAt = (x, y) => ({x: clamp(x, 0, width - 1), line: clamp(y, 0, height - 1) + first_line, isInPicture: true});
    viewing.followMouse(screen, event => {
        const {x, y} = pixelUnder(event, screen, width, height);
        return pointerAt(x, y);
    });
    onArrows(screen, (across, down) => {
        const {x, line} = viewing.pointer ?? pointerAt(width / 2, Math.floor(height / 2));
        viewing.point(pointerAt(x + across, line - first_line + down), true);
    });

    viewing.onFrame.push(() => {
        context.putImageData(pictureOf(viewing.frame, viewing.blends && viewing.before || viewing.frame), 0, 0);
        layOver(find(".damage", HTMLElement, screen), viewing.damage?.index === viewing.index ? viewing.damage : null, width, height);
    });
    viewing.onPointer.push(() => {
        const {x, line} = viewing.pointer ?? {x: -1, line: 0};
        const y = line - first_line + (line < first_line && viewing.hasFoot ? lines : 0);
        const isInside = x >= 0 && x < width && y >= 0 && y < height;
        layOver(find(".cursor", HTMLElement, screen), isInside ? {x, y, width: 1, height: 1} : null, width, height);
    });
}
