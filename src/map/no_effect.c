#include "map/advice.h"

static char *describe(const Contents *contents, const Node *node)
{
    const Effect *effect = &node->effect;
    if (effect->flow != FLOW_ON)
        return g_strdup("its condition is never met");
    if (effect->stores) {
        g_autofree char *name =
            contents_name(contents, contents_layer(contents, 0), (uint16_t)node->touches.start);
        return name != NULL ? g_strdup_printf("nothing needs what it puts in %s", name)
                            : g_strdup_printf("nothing needs what it puts at $%02X", effect->address);
    }
    const Resources results =
        effect->writes >= FIRST_REGISTER ? effect->writes & (Resources)~ALL_FLAGS : effect->writes;
    return g_strdup((results & ~node->leaves_same) == 0 ? "what it sets has that value already"
                                                        : "nothing needs its result");
}

void find_no_effect(GArray *list, const Graph *graph)
{
    for (const Node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        if (!node->is_idle)
            continue;
        g_autofree char *message = describe(graph->contents, node);
        char *name = contents_name(graph->contents, node->atom->stretch->layer, node->at);
        Advice *advice = advice_add(list, ADVICE_NO_EFFECT, node->atom, node->atom->size, "%s", message);
        if (name != NULL)
            g_ptr_array_add(advice->names, name);
    }
}
