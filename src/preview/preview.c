#include "preview/preview.h"

#include "base/text.h"
#include "build/workshop.h"

Preview *preview_open(const char *scene, const char *model, GError **error)
{
    g_autoptr(Preview) preview = g_new0(Preview, 1);
    return build_plan(&preview->build, scene, model, error) ? g_steal_pointer(&preview) : NULL;
}

static bool run_frame(Preview *preview, GError **error)
{
    Proof *proof = &preview->build.proof;
    runner_step(preview->runner);
    observer_watch(preview->observer, proof, preview->runner);
    return proof->mismatch == NULL ||
           scene_fail(preview->build.scene, 0, error, (FbErrorCode)proof->mismatch->code, "%s",
                      proof->mismatch->message);
}

static bool start_program(Preview *preview, GError **error)
{
    Build *build = &preview->build;
    if (!workshop_make_game(build, error))
        return false;
    build->proof = (Proof){build->kit,
                           build->plan,
                           .routines = build->output->routines,
                           .load = &build->output->load,
                           .symbols = build->game.symbols,
                           .may_miss_frames = true};
    preview->runner = program_start(build->game.program, true);
    preview->observer = observer_new(&build->proof, preview->runner);
    preview->model = *preview->runner->model;
    preview->pixels = observer_twin(preview->observer);
    return true;
}

bool preview_start(Preview *preview, ViewOptions options, const char *input, GError **error)
{
    const FbMachine *machine = preview_machine(preview);
    const Viewer *viewer = preview->build.kit->viewer;
    preview->options = options;
    preview->held = g_new0(bool, g_strv_length((char **)machine->controls));
    preview->input = input != NULL ? recording_read(input, machine, error) : recording_new();
    if (preview->input == NULL || viewer == NULL)
        return preview->input != NULL && start_program(preview, error);
    preview->flight = viewer->begin(preview->build.plan, options, &preview->model);
    preview->pixels = preview->flight_pixels = g_malloc0_n(preview->model.width, preview->model.height);
    return true;
}

void preview_hold(Preview *preview, unsigned control, bool held)
{
    preview->held[control] = held;
    if (preview->runner != NULL)
        preview->runner->machine->set_control(preview->runner->state, control, held);
}

/* The stick, the cursor key or the letter. */
static int holds(const Preview *preview, const char *way, char letter)
{
    const char *const *controls = preview_machine(preview)->controls;
    const char key[] = {letter, '\0'};
    for (unsigned i = 0; controls[i] != NULL; i++) {
        const char *name = strchr(controls[i], '.');
        if (preview->held[i] && name != NULL && !g_str_has_prefix(controls[i], "p2.") &&
            (strcmp(name + 1, way) == 0 || strcmp(name + 1, key) == 0))
            return 1;
    }
    return 0;
}

bool preview_step(Preview *preview, GError **error)
{
    preview->frame++;
    for (; preview->next_input < preview->input->len; preview->next_input++) {
        const InputEvent *event = &g_array_index(preview->input, InputEvent, preview->next_input);
        if (event->frame > preview->frame)
            break;
        preview_hold(preview, event->control, event->held);
    }
    if (preview->flight != NULL) {
        preview->status = preview->build.kit->viewer->fly(
            preview->flight, holds(preview, "right", 'd') - holds(preview, "left", 'a'),
            holds(preview, "down", 's') - holds(preview, "up", 'w'), preview->flight_pixels);
        return true;
    }
    do {
        if (!run_frame(preview, error))
            return false;
    } while (preview->build.proof.frames_verified == 0 && preview->runner->number < LONGEST_START_UP);
    return preview->build.proof.frames_verified > 0 ||
           scene_fail(preview->build.scene, 0, error, FB_FALLS_SHORT, "the kit never got to draw a frame");
}

char *preview_describe(const Preview *preview)
{
    const ViewStatus *status = &preview->status;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "frame %" PRIu64, preview->frame);
    if (preview->flight != NULL)
        g_string_append_printf(text, ", origin (%u, %u) at &%04X, %u free slot%s", status->x, status->y,
                               status->start, status->free_slots, plural(status->free_slots));
    if (preview->options.wide > 0)
        g_string_append_printf(text, ", live for %u of the %u added tiles", status->widening,
                               preview->options.wide);
    return g_string_free(text, FALSE);
}

void preview_free(Preview *preview)
{
    g_clear_pointer(&preview->observer, observer_free);
    g_clear_pointer(&preview->runner, runner_free);
    g_clear_pointer(&preview->input, g_array_unref);
    g_free(preview->flight);
    g_free(preview->flight_pixels);
    g_free(preview->held);
    build_clear(&preview->build);
    g_free(preview);
}
