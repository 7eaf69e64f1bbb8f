#include "map/contents.h"

#include "cpu/m6502_opcodes.h"
#include "cpu/z80_opcodes.h"
#include "map/layers.h"
#include "map/words.h"

enum { FARTHEST_FROM_LABEL = 256 /* atoms */ };

uint16_t contents_fold(const Contents *contents, uint32_t address)
{
    const uint16_t at = contents->space->fold((uint16_t)address);
    return contents->mirror != 0 && contents_area(contents, at)->kind == AREA_CARTRIDGE
               ? (uint16_t)((at & ~contents->mirror) | contents->mirror_value)
               : at;
}

const Area *contents_area(const Contents *contents, uint16_t at)
{
    const Area *area = contents->areas[at >> 8];
    while (area->end <= at)
        area++;
    return area;
}

Atom *atom_meant(const Contents *contents, const Layer *layer, uint32_t at)
{
    Atom *atom = atom_at(contents, layer, at);
    for (unsigned i = 0; atom == NULL && at < ADDRESSES && contents->depth[at] > 0; i++)
        atom = atom_at(contents, contents_layer(contents, i), at);
    return atom;
}

Effect atom_effect(const Contents *contents, const Atom *atom)
{
    if (atom == NULL || atom->role != ATOM_CODE)
        return (Effect){.flow = FLOW_STOP, .immediate = NO_VALUE};
    uint8_t bytes[EFFECT_BYTES] = {0};
    memcpy(bytes, atom->bytes, atom->size);
    return effect_of(contents->machine->processor, atom->address, bytes);
}

void atom_disassemble(const Contents *contents, const Atom *atom, char *text, size_t size)
{
    uint8_t bytes[EFFECT_BYTES] = {0};
    memcpy(bytes, atom->bytes, atom->size);
    (contents->machine->processor == FB_Z80 ? z80_disassemble : m6502_disassemble)(atom->address, bytes, text,
                                                                                   size);
}

bool label_is_own_name(const Label *label)
{
    const size_t length = strlen(label->name);
    const bool marks_end = length >= 3 && (g_ascii_strcasecmp(label->name + length - 3, "end") == 0 ||
                                           g_ascii_strncasecmp(label->name, "end", 3) == 0);
    return !label->is_local && !label->is_anchor && !marks_end;
}

/* The list begins with the last that was defined. */
const char *atom_name(const Atom *atom)
{
    const Label *best = NULL;
    for (const Label *label = atom->labels; label != NULL; label = label->next)
        if (label->at == atom->start && !label->is_local && !label->is_anchor &&
            (best == NULL || label_is_own_name(label)))
            best = label;
    return best != NULL ? best->name : NULL;
}

bool atom_is_named(const Atom *atom)
{
    for (const Label *label = atom->labels; label != NULL; label = label->next)
        if (label->is_named)
            return true;
    return false;
}

char *contents_name(const Contents *contents, const Layer *layer, uint16_t at)
{
    const Atom *atom = atom_at(contents, layer, at);
    for (unsigned steps = 0; atom != NULL && atom_name(atom) == NULL; steps++)
        atom = steps < FARTHEST_FROM_LABEL ? atom_before(atom) : NULL;
    if (atom == NULL)
        return NULL;
    return at == atom->start ? g_strdup(atom_name(atom))
                             : g_strdup_printf("%s+%d", atom_name(atom), at - atom->start);
}

char *atom_place(const Atom *atom)
{
    const SourceLine *line = source_line_to_show(atom->source);
    return line != NULL ? g_strdup_printf("%s:%u", line->file, line->line)
                        : g_strdup_printf("$%04X", atom->address);
}

Label *contents_add_label(Contents *contents, const char *name, Layer *layer, uint16_t at)
{
    name = words_last_name(name);
    Label *first = g_hash_table_lookup(contents->labels_by_name, name);
    if (first != NULL && first->layer == layer && first->at == at)
        return first;
    Label *label = g_new(Label, 1);
    *label = (Label){name, at, layer, atom_at(contents, layer, at), .namesake = first};
    if (label->atom != NULL) {
        label->next = label->atom->labels;
        label->atom->labels = label;
    }
    g_ptr_array_add(contents->labels, label);
    g_hash_table_insert(contents->labels_by_name, (gpointer)name, label);
    return label;
}

/* A label lies in the layer of the statement that it came before, or that it ends. */
static void add_labels(Contents *contents, Atom *const *atoms_of_entries)
{
    const Inventory *inventory = contents->inventory;
    for (unsigned i = 0; i < inventory->labels->len; i++) {
        const EntryLabel *listed = &g_array_index(inventory->labels, EntryLabel, i);
        const uint16_t at = contents_fold(contents, listed->address);
        const Atom *beside = atoms_of_entries[listed->entry];
        if (beside == NULL || at < beside->start || at > atom_end(beside))
            beside = listed->entry > 0 ? atoms_of_entries[listed->entry - 1] : NULL;
        Layer *layer = beside != NULL && at >= beside->start && at <= atom_end(beside)
                           ? beside->stretch->layer
                           : contents_layer(contents, 0);
        contents_add_label(contents, listed->name, layer, at)->is_local = listed->is_local;
    }
    for (unsigned i = 0; i < contents->stretches->len; i++) {
        Stretch *stretch = &g_array_index(contents->stretches, Stretch, i);
        for (const Atom *atom = stretch->first; atom < stretch->end && stretch->name == NULL; atom++)
            stretch->name = atom_name(atom);
        stretch->name = stretch->first->bytes == NULL ? "stored here, to run elsewhere" : stretch->name;
    }
}

Contents *contents_new(const FbMachine *machine, const Inventory *inventory, const Program *program,
                       GError **error)
{
    g_autoptr(Contents) contents = g_new0(Contents, 1);
    contents->machine = machine;
    contents->space = address_space(machine);
    contents->inventory = inventory;
    contents->stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    contents->layers = g_ptr_array_new_with_free_func(layer_free);
    contents->labels = g_ptr_array_new_with_free_func(g_free);
    contents->labels_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    contents->overlaps = g_array_new(FALSE, FALSE, sizeof(Overlap));
    for (unsigned page = 0; page < G_N_ELEMENTS(contents->areas); page++)
        contents->areas[page] = area_at(contents->space, (uint16_t)(page << 8));
    g_autofree Atom **atoms_of_entries = g_new0(Atom *, inventory->entries->len + 1);
    if (!layers_fill(contents, program, atoms_of_entries, error))
        return NULL;
    add_labels(contents, atoms_of_entries);
    return g_steal_pointer(&contents);
}

void contents_free(Contents *contents)
{
    g_free(contents->atoms);
    g_array_unref(contents->stretches);
    g_ptr_array_unref(contents->layers);
    g_ptr_array_unref(contents->labels);
    g_hash_table_unref(contents->labels_by_name);
    g_array_unref(contents->overlaps);
    g_free(contents);
}
