#include "film/raster.h"

#include "check/detector.h"

Raster raster_of(const FbMachine *machine, const FbModel *model)
{
    const BeamRules beam = checks_for(machine)->beam;
    const int width = model->line_cycles * beam.cycle_pixels;
    /* Where a line's cycles are counted from inside the picture, that is put in the middle. */
    const int left = beam.first_x <= 0 ? beam.first_x : (model->width - width) / 2;
    return (Raster){left, width, beam.first_x, beam.cycle_pixels};
}

/* In the frame's last line, a chip may already be counting the next frame's. */
int raster_delay_of(const Raster *raster, const FbEvent *write)
{
    const int delay = raster_spot(raster, write->write.line, write->write.x) - raster_spot_of(raster, write);
    return abs(delay) < raster->width ? delay : 0;
}
