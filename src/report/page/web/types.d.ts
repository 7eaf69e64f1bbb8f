// The data that src/report/page/*.c put in the page.

interface PageReport {
    view: ViewName;
    programs: Entry[];
}

type ViewName = "beam" | "memory" | "build";

/** A string marked "packed" is zlib's format in base 64. */
interface Entry {
    title: string;
    model: string | null;
    /** A Dossier, packed. */
    data: string;
    clips: Clip[];
}

interface Clip {
    reel: number;
    first: number;
    frames: number;
    /** Packed. */
    rows: string;
    /** Packed. */
    loads: string;
}

interface Dossier {
    failure: string | null;
    verdict: Verdict | null;
    film: FilmFacts | null;
    map: MemoryMap | null;
    why_no_map: string | null;
    /** In base 64. */
    image: string | null;
    build: Build | null;
}

interface FilmFacts {
    model: {
        width: number;
        height: number;
        first_line: number;
        lines: number;
        line_cycles: number;
        cycles_per_second: number;
        pixel_width: number;
        pixel_height: number;
        palette: Rgb[];
    };
    raster: { left: number; width: number; first_x: number; cycle_pixels: number };
    roles: Role[];
    /** Names, by key. */
    registers: Record<number, string>;
    actors: Actor[];
}

type Rgb = [number, number, number];
type SourceLine = [file: string, line: number, text: string | null];
/** Its first line is the one to show; any others are of its macros. */
type Actor = [address: number, bank: number, symbol: string | null, instruction: string, isPatched: boolean, lines: SourceLine[],
              isInterrupt: boolean];

interface Role {
    thing: string;
    source: string | null;
    supply: "none" | "memory" | "register";
    registers: number[];
    /** Those of these that hold the pixel's colour count too. */
    colours: number[];
}

interface Place {
    address: number;
    symbol: string | null;
    file: string | null;
    line: number | null;
    text: string | null;
    instruction?: string;
    role?: string;
}

interface Box {
    x: number;
    y: number;
    width: number;
    height: number;
}

interface Finding {
    id: string;
    severity: "error" | "warning";
    reel: number;
    frame: number;
    line: number;
    cycle: number;
    count: number;
    message: string;
    detail: string | null;
    hint: string;
    where: Place[];
    damage: (Box & { frame: number }) | null;
    replay?: { input: string; frames: number } | null;
}

interface Verdict {
    machine_title: string;
    model: string;
    format: string;
    frames: number;
    lines: { min: number; max: number };
    spare_cycles: { min: number; mean: number };
    findings: Finding[];
    allowed: number;
    worst_frame: { frame: number } | null;
    worst_reel: number;
    not_checked: string | null;
    missed_margin: string | null;
    coverage: { unit: string; percent: number };
}

interface Region {
    name: string;
    start: number;
    bytes: number;
    kind: string;
    group: string;
    unused: number;
}

interface Advice {
    id: string;
    start: number;
    bytes: number;
    overlay: string | null;
    message: string;
    where: Place[];
}

interface MemoryMap {
    regions: Region[];
    overlays: { name: string; regions: Region[] }[];
    totals: Record<string, { bytes: number; unused: number }>;
    group_titles: Record<string, string>;
    free: number;
    findings: Advice[];
    parts: { name: string; kind: string; start: number; bytes: number; overlay: string | null }[];
    notes: string[];
    warnings: string[];
    // The rest are from a run.
    frames?: number;
    stack?: { low: number | null; high: number | null; room: number | null; below: string | null };
    heaps?: { name: string; low: number | null; high: number | null }[];
    withdrawn?: Advice[];
    /** Packed. */
    heat?: string;
}

interface Build {
    notes: string[];
    warnings: string[];
    budgets: { name: string; unit: string; used: number; available: number; detail: string | null }[];
    routines: { name: string; bytes: number; worst_cycles: number }[];
    sheets: { title: string; png: string; width: number; height: number }[];
    frames_verified: number;
}

// Browsers have had it since 2023, which is later than the compiler's own declarations.
declare var DecompressionStream: { new (format: string): ReadableWritablePair<Uint8Array, Uint8Array> };
