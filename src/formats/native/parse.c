/* Reads the native format. */
#include "formats/native/parse.h"

#include "base/headroom.h"
#include "catalog/catalog.h"
#include "catalog/placeholder.h"
#include "formats/image/file.h"
#include "formats/native/assets.h"
#include "formats/native/definitions.h"
#include "formats/native/members.h"
#include "formats/native/unknown.h"
#include "formats/nesting.h"
#include "object/pixels.h"
#include "paint/image/loading.h"
#include "scene/images/redactions.h"

#include <string.h>

/* An arrow's end, or any other property that names an object. */
typedef struct {
    Id id;
    int offset;
} Reference;

/* Assets may come after the objects, so images are filled in last. */
typedef struct {
    void *object;
    const Property *property;
    Symbol key;
    int offset;
} ImageWanted;

/* The choices and steps that are kept without being understood. */
typedef struct {
    guint count;
    const Property *first;
    int offset; /* of the first */
} Unknowns;

typedef enum { READ_LOOSE, READ_PART, READ_WHOLE, READ_LAZILY } Depth;

typedef struct {
    Depth depth;
    Drawing *drawing;
    GArray *entries;
    GArray *offsets; /* of each entry in the source */
    GArray *images_wanted;
    GArray *references;
    GPtrArray *own_members; /* of the object being read, beside its type's table */
    GString *unknown;
    GArray *definitions_wanted;
    Unknowns unknowns;
    size_t looked; /* for has_headroom_for_scene */
    /* Held back, since a newer version, which may be stated last, is the likelier cause. */
    GError *object_error;
} Parser;

static bool want_image(Parser *parser, const Json *json, const Property *property, void *object,
                       GError **error) {
    if (json->kind == JSON_NULL)
        return true;
    if (!json_expect(json, JSON_STRING, error))
        return false;
    const ImageWanted wanted = {object, property, symbol_intern(json->text), json->offset};
    g_array_append_val(parser->images_wanted, wanted);
    return true;
}

/* After the other members, since spans may come before the text that they are checked against. */
static bool read_spans(const Json *json, const Property *property, const Entry *entry,
                       GError **error) {
    const Json *spans = property ? json_member(json, property->name) : NULL;
    return !spans ||
           member_read_spans(spans, property, entry->object.ref, rect_size(entry->node.box), error);
}

/* The box, which has so far been fitted to the line, must hold these too. */
static bool read_via(const Json *json, const Property *property, Entry *entry, GError **error) {
    Rect own = {0};
    if (!member_read(json, property, entry->object.data, &own, error))
        return false;
    const Points *via = property_get(property, entry->object.data).points;
    g_autofree Point *at = points_place(via, own);
    if (via)
        object_place_points(entry->object.ref, property, at, via->count, &entry->node.box, 0);
    return true;
}

static bool read_own(Parser *parser, const Json *json, const Property *property, Entry *entry,
                     GError **error) {
    void *object = entry->object.data;
    if (property->kind == PROPERTY_IMAGE)
        return want_image(parser, json, property, object, error);
    if (property->purpose == PURPOSE_DEFINITION || property->purpose == PURPOSE_DEFINITION_NAME)
        return definition_want(parser->definitions_wanted, json, property, entry->object.ref,
                               error);
    if (property->purpose == PURPOSE_VIA)
        return read_via(json, property, entry, error);
    if (!member_read(json, property, object, &entry->node.box, error))
        return false;
    if (property->kind == PROPERTY_ID)
        g_array_append_vals(parser->references,
                            &(Reference){property_get(property, object).id, json->offset}, 1);
    return true;
}

static void count_unknown(Parser *parser, const Json *json, const Property *property) {
    if (parser->unknowns.count++ == 0)
        parser->unknowns = (Unknowns){1, property, json->offset};
}

static bool read_common(Parser *parser, const Json *json, const Property *property, Node *node,
                        GError **error) {
    if (!member_read(json, property, node, NULL, error))
        return false;
    size_t i = 0;
    for (const Json *step = json->first; step && property->kind == PROPERTY_STEPS;
         step = step->next)
        if (!step_is_known(&node->on_click->at[i++]))
            count_unknown(parser, step, property);
    return true;
}

/* The type's own are read in the order of its table, since setting one may change another. */
static bool read_entry_members(Parser *parser, const Json *json, Entry *entry, GError **error) {
    const Property *table = object_type(entry->object.ref)->properties, *spans = NULL;
    GPtrArray *own_members = parser->own_members;
    g_ptr_array_set_size(own_members, 0);
    g_string_truncate(parser->unknown, 0);
    JSON_EACH (member, json) {
        const Property *named = entry_property(entry->object.ref, member->key);
        const Property *common = named && property_is_of_node(named) ? named : NULL;
        const Property *own = common ? NULL : named;
        if ((common || own) && member_is_unknown_choice(member, common ? common : own)) {
            count_unknown(parser, member, common ? common : own);
            member_keep(member, parser->unknown);
            continue;
        }
        if (common && !read_common(parser, member, common, &entry->node, error))
            return false;
        if (own && own - table >= own_members->len)
            g_ptr_array_set_size(own_members, (int)(own - table) + 1);
        if (own)
            own_members->pdata[own - table] = (void *)member;
        else if (!common && strcmp(member->key, "type") != 0)
            member_keep(member, parser->unknown);
    }
    for (guint i = 0; i < own_members->len; i++) {
        const Json *member = own_members->pdata[i];
        if (member && table[i].kind == PROPERTY_SPANS)
            spans = &table[i];
        else if (member && !read_own(parser, member, &table[i], entry, error))
            return false;
    }
    entry->node.unknown_keys = symbol_intern(parser->unknown->str);
    return read_spans(json, spans, entry, error);
}

static bool hugs_unless_sized(const ObjectType *type) {
    return type && type_can_flow(type) && !type_has_flag(type, IS_SCREEN | IS_INSTANCE);
}

/* A container that goes by its children, and states no size, gets one from them. */
static Size starting_size(const ObjectType *type, const Json *json) {
    const bool is_derived =
        type &&
        (type_has_flag(type, GROWS_FOR_CHILDREN | HOLDS_LANES) || hugs_unless_sized(type)) &&
        !json_member(json, "w") && !json_member(json, "h");
    return type && !is_derived ? definition_usual_size(type, json) : (Size){0};
}

static bool read_entry(Parser *parser, const Json *json, GError **error) {
    if (!json_expect(json, JSON_OBJECT, error))
        return false;
    const Json *name = json_member(json, "type");
    if (!name)
        return json_fail(error, json, "an object needs a \"type\"");
    const char *type_name = NULL;
    if (!member_read_text(name, &type_name, error))
        return false;
    if (!has_headroom_for_scene(parser->entries->len, &parser->looked))
        return json_fail(error, json, NO_HEADROOM);
    const ObjectType *type = catalog_find(type_name);
    Entry entry = {node_new(0, rect_of_size(starting_size(type, json))),
                   type ? object_new(type) : placeholder_new(type_name)};
    for (Axis axis = AXIS_X; hugs_unless_sized(type) && axis <= AXIS_Y; axis++)
        if (!json_member(json, node_properties[NODE_W + axis].name))
            entry.node.size_rules[axis] = SIZE_HUG;
    g_array_append_val(parser->entries, entry);
    g_array_append_val(parser->offsets, json->offset);
    return read_entry_members(parser, json, ENTRY_AT(parser->entries, parser->entries->len - 1),
                              error);
}

static bool on_object(void *self, const Json *json, GError **error) {
    Parser *parser = self;
    (void)error;
    if (!parser->object_error)
        read_entry(parser, json, &parser->object_error);
    return true;
}

static bool check_header(const Json *root, GError **error) {
    const Json *format = json_member(root, "format"), *version = json_member(root, "version");
    if (!format || format->kind != JSON_STRING || strcmp(format->text, "dyndraw") != 0)
        return json_fail(error, root, "not a dyndraw drawing: it lacks \"format\":\"dyndraw\"");
    if (!version)
        return json_fail(error, root, "the drawing states no \"version\"");
    if (!json_expect(version, JSON_NUMBER, error))
        return false;
    if (version->number != FORMAT_VERSION && version->number != NEWEST_VERSION_READ)
        return json_fail(error, version,
                         "the format is version %s, and this dyndraw reads %d and %d%s",
                         number_text(version->number).text, FORMAT_VERSION, NEWEST_VERSION_READ,
                         version->number > NEWEST_VERSION_READ ? "; open it with a newer one" : "");
    const Json *objects = json_member(root, "objects");
    return objects ? json_expect(objects, JSON_ARRAY, error)
                   : json_fail(error, root, "the drawing has no list of \"objects\"");
}

static Image *decode_asset(const Parser *parser, const Json *asset, GError **error) {
    g_autoptr(GError) cause = NULL;
    Image *image = NULL;
    if (has_headroom(2 * asset->count))
        image = (parser->depth == READ_LAZILY ? image_skim_uri
                                              : image_decode_uri)(asset->text, asset->key, &cause);
    if (!image)
        json_fail(error, asset, "asset \"%.40s\": %s", asset->key,
                  cause ? cause->message : NO_HEADROOM);
    return image;
}

static bool read_assets(Parser *parser, const Json *assets, GError **error) {
    g_autoptr(GHashTable) sources = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) images = image_table_new();
    if (assets && !json_expect(assets, JSON_OBJECT, error))
        return false;
    for (const Json *asset = assets ? assets->first : NULL; asset; asset = asset->next) {
        if (asset->kind == JSON_NULL)
            continue;
        if (!json_expect(asset, JSON_STRING, error))
            return false;
        g_hash_table_insert(sources, (void *)asset->key, (void *)asset);
    }
    if (!definitions_fill(parser->definitions_wanted, sources, error))
        return false;
    for (guint i = 0; i < parser->images_wanted->len; i++) {
        const ImageWanted *wanted = &g_array_index(parser->images_wanted, ImageWanted, i);
        const char *key = symbol_text(wanted->key);
        const Json *asset = g_hash_table_lookup(sources, key);
        if (!asset)
            return json_fail(error, &(Json){.offset = wanted->offset},
                             "there is no asset \"%.40s\"", key);
        Image *image = g_hash_table_lookup(images, key);
        if (!image && (image = decode_asset(parser, asset, error)))
            g_hash_table_insert(images, g_strdup(key), image);
        if (!image)
            return false;
        property_set(wanted->property, wanted->object, (Value){.image = image});
    }
    for (const Json *asset = assets ? assets->first : NULL; asset; asset = asset->next) {
        if (asset->kind == JSON_NULL || g_hash_table_contains(images, asset->key))
            continue;
        if (!has_headroom(asset->count))
            return json_fail(error, asset, NO_HEADROOM);
        g_hash_table_insert(parser->drawing->other_assets, g_strdup(asset->key),
                            g_strdup(asset->text));
    }
    return true;
}

/* An arrow may give only its two objects, and leave its points to be worked out. */
static bool on_root(void *self, const Json *root, GError **error) {
    static const char *const handled[] = {"format", "version", "objects", "assets", "view", NULL};
    Parser *parser = self;
    Drawing *drawing = parser->drawing;
    if (!check_header(root, error))
        return false;
    if (parser->object_error) {
        g_propagate_error(error, g_steal_pointer(&parser->object_error));
        return false;
    }
    const Json *view = json_member(root, "view");
    drawing->has_view = view != NULL;
    if (!members_read(root, drawing_properties, drawing, handled, &drawing->unknown_keys, error) ||
        (view && !members_read(view, saved_view_properties, &drawing->view, NULL,
                               &drawing->view.unknown_keys, error)) ||
        !read_assets(parser, json_member(root, "assets"), error))
        return false;

    size_t culprit = 0;
    g_autofree char *fault = entries_nest(parser->entries, &culprit);
    if (fault)
        return json_fail(error, &(Json){.offset = g_array_index(parser->offsets, int, culprit)},
                         "%s", fault);
    const char *misfit = NULL;
    if (parser->depth == READ_LOOSE)
        entries_move_to(parser->entries, drawing->scene);
    else if ((misfit = entries_fill_scene(parser->entries, drawing->scene)))
        return json_fail(error, json_member(root, "objects"), "%s", misfit);
    if (parser->depth == READ_LAZILY) {
        redactions_pool_by_key(drawing->scene);
        assets_presume_stored(drawing->scene);
    } else {
        redactions_pool(drawing->scene);
    }
    return true;
}

/* They stay in the drawing, where they do nothing. */
static char *describe_dangling(const Parser *parser, GBytes *source) {
    const Reference *first = NULL;
    guint count = 0;
    for (guint i = 0; i < parser->references->len; i++) {
        const Reference *reference = &g_array_index(parser->references, Reference, i);
        if (reference->id && scene_find(parser->drawing->scene, reference->id) == SCENE_NONE &&
            count++ == 0)
            first = reference;
    }
    if (!first)
        return NULL;
    return g_strdup_printf(count == 1 ? "%u attachment to a missing object, on line %d"
                                      : "%u attachments to missing objects, the first on line %d",
                           count, json_line_at(source, first->offset));
}

static char *describe_unknowns(const Unknowns *unknowns, GBytes *source) {
    if (unknowns->count == 0)
        return NULL;
    return g_strdup_printf(
        unknowns->count == 1
            ? "%u unknown value, of \"%s\" on line %d (it has no effect, but is kept in the file)"
            : "%u unknown values, the first of \"%s\" on line %d (they have no effect, but are "
              "kept in the file)",
        unknowns->count, unknowns->first->name, json_line_at(source, unknowns->offset));
}

static char *describe_losses(const Parser *parser, GBytes *source) {
    char *each[] = {describe_dangling(parser, source), describe_unknowns(&parser->unknowns, source),
                    definitions_describe_missing(parser->definitions_wanted, source)};
    GString *all = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(each); i++) {
        if (each[i])
            g_string_append_printf(all, "%s%s", all->len > 0 ? "; " : "", each[i]);
        g_free(each[i]);
    }
    return g_string_free(all, all->len == 0);
}

static Drawing *parse(GBytes *bytes, const char *name, Depth depth, GError **error) {
    g_autoptr(Drawing) drawing = drawing_new();
    g_autoptr(GArray) entries = entries_new();
    g_autoptr(GArray) offsets = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) images_wanted = g_array_new(FALSE, FALSE, sizeof(ImageWanted));
    g_autoptr(GArray) references = g_array_new(FALSE, FALSE, sizeof(Reference));
    g_autoptr(GPtrArray) own_members = g_ptr_array_new();
    g_autoptr(GString) unknown = g_string_new(NULL);
    g_autoptr(GArray) definitions_wanted = g_array_new(FALSE, FALSE, sizeof(DefinitionWanted));
    Parser parser = {depth,
                     drawing,
                     entries,
                     offsets,
                     images_wanted,
                     references,
                     own_members,
                     .unknown = unknown,
                     .definitions_wanted = definitions_wanted};
    const bool is_read =
        json_check_count(bytes, name, "objects", OBJECT_LIMIT, error) &&
        json_read(bytes, name, &(JsonHandler){"objects", on_object, on_root, &parser}, error);
    g_clear_error(&parser.object_error);
    drawing->is_native = true;
    if (is_read && depth > READ_PART)
        drawing->losses = describe_losses(&parser, bytes);
    return is_read ? g_steal_pointer(&drawing) : NULL;
}

Drawing *drawing_parse(GBytes *bytes, const char *name, GError **error) {
    return parse(bytes, name, READ_PART, error);
}

Drawing *drawing_parse_loose(GBytes *bytes, const char *name, GError **error) {
    return parse(bytes, name, READ_LOOSE, error);
}

Drawing *drawing_parse_file(GBytes *bytes, const char *name, GError **error) {
    return parse(bytes, name, READ_WHOLE, error);
}

/* What is not a sound native file is read again, as another format or for the right message. */
Drawing *drawing_skim(GBytes *bytes, const char *name, GError **error) {
    Drawing *drawing = parse(bytes, name, READ_LAZILY, NULL);
    return drawing ? drawing : drawing_from_bytes(bytes, name, error);
}

bool drawing_load_images(const Drawing *drawing, GError **error) {
    for (size_t i = 0; i < scene_count(drawing->scene); i++) {
        const DynDraw object = scene_object(drawing->scene, i);
        for (const Property *p = object_type(object)->properties; p->name; p++) {
            const Image *image = property_image(p, object.data);
            if (image && !image_load(image, error)) {
                g_prefix_error(error, "asset \"%.40s\": ", image_source(image)->key);
                return false;
            }
        }
    }
    return true;
}
