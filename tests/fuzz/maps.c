#include "report/map.h"
#include "scene/tiled.h"
#include "targets.h"

static bool read_tiled(const char *path, GError **error)
{
    g_autoptr(TiledMap) map = tiled_read(path, error);
    for (unsigned i = 0; map != NULL && i < map->tiles->len; i++) {
        const TiledTile *tile = &g_array_index(map->tiles, TiledTile, i);
        g_assert((uint64_t)tile->box.x + tile->box.width <= tile->picture->width &&
                 (uint64_t)tile->box.y + tile->box.height <= tile->picture->height);
    }
    for (unsigned i = 0; map != NULL && i < map->cells->len; i++) {
        const TiledCell *cell = &g_array_index(map->cells, TiledCell, i);
        g_assert(cell->x < map->width && cell->y < map->height && cell->tile < map->tiles->len);
    }
    return map != NULL;
}

static bool read_report(const char *path, GError **error)
{
    json_auto_t *report = map_json_read(path, error);
    if (report == NULL)
        return false;
    json_auto_t *nothing = json_object();
    json_decref(json_growth(report, nothing));
    json_decref(json_growth(nothing, report));
    return true;
}

bool fuzz_maps(const char *const *paths)
{
    GError *error = NULL;
    return verdict((g_str_has_suffix(paths[0], ".json") ? read_report : read_tiled)(paths[0], &error),
                   &error);
}
