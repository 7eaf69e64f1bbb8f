#include "kits/kit.h"

#include "base/files.h"
#include "kits/atari2600/kit.h"
#include "kits/bbc/kit.h"
#include "kits/c64/kit.h"
#include "kits/spectrum/kit.h"

static const Kit *const KITS[] = {&ATARI2600_KIT, &SPECTRUM_KIT, &C64_KIT, &BBC_KIT};
static const Dialect *const DIALECTS[] = {&ATARI2600_DIALECT, &SPECTRUM_DIALECT, &C64_DIALECT, &BBC_DIALECT,
                                          NULL};

const Dialect *const *kit_dialects(void)
{
    return DIALECTS;
}

const Kit *kit_for(const Scene *scene)
{
    const Kit *const *kit = KITS;
    while (kit + 1 < KITS + G_N_ELEMENTS(KITS) && (*kit)->dialect != scene->dialect)
        kit++;
    return *kit;
}

static void clear_file(void *item)
{
    g_free(((KitFile *)item)->name);
    g_bytes_unref(((KitFile *)item)->bytes);
}

static void clear_allowance(void *item)
{
    g_free(((Allowance *)item)->detail);
}

KitOutput *kit_output_new(void)
{
    KitOutput *output = g_new(KitOutput, 1);
    *output = (KitOutput){.files = g_array_new(FALSE, FALSE, sizeof(KitFile)),
                          .routines = g_array_new(FALSE, FALSE, sizeof(Routine)),
                          .allowances = g_array_new(FALSE, FALSE, sizeof(Allowance)),
                          .notes = g_ptr_array_new_with_free_func(g_free),
                          .warnings = g_ptr_array_new_with_free_func(g_free),
                          .hints = g_string_new(NULL)};
    g_array_set_clear_func(output->files, clear_file);
    g_array_set_clear_func(output->allowances, clear_allowance);
    return output;
}

void kit_output_free(KitOutput *output)
{
    g_array_unref(output->files);
    g_array_unref(output->routines);
    g_array_unref(output->allowances);
    g_ptr_array_unref(output->notes);
    g_ptr_array_unref(output->warnings);
    g_string_free(output->hints, TRUE);
    g_free(output);
}

void kit_add_bytes(KitOutput *output, const char *name, GBytes *bytes, bool published)
{
    const KitFile file = {g_strdup(name), bytes, published};
    g_array_append_val(output->files, file);
}

void kit_add_text(KitOutput *output, const char *name, GString *text)
{
    kit_add_bytes(output, name, g_string_free_to_bytes(text), true);
}

void kit_add_allowance(KitOutput *output, Allowance allowance)
{
    g_array_append_val(output->allowances, allowance);
}

void kit_add_routine(KitOutput *output, const char *name, RoutineOwner owner)
{
    const Routine routine = {.name = name, .owner = owner};
    g_array_append_val(output->routines, routine);
}

const Routine *kit_routine(const KitOutput *output, const char *name)
{
    for (unsigned i = 0; i < output->routines->len; i++)
        if (strcmp(g_array_index(output->routines, Routine, i).name, name) == 0)
            return &g_array_index(output->routines, Routine, i);
    return NULL;
}

GString *kit_source(const char *what)
{
    GString *text = g_string_new(NULL);
    g_string_printf(
        text, "; %s\n; Made by flyback build, which will write it again. SPDX-License-Identifier: 0BSD\n",
        what);
    return text;
}

static const char DRIVER[] = "fb_driver.asm";

static void add_engine_file(KitOutput *output, const Scene *scene, const char *name, bool published)
{
    g_autofree char *path = g_strconcat("kits/", scene->dialect->machine->name, "/engine/", name, NULL);
    kit_add_bytes(output, name, file_embedded(path), published);
}

void kit_add_engine(KitOutput *output, const Scene *scene, const char *const *names)
{
    for (; *names != NULL; names++)
        add_engine_file(output, scene, *names, true);
    if (scene->code_path == NULL)
        add_engine_file(output, scene, DRIVER, true);
    add_engine_file(output, scene, "fb_trial.asm", false);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    GString *text = kit_source("In the trial, the hooks do nothing.");
    for (unsigned i = 0; i < scene->hooks->len; i++)
        if (g_hash_table_add(named, scene_hook(scene, i)->name))
            g_string_append_printf(text, "%s\n", scene_hook(scene, i)->name);
    kit_add_bytes(output, "fb_hook_names.inc", g_string_free_to_bytes(text), false);
}

char *kit_game_file(const Scene *scene)
{
    return scene->code_path != NULL ? g_path_get_basename(scene->code_path) : g_strdup(DRIVER);
}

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

bool kit_check_backdrop(unsigned number, unsigned count, GError **error)
{
    return number < count ||
           FAIL(error, FB_FALLS_SHORT, "the game chooses backdrop %u, and the last is %u", number, count - 1);
}

bool kit_check_score(uint8_t digits, GError **error)
{
    return (digits <= 0x99 && (digits & 0x0F) <= 9) ||
           FAIL(error, FB_FALLS_SHORT, "the game puts $%02X in fb_score, which is not two decimal digits",
                digits);
}

bool kit_read_score(const uint8_t digits[3], long *score, GError **error)
{
    *score = 0;
    for (unsigned i = 0; i < 3; i++) {
        if (!kit_check_score(digits[i], error))
            return false;
        *score = *score * 100 + digits[i] / 16 * 10 + digits[i] % 16;
    }
    return true;
}
