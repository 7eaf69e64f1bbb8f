#include "kits/bbc/sheets.h"

#include "kits/bbc/flight.h"

void pipeline_show_art(const void *plan, GArray *sheets)
{
    const ArtSheet sheet = {g_strdup("The sheet: tiles in orange boxes, and looks in pale ones"),
                            pipeline_draw_sheet(plan),
                            1,
                            1,
                            0,
                            0,
                            0};
    g_array_append_val(sheets, sheet);
}
