#include "testing/binding.h"

static bool bind_memory(Binding *binding, const Field *field, const Session *session, GError **error)
{
    unsigned address = 0;
    g_autofree char *lower = g_ascii_strdown(field->name, -1);
    if (!session_find(session, field->name, &address, NULL) &&
        register_named(session_machine(session)->processor, lower) != NULL)
        return FAIL(error, FB_UNUSABLE, "there is no symbol \"%s\"; the register is \"%s\"", field->name,
                    lower);
    if (!session_find(session, field->name, &address, error))
        return false;
    for (unsigned i = 0; i < field->shape.count * shape_size(&field->shape); i++) {
        FbAddress place;
        if (!session_locate(session, address + i, true, &place, error)) {
            g_prefix_error(error, "%s: ", field->name);
            return false;
        }
        g_array_append_val(binding->cells, place.cell);
    }
    return true;
}

bool binding_make(Binding *binding, const Fields *fields, const Session *session, GError **error)
{
    *binding = (Binding){fields, g_new0(const Register *, fields_count(fields)),
                         g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    for (unsigned i = 0; i < fields_count(fields); i++) {
        const Field *field = field_at(fields, i);
        const Register *which = register_named(session_machine(session)->processor, field->name);
        binding->registers[i] = which;
        if (which == NULL && !bind_memory(binding, field, session, error))
            return false;
        if (which != NULL &&
            (field->shape.is_list || (which->bits == 1 ? field->shape.least < 0 || field->shape.most > 1
                                                       : 8 * shape_size(&field->shape) > which->bits)))
            return FAIL(error, FB_UNUSABLE,
                        "the register %s has only %u bit%s; for a symbol of that name, write [\"%s+0\"]",
                        which->name, which->bits, which->bits > 1 ? "s" : "", which->name);
        if (which != NULL && which->offset == offsetof(FbCpu, pc))
            return FAIL(error, FB_UNUSABLE, "the call itself decides %s", which->name);
    }
    return true;
}

void binding_clear(Binding *binding)
{
    g_clear_pointer(&binding->registers, g_free);
    g_clear_pointer(&binding->cells, g_array_unref);
}

void binding_store(const Binding *binding, const int64_t *values, FbCpu *cpu, uint8_t *ram, Session *session)
{
    const uint32_t *cell = (const uint32_t *)(void *)binding->cells->data;
    for (unsigned i = 0; i < fields_count(binding->fields); i++) {
        const Field *field = field_at(binding->fields, i);
        if (binding->registers[i] != NULL) {
            register_set(binding->registers[i], cpu, (unsigned)values[field->first]);
            continue;
        }
        const unsigned size = shape_size(&field->shape);
        for (const int64_t *value = values + field->first; value < values + field->first + field->shape.count;
             value++) {
            for (unsigned byte = 0; byte < size; byte++, cell++) {
                const uint8_t part = (uint8_t)((uint64_t)*value >> 8 * byte);
                if (ram != NULL)
                    ram[*cell] = part;
                else
                    session_machine(session)->poke(session->runner->state, *cell, part);
            }
        }
    }
}

void binding_load(const Binding *binding, int64_t *values, const FbCpu *cpu, const uint8_t *ram,
                  const Session *session)
{
    const uint32_t *cell = (const uint32_t *)(void *)binding->cells->data;
    for (unsigned i = 0; i < fields_count(binding->fields); i++) {
        const Field *field = field_at(binding->fields, i);
        if (binding->registers[i] != NULL) {
            values[field->first] = register_get(binding->registers[i], cpu);
            continue;
        }
        const unsigned size = shape_size(&field->shape);
        for (int64_t *value = values + field->first; value < values + field->first + field->shape.count;
             value++) {
            *value = 0;
            for (unsigned byte = 0; byte < size; byte++, cell++)
                *value |=
                    (int64_t)(ram != NULL ? ram[*cell]
                                          : runner_peek(session->runner,
                                                        (FbAddress){.space = FB_SPACE_RAM, .cell = *cell}, 0))
                    << 8 * byte;
        }
    }
}
