#include "formats/excalidraw/read/intake.h"

#include "base/headroom.h"
#include "catalog/builtins.h"
#include "formats/excalidraw/read/import.h"
#include "formats/image/file.h"
#include "formats/nesting.h"

#include <string.h>

typedef struct {
    Id id; /* 0 if it has none, or an earlier element has the same */
    Id frame, container, bound[2];
    guint first_group, end_group; /* in `group_names`, the innermost first */
    guint first_made, end_made;   /* in `made` */
    guint entry; /* in `placed`, from 1; a label's is its container's, and 0 is none */
    int offset;
    bool is_text, is_frame, is_label;
    Json *waiting; /* a copy, if it needs what may come later in the file */
} Element;

struct Intake {
    Import import;
    GArray *elements, *group_names;
    GArray *made, *placed; /* entries: as they were read, and then with their groups */
    GHashTable *by_id;     /* to an element's number, from 1 */
    GHashTable *groups;    /* from Excalidraw's id to an entry's number */
    size_t looked;         /* for has_headroom_for_scene */
};

static void element_clear(void *element) {
    json_free(((Element *)element)->waiting);
}

Intake *intake_new(void) {
    Intake *intake = g_new(Intake, 1);
    *intake = (Intake){
        .import.images = image_table_new(),
        .elements = g_array_new(FALSE, FALSE, sizeof(Element)),
        .group_names = g_array_new(FALSE, FALSE, sizeof(Id)),
        .made = entries_new(),
        .placed = entries_new(),
        .by_id = g_hash_table_new(NULL, NULL),
        .groups = g_hash_table_new(NULL, NULL),
    };
    intake->import.entries = intake->made;
    g_array_set_clear_func(intake->elements, element_clear);
    return intake;
}

void intake_free(Intake *intake) {
    g_hash_table_unref(intake->import.images);
    g_array_unref(intake->elements);
    g_array_unref(intake->group_names);
    g_array_unref(intake->made);
    g_array_unref(intake->placed);
    g_hash_table_unref(intake->by_id);
    g_hash_table_unref(intake->groups);
    g_free(intake);
}

Losses *intake_losses(Intake *intake) {
    return &intake->import.losses;
}

static guint number_in(GHashTable *table, Id id) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, GUINT_TO_POINTER(id)));
}

static void set_number_in(GHashTable *table, Id id, guint number) {
    g_hash_table_insert(table, GUINT_TO_POINTER(id), GUINT_TO_POINTER(number));
}

static Element *element_at(const Intake *intake, guint index) {
    return &g_array_index(intake->elements, Element, index);
}

static const Element *element_named(const Intake *intake, Id id) {
    const guint number = id ? number_in(intake->by_id, id) : 0;
    return number ? element_at(intake, number - 1) : NULL;
}

static const Element *holder_of(const Intake *intake, const Element *element) {
    const Element *container = element_named(intake, element->container);
    return container && !container->is_text ? container : NULL;
}

/* Reading. */

static Id field_id(const Json *object, const char *key) {
    return symbol_intern(field_text(object, key));
}

static bool is_shown(const Json *json) {
    return !field_flag(json, "isDeleted") && !field_is(json, "type", "selection") &&
           (!field_is(json, "type", "text") || *field_text(json, "text") ||
            *field_text(json, "originalText"));
}

static Element ties_of(Intake *intake, const Json *json) {
    const bool is_text = field_is(json, "type", "text"), is_frame = element_is_frame(json);
    Element element = {
        .id = field_id(json, "id"),
        .frame = is_frame ? 0 : field_id(json, "frameId"),
        .container = is_text ? field_id(json, "containerId") : 0,
        .bound = {field_id(field_of(json, "startBinding", JSON_OBJECT), "elementId"),
                  field_id(field_of(json, "endBinding", JSON_OBJECT), "elementId")},
        .first_group = intake->group_names->len,
        .offset = json->offset,
        .is_text = is_text,
        .is_frame = is_frame,
    };
    const Json *groups = field_of(json, "groupIds", JSON_ARRAY);
    for (const Json *group = groups ? groups->first : NULL;
         group && intake->group_names->len < element.first_group + SCENE_MAX_DEPTH;
         group = group->next)
        if (group->kind == JSON_STRING && *group->text)
            g_array_append_vals(intake->group_names, &(Id){symbol_intern(group->text)}, 1);
    element.end_group = intake->group_names->len;
    return element;
}

static void convert(Intake *intake, Element *element, const Json *json) {
    const Element *container = holder_of(intake, element);
    element->is_label =
        container && container->end_made > container->first_made &&
        element_read_label(&intake->import, json, ENTRY_AT(intake->made, container->end_made - 1));
    if (element->is_label)
        return;
    if (element->container || field_is(json, "type", "image")) {
        element->waiting = json_copy(json);
        return;
    }
    element->first_made = intake->made->len;
    element_add(&intake->import, json);
    element->end_made = intake->made->len;
}

bool intake_add(Intake *intake, const Json *json, GError **error) {
    if (json->kind != JSON_NULL && !json_expect(json, JSON_OBJECT, error))
        return false;
    if (json->kind == JSON_NULL || !is_shown(json))
        return true;
    Element element = ties_of(intake, json);
    /* Each may make two objects, besides its groups. */
    if (!has_headroom_for_scene(2 * intake->elements->len + intake->group_names->len,
                                &intake->looked))
        return json_fail(error, json, NO_HEADROOM);
    g_autofree char *words = element.is_text ? element_words(json) : NULL;
    if (words && strlen(words) > TEXT_LIMIT)
        return json_fail(error, json, "a text is longer than %d bytes", TEXT_LIMIT);
    const Json *custom = field_of(json, "customData", JSON_OBJECT);
    intake->import.losses.of[LOST_CUSTOM_DATA] += custom && custom->count > 0;
    intake->import.losses.of[LOST_POSITION] += !element_is_in_range(json);
    convert(intake, &element, json);
    if (element_named(intake, element.id)) {
        intake->import.losses.of[LOST_ID]++;
        element.id = 0;
    }
    g_array_append_val(intake->elements, element);
    set_number_in(intake->by_id, element.id, element.id ? intake->elements->len : 0);
    return true;
}

/* Tying together. */

static Entry *entry_numbered(const Intake *intake, guint number) {
    return ENTRY_AT(intake->placed, number - 1);
}

static Id unused_id(const Intake *intake, Id id) {
    while (element_named(intake, id) || number_in(intake->groups, id)) {
        g_autofree char *longer = g_strconcat(symbol_text(id), "-group", NULL);
        id = symbol_intern(longer);
    }
    return id;
}

/* Members that disagree about what holds their group leave it at the top, so no loop can form. */
static Id enter_group(Intake *intake, Id name, Id parent) {
    guint number = number_in(intake->groups, name);
    if (!number) {
        Entry group = {node_new(unused_id(intake, name), (Rect){0}), object_new(&group_type)};
        group.node.parent = parent;
        number = g_array_append_val(intake->placed, group)->len;
        set_number_in(intake->groups, name, number);
        set_number_in(intake->groups, group.node.id, number);
    }
    Node *group = &entry_numbered(intake, number)->node;
    if (group->parent != parent)
        group->parent = 0;
    return group->id;
}

static bool is_in_group(const Intake *intake, const Element *element, Id name) {
    for (guint i = element->first_group; i < element->end_group; i++)
        if (g_array_index(intake->group_names, Id, i) == name)
            return true;
    return false;
}

/* Its frame holds its outermost group, unless that group holds the frame. */
static Id parent_of(Intake *intake, const Element *element) {
    const Element *frame = element_named(intake, element->frame);
    if (frame && !frame->is_frame)
        frame = NULL;
    Id parent = frame ? frame->id : 0;
    for (guint i = element->end_group; i-- > element->first_group;) {
        const Id name = g_array_index(intake->group_names, Id, i);
        if (!frame || !is_in_group(intake, frame, name))
            parent = enter_group(intake, name, parent);
    }
    return parent;
}

static void place(Intake *intake, Element *element) {
    const guint first = intake->placed->len;
    if (element->waiting)
        element_add(&intake->import, element->waiting);
    for (guint i = element->first_made; i < element->end_made; i++) {
        g_array_append_vals(intake->placed, ENTRY_AT(intake->made, i), 1);
        *ENTRY_AT(intake->made, i) = (Entry){0};
    }
    if (intake->placed->len == first)
        return;
    element->entry = intake->placed->len;
    const Id parent = parent_of(intake, element);
    for (guint i = first; i < element->entry; i++)
        ENTRY_AT(intake->placed, i)->node.parent = parent;
    entry_numbered(intake, element->entry)->node.id = element->id;
}

/* Labels come last, since their containers may come after them. */
static void place_all(Intake *intake) {
    intake->import.entries = intake->placed;
    for (guint i = 0; i < intake->elements->len; i++)
        if (!holder_of(intake, element_at(intake, i)))
            place(intake, element_at(intake, i));
    g_free(g_array_steal(intake->made, NULL));
    for (guint i = 0; i < intake->elements->len; i++) {
        Element *element = element_at(intake, i);
        const Element *container = holder_of(intake, element);
        if (container && container->entry &&
            (element->is_label || element_read_label(&intake->import, element->waiting,
                                                     entry_numbered(intake, container->entry))))
            element->entry = container->entry;
        else if (container)
            place(intake, element);
    }
}

static void attach_ends(Intake *intake, const Element *element) {
    for (int end = END_TO; end >= END_FROM; end--) {
        const Element *bound = element_named(intake, element->bound[end]);
        if (bound && bound->entry && bound->entry != element->entry &&
            !element_attach(entry_numbered(intake, element->entry), (ConnectorEnd)end,
                            &entry_numbered(intake, bound->entry)->node))
            intake->import.losses.of[LOST_ATTACHMENT]++;
    }
}

static unsigned count_dangling(const Intake *intake, const Element *element) {
    const Id ties[] = {element->frame, element->container, element->bound[0], element->bound[1]};
    unsigned count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ties); i++)
        count += ties[i] && !element_named(intake, ties[i]);
    return count;
}

/* Where the first element is that was placed at or after the entry. */
static int offset_of_entry(const Intake *intake, size_t index) {
    for (guint i = 0; i < intake->elements->len; i++)
        if (element_at(intake, i)->entry > index)
            return element_at(intake, i)->offset;
    return element_at(intake, intake->elements->len - 1)->offset;
}

/* All that elements show, at once: each SVG is drawn by a process of its own. */
static void decode_images(Intake *intake, const Json *files) {
    Import *import = &intake->import;
    g_autoptr(GArray) orders = g_array_new(FALSE, FALSE, sizeof(ImageOrder));
    size_t length = 0;
    for (guint i = 0; i < intake->elements->len; i++) {
        const Json *json = element_at(intake, i)->waiting;
        if (!json || !field_is(json, "type", "image"))
            continue;
        const char *id = field_text(json, "fileId");
        const char *uri = field_text(field_of(files, id, JSON_OBJECT), "dataURL");
        if (g_hash_table_insert(import->images, g_strdup(id), NULL) &&
            has_headroom(2 * (length + strlen(uri)))) {
            length += strlen(uri);
            g_array_append_val(orders, ((ImageOrder){id, uri, NULL}));
        }
    }
    ImageOrder *all = (ImageOrder *)orders->data;
    losses_add(&import->losses, image_decode_uris(all, orders->len));
    for (guint i = 0; i < orders->len; i++)
        g_hash_table_insert(import->images, g_strdup(all[i].name), all[i].image);
}

Drawing *intake_finish(Intake *intake, const Json *files, bool is_whole, GError **error) {
    decode_images(intake, files);
    place_all(intake);
    for (guint i = 0; i < intake->elements->len; i++) {
        const Element *element = element_at(intake, i);
        intake->import.losses.of[LOST_REFERENCE] += is_whole ? count_dangling(intake, element) : 0;
        if (element->entry)
            attach_ends(intake, element);
    }
    size_t culprit = 0;
    g_autofree char *fault = intake->placed->len > OBJECT_LIMIT
                                 ? g_strdup_printf("there are more than %d objects", OBJECT_LIMIT)
                                 : entries_nest(intake->placed, &culprit);
    if (fault) {
        json_fail(error, &(Json){.offset = offset_of_entry(intake, culprit)},
                  "an element cannot be placed: %s", fault);
        return NULL;
    }
    Drawing *drawing = drawing_new();
    entries_move_to(intake->placed, drawing->scene);
    drawing->losses = losses_text(&intake->import.losses);
    return drawing;
}
