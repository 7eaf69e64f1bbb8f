#include "map/canvas.h"

#include "chips/teletext_font.h"

/* The font is drawn as the teletext chip smooths it, 16 dots by 20, and shrunk by averaging. */
enum { FONT_DOTS = 16, FONT_ROWS = 20, SHADES = FONT_DOTS / LETTER_WIDTH * FONT_ROWS };

const Rgba CANVAS_PAPER = {0x16, 0x18, 0x1D, 0xFF}, CANVAS_FAINT = {0xA8, 0xAE, 0xB8, 0xFF};

void canvas_fill(Picture *picture, unsigned x, unsigned y, unsigned width, unsigned height, Rgba colour)
{
    for (unsigned row = y; row < MIN(y + height, picture->height); row++)
        for (unsigned column = x; column < MIN(x + width, picture->width); column++)
            *picture_at(picture, column, row) = colour;
}

static unsigned shade_at(uint8_t code, unsigned x, unsigned y)
{
    unsigned shade = 0;
    for (unsigned part = y * FONT_ROWS; part < (y + 1) * FONT_ROWS; part++) {
        const unsigned row = part / LETTER_HEIGHT;
        const unsigned dots = teletext_font_dots(code, row / 2, row % 2 == 0 ? -1 : 1);
        shade += (unsigned)__builtin_popcount(dots >> (FONT_DOTS - 2 - 2 * x) & 3);
    }
    return shade;
}

static uint8_t mixed(uint8_t ground, uint8_t ink, unsigned shade)
{
    return (uint8_t)((ground * (SHADES - shade) + ink * shade) / SHADES);
}

/* The British set has other signs in the places of some of ASCII's. */
static uint8_t code_of(gunichar letter)
{
    return letter == '#'                                                           ? '_'
           : letter == '_'                                                         ? '`'
           : letter < ' ' || letter > 'z' || strchr("[\\]^`", (int)letter) != NULL ? '?'
                                                                                   : (uint8_t)letter;
}

static void draw_letter(Picture *picture, unsigned left, unsigned top, Rgba colour, gunichar letter)
{
    const unsigned drop = letter == '_' ? LETTER_HEIGHT / 3 : 0;
    for (unsigned y = 0; y + drop < LETTER_HEIGHT && top + y + drop < picture->height; y++) {
        for (unsigned x = 0; x < LETTER_WIDTH && left + x < picture->width; x++) {
            const unsigned shade = shade_at(code_of(letter), x, y);
            Rgba *pixel = picture_at(picture, left + x, top + y + drop);
            *pixel = (Rgba){mixed(pixel->red, colour.red, shade), mixed(pixel->green, colour.green, shade),
                            mixed(pixel->blue, colour.blue, shade), UINT8_MAX};
        }
    }
}

void canvas_write(Picture *picture, unsigned x, unsigned y, Rgba colour, unsigned most, const char *format,
                  ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_utf8_make_valid(raw, -1);
    for (const char *at = text; *at != '\0' && most-- > 0; at = g_utf8_next_char(at), x += LETTER_WIDTH)
        draw_letter(picture, x, y, colour, g_utf8_get_char(at));
}
