/* A checked run, kept frame by frame for the report page: its pictures, what the processor did as the beam
 * went by, and the instruction behind each pixel. */
#ifndef FILM_FILM_H
#define FILM_FILM_H

#include "base/progress.h"
#include "explore/inspection.h"
#include "film/cast.h"
#include "film/optics.h"
#include "film/raster.h"

/* Of the run as it was asked for, so many are kept besides those that the verdict speaks of. */
enum { MOST_PLAIN_FRAMES = 3000 };

/* Up to CLIP_FRAMES frames. */
typedef struct {
    unsigned reel; /* 0 for the run as it was asked for; exploring's have others */
    uint64_t first;
    unsigned frames;
    unsigned rank; /* the clip with the highest is the first to be given up */
    GBytes *rows, *loads;
} Clip;

typedef struct {
    const Optics *optics;
    Raster raster;
    GArray *clips;         /* by reel and frame */
    GPtrArray *reels;      /* each one's Recording, which is not the film's to free */
    GHashTable *registers; /* the keys of those that are written */
    Cast cast;
    size_t size, most_size; /* of the clips */
} Film;

/* `replay` is the run as it was asked for. The film points into the symbols. */
Film *film_make(const Inspector *inspector, Replay replay, const Verdict *verdict, size_t most_size,
                Progress progress);
unsigned film_reel_of_finding(const Film *film, const Verdict *verdict, unsigned finding);
unsigned film_reel_of_worst(const Film *film, const Verdict *verdict);
void film_free(Film *film);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Film, film_free)

#endif
