/* In RAM, a stretch of statements at consecutive addresses goes in whichever bank holds most of its bytes.
 * One that is nowhere may be loaded later, and is awaited. */
#include "symbols/placement.h"

#include "symbols/cartridge.h"
#include "symbols/difference.h"
#include "symbols/disc.h"
#include "symbols/inventory.h"
#include "symbols/staleness.h"

static void find_stretch(Placement *placement, unsigned first, unsigned end)
{
    const Statement *last = &placement->statements[end - 1];
    int named = ANY_BANK;
    for (unsigned i = first; i < end; i++)
        named = MAX(named, placement->statements[i].bank);
    const bool displaced = last->stored != last->address;
    const bool paged =
        placement->banked && MAX(last->address, last->stored) + last->size > placement->memory->banked_from;
    Score best = {0};
    View chosen = {.bank = ANY_BANK};
    bool tied = false;
    const int banks = placement->memory->banks;
    /* A Z80's loader may have copied it already. */
    for (int i = displaced && !placement->is_z80 ? banks : 0; i < banks * (1 + displaced); i++) {
        const View view = {.bank = i % banks, .at_stored = i >= banks};
        if (paged ? named != ANY_BANK && view.bank != named && !view.at_stored : view.bank > 0)
            continue;
        const Score score = view_score(placement, first, end, view);
        const int lead =
            (int)(score.code_found + score.data_found) - (int)(best.code_found + best.data_found);
        tied = lead == 0 ? tied || chosen.bank > 0 : tied && lead < 0;
        if (lead > 0 || chosen.bank == ANY_BANK) {
            best = score;
            chosen = view;
        }
    }
    const bool proven = best.code > 0 ? 3 * best.code_found > best.code : 2 * best.data_found > best.data;
    const bool present = !tied && (proven || (best.code == 0 && (best.data == 0 || placement->is_z80) &&
                                              (!paged || named != ANY_BANK)));
    placement->score.code += best.code;
    placement->score.code_found += present ? best.code_found : 0;
    for (unsigned i = first; i < end; i++) {
        const Statement *statement = &placement->statements[i];
        placement->found[i] =
            (Found){chosen, view_compare(placement, statement, chosen), present, proven, first, end};
        for (uint32_t offset = 0; offset < MIN(shown_size(statement), ADDRESSES) && present; offset++) {
            const int32_t cell = view_cell(placement, statement, chosen, offset);
            if (cell >= 0 && placement->layers[cell] < 2)
                placement->layers[cell]++;
        }
    }
}

/* Among replaced instructions, one that is the same is so by chance. */
static bool is_in_place(const Placement *placement, unsigned index)
{
    const Found *found = &placement->found[index];
    if (found->likeness == REPLACED && !placement_points_at(placement, &placement->statements[index]))
        return false;
    unsigned replaced = 0;
    for (unsigned i = index - (index > 0); i <= index + 1 && i < placement->count; i++)
        replaced += placement->found[i].present && placement->found[i].likeness == REPLACED;
    return found->present && replaced < 2 && (found->likeness == SAME || !placement_covers(placement, index));
}

/* The bank in which displaced code is stored need not be the one in which it runs. */
static Whereabouts whereabouts_of(const Placement *placement, unsigned index, size_t cells)
{
    const Statement *statement = &placement->statements[index];
    const Found *found = &placement->found[index];
    const int32_t cell = MAX(view_cell(placement, statement, found->view, 0), 0);
    const bool has_bytes = statement->byte_count > 0 && !statement->reserved;
    return (Whereabouts){.bytes = placement->ram + cell,
                         .room = (uint32_t)cells - (uint32_t)cell,
                         .bank = !found->view.at_stored || !placement->banked ? found->view.bank
                                                                              : MAX(statement->bank, 0),
                         .first_byte = !has_bytes            ? -1
                                       : statement->is_spelt ? placement->ram[cell]
                                                             : placement->bytes[statement->first_byte],
                         .is_presumed = !placement->is_z80 && !has_bytes};
}

/* Where most of the code is lacking, the program may be packed. A stretch may then be like the listed one by
 * chance, or as one line of BASIC is like another. */
static void doubt_likenesses(Placement *placement)
{
    Found *found = placement->found;
    bool has_code = false;
    for (unsigned first = 0; first < placement->count; first = found[first].end) {
        bool is_same = true;
        for (unsigned i = first; i < found[first].end; i++)
            is_same &= found[i].likeness == SAME;
        for (unsigned i = first; i < found[first].end; i++) {
            found[i].present &= is_same;
            has_code |= found[i].present && statement_is_code(&placement->statements[i]);
        }
    }
    for (unsigned i = 0; i < placement->count; i++)
        found[i].present &= has_code;
}

static bool find_in_ram(Layout *layout, const Reading *reading)
{
    const size_t cells = reading->program->machine->ram_cells;
    g_autofree Found *found = g_new0(Found, layout->statements->len);
    g_autofree uint8_t *layers = g_malloc0(cells);
    g_autofree Placement *placement = g_new0(Placement, 1);
    placement->statements = (Statement *)(void *)layout->statements->data;
    placement->count = layout->statements->len;
    placement->bytes = layout->bytes->data;
    placement->layout = layout;
    placement->memory = reading->memory;
    placement->ram = reading->memory->ram;
    placement->banked = reading->program->banked;
    placement->is_snapshot = reading->program->is_snapshot;
    placement->is_z80 = layout->processor == FB_Z80;
    placement->found = found;
    placement->layers = layers;
    for (unsigned first = 0, end = 1; end <= placement->count; end++) {
        placement_note_addresses(placement, &placement->statements[end - 1]);
        if (end == placement->count || !statement_follows_on(&placement->statements[end])) {
            find_stretch(placement, first, end);
            first = end;
        }
    }
    /* Nobody packs a few bytes. */
    const Score score = placement->score;
    if (score.code > 0 && score.code < LEAST_PROOF && score.code_found == 0)
        return false;
    if (4 * score.code_found < score.code)
        doubt_likenesses(placement);
    if (placement_is_stale(placement))
        return false;
    for (unsigned i = 0; i < placement->count; i++)
        if (is_in_place(placement, i))
            placement->statements[i].place = whereabouts_of(placement, i, cells);
    return true;
}

bool layout_find(Layout *layout, const Reading *reading)
{
    if (layout->processor != reading->memory->processor)
        return false;
    layout_add_labels(layout, reading->symbols);
    const bool found = reading->program == NULL         ? true
                       : reading->memory->files != NULL ? layout_find_on_disc(layout, reading)
                       : reading->memory->rom != NULL   ? layout_find_in_cartridge(layout, reading)
                                                        : find_in_ram(layout, reading);
    if (!found)
        layout_note_difference(layout, reading);
    layout_await_rest(layout);
    return found;
}

bool layout_place(Layout *layout, const Reading *reading)
{
    const bool found = layout_find(layout, reading);
    for (unsigned i = 0; found && i < layout->statements->len; i++)
        statement_add_spans(layout_statement(layout, i), reading);
    inventory_add_last_labels(reading->symbols->inventory, layout);
    return found;
}
