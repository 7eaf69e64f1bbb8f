#include "kits/c64/emit.h"
#include "kits/source.h"

enum { BYTES_TO_A_LINE = 15 /* five rows of a sprite */ };

static uint8_t all_bits(bool set)
{
    return set ? UINT8_MAX : 0;
}

static void write_looks(const Plan *plan, GString *text)
{
    static const char *const LABELS[] = {
        "fb_look_colours", "fb_look_modes", "fb_look_wide",  "fb_look_tall",     "fb_look_widths",
        "fb_look_heights", "fb_look_next",  "fb_look_plain", "fb_look_mirrored", NULL};
    uint8_t rows[2 * MOST_LOOKS][G_N_ELEMENTS(LABELS) - 1];
    for (unsigned i = 0; i < plan->looks.count; i++) {
        const Look *look = &plan->looks.all[i];
        const uint8_t row[] = {look->colour,
                               all_bits(look->multicolour),
                               all_bits(look->sprite->stretch > 1),
                               all_bits(look->sprite->tall),
                               (uint8_t)look_width(look),
                               (uint8_t)look_height(look),
                               (uint8_t)(plan->first_look + look->next),
                               (uint8_t)(plan->first_look + look->plain),
                               (uint8_t)(plan->first_look + look->mirror)};
        memcpy(rows[i], row, sizeof row);
    }
    g_string_append(text, "\n; For each look. The first is read in every frame, so it lies in one page.\n    "
                          "    !align 255, FB_FIRST_LOOK\n");
    acme_columns(text, LABELS, (const uint8_t *)rows, plan->looks.count);
    g_string_append(text, "\nfb_shapes\n");
    for (const Look *look = plan->looks.all; look < plan->looks.all + plan->looks.count; look++) {
        g_string_append_printf(text, "; The sprite of line %u, frame %u%s.\n", look->sprite->line,
                               look->frame + 1, look->mirrored ? ", mirrored" : "");
        source_bytes(text, BYTE_DIRECTIVE, look->shape, SHAPE_BYTES, BYTES_TO_A_LINE);
    }
}

static void write_objects(const Plan *plan, GString *text)
{
    static const char *const LABELS[] = {"fb_first_x",    "fb_first_x_high", "fb_first_y", "fb_first_look",
                                         "fb_first_rank", "fb_hidden_rank",  NULL};
    uint8_t rows[MOST_OBJECTS][G_N_ELEMENTS(LABELS) - 1];
    for (unsigned i = 0; i < plan->scene->objects->len; i++) {
        const Object *object = scene_object(plan->scene, i);
        const int x = LEFT_X + object->mover.x;
        const unsigned rank = plan->zones[i] != NULL               ? RANK_IN_ZONE
                              : nature_of(plan, i) == NATURE_SOLID ? RANK_SOLID + object->priority
                                                                   : 0;
        const uint8_t row[] = {(uint8_t)x,
                               (uint8_t)(x >> 8),
                               (uint8_t)(object->mover.hidden ? 0 : TOP_Y + object->mover.y),
                               (uint8_t)(plan->first_look + first_look_of(plan, i)),
                               (uint8_t)rank,
                               (uint8_t)(rank != 0 ? rank : RANK_JUST_HIDDEN + 2 * object->priority)};
        memcpy(rows[i], row, sizeof row);
    }
    g_string_append(text, "\n; For each object. The last is its rank once it has gone without a sprite.\n");
    acme_columns(text, LABELS, (const uint8_t *)rows, plan->scene->objects->len);
}

void multiplexer_write_tables(const Plan *plan, GString *text)
{
    write_objects(plan, text);
    write_looks(plan, text);
}
