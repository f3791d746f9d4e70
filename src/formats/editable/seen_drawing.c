#include "formats/editable/seen_drawing.h"

#include "catalog/builtins.h"
#include "formats/editable/seen_object.h"
#include "formats/native/assets.h"
#include "object/sequenced.h"
#include "object/widget.h"
#include "paint/picture_ink.h"
#include "scene/components/detach.h"
#include "scene/connectors/connectors.h"
#include "scene/connectors/ports.h"
#include "scene/query.h"
#include "trait/shared.h"

typedef struct {
    const Scene *scene;
    const Visible *visible;
    bool *is_kept; /* by index in the scene */
    GArray *entries;
    Losses *losses;
} Keeping;

static bool is_blank(const Picture *picture) {
    return !picture || rect_is_nowhere(picture_bounds(picture));
}

static Id kept_parent(const Keeping *keeping, size_t index) {
    do
        index = scene_parent(keeping->scene, index);
    while (index != SCENE_NONE && !keeping->is_kept[index]);
    return index == SCENE_NONE ? 0 : scene_node(keeping->scene, index)->id;
}

static Node plain_node(const Keeping *keeping, size_t index) {
    Node node = node_clone(scene_node(keeping->scene, index));
    keeping->losses->of[LOST_NAME] += *node.name != '\0';
    keeping->losses->of[LOST_STEP] += LIST_COUNT(node.on_click);
    /* Texts and lists are all that a node has and a picture does not show. */
    for (const Property *property = node_properties; property->name; property++)
        if (property_is_shared(property))
            property_set(property, &node, property->initial);
    node.unknown_keys = node.origin = 0;
    const Color accent = scene_theme(keeping->scene)->accent;
    if (!node.accent && accent != theme_document.accent &&
        widget_of(scene_object(keeping->scene, index)).vtable)
        node.accent = accent;
    node.parent = kept_parent(keeping, index);
    return node;
}

/* A port's name may be a row's words, so it is kept only if the object as pictured has it. */
static bool shows_port(const Keeping *keeping, size_t index, const char *name) {
    if (is_side_name(name))
        return true;
    g_autoptr(Picture) seen = visible_picture(keeping->visible, index);
    BoxDraw object = object_as_pictured(keeping->scene, keeping->visible, index, seen);
    const DrawContext context = scene_context(keeping->scene, index);
    g_autoptr(PortList) ports = ports_list(object.ref, &context);
    box_drop(&object.any);
    return port_list_has(ports, name);
}

static void keep_ends(const Keeping *keeping, size_t index, DynDraw object) {
    const DynConnector connector = connector_of(object);
    for (ConnectorEnd end = END_FROM; connector.vtable && end <= END_TO; end++) {
        const size_t target = connector_target(keeping->scene, index, end);
        const bool holds = target != SCENE_NONE && keeping->is_kept[target];
        Attachment attachment =
            holds ? connector_attachment(connector_of(scene_object(keeping->scene, index)), end)
                  : (Attachment){.aim = AIM_AT_MIDDLE};
        if (attachment.port && !shows_port(keeping, target, attachment.port))
            attachment.port = NULL;
        connector_set_attachment(connector, end, attachment);
    }
    const size_t owner = scene_find(keeping->scene, sequenced_owner(object));
    if (owner == SCENE_NONE || !keeping->is_kept[owner])
        sequenced_set_owner(object, 0);
}

static Id piece_id(const Scene *scene, Id whole, unsigned *number) {
    Id id = whole;
    while (scene_find(scene, id) != SCENE_NONE) {
        g_autofree char *text = g_strdup_printf("%s-%u", symbol_text(whole), ++*number);
        id = symbol_intern(text);
    }
    return id;
}

/* Adds each stretch of a line that is seen as a line of its own. It finishes `whole`. */
static void add_stretches(const Keeping *keeping, size_t index, Entry whole) {
    g_autoptr(GArray) points = scene_points(keeping->scene, index);
    g_auto(Path) line = path_polyline((const Point *)points->data, points->len);
    g_auto(Path) left =
        visible_line(keeping->visible, index, &line, (Stroke){.color = COLOR_BLACK, .width = 1});
    const Property *closes =
        property_find_purpose(object_type(whole.object.ref)->properties, PURPOSE_CLOSES);
    if (closes)
        property_set(closes, whole.object.data, (Value){.flag = false});
    const Property *via = object_via_property(whole.object.ref);
    if (via) /* which may be where the line is hidden */
        property_set(via, whole.object.data, via->initial);
    for (unsigned i = 0, pieces = 0, number = 0; i < left.count; pieces++) {
        g_array_set_size(points, 0);
        do
            g_array_append_val(points, left.nodes[i].at);
        while (++i < left.count && left.nodes[i].verb != PATH_MOVE);
        Entry piece = {node_clone(&whole.node), object_clone(whole.object.ref)};
        piece.node.id = pieces ? piece_id(keeping->scene, whole.node.id, &number) : whole.node.id;
        piece.node.angle = 0;
        const Points *own = points_new((const Point *)points->data, points->len, &piece.node.box);
        property_set(object_points_property(piece.object.ref), piece.object.data,
                     (Value){.points = own});
        shared_unref(own);
        g_array_append_val(keeping->entries, piece);
    }
    entry_finish(&whole);
}

/* A master or a stack's child may be left out, so nothing may be worked out afresh from the rest.
 */
static void freeze(Entry *entry) {
    if (type_has_flag(object_type(entry->object.ref), IS_MASTER | IS_INSTANCE))
        entry_retype(entry, &stack_type);
    for (const Property *p = object_type(entry->object.ref)->properties; p->name; p++)
        if (p->purpose == PURPOSE_DIRECTION || p->purpose == PURPOSE_SCROLLS ||
            p->purpose == PURPOSE_REQUIRED || p->purpose == PURPOSE_EMAIL)
            property_set(p, entry->object.data, (Value){0});
    entry->node.size_x = entry->node.size_y = SIZE_FIXED;
}

static void add_object(const Keeping *keeping, size_t index, const Picture *seen) {
    Entry entry = {plain_node(keeping, index),
                   object_as_pictured(keeping->scene, keeping->visible, index, seen)};
    freeze(&entry);
    keep_ends(keeping, index, entry.object.ref);
    g_autoptr(Picture) own =
        is_drawn_freely(keeping->scene, index) ? scene_record(keeping->scene, index) : NULL;
    if (own && !picture_shapes_equal(own, seen))
        add_stretches(keeping, index, entry);
    else
        g_array_append_val(keeping->entries, entry);
}

static void unref_picture(void *picture) {
    if (picture)
        picture_unref(picture);
}

Drawing *drawing_as_pictured(const Drawing *drawing, const ExportPage *page, Losses *losses,
                             Progress *progress) {
    const Scene *scene = drawing->scene;
    const Indexes *objects = page->objects;
    g_autoptr(Visible) visible = export_page_visible(page, scene, progress);
    g_autofree bool *is_kept = g_new0(bool, scene_count(scene));
    g_autofree bool *holds_kept = g_new0(bool, scene_count(scene));
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func(unref_picture);
    g_ptr_array_set_size(pictures, (int)objects->len);
    for (guint i = objects->len; i-- > 0 && progress_step(progress, 0, 1);) { /* children first */
        const size_t index = INDEX_AT(objects, i), parent = scene_parent(scene, index);
        pictures->pdata[i] = visible_picture(visible, index);
        is_kept[index] = pictures->pdata[i] && (holds_kept[index] || !is_blank(pictures->pdata[i]));
        losses->of[LOST_UNSEEN] += !is_kept[index];
        if (is_kept[index] && parent != SCENE_NONE)
            holds_kept[parent] = true;
    }
    g_autoptr(GArray) entries = entries_new();
    const Keeping keeping = {scene, visible, is_kept, entries, losses};
    for (guint i = 0; i < objects->len && progress_step(progress, i, objects->len); i++)
        if (is_kept[INDEX_AT(objects, i)])
            add_object(&keeping, INDEX_AT(objects, i), pictures->pdata[i]);

    Drawing *seen = drawing_new();
    seen->background = drawing->background;
    g_autoptr(Indexes) places = indexes_new();
    indexes_add_range(places, 0, entries->len);
    scene_insert(seen->scene, places, entries);
    drawing_drop_hidden_pixels(seen);
    return seen;
}
