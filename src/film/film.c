#include "film/film.h"

#include "film/exposure.h"

/* A frame that the verdict speaks of. Its place in the list is its clip's rank. */
typedef struct {
    unsigned reel;
    uint64_t frame;
} Wish;

typedef struct {
    Film *film;
    const Inspector *inspector;
    GArray *wishes;
    unsigned own_wishes; /* the rest are their neighbours */
    uint64_t plain_end;  /* frames of reel 0 before this are kept while there is room */
    Progress progress;
} Studio;

enum { UNWANTED = G_MAXINT };

static unsigned reel_of(const Film *film, const Recording *input)
{
    unsigned reel = 0;
    return input != NULL && g_ptr_array_find(film->reels, input, &reel) ? reel : 0;
}

static const Recording *input_of_finding(const Verdict *verdict, unsigned finding)
{
    const Exhibit *exhibit = verdict_exhibit(verdict, finding);
    return exhibit != NULL ? exhibit->replay.input : NULL;
}

unsigned film_reel_of_finding(const Film *film, const Verdict *verdict, unsigned finding)
{
    return reel_of(film, input_of_finding(verdict, finding));
}

unsigned film_reel_of_worst(const Film *film, const Verdict *verdict)
{
    return reel_of(film, verdict->tightest.input);
}

static void wish_for(Studio *studio, const Recording *input, uint64_t frame)
{
    if (input != NULL && !g_ptr_array_find(studio->film->reels, input, NULL))
        g_ptr_array_add(studio->film->reels, (void *)input);
    g_array_append_vals(studio->wishes, &(Wish){reel_of(studio->film, input), frame}, 1);
}

/* Errors come first. The frames on either side of each come last: a blend and a picture's foot need them. */
static void make_wishes(Studio *studio, const Verdict *verdict)
{
    for (unsigned pass = 0; pass < 2; pass++) {
        for (unsigned i = 0; i < verdict->findings->len; i++) {
            const Finding *finding = verdict->findings->pdata[i];
            if (finding_is_error(finding->kind) != (pass == 0))
                continue;
            wish_for(studio, input_of_finding(verdict, i), finding->first.frame);
            if (finding->damage.width > 0)
                wish_for(studio, input_of_finding(verdict, i), finding->damage.frame);
        }
    }
    if (verdict->worst.count > 0)
        wish_for(studio, verdict->tightest.input, verdict->worst.frame);
    studio->own_wishes = studio->wishes->len;
    for (unsigned i = 0; i < studio->own_wishes; i++) {
        const Wish wish = g_array_index(studio->wishes, Wish, i);
        g_array_append_vals(studio->wishes,
                            (Wish[]){{wish.reel, MAX(wish.frame, 1) - 1}, {wish.reel, wish.frame + 1}}, 2);
    }
}

static unsigned rank_of(const Studio *studio, unsigned reel, uint64_t frame)
{
    for (unsigned i = 0; i < studio->wishes->len; i++) {
        const Wish *wish = &g_array_index(studio->wishes, Wish, i);
        if (wish->reel == reel && wish->frame / CLIP_FRAMES == frame / CLIP_FRAMES)
            return i;
    }
    return reel == 0 && frame < studio->plain_end ? studio->wishes->len + (unsigned)studio->film->clips->len
                                                  : UNWANTED;
}

static uint64_t last_wanted(const Studio *studio, unsigned reel)
{
    uint64_t last = reel == 0 ? MAX(studio->plain_end, 1) - 1 : 0;
    for (unsigned i = 0; i < studio->wishes->len; i++) {
        const Wish *wish = &g_array_index(studio->wishes, Wish, i);
        if (wish->reel == reel)
            last = MAX(last, wish->frame / CLIP_FRAMES * CLIP_FRAMES + CLIP_FRAMES - 1);
    }
    return last;
}

static size_t clip_size(const Clip *clip)
{
    return g_bytes_get_size(clip->rows) + g_bytes_get_size(clip->loads);
}

static void clip_clear(void *item)
{
    Clip *clip = item;
    g_bytes_unref(clip->rows);
    g_bytes_unref(clip->loads);
}

/* Once room has run out, only wishes are filmed. One clip is kept whatever its size. */
static void add_clip(Studio *studio, Clip clip)
{
    Film *film = studio->film;
    g_array_append_val(film->clips, clip);
    film->size += clip_size(&clip);
    while (film->size > film->most_size && film->clips->len > 1) {
        unsigned least = 0;
        for (unsigned i = 1; i < film->clips->len; i++)
            least = g_array_index(film->clips, Clip, i).rank >= g_array_index(film->clips, Clip, least).rank
                        ? i
                        : least;
        film->size -= clip_size(&g_array_index(film->clips, Clip, least));
        g_array_remove_index(film->clips, least);
        studio->plain_end = 0;
    }
}

/* As far as `last` at most, and no further than the checker went. */
static void film_reel(Studio *studio, unsigned reel, uint64_t last)
{
    Film *film = studio->film;
    g_autoptr(Runner) runner = inspector_start(studio->inspector, film->reels->pdata[reel], true);
    g_autoptr(Origins) origins = origins_new(runner, &film->cast);
    Checker *checker = checker_new(runner, studio->inspector->symbols, last);
    const Camera camera = {runner, checker, origins, &film->cast, film->registers};
    g_autoptr(GByteArray) loads = g_byte_array_new();
    Clip clip = {0};
    Rows *rows = NULL;
    for (bool goes_on = true; goes_on;) {
        runner_step(runner);
        const uint64_t end = MIN(last, last_wanted(studio, reel));
        const unsigned rank = rank_of(studio, reel, runner->number);
        goes_on = checker_watch(checker) && runner_goes_on(runner, true, NULL) && runner->number < end;
        origins_watch(origins);
        if (rows == NULL && rank != UNWANTED) {
            clip = (Clip){reel, runner->number, .rank = rank};
            rows = rows_new();
        }
        if (rows != NULL) {
            expose(&camera, rows, clip.frames++);
            expose_load(&camera, loads);
        }

        if (rank_of(studio, reel, runner->number + 1) != UNWANTED)
            origins_resync(origins);
        if (rows != NULL && (!goes_on || (runner->number + 1) % CLIP_FRAMES == 0)) {
            clip.rows = rows_pack(g_steal_pointer(&rows), clip.frames);
            clip.loads = deflated(loads->data, loads->len);
            g_byte_array_set_size(loads, 0);
            add_clip(studio, clip);
        }
        studio->progress(runner->number, goes_on ? end : runner->number);
    }
    verdict_free(checker_finish(checker, 0));
}

/* A finding can lie a little past the run's end, where the checker went on to see what came of it. */
static uint64_t last_of_reel(const Studio *studio, unsigned reel, uint64_t asked)
{
    if (reel > 0)
        return last_wanted(studio, reel);
    for (unsigned i = 0; i < studio->own_wishes; i++)
        if (g_array_index(studio->wishes, Wish, i).reel == 0)
            asked = MAX(asked, g_array_index(studio->wishes, Wish, i).frame);
    return asked;
}

Film *film_make(const Inspector *inspector, Replay replay, const Verdict *verdict, size_t most_size,
                Progress progress)
{
    const Program *program = inspector->program;
    Film *film = g_new(Film, 1);
    *film = (Film){optics_for(program->machine),
                   raster_of(program->machine, program->model),
                   g_array_new(FALSE, FALSE, sizeof(Clip)),
                   g_ptr_array_new(),
                   g_hash_table_new(NULL, NULL),
                   cast_new(inspector->symbols),
                   0,
                   most_size};
    g_array_set_clear_func(film->clips, clip_clear);
    g_ptr_array_add(film->reels, replay.input);
    g_autoptr(GArray) wishes = g_array_new(FALSE, FALSE, sizeof(Wish));
    const uint64_t first = inspector_first_frame(inspector);
    Studio studio = {film, inspector, wishes, 0, first + MIN(replay.frames, MOST_PLAIN_FRAMES) + 1, progress};
    make_wishes(&studio, verdict);
    for (unsigned reel = 0; reel < film->reels->len; reel++)
        film_reel(&studio, reel, last_of_reel(&studio, reel, first + replay.frames));
    return film;
}

void film_free(Film *film)
{
    g_array_unref(film->clips);
    g_ptr_array_unref(film->reels);
    g_hash_table_unref(film->registers);
    cast_clear(&film->cast);
    g_free(film);
}
