/* From a Tiled map or a picture to the overlay. A cell is the type of tile that has its pixels. */
#include "kits/bbc/plan.h"
#include "scene/tiled.h"

typedef struct {
    Plan *plan;
    const MapCall *call;
} Laying;

static bool has_pixels_of(const Art *art, const Art *other, unsigned flips)
{
    for (unsigned y = 0; y < CELL_LINES; y++)
        for (unsigned x = 0; x < CELL_WIDTH; x++)
            if (art_at(art, x, y) != art_at(other, flips & MIRRORED ? CELL_WIDTH - 1 - x : x,
                                            flips & UPSIDE_DOWN ? CELL_LINES - 1 - y : y))
                return false;
    return true;
}

/* Gives its tile byte, or -1. What the scene has not declared becomes a solid tile in its own colours. */
static int identify(const Laying *laying, TiledTile source, GError **error)
{
    Extras *extras = laying->plan->extras;
    uint8_t colours[256];
    g_autoptr(Art) art = art_cut(source.path, source.picture, source.box,
                                 (Scale){source.box.width / CELL_WIDTH, source.box.height / CELL_LINES},
                                 "a tile is 16 x 32, so at this size or scale they must be equal",
                                 laying->plan->scene->model, error);
    if (art == NULL)
        return -1;
    if (art_colours(art, (Box){0, 0, CELL_WIDTH, CELL_LINES}, colours) == 0)
        return EMPTY;
    for (unsigned byte = 0; byte <= UINT8_MAX; byte++)
        if (extras->tiles[byte & TYPE_BITS].art != NULL &&
            has_pixels_of(art, extras->tiles[byte & TYPE_BITS].art, byte))
            return (int)byte;
    TileCall *tile = pipeline_new_type(extras, laying->call->line, error);
    if (tile == NULL) {
        g_prefix_error(error, "%s, at (%u, %u): ", source.path, source.box.x, source.box.y);
        return -1;
    }
    tile->art = g_steal_pointer(&art);
    return (int)(tile - extras->tiles);
}

static bool check_size(const MapCall *call, unsigned width, unsigned height, GError **error)
{
    return (call->x + width <= WORLD_TILES && call->y + height <= WORLD_TILES) ||
           FAIL(error, FB_FALLS_SHORT,
                "%s is %u x %u cells, so from (%u, %u) it reaches (%u, %u), and the world ends at (255, 255)",
                call->path, width, height, call->x, call->y, call->x + width - 1, call->y + height - 1);
}

static uint8_t *overlay_at(const Laying *laying, unsigned x, unsigned y)
{
    return &laying->plan->tables.overlay[laying->call->y + y][laying->call->x + x];
}

static bool lay_picture(const Laying *laying, unsigned *columns, GError **error)
{
    const MapCall *call = laying->call;
    g_autoptr(Picture) picture = picture_read_png(call->path, error);
    if (picture == NULL)
        return false;
    const unsigned width = CELL_WIDTH * MAX(call->scale.across, 1);
    const unsigned height = CELL_LINES * MAX(call->scale.down, 1);
    if (picture->width % width != 0 || picture->height % height != 0)
        return FAIL(error, FB_UNUSABLE, "%s is %u x %u, which does not divide into tiles of %u x %u",
                    call->path, picture->width, picture->height, width, height);
    *columns = picture->width / width;
    if (!check_size(call, *columns, picture->height / height, error))
        return false;
    for (unsigned y = 0; y < picture->height / height; y++) {
        for (unsigned x = 0; x < *columns; x++) {
            const int tile = identify(
                laying, (TiledTile){call->path, picture, {x * width, y * height, width, height}}, error);
            if (tile < 0)
                return false;
            *overlay_at(laying, x, y) = (uint8_t)tile;
        }
    }
    return true;
}

static bool is_opaque(const Extras *extras, unsigned tile)
{
    const Art *art = extras->tiles[tile & TYPE_BITS].art;
    return art != NULL && memchr(art->pixels, ART_CLEAR, (size_t)CELL_WIDTH * CELL_LINES) == NULL;
}

static bool lay_cells(const Laying *laying, const TiledMap *map, GError **error)
{
    g_autofree uint8_t *tiles = g_malloc(map->tiles->len + 1);
    g_autofree bool *taken = g_new0(bool, (size_t)map->width * map->height);
    for (unsigned i = 0; i < map->tiles->len; i++) {
        const int tile = identify(laying, g_array_index(map->tiles, TiledTile, i), error);
        if (tile < 0)
            return false;
        tiles[i] = (uint8_t)tile;
    }
    for (unsigned i = 0; i < map->cells->len; i++) {
        const TiledCell *cell = &g_array_index(map->cells, TiledCell, i);
        const uint8_t tile = tiles[cell->tile];
        bool *is_taken = &taken[cell->y * map->width + cell->x];
        if (*is_taken && tile == EMPTY)
            continue;
        if (*is_taken && !is_opaque(laying->plan->extras, tile))
            return FAIL(error, FB_UNUSABLE,
                        "%s: at (%u, %u) one layer's tile shows through another's, and a cell has one tile",
                        laying->call->path, cell->x, cell->y);
        *is_taken = tile != EMPTY;
        *overlay_at(laying, cell->x, cell->y) =
            tile == EMPTY ? EMPTY
                          : tile ^ (cell->mirrored ? MIRRORED : 0) ^ (cell->upside_down ? UPSIDE_DOWN : 0);
    }
    return true;
}

static int find_kind(const Scene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->sprites->len; i++)
        if (scene_sprite(scene, i)->name != NULL &&
            g_ascii_strcasecmp(scene_sprite(scene, i)->name, name) == 0)
            return (int)i;
    return -1;
}

/* An item lies with its middle at the object's; the others have the cell. */
static bool add_dweller(const Laying *laying, const TiledMap *map, const TiledObject *object, GError **error)
{
    static const char *const ROLES[] = {"fixture", "nest", "item"};
    const Scene *scene = laying->plan->scene;
    const int kind = find_kind(scene, object->name);
    Role role = ROLE_FIXTURE;
    while (object->role != NULL && role <= ROLE_ITEM && strcmp(object->role, ROLES[role]) != 0)
        role++;
    const int most = role == ROLE_ITEM ? 15 : NOT_LIVE - 1;
    const int64_t x = (int64_t)object->x * TILE / map->tile_width;
    const int64_t y = (int64_t)object->y * TILE / map->tile_height;
    if (*object->name == '\0')
        return FAIL(error, FB_UNUSABLE, "has no class or name; give it a sprite's");
    if (kind < 0)
        return FAIL(error, FB_UNUSABLE, "has the name of no sprite");
    if (role > ROLE_ITEM)
        return FAIL(error, FB_UNUSABLE, "has the role \"%s\", which is not fixture, nest or item",
                    object->role);
    if (object->state > most || (object->state == 0 && role == ROLE_NEST))
        return FAIL(error, FB_UNUSABLE, "has a state or count that is not a whole number from %d to %d",
                    role == ROLE_NEST, most);
    if (x < 0 || y < 0 || x / TILE >= map->width || y / TILE >= map->height ||
        laying->call->y + y / TILE == 0)
        return FAIL(error, FB_UNUSABLE, "lies outside the map, or in the world's row 0");
    const Sprite *sprite = scene_sprite(scene, (unsigned)kind);
    const int64_t left = laying->call->x * TILE + x - (role == ROLE_ITEM ? sprite->width * PIXEL / 2 : 0);
    const int64_t top = laying->call->y * TILE + y - (role == ROLE_ITEM ? sprite->art->height * LINE / 2 : 0);
    const Dweller dweller = {laying->call->line,
                             role,
                             (unsigned)kind,
                             object->state >= 0  ? (unsigned)object->state
                             : role == ROLE_NEST ? USUAL_BROOD
                                                 : 0,
                             {(uint16_t)left, (uint16_t)MAX(top, TILE)},
                             (object->mirrored ? MIRRORED : 0) | (object->upside_down ? UPSIDE_DOWN : 0),
                             NOT_GIVEN,
                             NO_PLACEHOLDER};
    g_array_append_val(laying->plan->extras->dwellers, dweller);
    return true;
}

static bool lay_tiled(const Laying *laying, unsigned *columns, GError **error)
{
    const MapCall *call = laying->call;
    g_autoptr(TiledMap) map = tiled_read(call->path, error);
    if (map == NULL)
        return false;
    if (map->tile_width % CELL_WIDTH != 0 || map->tile_height % CELL_LINES != 0)
        return FAIL(error, FB_UNUSABLE,
                    "%s has cells of %u x %u; a tile is 16 x 32, or 32 x 32 with its pixels doubled across",
                    call->path, map->tile_width, map->tile_height);
    for (unsigned i = 0; i < map->tiles->len; i++)
        g_ptr_array_add(laying->plan->scene->files, g_strdup(g_array_index(map->tiles, TiledTile, i).path));
    *columns = map->width;
    if (!check_size(call, map->width, map->height, error) || !lay_cells(laying, map, error))
        return false;
    for (unsigned i = 0; i < map->objects->len; i++) {
        const TiledObject *object = &g_array_index(map->objects, TiledObject, i);
        if (!add_dweller(laying, map, object, error)) {
            g_prefix_error(error, "%s: the object \"%s\" at (%d, %d) ", call->path, object->name,
                           object->x / (int)map->tile_width, object->y / (int)map->tile_height);
            return false;
        }
    }
    return true;
}

bool pipeline_lay_map(Plan *plan, const MapCall *map, unsigned *width, GError **error)
{
    const Laying laying = {plan, map};
    g_autofree char *name = g_ascii_strdown(map->path, -1);
    if (g_str_has_suffix(name, ".png") ? lay_picture(&laying, width, error)
                                       : lay_tiled(&laying, width, error))
        return true;
    g_prefix_error(error, "%s:%u: ", plan->scene->path, map->line);
    return false;
}
