#include "kits/atari2600/emit.h"
#include "kits/atari2600/tables.h"
#include "kits/names.h"
#include "kits/source.h"

GArray *plan_names(const void *plan)
{
    const Design *design = ((const Plan *)plan)->design;
    GArray *names = names_of_scene(design->scene);
    for (unsigned i = design->scene->objects->len; i < design->entry_count; i++)
        names_add(names, (Name){"OBJECT", design->entries[i].mover->name, i, design->entries[i].mover->line});
    for (unsigned i = 0; i < design->extras->backdrop_count; i++)
        names_add(names, (Name){"BACKDROP", design->extras->backdrops[i].name, i,
                                design->extras->backdrops[i].line});
    return names;
}

static void end_with_comment(GString *text, int column, const char *statement, const char *comment)
{
    if (comment == NULL)
        g_string_append_printf(text, "%s\n", statement);
    else
        g_string_append_printf(text, "%-*s ; %s\n", column, statement, comment);
}

static void equate(GString *text, const char *name, unsigned value, const char *comment)
{
    g_autofree char *statement = g_strdup_printf(
        value > UINT8_MAX || strstr(name, "COLOUR") || strstr(name, "_AT") ? "%-23s = $%02X" : "%-23s = %u",
        name, value);
    end_with_comment(text, 31, statement, comment);
}

static void variable(GString *text, const char *name, unsigned bytes, const char *comment)
{
    g_autofree char *statement = g_strdup_printf("%-15s ds %u", name, bytes);
    if (bytes > 0)
        end_with_comment(text, 23, statement, comment);
}

/* A name with a hardware object's number on its end. */
#define NUMBERED(name, id) numbered((char[32]){0}, name, id)

static const char *numbered(char buffer[32], const char *name, unsigned id)
{
    g_snprintf(buffer, 32, "%s%u", name, id);
    return buffer;
}

static void emit_frame(const Design *design, GString *text)
{
    const Extras *extras = design->extras;
    g_string_append(text,
                    "\n; The frame, from the top. An object's y counts from the end of FB_TOP_BLANK.\n");
    equate(text, "FB_PAL", design->scene->model->lines > 262, NULL);
    equate(text, "FB_TOP_BLANK", design->top_blank, "lines after the sync");
    equate(text, "FB_BAND", design->band, "the score's lines");
    equate(text, "FB_DIGIT_LINES", design->digit_lines, "... of which these are not blanked");
    equate(text, "FB_BORDER", extras->border.height, "lines above the field, and below it");
    equate(text, "FB_FIELD_TOP", design->field_top, "the first y at which objects show");
    equate(text, "FB_FIELD_LINES", design->field_lines, NULL);
    equate(text, "FB_OVERSCAN", design->overscan, "the game's lines, before the sync");
    equate(text, "FB_SIDES", extras->border.sides ? TIA_BLOCK : 0, "pixels of wall on each side");
    equate(text, "FB_BORDER_COLOUR", (unsigned)extras->border.colour << 1, NULL);
    equate(text, "FB_BACKDROPS", design->backdrop_count, NULL);
    equate(text, "FB_SCORES", extras->score.players, NULL);
    equate(text, "FB_DIGITS", extras->score.digits, NULL);
    for (unsigned side = 0; side < PLAYERS; side++)
        equate(text, NUMBERED("FB_SCORE_COLOUR", side), (unsigned)extras->score.colours[side] << 1, NULL);
    g_string_append(text, "\n; The object tables: first the objects, then the missiles and the ball.\n");
    equate(text, "FB_OBJECTS", design->scene->objects->len, NULL);
    equate(text, "FB_ENTRIES", design->entry_count, NULL);
    equate(text, "FB_FLICKER", design->flickers, NULL);
    equate(text, "FB_SHAPES", tables_have_shapes(design), "some sprite is stretched, or narrower than 8");
}

static void emit_part(const Plan *plan, unsigned id, GString *text)
{
    static const char *const METHODS[] = {"FB_BY_COUNTER", "FB_BY_POINTER", "FB_BY_COMPARE"};
    const Design *design = plan->design;
    const Part *part = &design->parts[id];
    const Feed *feed = plan_feed(&plan->schedule, FEEDS_GRAPHICS, id);
    g_string_append_printf(text, "\n; How the kernel draws %s.\n%-23s = %s\n", tia_object_name(id),
                           NUMBERED("FB_METHOD", id), feed != NULL ? METHODS[feed->method] : "FB_UNUSED");
    if (id != TIA_M0 && id != TIA_M1)
        equate(text, NUMBERED("FB_DELAYED", id), feed != NULL && feed->delayed, NULL);
    if (id <= TIA_P1) {
        equate(text, NUMBERED("FB_INKED", id), part->inked, "its colour changes from line to line");
        equate(text, NUMBERED("FB_MISSILE_COLOUR", id), (unsigned)MAX(part->idle_ink, 0) << 1, NULL);
        equate(text, NUMBERED("FB_MISSILE_SIZE", id),
               (unsigned)__builtin_ctz(MAX(design->extras->bars[id].width, 1)) << 4, "for NUSIZ");
    }
    if (feed == NULL)
        return;
    equate(text, NUMBERED("FB_ENTRY", id), part->entry, NULL);
    equate(text, NUMBERED("FB_HEIGHT", id), part->height, NULL);
    equate(text, NUMBERED("FB_STEP", id), feed->step, "lines between two writes");
    equate(text, NUMBERED("FB_ODD", id), feed->step == 2 && feed_y_parity(design, feed),
           "with a step of 2, this replaces y's lowest bit");
}

static void emit_kernel_variables(const Plan *plan, GString *text)
{
    const Schedule *schedule = &plan->schedule;
    for (const Feed *feed = schedule->feeds; feed < schedule->feeds + schedule->feed_count; feed++) {
        char name[32];
        feed_source_name(feed, name, sizeof name);
        if (feed->method == BY_POINTER || (feed->method == BY_COUNTER && feed->index <= TIA_P1))
            variable(text, name, 2, feed_title(feed));
        if (feed->method == BY_COUNTER || feed->method == BY_COMPARE)
            variable(text, NUMBERED("fb_row", feed->index), 1, feed_title(feed));
    }
    variable(text, "fb_next", schedule_waiting_bytes(schedule), "values for the coming line");
}

static void emit_variables(const Plan *plan, GString *text)
{
    const Design *design = plan->design;
    const Extras *extras = design->extras;
    g_string_append(
        text,
        "\n        SEG.U fb_variables\n        ORG FB_RAM_AT\nfb_ram\n; The game reads and writes these.\n");
    variable(text, "fb_x", design->entry_count, "left edge, 0..159");
    variable(text, "fb_y", design->entry_count, "top edge; rows past 255 come round to 0");
    variable(text, "fb_look", design->entry_count, "a sprite's LOOK_ name, plus its frame from 0");
    variable(text, "fb_flags", design->entry_count, "FB_SHOWN, FB_MIRRORED; other bits are the game's");
    variable(text, "fb_score", extras->score.players * extras->score.digits / 2,
             "in BCD: a byte a side, or three from the highest");
    variable(text, "fb_backdrop", 1, NULL);
    variable(text, "fb_tick", 1, "counts frames");
    g_string_append(text, "; Any entry point may change these.\n");
    variable(text, "fb_scratch", 2, NULL);
    g_string_append(text, "; The kit's own.\n");
    variable(text, "fb_turn", design->flickers, "the object whose turn is next");
    variable(text, "fb_wearer", design->flickers ? PLAYERS : 0, "the objects that have the players");
    variable(text, "fb_wearers", design->flickers, "how many do");
    variable(text, "fb_score_rows", extras->score.digits == 6 ? 12 : 5 * extras->score.players, NULL);
    variable(text, "fb_colours", extras->border.height > 0 ? 4 : 0, "for the field's first line");
    emit_kernel_variables(plan, text);
    g_string_append_printf(text, "fb_ram_end\n\nFB_FIRST_COLOURS = %s\n",
                           extras->border.height > 0 ? "fb_colours" : "COLUP0");
}

void emit_equates(const Plan *plan, GString *text)
{
    const Design *design = plan->design;
    const Extras *extras = design->extras;
    g_autoptr(GArray) names = plan_names(plan);
    g_string_append(text, names->len > 0 ? "\n; The scene's names.\n" : "");
    for (unsigned i = 0; i < names->len; i++) {
        const Name *name = &g_array_index(names, Name, i);
        g_autofree char *symbol = name_symbol(name);
        equate(text, symbol, name->value, NULL);
    }
    g_string_append(text, "\n; Where things go. 0 puts the game's straight after the kit's.\n");
    equate(text, "FB_ROM_AT", extras->place.rom, NULL);
    equate(text, "FB_RAM_AT", extras->place.ram, NULL);
    equate(text, "FB_CODE_AT", extras->place.code, NULL);
    equate(text, "FB_VARIABLES_AT", extras->place.variables, NULL);
    emit_frame(design, text);
    for (unsigned id = 0; id < TIA_OBJECTS; id++)
        emit_part(plan, id, text);
    emit_variables(plan, text);

    g_string_append(text, "\n        MAC FB_CALL_HOOKS\n");
    source_hook_calls(text, design->scene, "jsr");
    g_string_append(text, "        ENDM\n");
}
