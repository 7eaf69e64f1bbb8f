/* A program's statements by address. Where two claim one address, they lie in different layers. */
#ifndef MAP_CONTENTS_H
#define MAP_CONTENTS_H

#include "map/effect.h"
#include "media/areas.h"
#include "symbols/inventory.h"

enum { MOST_LAYERS = 128 };

typedef enum {
    ATOM_CODE, /* one instruction */
    ATOM_DATA,
    ATOM_OPAQUE, /* code or data */
    ATOM_SPACE,
    ATOM_PADDING /* up to an alignment */
} AtomRole;

typedef struct Stretch Stretch;
typedef struct Label Label;

/* What one statement laid out. */
typedef struct {
    uint16_t start;   /* folded */
    uint16_t address; /* as the listing has it */
    uint32_t size;
    AtomRole role;
    bool is_unwritten;
    bool lacks_code;      /* it is code, or may be, and its bytes are not known */
    const uint8_t *bytes; /* NULL for the place where another is stored */
    uint32_t known;       /* of them */
    const SourceLine *source;
    const Stretch *stretch;
    Label *labels;        /* those that it holds, in a list */
    const Label *operand; /* that an instruction's address is counted from; or NULL */
    bool holds_address;   /* its constant comes from a label, so it changes as code moves */
    bool holds_constant;  /* ... or from any name */
    bool shares_line;     /* with others that a macro or a loop made from it */
} Atom;

struct Label {
    const char *name;
    uint16_t at;
    struct Layer *layer;
    Atom *atom; /* NULL if it lies in none */
    Label *next, *namesake;
    bool is_local;
    bool is_anchor; /* a constant made from the assembler's address, so it may be a little off */
    bool is_named;  /* by the source, other than to define it */
};

/* Atoms at consecutive addresses. */
struct Stretch {
    Atom *first, *end;
    uint32_t start, limit;
    struct Layer *layer;
    bool is_written;  /* some of it is in the program's file */
    const char *name; /* or NULL */
};

typedef struct Layer {
    unsigned number;
    int bank;        /* or ANY_BANK */
    bool is_bank;    /* of a cartridge, and all of one */
    uint32_t *atoms; /* one more than the index of the atom at each address; or 0 */
    uint8_t *marks;  /* Mark bits, for each address */
    uint32_t *nodes; /* as `atoms` */
} Layer;

/* Two stretches that may have run into one another by a slip. */
typedef struct {
    const Atom *lower, *upper;
    uint32_t bytes;
} Overlap;

typedef struct {
    const FbMachine *machine;
    const AddressSpace *space;
    const Inventory *inventory;
    Atom *atoms; /* in the listings' order */
    unsigned atom_count;
    GArray *stretches;
    GPtrArray *layers, *labels;
    GHashTable *labels_by_name;
    GArray *overlaps;
    uint16_t first_stack_pointer; /* as the loader leaves it; 0 if that is not known */
    uint16_t mirror;          /* a small cartridge appears twice, so this address bit does not count ... */
    uint16_t mirror_value;    /* ... and is given this value */
    uint8_t depth[ADDRESSES]; /* how many layers have each address */
    uint8_t marks[ADDRESSES]; /* that hold in every layer */
    bool is_shown[ADDRESSES]; /* by the video chip */
    bool pointed_pages[ADDRESSES >> 8];
    const Area *areas[ADDRESSES >> 8]; /* at the start of each page */
} Contents;

/* `program` may be NULL. */
Contents *contents_new(const FbMachine *machine, const Inventory *inventory, const Program *program,
                       GError **error);
void contents_free(Contents *contents);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contents, contents_free)

Label *contents_add_label(Contents *contents, const char *name, Layer *layer, uint16_t at);

uint16_t contents_fold(const Contents *contents, uint32_t address);
const Area *contents_area(const Contents *contents, uint16_t at);

static inline uint32_t contents_vectors(const Contents *contents)
{
    return contents->space->vectors - contents->mirror + contents->mirror_value;
}

static inline Layer *contents_layer(const Contents *contents, unsigned number)
{
    return contents->layers->pdata[number];
}

/* NULL if there is none. */
static inline Atom *atom_at(const Contents *contents, const Layer *layer, uint32_t at)
{
    return at < ADDRESSES && layer->atoms[at] != 0 ? &contents->atoms[layer->atoms[at] - 1] : NULL;
}

/* The one that an address most likely means to code in that layer; or NULL. */
Atom *atom_meant(const Contents *contents, const Layer *layer, uint32_t at);

static inline uint32_t atom_end(const Atom *atom)
{
    return atom->start + atom->size;
}

/* In its stretch; or NULL. */
static inline Atom *atom_before(const Atom *atom)
{
    return atom > atom->stretch->first ? (Atom *)atom - 1 : NULL;
}

static inline Atom *atom_after(const Atom *atom)
{
    return atom + 1 < atom->stretch->end ? (Atom *)atom + 1 : NULL;
}

/* What is NULL, or no ATOM_CODE, does nothing and leads nowhere. */
Effect atom_effect(const Contents *contents, const Atom *atom);
/* Of an ATOM_CODE. */
void atom_disassemble(const Contents *contents, const Atom *atom, char *text, size_t size);
/* It is not local, nor does it say where the last thing ends. */
bool label_is_own_name(const Label *label);
/* The label by which to call it, or NULL. */
const char *atom_name(const Atom *atom);
bool atom_is_named(const Atom *atom);
/* Such as "Line+20"; NULL if no label is near. */
char *contents_name(const Contents *contents, const Layer *layer, uint16_t at);
/* "FILE:LINE", or failing that its address. */
char *atom_place(const Atom *atom);

#endif
