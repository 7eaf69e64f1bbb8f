#include "kits/routines.h"

void kit_add_game_routines(KitOutput *output, const Scene *scene)
{
    kit_add_routine(output, "game_frame", ROUTINE_OF_GAME);
    for (unsigned i = 0; i < scene->hooks->len; i++)
        kit_add_routine(output, scene_hook(scene, i)->name, ROUTINE_OF_GAME);
}

void kit_add_usual_routines(KitOutput *output, const Scene *scene, bool has_score)
{
    static const char *const OF_OBJECTS[] = {"fb_spawn", "fb_remove",  "fb_move",
                                             "fb_flip",  "fb_animate", "fb_overlap"};
    kit_add_routine(output, "fb_init", ROUTINE_ENTRY_POINT);
    kit_add_routine(output, "fb_frame", ROUTINE_ENTRY_POINT);
    kit_add_routine(output, "fb_wait", ROUTINE_ENTRY_POINT);
    for (size_t i = 0; i < G_N_ELEMENTS(OF_OBJECTS) && scene->objects->len > 0; i++)
        kit_add_routine(output, OF_OBJECTS[i], ROUTINE_ENTRY_POINT);
    kit_add_routine(output, "fb_read_stick", ROUTINE_ENTRY_POINT);
    if (has_score)
        kit_add_routine(output, "fb_add_score", ROUTINE_ENTRY_POINT);
    kit_add_routine(output, "fb_set_backdrop", ROUTINE_ENTRY_POINT);
    kit_add_game_routines(output, scene);
}

bool kit_check_hook(const Scene *scene, const Hook *hook, const KitOutput *output, GError **error)
{
    const unsigned measured = kit_routine(output, hook->name)->worst_cycles;
    return measured <= hook->cycles ||
           scene_fail(scene, hook->line, error, FB_FALLS_SHORT,
                      "the hook %s takes up to %u cycles with its call, %u more than it asks for", hook->name,
                      measured, measured - hook->cycles);
}

bool kit_check_frame(const Scene *scene, FrameShare share, KitOutput *output, GError **error)
{
    unsigned game = kit_routine(output, "game_frame")->worst_cycles;
    unsigned line = 0;
    for (unsigned i = 0; i < scene->hooks->len && share.kit + game <= share.available; i++) {
        if (!kit_check_hook(scene, scene_hook(scene, i), output, error))
            return false;
        game += scene_hook(scene, i)->cycles;
        line = scene_hook(scene, i)->line;
    }
    if (share.kit + game > share.available)
        return scene_fail(scene, line, error, FB_FALLS_SHORT,
                          "this cannot keep up with the frames: it is %u cycles over. Of a frame's %u, at "
                          "worst %s, and the game%s %u",
                          share.kit + game - share.available, frame_cycles(scene), share.taken,
                          line != 0 ? " with its hooks" : "", game);
    kit_add_allowance(output,
                      (Allowance){"kit", "cycles", share.kit, share.available, g_strdup(share.detail)});
    kit_add_allowance(output, (Allowance){"game", "cycles", game, share.available - share.kit,
                                          g_strdup("game_frame at its worst, and the hooks")});
    return true;
}
