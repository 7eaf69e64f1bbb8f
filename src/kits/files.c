#include "kits/files.h"

#include "base/files.h"

static const char DRIVER[] = "fb_driver.asm";

GString *kit_source(const char *what)
{
    GString *text = g_string_new(NULL);
    g_string_printf(
        text, "; %s\n; Made by flyback build, which will write it again. SPDX-License-Identifier: 0BSD\n",
        what);
    return text;
}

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
