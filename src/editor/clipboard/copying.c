#include "editor/clipboard/copying.h"

#include "editor/asking.h"
#include "editor/clipboard/offering.h"
#include "editor/clipboard/support.h"
#include "editor/edits/arrange.h"
#include "editor/edits/names.h"
#include "editor/edits/transform.h"
#include "editor/layout/stacks.h"
#include "editor/selection.h"
#include "editor/tools/picking.h"
#include "formats/native/migrate.h"
#include "interact/play.h"
#include "scene/images/annotations.h"
#include "scene/images/redactions.h"
#include "scene/layout/sizing.h"
#include "scene/query.h"
#include "scene/sequence/sequence.h"
#include "trait/shared.h"

#include <string.h>

static const Point DUPLICATE_OFFSET = {16, 16};
static const double SCREEN_GAP = 80;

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
    Drawing *copy = drawing_with_support(editor->scene, subtrees);
    copy->background = editor->document.drawing->background;
    /* Its view starts at the corner of the frame that it is from, for a paste into another. */
    const size_t screen =
        screen_of(editor->scene, scene_parent(editor->scene, INDEX_AT(subtrees, 0)));
    copy->has_view = screen != SCENE_NONE;
    if (copy->has_view)
        copy->view = (SavedView){.x = scene_node(editor->scene, screen)->x,
                                 .y = scene_node(editor->scene, screen)->y,
                                 .zoom = 1};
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

/* Where copies go in the tree: into `container`, at that point of its order if it is a stack. */
typedef struct {
    Id container;
    Point at;
} Destination;

/* Adds copies of the subtrees of `source`, moved. With no destination, they go to the frame that
 * they then lie in. */
static void add_copies(Editor *editor, const Scene *source, const Indexes *subtrees, Point by,
                       const Destination *to) {
    g_autoptr(GArray) entries = entries_to_paste(editor->scene, source, subtrees);
    if (entries->len == 0)
        return;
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
    const Point at = to ? to->at : rect_center(selection_bounds(editor));
    const Id frame = to ? to->container : stack_aware_frame(editor, at, added);
    g_autoptr(Indexes) placed = selection_roots(editor);
    if (!would_take_annotations(editor->scene, added, frame))
        arrange_roots_at(editor, placed, frame, at);
    selection_take(editor, leaders);
}

void duplicate_selection_by(Editor *editor, Point by) {
    g_autoptr(Indexes) subtrees = subtrees_to_copy(editor);
    add_copies(editor, editor->scene, subtrees, by, NULL);
}

/* Just after the last of the selection; nowhere if that is in no stack that takes new children. */
static Destination after_selection_in_stack(const Editor *editor) {
    const Scene *scene = editor->scene;
    g_autoptr(Indexes) roots = selection_roots(editor);
    const size_t last = roots->len > 0 ? INDEX_AT(roots, roots->len - 1) : SCENE_NONE;
    if (last == SCENE_NONE || !scene_is_stacked(scene, last) || scene_node(scene, last)->origin)
        return (Destination){0};
    return (Destination){scene_node(scene, last)->parent,
                         rect_at(scene_footprint(scene, last), (Point){0.75, 0.75})};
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
    const Destination in_stack = after_selection_in_stack(editor);
    if (in_stack.container) {
        g_autoptr(Indexes) subtrees = subtrees_to_copy(editor);
        add_copies(editor, editor->scene, subtrees, (Point){0}, &in_stack);
        return;
    }
    const size_t only = selection_only(editor);
    if (only != SCENE_NONE && scene_has_flag(editor->scene, only, IS_MASTER)) {
        duplicate_selection_by(editor,
                               (Point){0, round(selection_bounds(editor).h) + DUPLICATE_OFFSET.y});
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

void paste_into_selection(Editor *editor, Drawing *drawing, Point center) {
    const size_t frame = selection_only(editor);
    const Rect ink = scene_content_bounds(drawing->scene);
    if (!drawing->has_view || rect_is_nowhere(ink) || frame == SCENE_NONE ||
        !scene_has_flag(editor->scene, frame, IS_SCREEN)) {
        add_copies_at(editor, drawing->scene, center);
        return;
    }
    const Rect box = scene_node(editor->scene, frame)->box;
    Point by = point_sub(rect_origin(box), (Point){drawing->view.x, drawing->view.y});
    if (!rect_overlaps(rect_moved(ink, by), box)) /* it would be clipped away */
        by = whole(point_sub(rect_center(box), rect_center(ink)));
    g_autoptr(Indexes) all = without_support(drawing->scene);
    add_copies(
        editor, drawing->scene, all, by,
        &(Destination){scene_node(editor->scene, frame)->id, rect_origin(rect_moved(ink, by))});
}

void add_copies_at(Editor *editor, Scene *source, Point center) {
    g_autoptr(Indexes) all = without_support(source);
    const Rect ink = scene_content_bounds(source);
    add_copies(editor, source, all,
               rect_is_nowhere(ink) ? (Point){0} : whole(point_sub(center, rect_center(ink))),
               NULL);
}
