#include "kits/twin_input.h"

unsigned kit_address(const Symbols *symbols, const char *name)
{
    unsigned address = 0;
    symbols_value(symbols, name, &address);
    return address;
}

bool kit_check_backdrop(unsigned number, unsigned count, GError **error)
{
    return number < count ||
           FAIL(error, FB_FALLS_SHORT, "the game chooses backdrop %u, and the last is %u", number, count - 1);
}

bool kit_check_score(uint8_t digits, GError **error)
{
    return (digits <= 0x99 && (digits & 0x0F) <= 9) ||
           FAIL(error, FB_FALLS_SHORT, "the game puts $%02X in fb_score, which is not two decimal digits",
                digits);
}

bool kit_read_score(const uint8_t digits[3], long *score, GError **error)
{
    *score = 0;
    for (unsigned i = 0; i < 3; i++) {
        if (!kit_check_score(digits[i], error))
            return false;
        *score = *score * 100 + digits[i] / 16 * 10 + digits[i] % 16;
    }
    return true;
}

void kit_add_border(const Scene *scene, TwinInside inside, uint8_t *pixels)
{
    const FbModel *model = scene->model;
    for (unsigned i = 0; i < scene->areas->len; i++) {
        const Box box = scene_area(scene, i)->box;
        for (size_t y = box.y; y < box.y + box.height; y++)
            memset(inside.pixels + y * inside.width + box.x, KIT_ANY_COLOUR, box.width);
    }
    memset(pixels, scene->code_path != NULL ? KIT_ANY_COLOUR : inside.border,
           (size_t)model->width * model->height);
    for (size_t y = 0; y < inside.lines; y++)
        memcpy(pixels + (inside.y + y) * model->width + inside.x + inside.left,
               inside.pixels + y * inside.width + inside.left, inside.width - inside.left - inside.right);
}
