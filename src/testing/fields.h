/* The registers and memory that a proof names, and their values in one case. */
#ifndef TESTING_FIELDS_H
#define TESTING_FIELDS_H

#include "base/error.h"
#include "testing/registers.h"

/* A value that was not given, or that may be anything. */
#define NO_VALUE INT64_MIN

typedef struct {
    int64_t least, most;
    unsigned count; /* of values; more than one only in a list */
    bool is_list, is_flag;
} Shape;

typedef struct {
    const char *name; /* a register's, or else a place */
    Shape shape;
    size_t first;     /* among the values of all the fields */
    bool is_noise;    /* a register that the routine should not depend on */
    bool is_numbered; /* in Lua, its key is not its name but `address` */
    uint16_t address;
} Field;

typedef struct {
    GArray *fields;
    size_t value_count;
} Fields;

/* The bytes that one value takes, lowest first. */
unsigned shape_size(const Shape *shape);

/* The name must outlast them. The result lasts until the next is added. */
Field *fields_add(Fields *fields, const char *name, Shape shape);
/* Adds the loose registers that none of them covers. */
void fields_add_noise(Fields *fields, FbProcessor processor);
void fields_clear(Fields *fields);

static inline unsigned fields_count(const Fields *fields)
{
    return fields->fields != NULL ? fields->fields->len : 0;
}

static inline const Field *field_at(const Fields *fields, unsigned index)
{
    return &g_array_index(fields->fields, Field, index);
}

/* As a Lua table. Noise is left out unless `with_noise`, and then where it is zero. */
char *fields_describe(const Fields *fields, const int64_t *values, bool with_noise);
/* NULL if they agree. Otherwise the first few that do not, such as "a is 3, not 4". */
char *fields_compare(const Fields *fields, const int64_t *actual, const int64_t *expected);

#endif
