#include "map/layers.h"

#include "map/effect.h"
#include "map/words.h"

enum { SMALL_CARTRIDGE = 0x800 };

/* What decides a stretch's layer. */
typedef struct {
    int bank;
    unsigned listing;
    bool is_open;
} Origin;

typedef struct {
    Contents *contents;
    const Area *cartridge; /* or NULL */
    GArray *origins;       /* of each stretch */
    uint32_t lowest_output;
} Sorter;

void layer_free(void *layer)
{
    g_free(((Layer *)layer)->atoms);
    g_free(((Layer *)layer)->marks);
    g_free(((Layer *)layer)->nodes);
    g_free(layer);
}

static Layer *add_layer(Contents *contents, int bank)
{
    Layer *layer = g_new(Layer, 1);
    *layer = (Layer){contents->layers->len, bank, .atoms = g_new0(uint32_t, ADDRESSES),
                     .marks = g_malloc0(ADDRESSES), .nodes = g_new0(uint32_t, ADDRESSES)};
    g_ptr_array_add(contents->layers, layer);
    return layer;
}

static Entry *entry_at(const Contents *contents, unsigned index)
{
    return &g_array_index(contents->inventory->entries, Entry, index);
}

static void measure_cartridge(Sorter *sorter, const Program *program)
{
    Contents *contents = sorter->contents;
    const Area *last = contents_area(contents, UINT16_MAX);
    sorter->cartridge = last->kind == AREA_CARTRIDGE ? last : NULL;
    const Entry *highest = NULL;
    for (unsigned i = 0; i < contents->inventory->entries->len; i++) {
        const Entry *entry = entry_at(contents, i);
        if (!entry->is_unwritten && entry->size > 0) {
            sorter->lowest_output = MIN(sorter->lowest_output, entry->output);
            highest = highest == NULL || entry->output > highest->output ? entry : highest;
        }
    }
    /* A cartridge ends with its vectors. */
    const uint32_t end = highest != NULL ? highest->output + highest->size : 0;
    const bool is_small =
        program != NULL ? program->medium.size <= SMALL_CARTRIDGE
                        : end - sorter->lowest_output <= SMALL_CARTRIDGE && (end + 2) % SMALL_CARTRIDGE <= 2;
    sorter->lowest_output -= sorter->lowest_output % (is_small ? SMALL_CARTRIDGE : 2 * SMALL_CARTRIDGE);
    contents->mirror = sorter->cartridge != NULL && is_small ? SMALL_CARTRIDGE : 0;
    contents->mirror_value = highest != NULL ? highest->address & contents->mirror : 0;
}

static AtomRole role_of(const Contents *contents, const Entry *entry, const uint8_t *bytes)
{
    if (entry->kind != SPAN_CODE && entry->source != NULL &&
        words_after_directive(entry->source->text, " align ") != NULL)
        return ATOM_PADDING;
    if (entry->is_reserved)
        return entry->is_open ? ATOM_OPAQUE : ATOM_SPACE;
    if (entry->kind != SPAN_CODE)
        return entry->kind == SPAN_DATA && !entry->is_open ? ATOM_DATA : ATOM_OPAQUE;
    uint8_t code[EFFECT_BYTES] = {0};
    memcpy(code, bytes, MIN(entry->byte_count, sizeof code));
    return entry->byte_count == entry->size && !entry->is_open &&
                   effect_of(contents->machine->processor, 0, code).length == entry->size
               ? ATOM_CODE
               : ATOM_OPAQUE;
}

static Atom *add_atom(Sorter *sorter, Atom atom, Origin origin)
{
    Contents *contents = sorter->contents;
    const unsigned count = contents->stretches->len;
    atom.size = MIN(atom.size, (uint32_t)ADDRESSES - atom.start);
    Stretch *last = count > 0 ? &g_array_index(contents->stretches, Stretch, count - 1) : NULL;
    Origin *before = count > 0 ? &g_array_index(sorter->origins, Origin, count - 1) : NULL;
    Atom *added = &contents->atoms[contents->atom_count++];
    *added = atom;
    if (last == NULL || last->limit != atom.start || before->listing != origin.listing ||
        (before->bank != origin.bank && before->bank != ANY_BANK && origin.bank != ANY_BANK)) {
        g_array_append_vals(contents->stretches, &(Stretch){added, .start = atom.start}, 1);
        g_array_append_val(sorter->origins, origin);
        last = &g_array_index(contents->stretches, Stretch, count);
        before = &g_array_index(sorter->origins, Origin, count);
    }
    last->end = added + 1;
    last->limit = atom_end(added);
    last->is_written |= !atom.is_unwritten;
    before->bank = MAX(before->bank, origin.bank);
    before->is_open = origin.is_open;
    return added;
}

static Origin origin_of(const Sorter *sorter, const Entry *entry, uint16_t at)
{
    const Area *cartridge = sorter->cartridge;
    const bool is_banked =
        cartridge != NULL && contents_area(sorter->contents, at) == cartridge && !entry->is_unwritten;
    const uint32_t size = is_banked ? cartridge->end - area_start(sorter->contents->space, cartridge) : 1;
    return (Origin){is_banked ? (int)((entry->output - sorter->lowest_output) / size) : entry->bank,
                    entry->listing, entry->is_open};
}

/* Space that is reserved where there is no RAM only gives names to registers or to a structure's fields. Nor
 * is a .prg's first word loaded. */
static bool takes_no_memory(const Contents *contents, const Entry *entry, uint16_t at)
{
    const AreaKind kind = contents_area(contents, at)->kind;
    const bool is_load_address = entry->output == 0 && entry->size == 2 && entry->stored % 0x100 == 0xFF;
    return is_load_address || (entry->is_unwritten &&
                               (kind == AREA_HARDWARE || kind == AREA_FIRMWARE || kind == AREA_CARTRIDGE));
}

static void add_entries(Sorter *sorter, Atom **atoms_of_entries)
{
    Contents *contents = sorter->contents;
    for (unsigned i = 0; i < contents->inventory->entries->len; i++) {
        const Entry *entry = entry_at(contents, i);
        const uint8_t *bytes = entry->byte_count > 0 ? contents->inventory->bytes->data + entry->first_byte
                                                     : (const uint8_t *)"";
        uint16_t at = contents_fold(contents, entry->address);
        /* A cartridge may be assembled for no address in particular. */
        if (sorter->cartridge != NULL && !entry->is_unwritten && entry->address == entry->stored)
            at = contents_fold(contents, entry->address | area_start(contents->space, sorter->cartridge));
        if ((entry->size > 0 || entry->is_open) && !takes_no_memory(contents, entry, at))
            atoms_of_entries[i] = add_atom(sorter,
                                           (Atom){at, entry->address, MAX(entry->size, 1),
                                                  role_of(contents, entry, bytes), entry->is_unwritten,
                                                  entry->kind == SPAN_CODE && entry->byte_count < entry->size,
                                                  bytes, entry->byte_count, .source = entry->source},
                                           origin_of(sorter, entry, at));
    }
}

/* Code that runs at another address also takes up the place where it is stored. */
static void add_stored_copies(Sorter *sorter)
{
    Contents *contents = sorter->contents;
    const uint32_t base = sorter->cartridge != NULL ? area_start(contents->space, sorter->cartridge) : 0;
    for (unsigned i = 0; i < contents->inventory->entries->len; i++) {
        const Entry *entry = entry_at(contents, i);
        const uint16_t at = contents_fold(contents, entry->stored | base);
        const bool runs_in_place =
            sorter->cartridge != NULL &&
            contents_area(contents, contents_fold(contents, entry->address)) == sorter->cartridge;
        if (entry->stored != entry->address && !entry->is_unwritten && entry->size > 0 && !runs_in_place)
            add_atom(sorter, (Atom){at, entry->stored, entry->size, ATOM_OPAQUE, .source = entry->source},
                     (Origin){origin_of(sorter, entry, at).bank, .listing = UINT_MAX});
    }
}

static const Atom *first_overlap(const Contents *contents, const Layer *layer, const Stretch *stretch)
{
    for (uint32_t at = stretch->start; at < stretch->limit; at++)
        if (layer->atoms[at] != 0)
            return atom_at(contents, layer, at);
    return NULL;
}

/* An overlay starts where the one that it replaces does. Anything else may be a slip. */
static void note_overlap(Contents *contents, const Stretch *stretch, const Atom *atom)
{
    const Stretch *other = atom->stretch;
    if (other->start == stretch->start || !(other->is_written || stretch->is_written))
        return;
    const Stretch *lower = other->start < stretch->start ? other : stretch;
    const Stretch *upper = lower == other ? stretch : other;
    const Atom *running = lower->first;
    while (atom_end(running) <= upper->start)
        running++;
    const Overlap overlap = {running, upper->first, MIN(lower->limit, upper->limit) - upper->start};
    g_array_append_val(contents->overlaps, overlap);
}

static Layer *choose_layer(const Sorter *sorter, const Stretch *stretch, const Origin *origin, Layer *current)
{
    Contents *contents = sorter->contents;
    const bool in_cartridge = contents_area(contents, (uint16_t)stretch->start) == sorter->cartridge;
    Layer *main = contents_layer(contents, 0);
    const Atom *overlap = first_overlap(contents, main, stretch);
    if (overlap == NULL && (!in_cartridge || origin->bank <= 0))
        return main;
    if (overlap != NULL && origin->bank == ANY_BANK)
        note_overlap(contents, stretch, overlap);
    for (unsigned i = origin->bank != ANY_BANK || !stretch->is_written ? 1 : MAX(current->number, 1);
         i < contents->layers->len; i++) {
        Layer *layer = contents_layer(contents, i);
        if (layer->bank == origin->bank && first_overlap(contents, layer, stretch) == NULL)
            return layer;
    }
    return contents->layers->len < MOST_LAYERS ? add_layer(contents, origin->bank) : NULL;
}

/* It is put in the main layer before any other, unless it is in a bank. */
static unsigned largest_stretch(const Sorter *sorter)
{
    const Stretch *all = (const Stretch *)(void *)sorter->contents->stretches->data;
    unsigned largest = 0;
    for (unsigned i = 0; i < sorter->origins->len; i++)
        if (all[i].is_written && g_array_index(sorter->origins, Origin, i).bank == ANY_BANK &&
            (!all[largest].is_written ||
             (all[i].limit - all[i].start > all[largest].limit - all[largest].start &&
              all[i].start != all[largest].start)))
            largest = i;
    return largest;
}

static void claim(Contents *contents, Layer *layer, const Atom *atom, uint32_t start)
{
    for (uint32_t at = start; at < atom_end(atom); at++) {
        layer->atoms[at] = (uint32_t)(atom - contents->atoms) + 1;
        contents->depth[at]++;
    }
}

/* A statement whose size is not known is taken to reach whatever lies above it. */
static void close_stretch(Contents *contents, Stretch *stretch)
{
    Atom *last = stretch->end - 1;
    const uint32_t start = stretch->limit;
    const uint32_t end = contents_area(contents, last->start)->end;
    while (stretch->limit < end && stretch->layer->atoms[stretch->limit] == 0)
        stretch->limit++;
    last->size = stretch->limit - last->start;
    claim(contents, stretch->layer, last, start);
}

/* Banks of another size than the cartridge's window overlap within what was taken for one. */
static void find_whole_banks(const Sorter *sorter)
{
    const GPtrArray *layers = sorter->contents->layers;
    bool are_whole = sorter->cartridge != NULL;
    for (unsigned i = 1; i < layers->len; i++) {
        const int bank = contents_layer(sorter->contents, i)->bank;
        for (unsigned other = 0; other < i && bank != ANY_BANK; other++)
            are_whole &= bank != (other == 0 ? 0 : contents_layer(sorter->contents, other)->bank);
    }
    for (unsigned i = 0; i < layers->len; i++)
        contents_layer(sorter->contents, i)->is_bank =
            are_whole && (i == 0 || contents_layer(sorter->contents, i)->bank > 0);
}

bool layers_fill(Contents *contents, const Program *program, Atom **atoms_of_entries, GError **error)
{
    g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(Origin));
    Sorter sorter = {contents, .origins = origins, .lowest_output = UINT32_MAX};
    measure_cartridge(&sorter, program);
    contents->atoms = g_new(Atom, 2 * (size_t)contents->inventory->entries->len + 1);
    add_entries(&sorter, atoms_of_entries);
    add_stored_copies(&sorter);
    Layer *current = add_layer(contents, ANY_BANK);
    for (unsigned turn = 0, largest = largest_stretch(&sorter); turn < origins->len; turn++) {
        const unsigned i = turn == 0 ? largest : turn - (turn <= largest);
        Stretch *stretch = &g_array_index(contents->stretches, Stretch, i);
        stretch->layer = choose_layer(&sorter, stretch, &g_array_index(origins, Origin, i), current);
        if (stretch->layer == NULL) {
            g_autofree char *place = atom_place(stretch->first);
            return FAIL(error, FB_UNUSABLE, "%s: a map may have at most %d banks and overlays", place,
                        MOST_LAYERS);
        }
        current = stretch->is_written && stretch->layer->number > 0 ? stretch->layer : current;
        for (Atom *atom = stretch->first; atom < stretch->end; atom++) {
            atom->stretch = stretch;
            claim(contents, stretch->layer, atom, atom->start);
        }
    }
    for (unsigned i = 0; i < origins->len; i++)
        if (g_array_index(origins, Origin, i).is_open)
            close_stretch(contents, &g_array_index(contents->stretches, Stretch, i));
    find_whole_banks(&sorter);
    return true;
}
