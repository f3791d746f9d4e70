/* Makes a drawing of Excalidraw's elements, which are a flat list that is tied together by ids. */
#include "formats/excalidraw.h"

#include "catalog/builtins.h"
#include "formats/excalidraw_import.h"
#include "formats/file.h"
#include "formats/image_file.h"
#include "formats/nesting.h"
#include "scene/connectors.h"
#include "shapes/arrowhead.h"

#include <string.h>

/* An arrow aims no nearer to the edge of its object than this fraction of it. */
static const double AIM_MARGIN = 0.05;

typedef struct {
    const Json *json;
    Id id;       /* 0 if it has none, or an earlier element has the same */
    guint entry; /* from 1; a label's is its container's, and 0 is none */
} Element;

typedef struct {
    Import import;
    GArray *elements;
    GHashTable *by_id;  /* to an Element */
    GHashTable *groups; /* from Excalidraw's id to an entry's number */
} Reader;

static Entry *entry_numbered(const Reader *reader, guint number) {
    return ENTRY_AT(reader->import.entries, number - 1);
}

static const Element *element_named(const Reader *reader, const Json *object, const char *key) {
    return g_hash_table_lookup(reader->by_id, field_text(object, key));
}

static bool is_text(const Json *json) {
    return field_is(json, "type", "text");
}

static bool is_shown(const Json *json) {
    return !field_flag(json, "isDeleted") && !field_is(json, "type", "selection") &&
           (!is_text(json) || *field_text(json, "text") || *field_text(json, "originalText"));
}

static bool list_elements(Reader *reader, const Json *list, GError **error) {
    if (list->count > OBJECT_LIMIT)
        return json_fail(error, list, "there are more than %d elements", OBJECT_LIMIT);
    JSON_EACH (json, list) {
        if (json->kind != JSON_NULL && !json_expect(json, JSON_OBJECT, error))
            return false;
        if (json->kind == JSON_OBJECT && is_shown(json))
            g_array_append_vals(reader->elements, &(Element){.json = json}, 1);
    }
    for (guint i = 0; i < reader->elements->len; i++) {
        Element *element = &g_array_index(reader->elements, Element, i);
        const char *id = field_text(element->json, "id");
        if (*id && !g_hash_table_contains(reader->by_id, id)) {
            element->id = symbol_intern(id);
            g_hash_table_insert(reader->by_id, (void *)id, element);
        }
    }
    return true;
}

/* Members that disagree about what holds their group leave it at the top, so no loop can form. */
static Id enter_group(Reader *reader, const char *name, Id parent) {
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(reader->groups, name));
    if (!number) {
        g_autoptr(GString) id = g_string_new(name);
        while (g_hash_table_contains(reader->by_id, id->str) ||
               g_hash_table_contains(reader->groups, id->str))
            g_string_append(id, "-group");
        Entry group = {node_new(symbol_intern(id->str), (Rect){0}), object_new(&group_type)};
        group.node.parent = parent;
        number = g_array_append_val(reader->import.entries, group)->len;
        g_hash_table_insert(reader->groups, (void *)name, GUINT_TO_POINTER(number));
        g_hash_table_insert(reader->groups, (void *)symbol_text(group.node.id),
                            GUINT_TO_POINTER(number));
    }
    Node *group = &entry_numbered(reader, number)->node;
    if (group->parent != parent)
        group->parent = 0;
    return group->id;
}

static bool is_in_group(const Element *element, const char *name) {
    const Json *groups = element ? field_of(element->json, "groupIds", JSON_ARRAY) : NULL;
    for (const Json *group = groups ? groups->first : NULL; group; group = group->next)
        if (group->kind == JSON_STRING && strcmp(group->text, name) == 0)
            return true;
    return false;
}

/* Its frame holds its outermost group, unless that group holds the frame. */
static Id parent_of(Reader *reader, const Json *json) {
    const Element *frame = element_is_frame(json) ? NULL : element_named(reader, json, "frameId");
    if (frame && !element_is_frame(frame->json))
        frame = NULL;
    const Json *groups = field_of(json, "groupIds", JSON_ARRAY);
    const char *names[SCENE_MAX_DEPTH];
    size_t count = 0;
    for (const Json *group = groups ? groups->first : NULL; group && count < G_N_ELEMENTS(names);
         group = group->next)
        if (group->kind == JSON_STRING && *group->text && !is_in_group(frame, group->text))
            names[count++] = group->text;
    Id parent = frame ? frame->id : 0;
    while (count > 0)
        parent = enter_group(reader, names[--count], parent);
    return parent;
}

static void add_object(Reader *reader, Element *element) {
    GArray *entries = reader->import.entries;
    const guint first = entries->len;
    if (!element_add(&reader->import, element->json))
        return;
    const guint last = element->entry = entries->len;
    const Id parent = parent_of(reader, element->json);
    for (guint i = first; i < last; i++)
        ENTRY_AT(entries, i)->node.parent = parent;
    entry_numbered(reader, last)->node.id = element->id;
}

static const Element *container_of(const Reader *reader, const Element *element) {
    const Element *container =
        is_text(element->json) ? element_named(reader, element->json, "containerId") : NULL;
    return container && !is_text(container->json) ? container : NULL;
}

/* Labels wait for their containers, which may come after them. */
static void add_objects(Reader *reader) {
    for (guint i = 0; i < reader->elements->len; i++) {
        Element *element = &g_array_index(reader->elements, Element, i);
        const Json *custom = field_of(element->json, "customData", JSON_OBJECT);
        reader->import.losses[LOST_CUSTOM_DATA] += custom && custom->count > 0;
        if (!container_of(reader, element))
            add_object(reader, element);
    }
    for (guint i = 0; i < reader->elements->len; i++) {
        Element *element = &g_array_index(reader->elements, Element, i);
        const Element *container = container_of(reader, element);
        if (container && container->entry &&
            element_read_label(&reader->import, element->json,
                               entry_numbered(reader, container->entry)))
            element->entry = container->entry;
        else if (container)
            add_object(reader, element);
    }
}

static Point point_of(const Entry *arrow, size_t index) {
    const Points *points = object_get(arrow->object.ref, "points").points;
    return transform_point(transform_rotation(arrow->node.angle, rect_center(arrow->node.box)),
                           rect_at(arrow->node.box, points->at[index]));
}

/* From the arrow as it is drawn, since each of the three forms of binding only describes that. */
static Point aim_of(const Entry *arrow, ConnectorEnd end, const Node *target) {
    const size_t last = object_get(arrow->object.ref, "points").points->count - 1;
    const Point center = rect_center(target->box);
    Point aim = point_of(arrow, end == END_TO ? last : 0);
    if (object_get(arrow->object.ref, "route").index != ROUTE_ELBOW) {
        const Point heading = point_direction(point_of(arrow, end == END_TO ? last - 1 : 1), aim);
        aim = point_add(aim, point_scale(heading, point_dot(point_sub(center, aim), heading)));
    }
    return rect_fraction(target->box,
                         transform_point(transform_rotation(-target->angle, center), aim));
}

static Value aim_value(double fraction) {
    return (Value){.number = round(100 * clamp(fraction, AIM_MARGIN, 1 - AIM_MARGIN)) / 100};
}

static void attach(Reader *reader, const Element *element, ConnectorEnd end) {
    static const struct {
        const char *binding, *id, *x, *y;
    } keys[] = {[END_FROM] = {"startBinding", "from", "from_x", "from_y"},
                [END_TO] = {"endBinding", "to", "to_x", "to_y"}};
    const Element *bound =
        element_named(reader, field_of(element->json, keys[end].binding, JSON_OBJECT), "elementId");
    if (!bound || !bound->entry || bound->entry == element->entry)
        return;
    const Entry *arrow = entry_numbered(reader, element->entry);
    const DynDraw object = arrow->object.ref;
    const Node *target = &entry_numbered(reader, bound->entry)->node;
    /* Our loops are never straight, and our lines never follow. */
    if (!object_is_connector(object) || object_get(object, "points").points->count < 2 ||
        (object_get(object, "to").id == target->id &&
         object_get(object, "route").index == ROUTE_STRAIGHT)) {
        reader->import.losses[LOST_ATTACHMENT]++;
        return;
    }
    const Point aim = aim_of(arrow, end, target);
    object_set(object, keys[end].id, (Value){.id = target->id});
    object_set(object, keys[end].x, aim_value(aim.x));
    object_set(object, keys[end].y, aim_value(aim.y));
}

static char *losses_text(const unsigned losses[LOSS_KINDS]) {
    static const char *const names[LOSS_KINDS][2] = {
        [LOST_LINK] = {"link", "links"},
        [LOST_EMBED] = {"embedded page", "embedded pages"},
        [LOST_ELEMENT] = {"element of an unknown type", "elements of unknown types"},
        [LOST_IMAGE] = {"missing or unreadable image", "missing or unreadable images"},
        [LOST_ARROWHEAD] = {"unknown arrowhead", "unknown arrowheads"},
        [LOST_COLOR] = {"unknown colour", "unknown colours"},
        [LOST_ATTACHMENT] = {"attachment of a line or a loop", "attachments of lines or loops"},
        [LOST_CUSTOM_DATA] = {"element's custom data", "elements' custom data"},
    };
    GString *text = g_string_new(NULL);
    for (int kind = 0; kind < LOSS_KINDS; kind++)
        if (losses[kind] > 0)
            g_string_append_printf(text, "%s%u %s", text->len > 0 ? ", " : "", losses[kind],
                                   names[kind][losses[kind] > 1]);
    return g_string_free(text, text->len == 0);
}

static bool check_texts(const Reader *reader, GError **error) {
    for (guint i = 0; i < reader->elements->len; i++) {
        const Json *json = g_array_index(reader->elements, Element, i).json;
        g_autofree char *words = is_text(json) ? element_words(json) : NULL;
        if (words && strlen(words) > TEXT_LIMIT)
            return json_fail(error, json, "a text is longer than %d bytes", TEXT_LIMIT);
    }
    return true;
}

static void release_image(void *image) {
    if (image)
        image_unref(image);
}

Drawing *excalidraw_drawing(const Json *elements, const Json *files, GError **error) {
    g_autoptr(GArray) entries = entries_new();
    g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(Element));
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) images =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, release_image);
    Reader reader = {{files, images, .entries = entries}, listed, by_id, groups};
    if (!json_expect(elements, JSON_ARRAY, error) || !list_elements(&reader, elements, error) ||
        !check_texts(&reader, error))
        return NULL;
    add_objects(&reader);
    for (guint i = 0; i < listed->len; i++) {
        const Element *element = &g_array_index(listed, Element, i);
        for (int end = END_TO; end >= END_FROM && element->entry; end--)
            attach(&reader, element, (ConnectorEnd)end);
    }
    size_t culprit = 0;
    g_autofree char *fault = entries_nest(entries, &culprit);
    if (fault) {
        json_fail(error, elements, "an element cannot be placed: %s", fault);
        return NULL;
    }
    Drawing *drawing = drawing_new();
    g_autoptr(Indexes) at = indexes_new();
    indexes_add_range(at, 0, entries->len);
    scene_insert(drawing->scene, at, entries);
    drawing->losses = losses_text(reader.import.losses);
    return drawing;
}

static bool on_root(void *result, const Json *root, GError **error) {
    Drawing **drawing = result;
    const Json *elements = json_member(root, "elements");
    if (json_member(root, "format"))
        return true;
    if (field_is(root, "type", "excalidrawlib"))
        return json_fail(
            error, root,
            "this is a library, not a drawing; open it in the window to add it to the palette");
    if (*field_text(root, "type") ? !field_is(root, "type", "excalidraw") &&
                                        !field_is(root, "type", "excalidraw/clipboard")
                                  : !field_of(root, "appState", JSON_OBJECT))
        return true;
    *drawing = excalidraw_drawing(elements ? elements : &(Json){.kind = JSON_ARRAY},
                                  field_of(root, "files", JSON_OBJECT), error);
    if (*drawing)
        (*drawing)->background = field_color(&(Import){0}, field_of(root, "appState", JSON_OBJECT),
                                             "viewBackgroundColor", COLOR_WHITE);
    return *drawing != NULL;
}

/* Spares a native drawing from being parsed twice. */
static bool may_be_scene(GBytes *bytes) {
    return bytes_find(bytes, "\"elements\"") || bytes_find(bytes, "\"excalidraw");
}

Drawing *excalidraw_read(GBytes *bytes, const char *name, GError **error) {
    const bool is_picture = excalidraw_is_embedded(bytes);
    if (!is_picture && (image_is_recognized(bytes) || !may_be_scene(bytes)))
        return NULL;
    g_autofree char *inner = g_strconcat(name, is_picture ? ": its Excalidraw scene" : "", NULL);
    g_autoptr(GBytes) scene = is_picture ? embedded_scene(bytes, inner, error) : g_bytes_ref(bytes);
    Drawing *drawing = NULL;
    if (scene &&
        json_read(scene, inner, &(JsonHandler){.on_root = on_root, .context = &drawing}, error) &&
        !drawing && is_picture)
        format_fail(error, "%s holds no drawing", inner);
    return drawing;
}
