#include "editor/clipboard/copying.h"

#include "editor/asking.h"
#include "editor/clipboard/offering.h"
#include "editor/edits/arrange.h"
#include "editor/edits/names.h"
#include "editor/edits/transform.h"
#include "editor/selection.h"
#include "editor/tools/picking.h"
#include "formats/native/migrate.h"
#include "scene/images/annotations.h"
#include "scene/images/redactions.h"
#include "scene/query.h"
#include "scene/sequence/sequence.h"
#include "trait/shared.h"

#include <string.h>

static const Point DUPLICATE_OFFSET = {16, 16};
static const double SCREEN_GAP = 80;

/* Clones of the subtrees, whose roots have no parent. */
static GArray *clone_entries(const Scene *scene, const Indexes *subtrees) {
    GArray *entries = entries_new();
    for (guint i = 0; i < subtrees->len; i++) {
        Entry entry = scene_clone_entry(scene, INDEX_AT(subtrees, i));
        if (!indexes_contain(subtrees, scene_parent(scene, INDEX_AT(subtrees, i))))
            entry.node.parent = 0;
        g_array_append_val(entries, entry);
    }
    return entries;
}

static Indexes *append_entries(Scene *scene, GArray *entries) {
    Indexes *at = indexes_new();
    indexes_add_range(at, scene_count(scene), scene_count(scene) + entries->len);
    scene_insert(scene, at, entries);
    return at;
}

/* The selection's subtrees, with those of whatever lies on its images. */
static Indexes *subtrees_to_copy(const Editor *editor) {
    g_autoptr(Indexes) roots = selection_annotated(editor);
    return subtrees_of(editor->scene, roots);
}

typedef struct {
    const Editor *editor;
    BoxOffer offer;
} Copying;

static void make_offer(void *data) {
    Copying *copying = data;
    const Editor *editor = copying->editor;
    g_autoptr(Indexes) subtrees = subtrees_to_copy(editor);
    g_autoptr(GArray) entries = clone_entries(editor->scene, subtrees);
    Drawing *copy = drawing_new();
    copy->background = editor->document.drawing->background;
    g_array_unref(append_entries(copy->scene, entries));
    copying->offer = offer_of_objects(copy, editor->document.drawing, subtrees);
}

void copy_selection(Editor *editor) {
    Copying copying = {.editor = editor};
    editor_work(editor, "Copying", make_offer, &copying);
    clipboard_offer(editor->clipboard, copying.offer);
}

Drawing *copied_objects(const Editor *editor) {
    Drawing *copy = offered_drawing(clipboard_own_offer(editor->clipboard));
    if (copy) /* plug-ins may have been reloaded since */
        scene_convert(copy->scene, &(History){0}, migration_in(copy));
    return copy;
}

/* An annotation stays selected once it is drawn, but is of no use without what it points at. */
static bool selection_is_marks(const Editor *editor) {
    const Scene *scene = editor->scene;
    for (size_t i = 1; i < scene_count(scene); i++)
        if (object_shows_image(scene_object(scene, i)))
            return false;
    return object_shows_image(scene_object(scene, 0)) && scene_is_shown(scene, 0) &&
           !selection_has(editor, scene_node(scene, 0)->id) &&
           rect_overlaps(rect_grown(selection_bounds(editor), 1), scene_footprint(scene, 0));
}

void copy_as_png(Editor *editor) {
    if (rect_is_nowhere(scene_content_bounds(editor->scene))) {
        editor_notify(editor, "There is nothing to copy");
        return;
    }
    const bool copies_all = editor->selection->len == 0 || selection_is_marks(editor);
    g_autoptr(Indexes) only = copies_all ? NULL : subtrees_to_copy(editor);
    g_autoptr(GError) error = NULL;
    const BoxOffer offer = offer_of_picture(editor->document.drawing, only, &error);
    if (!offer.vtable)
        tell_unread(editor, "The picture was not copied", error);
    else if (!clipboard_offer(editor->clipboard, offer))
        tell(editor, "The picture was not copied",
             "Without XWayland the clipboard takes only text and objects. Export a PNG instead.");
    else
        editor_notify(editor, "Copied %s as a PNG", copies_all ? "everything" : "the selection");
}

static Id renamed(GHashTable *new_ids, Id id) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(new_ids, GUINT_TO_POINTER(id)));
}

/* Steps that lead out of the copies keep their targets. */
static void rename_step_targets(Node *node, GHashTable *new_ids) {
    Steps *steps = LIST_NEW(Steps, LIST_COUNT(node->on_click));
    for (size_t i = 0; i < LIST_COUNT(steps); i++) {
        memcpy(&steps->at[i], &node->on_click->at[i], sizeof(Step));
        if (renamed(new_ids, steps->at[i].target))
            steps->at[i].target = renamed(new_ids, steps->at[i].target);
    }
    shared_unref(node->on_click);
    node->on_click = steps;
}

/* Gives the copies ids of their own. An end attached to an object that was not copied lets go. */
static void rename_entries(GArray *entries) {
    g_autoptr(GHashTable) new_ids = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < entries->len; i++)
        g_hash_table_insert(new_ids, GUINT_TO_POINTER(ENTRY_AT(entries, i)->node.id),
                            GUINT_TO_POINTER(id_new()));
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = ENTRY_AT(entries, i);
        entry->node.id = renamed(new_ids, entry->node.id);
        entry->node.parent = renamed(new_ids, entry->node.parent);
        rename_step_targets(&entry->node, new_ids);
        for (const Property *p = object_type(entry->object.ref)->properties; p->name; p++)
            if (p->kind == PROPERTY_ID)
                property_set(
                    p, entry->object.data,
                    (Value){.id = renamed(new_ids, property_get(p, entry->object.data).id)});
    }
}

/* The roots, less those that lie on the image of another. Those follow it unselected. */
static GArray *without_annotations(Scene *scene, const GArray *roots, const Indexes *added) {
    g_autoptr(GArray) annotations = scene_annotations(scene, added);
    g_autoptr(GHashTable) followers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < annotations->len; i++)
        g_hash_table_add(followers, GUINT_TO_POINTER(ANNOTATION_AT(annotations, i).object));
    GArray *leaders = ids_new();
    for (guint i = 0; i < roots->len; i++)
        if (!g_hash_table_contains(followers, GUINT_TO_POINTER(g_array_index(roots, Id, i))))
            g_array_append_val(leaders, g_array_index(roots, Id, i));
    return leaders;
}

/* Whether an image among the copies would, in that frame, lie under another image's annotation.
 * It would take that for its own, and carry it off. */
static bool would_take_annotations(Scene *scene, const Indexes *added, Id frame) {
    Rect images = RECT_NOWHERE;
    for (guint i = 0; i < added->len; i++)
        if (object_shows_image(scene_object(scene, INDEX_AT(added, i))))
            images = rect_union(images, scene_footprint(scene, INDEX_AT(added, i)));
    if (!frame || rect_is_nowhere(images))
        return false;
    const size_t end = scene_subtree_end(scene, scene_find(scene, frame));
    g_autoptr(Indexes) near = scene_query(scene, images);
    g_autoptr(GArray) annotations = scene_annotations(scene, near);
    for (guint i = 0; i < annotations->len; i++) {
        const size_t index = scene_find(scene, ANNOTATION_AT(annotations, i).object);
        if (index >= end && index < INDEX_AT(added, 0) &&
            rect_overlaps(scene_footprint(scene, index), images))
            return true;
    }
    return false;
}

/* Adds copies of the subtrees of `source`, moved, to the frame that they then lie in. */
static void add_copies(Editor *editor, const Scene *source, const Indexes *subtrees, Point by) {
    g_autoptr(GArray) entries = clone_entries(source, subtrees);
    rename_entries(entries);
    g_autoptr(GArray) roots = ids_new();
    for (guint i = 0; i < entries->len; i++)
        if (!ENTRY_AT(entries, i)->node.parent)
            g_array_append_val(roots, ENTRY_AT(entries, i)->node.id);
    const size_t first = scene_count(editor->scene);
    g_autoptr(Indexes) added = append_entries(editor->scene, entries);
    names_separate(editor->scene, first);
    redactions_share(editor->scene, first, scene_count(editor->scene));
    transform_move(editor->scene, added, by);
    if (source == editor->scene)
        messages_attach_copies(editor->scene, subtrees, added);
    GArray *leaders = without_annotations(editor->scene, roots, added);
    selection_take(editor, g_array_copy(roots));
    const Id frame = pick_frame(editor, rect_center(selection_bounds(editor)), added);
    if (!would_take_annotations(editor->scene, added, frame))
        arrange_into_frame(editor, frame);
    selection_take(editor, leaders);
}

void duplicate_selection_by(Editor *editor, Point by) {
    g_autoptr(Indexes) subtrees = subtrees_to_copy(editor);
    add_copies(editor, editor->scene, subtrees, by);
}

static bool selection_is_screens(const Editor *editor) {
    g_autoptr(Indexes) roots = selection_roots(editor);
    for (guint i = 0; i < roots->len; i++)
        if (!scene_has_flag(editor->scene, INDEX_AT(roots, i), IS_SCREEN))
            return false;
    return true;
}

/* A screen on top of another is of no use, so its copy goes to the end of its row. */
static void duplicate_screens(Editor *editor) {
    const Rect bounds = selection_bounds(editor);
    g_autoptr(Indexes) row =
        scene_query(editor->scene, (Rect){bounds.x, bounds.y, 2 * COORDINATE_LIMIT, bounds.h});
    Rect taken = bounds;
    for (guint i = 0; i < row->len; i++)
        if (scene_has_flag(editor->scene, INDEX_AT(row, i), IS_SCREEN))
            taken = rect_union(taken, scene_footprint(editor->scene, INDEX_AT(row, i)));
    duplicate_selection_by(editor, (Point){taken.x + taken.w + SCREEN_GAP - bounds.x, 0});
    editor_reveal(editor, selection_bounds(editor));
}

/* Duplicating a duplicate repeats the offset at which that now lies from its original. */
void duplicate_selection(Editor *editor) {
    if (selection_is_screens(editor)) {
        duplicate_screens(editor);
        return;
    }
    const Point origin = rect_origin(selection_bounds(editor));
    const bool repeats = g_array_index(editor->selection, Id, 0) == editor->last_duplicate;
    const Point offset = repeats ? point_sub(origin, editor->duplicated_from) : DUPLICATE_OFFSET;
    duplicate_selection_by(editor, offset.x == 0 && offset.y == 0 ? DUPLICATE_OFFSET : offset);
    editor->last_duplicate = g_array_index(editor->selection, Id, 0);
    editor->duplicated_from = origin;
}

Point room_center(const Editor *editor) {
    return view_to_document(&editor->viewport.view, rect_center(editor->viewport.room));
}

static Point whole(Point p) {
    return (Point){round(p.x), round(p.y)};
}

void add_copies_at(Editor *editor, Scene *source, Point center) {
    g_autoptr(Indexes) all = indexes_new();
    indexes_add_range(all, 0, scene_count(source));
    const Rect ink = scene_content_bounds(source);
    add_copies(editor, source, all,
               rect_is_nowhere(ink) ? (Point){0} : whole(point_sub(center, rect_center(ink))));
}
