/* A film and its verdict, for the page. */
#include "film/exposure.h"
#include "report/page/parts.h"
#include "report/summary.h"
#include "report/verdict.h"

/* A list, since there may be tens of thousands. */
static json_t *json_actor(const Actor *actor, bool has_banks)
{
    const Place *place = &actor->place;
    json_t *lines = json_array();
    const SourceLine *shown = source_line_to_show(place->source);
    for (const SourceLine *line = place->source; line != NULL; line = line->caller)
        if (line == shown || line->line > 0)
            json_array_insert_new(
                lines, line == shown ? 0 : json_array_size(lines),
                json_pack("[o, i, o]", json_text(line->file), line->line, json_source_text(line)));
    return json_pack("[i, i, o, s, b, o, b]", place->address.offset, has_banks ? place->address.bank : 0,
                     json_text(place->symbol), place->instruction, actor->is_patched, lines,
                     actor->is_interrupt);
}

/* Up to `most` of them, or to `end`. They are added to the keys. */
static json_t *json_keys(const uint8_t *numbers, unsigned most, unsigned end, GHashTable *keys)
{
    json_t *list = json_array();
    for (unsigned i = 0; i < most && numbers[i] != end; i++) {
        json_array_append_new(list, json_integer(numbers[i]));
        g_hash_table_add(keys, GUINT_TO_POINTER(numbers[i]));
    }
    return list;
}

static json_t *json_roles(const Optics *optics, GHashTable *keys)
{
    static const char *const SUPPLIES[] = {"none", "memory", "register"};
    json_t *roles = json_array();
    for (const Role *role = optics->roles; role < optics->roles + optics->role_count; role++)
        json_array_append_new(roles,
                              json_pack("{s:s, s:s?, s:s, s:o, s:o}", "thing", role->thing, "source",
                                        role->source, "supply", SUPPLIES[role->supply], "registers",
                                        json_keys(role->registers, MOST_ROLE_REGISTERS, UNNAMED, keys),
                                        "colours", json_keys(role->colours, MOST_ROLE_COLOURS, 0, keys)));
    return roles;
}

static int by_key(const void *a, const void *b)
{
    return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

static json_t *json_registers(const Film *film)
{
    json_t *names = json_object();
    g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(film->registers), by_key);
    for (const GList *item = keys; item != NULL; item = item->next) {
        const unsigned key = GPOINTER_TO_UINT(item->data);
        g_autofree char *number = g_strdup_printf("%u", key);
        g_autofree char *name = film->optics->name_register(
            key < OTHER_REGISTERS ? key : key - OTHER_REGISTERS, key < OTHER_REGISTERS);
        json_object_set_new(names, number, json_string(name));
    }
    return names;
}

static json_t *json_model(const FbModel *model)
{
    json_t *palette = json_array();
    for (unsigned i = 0; i < model->colours; i++) {
        const FbColour colour = model->colour((uint8_t)i);
        json_array_append_new(palette, json_pack("[i, i, i]", colour.red, colour.green, colour.blue));
    }
    return json_pack("{s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:o}", "width", model->width, "height",
                     model->height, "first_line", model->first_line, "lines", model->lines, "line_cycles",
                     model->line_cycles, "cycles_per_second", model->cycles_per_second, "pixel_width",
                     model->pixel_width, "pixel_height", model->pixel_height, "palette", palette);
}

json_t *page_film(const Film *film, const FbModel *model)
{
    json_t *actors = json_array();
    for (uint32_t number = 0; number < film->cast.actors->len; number++)
        json_array_append_new(actors, json_actor(cast_actor(&film->cast, number),
                                                 film->cast.symbols->banked_from <=
                                                     cast_actor(&film->cast, number)->place.address.offset));
    json_t *roles = json_roles(film->optics, film->registers);
    const Raster *raster = &film->raster;
    return json_pack("{s:o, s:{s:i, s:i, s:i, s:i}, s:o, s:o, s:o}", "model", json_model(model), "raster",
                     "left", raster->left, "width", raster->width, "first_x", raster->first_x, "cycle_pixels",
                     raster->cycle_pixels, "roles", roles, "registers", json_registers(film), "actors",
                     actors);
}

json_t *page_clips(const Film *film)
{
    json_t *clips = json_array();
    for (unsigned i = 0; i < film->clips->len; i++) {
        const Clip *clip = &g_array_index(film->clips, Clip, i);
        json_array_append_new(clips, json_pack("{s:i, s:I, s:i, s:o, s:o}", "reel", clip->reel, "first",
                                               (json_int_t)clip->first, "frames", clip->frames, "rows",
                                               json_base64(clip->rows), "loads", json_base64(clip->loads)));
    }
    return clips;
}

/* What `--json` gives, with each finding's reel and source text. */
json_t *page_verdict(const Dossier *dossier, const Film *film)
{
    const Verdict *verdict = dossier->verdict;
    const Program *program = dossier->inspector->program;
    json_t *report = json_verdict(program, verdict);
    for (unsigned i = 0; i < verdict->findings->len; i++) {
        const Finding *finding = verdict->findings->pdata[i];
        json_t *told = json_array_get(json_object_get(report, "findings"), i);
        json_t *where = json_object_get(told, "where");
        json_object_set_new(told, "reel", json_integer(film_reel_of_finding(film, verdict, i)));
        while (json_array_size(where) > finding->places)
            json_array_remove(where, finding->places);
        for (unsigned place = 0; place < finding->places; place++) {
            const SourceLine *line = finding->where[place].source;
            json_object_set_new(json_array_get(where, place), "text",
                                json_source_text(source_line_to_show(line)));
        }
    }
    g_autofree char *margin = describe_missed_margin(verdict);
    json_object_update_new(report, json_pack("{s:s, s:i, s:o}", "machine_title", program->machine->title,
                                             "worst_reel", film_reel_of_worst(film, verdict), "missed_margin",
                                             json_text(margin)));
    return report;
}
