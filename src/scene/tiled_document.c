#include "scene/tiled_document.h"

#include <gio/gio.h>
#include <math.h>

#include "base/files.h"

enum { DEEPEST_ELEMENT = 64 };

static void append_to(json_t *parent, const char *key, json_t *item)
{
    if (!json_is_array(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_array());
    json_array_append(json_object_get(parent, key), item);
}

/* `open` has the elements that have begun, below one that stands for the file. */
static void begin_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *name, const char **keys,
                          const char **values, void *open, GError **error)
{
    static const char *const LISTS[][2] = {
        {"layer", "layers"}, {"objectgroup", "layers"}, {"group", "layers"},       {"tileset", "tilesets"},
        {"tile", "tiles"},   {"object", "objects"},     {"property", "properties"}};
    json_t *parent = json_array_get(open, json_array_size(open) - 1);
    if (json_array_size(open) > DEEPEST_ELEMENT) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "its elements are more than %d deep", DEEPEST_ELEMENT);
        return;
    }
    const bool is_wrapper = strcmp(name, "properties") == 0 || strcmp(name, "data") == 0;
    json_t *element = is_wrapper ? json_incref(parent) : json_object();
    json_array_append_new(open, element);
    for (; *keys != NULL; keys++, values++)
        json_object_set_new(element, *keys, json_string(*values));
    if (json_array_size(open) == 2)
        json_object_set(parent, "root", element);
    if (strcmp(name, "image") == 0) {
        json_object_set(parent, "image", json_object_get(element, "source"));
        json_object_set(parent, "transparentcolor", json_object_get(element, "trans"));
    }
    if (strcmp(name, "text") == 0)
        json_object_set(parent, "text", element);
    if (strcmp(name, "layer") == 0)
        json_object_set_new(element, "type", json_string("tilelayer"));
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++)
        if (strcmp(name, LISTS[i][0]) == 0)
            append_to(parent, LISTS[i][1], element);
}

static void end_element(G_GNUC_UNUSED GMarkupParseContext *context, G_GNUC_UNUSED const char *name,
                        void *open, G_GNUC_UNUSED GError **error)
{
    json_array_remove(open, json_array_size(open) - 1);
}

static void take_text(GMarkupParseContext *context, const char *text, gsize size, void *open,
                      G_GNUC_UNUSED GError **error)
{
    json_t *element = json_array_get(open, json_array_size(open) - 1);
    if (g_strcmp0(g_markup_parse_context_get_element(context), "data") == 0 &&
        json_object_get(element, "encoding") != NULL)
        json_object_set_new(element, "data", json_stringn(text, size));
}

static json_t *from_xml(const char *text, GError **error)
{
    static const GMarkupParser PARSER = {begin_element, end_element, take_text, NULL, NULL};
    json_auto_t *open = json_pack("[{}]");
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&PARSER, 0, open, NULL);
    g_autoptr(GError) failure = NULL;
    if (g_markup_parse_context_parse(context, text, -1, &failure) &&
        g_markup_parse_context_end_parse(context, &failure)) {
        json_t *root = json_object_get(json_array_get(open, 0), "root");
        return root != NULL ? json_incref(root) : json_object();
    }
    g_set_error_literal(error, FB_ERROR, FB_UNUSABLE, failure->message);
    return NULL;
}

static json_t *from_json(const char *text, GError **error)
{
    json_error_t failure;
    json_t *document = json_loads(text, 0, &failure);
    if (document == NULL && failure.line < 0)
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "too little memory to read it");
    else if (document == NULL)
        g_set_error(error, FB_ERROR, FB_UNUSABLE, "it is neither XML nor JSON: line %d: %s", failure.line,
                    failure.text);
    return document;
}

json_t *tiled_document(const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, error);
    if (text == NULL)
        return NULL;
    json_t *document = g_strchug(text)[0] == '<' ? from_xml(text, error) : from_json(text, error);
    if (document == NULL)
        g_prefix_error(error, "%s: ", path);
    return document;
}

const char *tiled_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

static int64_t number_of(const json_t *value)
{
    const double number = json_is_string(value)    ? g_ascii_strtod(json_string_value(value), NULL)
                          : json_is_boolean(value) ? json_is_true(value)
                                                   : json_number_value(value);
    return isnan(number) ? 0 : (int64_t)floor(CLAMP(number, INT32_MIN, UINT32_MAX));
}

int64_t tiled_number(const json_t *object, const char *key, int64_t otherwise)
{
    const json_t *value = json_object_get(object, key);
    return value != NULL ? number_of(value) : otherwise;
}

/* These three give how many numbers there were, or more than `count`. */

static size_t read_list(const json_t *list, uint32_t *numbers, size_t count)
{
    for (size_t i = 0; i < MIN(count, json_array_size(list)); i++) {
        const json_t *item = json_array_get(list, i);
        numbers[i] = (uint32_t)(json_is_object(item) ? tiled_number(item, "gid", 0) : number_of(item));
    }
    return json_array_size(list);
}

static size_t read_csv(const char *text, uint32_t *numbers, size_t count)
{
    size_t found = 0;
    for (char *end = NULL; found <= count && g_ascii_isdigit(*(text += strspn(text, ", \t\n"))); text = end)
        numbers[found++] = (uint32_t)g_ascii_strtoull(text, &end, 10);
    return found;
}

static size_t read_base64(const char *text, const char *compression, uint32_t *numbers, size_t count)
{
    const size_t room = (count + 1) * sizeof *numbers;
    gsize size = 0;
    g_autofree guchar *bytes = g_base64_decode(text, &size);
    if (size == 0)
        return 0;
    if (*compression == '\0') {
        memcpy(numbers, bytes, MIN(size, room));
    } else {
        g_autoptr(GZlibDecompressor) inflater = g_zlib_decompressor_new(
            strcmp(compression, "gzip") == 0 ? G_ZLIB_COMPRESSOR_FORMAT_GZIP : G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
        gsize taken = 0;
        g_autoptr(GError) failure = NULL;
        if (g_converter_convert(G_CONVERTER(inflater), bytes, size, numbers, room, G_CONVERTER_INPUT_AT_END,
                                &taken, &size, &failure) == G_CONVERTER_ERROR)
            return 0;
    }
    for (size_t i = 0; i < count; i++)
        numbers[i] = GUINT32_FROM_LE(numbers[i]);
    return size / sizeof *numbers;
}

uint32_t *tiled_layer_data(const json_t *layer, size_t count, GError **error)
{
    const json_t *data = json_object_get(layer, "data");
    const char *compression = tiled_text(layer, "compression");
    if (*compression != '\0' && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0) {
        g_set_error(error, FB_ERROR, FB_UNUSABLE,
                    "the layer \"%s\" is compressed with %s; in the map's properties, choose CSV or zlib",
                    tiled_text(layer, "name"), compression);
        return NULL;
    }
    g_autofree uint32_t *numbers = g_new0(uint32_t, count + 1);
    const size_t found =
        !json_is_string(data)
            ? read_list(data != NULL ? data : json_object_get(layer, "tiles"), numbers, count)
        : strcmp(tiled_text(layer, "encoding"), "base64") == 0
            ? read_base64(json_string_value(data), compression, numbers, count)
            : read_csv(json_string_value(data), numbers, count);
    if (found == count)
        return g_steal_pointer(&numbers);
    g_set_error(error, FB_ERROR, FB_UNUSABLE,
                "the layer \"%s\" is damaged: it has %s than the map's %zu cells", tiled_text(layer, "name"),
                found < count ? "fewer" : "more", count);
    return NULL;
}
