/* Maps from the editor Tiled: .tmx or .tmj, with their tile sets inside or beside them. */
#ifndef SCENE_TILED_H
#define SCENE_TILED_H

#include "scene/art.h"

enum { LARGEST_MAP_SIDE = 256 };

/* A tile's picture. */
typedef struct {
    const char *path;
    const Picture *picture;
    Box box;
} TiledTile;

typedef struct {
    unsigned x, y;
    unsigned tile; /* among the map's `tiles` */
    bool mirrored, upside_down;
} TiledCell;

typedef struct {
    char *name; /* its class, or else its name */
    char *role; /* the property of that name; or NULL */
    int x, y;   /* of its middle, in the map's pixels */
    int state;  /* the property "state" or "count": INT_MAX if it is no whole number; or -1 */
    bool mirrored, upside_down;
} TiledObject;

typedef struct {
    unsigned width, height, tile_width, tile_height;
    GArray *tiles;        /* those that are used */
    GArray *cells;        /* of the layers that are visible, from the lowest up */
    GArray *objects;      /* likewise */
    GHashTable *pictures; /* by path */
} TiledMap;

TiledMap *tiled_read(const char *path, GError **error);
void tiled_free(TiledMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TiledMap, tiled_free)

#endif
