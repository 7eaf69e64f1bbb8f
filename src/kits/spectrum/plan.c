#include "kits/spectrum/plan.h"

#include "kits/ranges.h"
#include "kits/spectrum/budget.h"
#include "kits/spectrum/store.h"

enum {
    PAGE = 256,
    LEAST_ALLOWANCE = 800,
    BUS_PREFERENCE = 500,  /* T-states that the game may lose by it */
    COMPILED_OVERHEAD = 5, /* bytes of a compiled drawing besides its rows, over an uncompiled one's */
    SPARE_BYTES = 384      /* for the trial, and for the parts that change with the schedule */
};

static unsigned round_up(unsigned value, unsigned unit)
{
    return (value + unit - 1) / unit * unit;
}

static void make_schedules(Plan *plan)
{
    Beam beams[MODELS];
    for (unsigned model = 0; model < MODELS; model++)
        beam_init(&beams[model], model);
    g_auto(Costs) costs;
    costs_init(&costs, plan->design, &plan->drawings);
    plan->bus = schedule_by_bus(&costs, beams);
    plan->interrupt = schedule_by_interrupt(&costs, beams, false);
    plan->bus.possible &=
        plan->bus.allowance[SPECTRUM_48] + BUS_PREFERENCE >= plan->interrupt.allowance[SPECTRUM_48];
    if (plan->bus.possible && plan->design->extras->screen.slow_plus2a)
        plan->interrupt = schedule_by_interrupt(&costs, beams, true);
    for (unsigned model = 0; model < MODELS; model++)
        g_free(beams[model].delays);
}

static void place(Plan *plan)
{
    const Extras *extras = plan->design->extras;
    const unsigned copies = copy_pages(plan->design) * PAGE;
    const unsigned unrolled = round_up(unrolled_bytes(plan), PAGE);
    plan->store_bytes = store_write(plan, NULL);
    plan->kit_at = extras->place.kit != 0 ? extras->place.kit
                                          : MAX(FAST_RAM, round_up(FREE_RAM + plan->store_bytes, 2 * PAGE));
    plan->work_at = extras->place.work != 0 ? extras->place.work : RAM_END - copies - unrolled - 2 * PAGE;
    plan->unrolled_at = plan->work_at + copies;
    plan->vectors_at = plan->unrolled_at + unrolled;
    plan->work_end = plan->vectors_at + 2 * PAGE;
}

void *scroller_plan(const Scene *scene, GError **error)
{
    Design *design = scroller_design(scene, error);
    if (design == NULL)
        return NULL;
    Plan *plan = g_new0(Plan, 1);
    plan->design = design;
    drawings_make(&plan->drawings, design);
    make_schedules(plan);
    place(plan);
    if (!check_placing(plan, error))
        g_clear_pointer(&plan, scroller_free);
    return plan;
}

/* The free bytes after the kit, and after the game if that follows it. */
static unsigned room_to_grow(const Plan *plan, const Symbols *values)
{
    const Scene *scene = plan->design->scene;
    const unsigned code = plan->design->extras->place.code;
    const unsigned end = part_range(values, NULL, code != 0 ? "fb_kit" : "fb_game", 0).end;
    unsigned limit = plan->work_at >= plan->kit_at ? plan->work_at : RAM_END;
    limit = code >= plan->kit_at ? MIN(limit, code) : limit;
    for (unsigned i = 0; i < scene->reserves->len; i++) {
        const Reserve *reserve = &g_array_index(scene->reserves, Reserve, i);
        limit = reserve->start >= plan->kit_at ? MIN(limit, reserve->start) : limit;
    }
    return limit - MIN(limit, end + SPARE_BYTES);
}

static unsigned box_size(const Look *look)
{
    return look->sprite->art->height * (SPRITE_SIDE + 1) + look->sprite->width;
}

/* Compiles the sprites of one size, if they fit. Gives their bytes. */
static unsigned compile_size(Plan *plan, unsigned size, unsigned room)
{
    unsigned bytes = 0;
    for (unsigned pass = 0; pass < 2 && bytes <= room; pass++) {
        for (unsigned i = 0; i < plan->drawings.all->len; i++) {
            Drawing *drawing = drawing_at(&plan->drawings, i);
            if (box_size(drawing->look) != size)
                continue;
            bytes += pass == 0 ? drawing->code_bytes + COMPILED_OVERHEAD : 0;
            drawing->compiled = pass == 1;
        }
    }
    return bytes;
}

/* An object is planned for the slowest look that it can wear, so sprites of a size gain only together. */
static void compile_what_fits(Plan *plan, unsigned room)
{
    unsigned left = room;
    unsigned wanted = 0;
    for (unsigned size = SPRITE_SIDE * (SPRITE_SIDE + 2); size > 0; size--) {
        const unsigned bytes = compile_size(plan, size, left);
        left -= bytes <= left ? bytes : 0;
        wanted += bytes;
    }
    plan->uncompiled_bytes = wanted - MIN(wanted, room);
}

bool scroller_refit(void *any_plan, const Symbols *values, GError **error)
{
    Plan *plan = any_plan;
    const Plan first = *plan;
    const unsigned room = room_to_grow(plan, values);
    /* The schedule sets the size of the store and of the work area, and they may take some of the room. */
    for (unsigned lost = 0, assumed = G_MAXUINT; assumed == G_MAXUINT || lost > assumed;) {
        assumed = lost;
        compile_what_fits(plan, room - MIN(room, lost));
        make_schedules(plan);
        place(plan);
        lost = MAX(plan->kit_at, first.kit_at) - first.kit_at + first.work_at -
               MIN(plan->work_at, first.work_at);
    }
    return check_placing(plan, error) &&
           check_allowance(plan, LEAST_ALLOWANCE, "the least of games", 0, error);
}

void scroller_free(void *any_plan)
{
    Plan *plan = any_plan;
    drawings_clear(&plan->drawings);
    g_free(plan->design);
    g_free(plan);
}
