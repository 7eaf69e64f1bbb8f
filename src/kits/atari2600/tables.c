#include "kits/atari2600/tables.h"

#include "kits/atari2600/strips.h"
#include "kits/font.h"

/* fb_place puts a player three pixels to the left of the number that it is given, or two if stretched. */
enum { PLAYER_OFFSET = 3, MOST_LOOKS = 256, SHOWN = 0x80, MIRRORED = 0x08 };

unsigned tables_bytes(const Design *design, const Schedule *schedule)
{
    Code code = {0};
    strips_write(design, schedule, &code);
    return code.bytes;
}

bool tables_have_shapes(const Design *design)
{
    for (unsigned i = 0; i < design->scene->sprites->len; i++)
        if (scene_sprite(design->scene, i)->stretch > 1 ||
            scene_sprite(design->scene, i)->width < PLAYER_WIDTH)
            return true;
    return false;
}

static void write_table(Code *code, const char *label, const uint8_t *bytes, unsigned count)
{
    code_add_line(code, "%s", label);
    write_bytes(code, bytes, count);
}

/* A look that the player cannot wear gets one that it can, so that the kernel's reads stay in bounds. */
static void write_pointers(const Design *design, Code *code, const char *table, const char *prefix,
                           int player)
{
    for (unsigned high = 0; high < 2; high++) {
        code_add_line(code, "%s_%s", table, high ? "high" : "low");
        for (unsigned i = 0; i < design->looks->len; i++) {
            const bool *worn_by = design_look(design, i)->worn_by;
            const bool exists = player < 0 ? worn_by[0] || worn_by[1] : worn_by[player];
            code_add_line(code, "        .byte %c[%s%u-FB_FIELD_LINES-1]", high ? '>' : '<', prefix,
                          exists ? i : design->entries[MAX(player, 0)].look);
        }
    }
}

static void write_look_tables(const Design *design, Code *code)
{
    uint8_t next[MOST_LOOKS], inks[MOST_LOOKS], sizes[MOST_LOOKS], shifts[MOST_LOOKS],
        mirrored_shifts[MOST_LOOKS];
    const unsigned count = design->looks->len;
    for (unsigned i = 0; i < count; i++) {
        const Look *look = design_look(design, i);
        const Sprite *sprite = scene_sprite(design->scene, look->sprite);
        next[i] = (uint8_t)(i - look->frame + (look->frame + 1) % sprite->frames);
        inks[i] = (uint8_t)(look->ink << 1);
        sizes[i] = sprite->stretch == 4 ? 7 : sprite->stretch == 2 ? 5 : 0;
        shifts[i] = PLAYER_OFFSET - (sprite->stretch > 1);
        mirrored_shifts[i] =
            (uint8_t)((TIA_WIDTH + shifts[i] - (PLAYER_WIDTH - sprite->width) * sprite->stretch) % TIA_WIDTH);
    }
    code_add_line(code, "\n; By look.");
    write_table(code, "fb_next_look", next, count);
    write_pointers(design, code, "fb_art", "fb_look_", -1);
    bool plain = false;
    for (int player = 0; player < PLAYERS; player++) {
        if (design->parts[player].inked)
            write_pointers(design, code, player ? "fb_ink1" : "fb_ink0", player ? "fb_ink_1_" : "fb_ink_0_",
                           player);
        plain |= design->parts[player].used && !design->parts[player].inked;
    }
    if (plain)
        write_table(code, "fb_look_colour", inks, count);
    if (tables_have_shapes(design)) {
        write_table(code, "fb_look_size", sizes, count);
        write_table(code, "fb_look_shift", shifts, count);
        write_table(code, "fb_mirrored_shift", mirrored_shifts, count);
    }
}

static void box_of_look(const Design *design, unsigned look, uint8_t *width, uint8_t *height)
{
    if (look < design->looks->len) {
        const Sprite *sprite = scene_sprite(design->scene, design_look(design, look)->sprite);
        *width = (uint8_t)(sprite->width * sprite->stretch);
        *height = (uint8_t)sprite->art->height;
    } else {
        const Bar *bar = design->entries[design->scene->objects->len + look - design->looks->len].bar;
        *width = (uint8_t)bar->width;
        *height = (uint8_t)bar->height;
    }
}

static void write_boxes(const Design *design, Code *code)
{
    uint8_t widths[MOST_LOOKS], heights[MOST_LOOKS];
    const unsigned count = design->looks->len + design->entry_count - design->scene->objects->len;
    for (unsigned look = 0; look < count; look++)
        box_of_look(design, look, &widths[look], &heights[look]);
    code_add_line(code, "\n; By look; missiles and the ball have theirs after the sprites'.");
    write_table(code, "fb_look_width", widths, count);
    write_table(code, "fb_look_height", heights, count);
}

static void write_entries(const Design *design, Code *code)
{
    enum { X, Y, LOOK, FLAGS, DX, DY, STICK, PERIOD, COLUMNS };
    uint8_t columns[COLUMNS][MOST_ENTRIES];
    for (unsigned i = 0; i < design->entry_count; i++) {
        const Entry *entry = &design->entries[i];
        const Mover *mover = entry->mover;
        const int flags =
            (mover->hidden ? 0 : SHOWN) | (entry->object != NULL && entry->object->mirrored ? MIRRORED : 0);
        const int row[COLUMNS] = {mover->x,
                                  mover->y,
                                  (int)entry->look,
                                  flags,
                                  mover->dx,
                                  mover->dy,
                                  (int)mover->joystick,
                                  entry->object != NULL ? (int)entry->object->animate : 0};
        for (unsigned column = 0; column < COLUMNS; column++)
            columns[column][i] = (uint8_t)row[column];
    }
    code_add_line(code, "\n; What fb_init copies to fb_x, fb_y, fb_look and fb_flags.\nfb_first_state");
    for (unsigned column = X; column <= FLAGS; column++)
        write_bytes(code, columns[column], design->entry_count);
    if (design->scene->code_path != NULL)
        return;
    code_add_line(code, "\n; For the stock driver.");
    write_table(code, "fb_first_dx", columns[DX], design->entry_count);
    write_table(code, "fb_first_dy", columns[DY], design->entry_count);
    write_table(code, "fb_stick_port", columns[STICK], design->entry_count);
    write_table(code, "fb_animation_period", columns[PERIOD], design->entry_count);
}

static void write_backdrop_tables(const Design *design, const Schedule *schedule, Code *code)
{
    uint8_t values[MOST_BACKDROPS];
    const unsigned ball_width = MAX(design->extras->bars[2].width, 1);
    code_add_line(code, "\n; By backdrop.");
    for (unsigned i = 0; i < design->backdrop_count; i++)
        values[i] =
            (uint8_t)(__builtin_ctz(ball_width) << 4 | (design->backdrops[i].reflected ? TIA_REFLECT : 0));
    write_table(code, "fb_ctrlpf_values", values, design->backdrop_count);
    for (Layer layer = 0; layer < LAYERS; layer++) {
        const Feed *feed = plan_feed(schedule, FEEDS_BACKDROP, layer);
        if (feed == NULL && (layer < LAYER_RIGHT_PF0 || layer > LAYER_RIGHT_PF2)) {
            for (unsigned i = 0; i < design->backdrop_count; i++)
                values[i] = design->backdrops[i].values[layer][0];
            code_add_line(code, "fb_%s_values", layer_name(layer));
            write_bytes(code, values, design->backdrop_count);
        }
        for (unsigned high = 0; high < 2 && feed != NULL && feed->method == BY_POINTER; high++) {
            code_add_line(code, "fb_%s_%s", layer_name(layer), high ? "high" : "low");
            for (unsigned i = 0; i < design->backdrop_count; i++)
                code_add_line(code, "        .byte %cfb_%s_%u", high ? '>' : '<', layer_name(layer), i);
        }
    }
}

/* Each block digit stands in both halves of its byte; the right-hand score's are drawn reflected. */
static void write_block_font(Code *code, bool reflected)
{
    code_add_line(code, reflected ? "fb_digits1" : "fb_digits0");
    for (unsigned digit = 0; digit < 10; digit++) {
        uint8_t rows[BLOCK_DIGIT_HEIGHT] = {0};
        for (unsigned y = 0; y < BLOCK_DIGIT_HEIGHT; y++)
            for (unsigned x = 0; x < BLOCK_DIGIT_WIDTH; x++)
                if (block_digit_lit(digit, reflected ? BLOCK_DIGIT_WIDTH - 1 - x : x,
                                    BLOCK_DIGIT_HEIGHT - 1 - y))
                    rows[y] |= (uint8_t)(0x88U >> x);
        write_bytes(code, rows, BLOCK_DIGIT_HEIGHT);
    }
}

static void write_fine_font(Code *code)
{
    code_add_line(code, "        FB_IN_ONE_PAGE %d\nfb_digits", 10 * FINE_DIGIT_HEIGHT);
    for (unsigned digit = 0; digit < 10; digit++) {
        uint8_t downwards[FINE_DIGIT_HEIGHT];
        uint8_t rows[FINE_DIGIT_HEIGHT];
        fine_digit_bytes(digit, downwards);
        for (unsigned y = 0; y < FINE_DIGIT_HEIGHT; y++)
            rows[y] = downwards[FINE_DIGIT_HEIGHT - 1 - y];
        write_bytes(code, rows, FINE_DIGIT_HEIGHT);
    }
}

void tables_write(const Design *design, const Schedule *schedule, GString *text)
{
    Code code = {.text = text};
    const unsigned digits = design->extras->score.digits;
    if (digits > 0)
        code_add_line(&code, "\n; The score's digits, bottom row first.");
    if (digits == 6)
        write_fine_font(&code);
    for (unsigned side = 0; digits == 2 && side < design->extras->score.players; side++)
        write_block_font(&code, side == 1);
    strips_write(design, schedule, &code);
    if (design->parts[TIA_P0].used)
        write_look_tables(design, &code);
    if (design->entry_count > 0) {
        write_boxes(design, &code);
        write_entries(design, &code);
    }
    write_backdrop_tables(design, schedule, &code);
}
