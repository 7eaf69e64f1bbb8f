/* What a run has shown: the findings that it contradicts, and how near the heaps and the stack came. */
#ifndef MAP_REVIEW_H
#define MAP_REVIEW_H

#include "map/map.h"

/* `withdrawn` must have all the findings from before the run. */
void review_run(Map *map);

#endif
