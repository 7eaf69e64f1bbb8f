/* No two consoles and televisions agree on these colours. The signal levels and phases below are fitted
 * to what Stella shows by default, because that is the palette in which most 2600 art is drawn. */
#include "image/tia_palette.h"

#include <math.h>

static uint8_t channel(double level)
{
    return (uint8_t)lround(fmin(255, fmax(0, level)));
}

static FbColour decode(double luma, double chroma, double degrees)
{
    const double radians = degrees * acos(-1) / 180;
    const double u = chroma * cos(radians);
    const double v = chroma * sin(radians);
    return (FbColour){channel(luma + 1.140 * v), channel(luma - 0.395 * u - 0.581 * v),
                      channel(luma + 2.032 * u)};
}

static double between(const int16_t ends[2], double share)
{
    return ends[0] + (ends[1] - ends[0]) * share;
}

FbColour tia_ntsc_colour(uint8_t index)
{
    /* Each at the darkest and the brightest luminance. */
    static const struct {
        int16_t luma[2], chroma[2], phase[2];
    } HUES[16] = {
        {{0, 234}, {0, 0}, {0, 0}},        {{54, 232}, {27, 81}, {167, 167}},
        {{53, 193}, {58, 65}, {118, 147}}, {{52, 194}, {77, 68}, {110, 130}},
        {{40, 169}, {90, 76}, {104, 104}}, {{45, 171}, {71, 61}, {73, 66}},
        {{34, 167}, {54, 55}, {37, 41}},   {{19, 161}, {56, 47}, {-5, 21}},
        {{14, 143}, {63, 57}, {348, 340}}, {{26, 179}, {54, 62}, {334, 305}},
        {{33, 195}, {41, 70}, {311, 293}}, {{36, 208}, {32, 77}, {271, 270}},
        {{33, 204}, {36, 71}, {240, 240}}, {{34, 220}, {24, 54}, {222, 204}},
        {{39, 216}, {20, 51}, {178, 175}}, {{39, 217}, {27, 66}, {138, 152}},
    };
    /* The luminance resistors give ever smaller steps towards white. */
    static const double GREY_STEPS[8] = {0, 0.27, 0.43, 0.565, 0.69, 0.795, 0.9, 1};
    static const double HUE_STEPS[8] = {0, 0.16, 0.317, 0.475, 0.617, 0.755, 0.88, 1};
    const unsigned hue = index / 8 % 16;
    const double share = (hue == 0 ? GREY_STEPS : HUE_STEPS)[index % 8];
    return decode(between(HUES[hue].luma, share), between(HUES[hue].chroma, share),
                  between(HUES[hue].phase, share));
}

FbColour tia_pal_colour(uint8_t index)
{
    /* Four of the sixteen hues carry no colour; the others alternate round the two halves of the wheel. */
    static const int16_t PHASES[16] = {0, 0, 152, 214, 125, 240, 99, 267, 72, 296, 44, 323, 16, 349, 0, 0};
    static const uint8_t GREY_LUMA[8] = {0, 13, 28, 61, 97, 134, 173, 212};
    static const int16_t HUE_LUMA[8] = {-6, 26, 58, 91, 126, 162, 199, 230};
    static const uint8_t CHROMA[8] = {52, 51, 54, 57, 59, 60, 61, 55};
    const int16_t phase = PHASES[index / 8 % 16];
    const unsigned luminance = index % 8;
    if (phase == 0)
        return decode(GREY_LUMA[luminance], 0, 0);
    /* The brightest violets would need more blue than a screen has, and pale instead. */
    if (phase < 60 && luminance >= 6)
        return luminance == 6 ? decode(186, 31 + phase / 3.0, phase) : decode(214, 16 + phase / 4.0, phase);
    return decode(HUE_LUMA[luminance], CHROMA[luminance], phase);
}

/* Most colour charts give Stella's values from before it corrects their gamma. */
static FbColour uncorrected(FbColour colour)
{
    const double power = 1 / 1.135;
    return (FbColour){channel(255 * pow(colour.red / 255.0, power)),
                      channel(255 * pow(colour.green / 255.0, power)),
                      channel(255 * pow(colour.blue / 255.0, power))};
}

static FbColour chart_ntsc_colour(uint8_t index)
{
    return uncorrected(tia_ntsc_colour(index));
}

static FbColour chart_pal_colour(uint8_t index)
{
    return uncorrected(tia_pal_colour(index));
}

/* z26 has even steps of luminance from a dark grey up, and one saturation for each hue. */
static FbColour z26_colour(uint8_t index, int middle_luma, int chroma, int phase)
{
    return chroma == 0 && index % 8 == 0 ? (FbColour){0}
                                         : decode(middle_luma + 20 * (index % 8 - 4), chroma, phase);
}

static FbColour z26_ntsc_colour(uint8_t index)
{
    static const int16_t HUES[16][3] = {{140, 0, 0},    {143, 61, 176}, {140, 62, 142}, {139, 62, 116},
                                        {133, 63, 94},  {132, 63, 61},  {131, 60, 38},  {129, 53, 14},
                                        {130, 49, 347}, {130, 49, 322}, {130, 45, 296}, {133, 43, 267},
                                        {136, 42, 238}, {135, 40, 212}, {134, 37, 183}, {136, 37, 160}};
    const int16_t *hue = HUES[index / 8 % 16];
    return z26_colour(index, hue[0], hue[1], hue[2]);
}

static FbColour z26_pal_colour(uint8_t index)
{
    /* Its hues lie 28 degrees apart, going each way from yellow. */
    const int hue = index / 8 % 16;
    const int phase = hue % 2 == 0 ? 151 - 55 * (hue - 2) / 4 : 208 + 55 * (hue - 3) / 4;
    return z26_colour(index, 136, hue < 2 || hue > 13 ? 0 : 52, phase);
}

const FbPalette TIA_OTHER_NTSC_PALETTES[] = {chart_ntsc_colour, z26_ntsc_colour, NULL};
const FbPalette TIA_OTHER_PAL_PALETTES[] = {chart_pal_colour, z26_pal_colour, NULL};
