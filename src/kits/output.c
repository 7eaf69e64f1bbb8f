#include "kits/output.h"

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
