/* The names that one place goes by: its labels, constants with its address, and NAME+k. */
#include "map/advice.h"

enum { MOST_NAMES = 32 };

typedef struct {
    GArray *list;
    GHashTable *places; /* one more than the index in `list`, by layer and address */
} Places;

/* Variables that overlay one another lie in different layers, but share their bytes. */
static void add_name(const Places *places, const Atom *holder, uint16_t at, const Atom *where, char *name)
{
    const Layer *layer = holder != NULL ? holder->stretch->layer : where->stretch->layer;
    gpointer key =
        GUINT_TO_POINTER((holder != NULL && holder->stretch->is_written ? layer->number << 16 : 0) | at);
    if (!g_hash_table_contains(places->places, key)) {
        Advice *added =
            advice_add(places->list, ADVICE_ALIAS, where,
                       holder != NULL && holder->role != ATOM_CODE ? atom_end(holder) - at : 1, "%s", "");
        added->layer = layer;
        added->at = at;
        added->address = holder != NULL ? (uint16_t)(holder->address + at - holder->start) : at;
        g_hash_table_insert(places->places, key, GUINT_TO_POINTER(places->list->len));
    }
    Advice *advice =
        &g_array_index(places->list, Advice, GPOINTER_TO_UINT(g_hash_table_lookup(places->places, key)) - 1);
    if (advice->names->len == MOST_NAMES ||
        g_ptr_array_find_with_equal_func(advice->names, name, g_str_equal, NULL)) {
        g_free(name);
        return;
    }
    g_ptr_array_add(advice->names, name);
    unsigned free = 0;
    while (free < MOST_ADVICE_PLACES && advice->where[free] != NULL && advice->where[free] != where)
        free++;
    if (free < MOST_ADVICE_PLACES)
        advice->where[free] = where;
}

static void take_spelling(const Places *places, const Contents *contents, const Spelling *spelling)
{
    const Atom *holder = atom_meant(contents, spelling->user->stretch->layer, spelling->at);
    const AreaKind area = contents_area(contents, spelling->at)->kind;
    const Effect effect = atom_effect(contents, spelling->user);
    if (area == AREA_HARDWARE || effect.width == 0 || (holder != NULL && holder->role == ATOM_CODE) ||
        (spelling->offset < 0 && effect.reach == REACH_INDEXED))
        return;
    if (spelling->offset != 0) {
        add_name(places, holder, spelling->at, spelling->user,
                 g_strdup_printf("%s%+d", spelling->name, spelling->offset));
    } else if (spelling->is_constant) {
        add_name(places, holder, spelling->at, spelling->user, g_strdup(spelling->name));
        if (holder != NULL && holder->role == ATOM_SPACE && holder->start < spelling->at &&
            atom_name(holder) != NULL)
            add_name(places, holder, spelling->at, holder,
                     contents_name(contents, holder->stretch->layer, spelling->at));
    }
}

/* Two sums that meet in the middle of a table are no news. */
static bool is_shared(const Advice *place)
{
    bool has_own_name = false;
    for (unsigned i = 0; i < place->names->len; i++)
        has_own_name |= strpbrk(place->names->pdata[i], "+-") == NULL;
    return has_own_name && place->names->len > 1;
}

void find_aliases(GArray *list, const Contents *contents, const Uses *uses)
{
    g_autoptr(GArray) all = advice_list_new();
    g_autoptr(GHashTable) by_place = g_hash_table_new(NULL, NULL);
    const Places places = {all, by_place};
    for (unsigned i = 0; i < contents->labels->len; i++) {
        const Label *label = contents->labels->pdata[i];
        if (label->atom != NULL && label_is_own_name(label) && label->namesake == NULL &&
            g_hash_table_lookup(contents->labels_by_name, label->name) == label)
            add_name(&places, label->atom, label->at, label->atom, g_strdup(label->name));
    }
    for (unsigned i = 0; i < uses->spellings->len; i++)
        take_spelling(&places, contents, &g_array_index(uses->spellings, Spelling, i));
    for (unsigned i = 0; i < all->len; i++) {
        Advice *place = &g_array_index(all, Advice, i);
        if (!is_shared(place))
            continue;
        g_ptr_array_add(place->names, NULL);
        g_free(place->message);
        place->message = g_strjoinv(" = ", (char **)place->names->pdata);
        g_ptr_array_set_size(place->names, (int)place->names->len - 1);
        const Advice kept = {place->kind,
                             place->layer,
                             place->at,
                             place->address,
                             place->bytes,
                             g_ptr_array_ref(place->names),
                             g_steal_pointer(&place->message),
                             {place->where[0], place->where[1], place->where[2]}};
        g_array_append_val(list, kept);
    }
}
