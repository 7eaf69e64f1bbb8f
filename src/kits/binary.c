#include "kits/binary.h"

#include "kits/files.h"
#include "kits/names.h"

static GPtrArray *public_names(const KitOutput *output, const BinaryInterface *interface,
                               const GArray *scene_names)
{
    GPtrArray *all = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < output->routines->len; i++)
        if (g_array_index(output->routines, Routine, i).owner == ROUTINE_ENTRY_POINT)
            g_ptr_array_add(all, g_strdup(g_array_index(output->routines, Routine, i).name));
    for (const char *const *name = interface->names; *name != NULL; name++)
        g_ptr_array_add(all, g_strdup(*name));
    for (unsigned i = 0; i < scene_names->len; i++)
        g_ptr_array_add(all, name_symbol(&g_array_index(scene_names, Name, i)));
    return all;
}

void add_binary(KitOutput *output, GBytes *bytes, const BinaryInterface *interface, const GArray *scene_names,
                const Symbols *values)
{
    kit_add_bytes(output, "fb_binary.bin", bytes, true);
    g_autoptr(GPtrArray) names = public_names(output, interface, scene_names);
    for (const EquateStyle *style = interface->styles; style->file != NULL; style++) {
        g_autofree char *what =
            g_strdup_printf("The names in fb_binary.bin, which loads at fb_kit, for %s.", style->assemblers);
        GString *text = kit_source(what);
        g_string_prepend_c(text, '\n');
        g_autofree char *comment = g_strconcat("\n", style->comment, NULL);
        g_string_replace(text, "\n;", comment, 0);
        g_string_append_c(g_string_erase(text, 0, 1), '\n');
        for (unsigned name = 0, value = 0; name < names->len; name++)
            if (symbols_value(values, names->pdata[name], &value))
                g_string_append_printf(text, value > UINT8_MAX ? "%s%-23s%s%04X\n" : "%s%-23s%s%02X\n",
                                       style->before, (const char *)names->pdata[name], style->between,
                                       value);
        kit_add_text(output, style->file, text);
    }
}
