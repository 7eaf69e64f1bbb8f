/* Where fields lie in one machine. */
#ifndef TESTING_BINDING_H
#define TESTING_BINDING_H

#include "testing/fields.h"
#include "testing/session.h"

typedef struct {
    const Fields *fields;
    const Register **registers; /* for each field; NULL if it is in memory */
    GArray *cells;              /* of uint32_t: each byte of those in memory, in order */
} Binding;

bool binding_make(Binding *binding, const Fields *fields, const Session *session, GError **error);
void binding_clear(Binding *binding);
/* The memory is `ram`, by cell; or if that is NULL, the session's. */
void binding_store(const Binding *binding, const int64_t *values, FbCpu *cpu, uint8_t *ram, Session *session);
void binding_load(const Binding *binding, int64_t *values, const FbCpu *cpu, const uint8_t *ram,
                  const Session *session);

#endif
