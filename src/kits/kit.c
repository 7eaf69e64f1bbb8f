#include "kits/kit.h"

#include "kits/atari2600/kit.h"
#include "kits/bbc/kit.h"
#include "kits/c64/kit.h"
#include "kits/names.h"
#include "kits/spectrum/kit.h"

static const Kit *const KITS[] = {&ATARI2600_KIT, &SPECTRUM_KIT, &C64_KIT, &BBC_KIT};
static const Dialect *const DIALECTS[] = {&ATARI2600_DIALECT, &SPECTRUM_DIALECT, &C64_DIALECT, &BBC_DIALECT,
                                          NULL};

const Dialect *const *kit_dialects(void)
{
    return DIALECTS;
}

const Kit *kit_for_machine(const FbMachine *machine)
{
    const Kit *const *kit = KITS;
    while (kit + 1 < KITS + G_N_ELEMENTS(KITS) && (*kit)->dialect->machine != machine)
        kit++;
    return *kit;
}

const Kit *kit_for(const Scene *scene)
{
    return kit_for_machine(scene->dialect->machine);
}

void *kit_plan(const Kit *kit, const Scene *scene, GError **error)
{
    void *plan = check_game_names(scene, error) ? kit->plan(scene, error) : NULL;
    g_autoptr(GArray) names = plan != NULL ? kit->names(plan) : NULL;
    if (plan != NULL && !check_names(scene, names, error))
        g_clear_pointer(&plan, kit->free_plan);
    return plan;
}
