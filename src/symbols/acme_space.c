#include "symbols/acme_space.h"

#include "symbols/constants.h"
#include "symbols/inventory.h"

AcmeSpace acme_space_new(void)
{
    return (AcmeSpace){layout_new(FB_6502), constants_new(), 0, NO_ADDRESS};
}

void acme_space_clear(AcmeSpace *space)
{
    layout_clear(&space->layout);
    g_hash_table_unref(space->constants);
}

void acme_space_define(const AcmeSpace *space, const char *name, const char *sum)
{
    if (*name != '.' && *name != '@')
        constants_bind(space->constants, name, sum);
}

void acme_space_label(AcmeSpace *space, const Symbols *symbols, const char *name)
{
    unsigned value = 0;
    if (symbols_value(symbols, name, &value))
        space->next = (uint16_t)value;
}

static const char *after(const char *text, char mark)
{
    text += text != NULL ? strspn(text, " \t") : 0;
    return text != NULL && *text == mark ? text + 1 : NULL;
}

void acme_space_move(AcmeSpace *space, Layout *code, int next)
{
    for (; code->first_name < code->names->len && space->next != NO_ADDRESS; code->first_name++) {
        const LayoutName *name = &g_array_index(code->names, LayoutName, code->first_name);
        layout_name(&space->layout, name->name, space->next, name->is_local);
    }
    code->first_name = code->names->len;
    space->next = next;
}

void acme_space_take(AcmeSpace *space, Layout *code, const char *text, bool may_be_skipped,
                     const SourceLine *line)
{
    const char *origin = *text == '*' ? after(text + 1, '=') : NULL;
    const char *count = *text == '!' ? text + strlen("!skip") : origin != NULL ? after(origin, '*') : NULL;
    count = origin != NULL && count != NULL ? after(count, '+') : count;
    const int64_t value = constant_value(space->constants, count != NULL    ? count
                                                           : origin != NULL ? origin
                                                                            : "");
    const bool is_known = value >= 0 && value < ADDRESSES && !may_be_skipped;
    acme_space_move(space, code, space->next);
    if (count != NULL && space->next != NO_ADDRESS) {
        Statement *statement = layout_add(&space->layout, (uint16_t)space->next, SPAN_DATA);
        statement->size = is_known ? (uint32_t)value : 0;
        statement->is_open = !is_known;
        statement->is_unwritten = statement->reserved = true;
        statement->source = line;
        statement->output = code->statements->len;
    }
    const int start = count != NULL ? space->next : 0;
    space->next =
        is_known && start != NO_ADDRESS && start + value < ADDRESSES ? start + (int)value : NO_ADDRESS;
}

void acme_space_add_to_inventory(AcmeSpace *space, unsigned statement, const Reading *reading)
{
    const Layout *layout = &space->layout;
    if (statement == 0)
        layout_await_rest(&space->layout);
    while (space->added < layout->statements->len &&
           layout_statement(layout, space->added)->output <= statement)
        inventory_add(reading->symbols->inventory, layout_statement(layout, space->added++), reading->memory);
}
