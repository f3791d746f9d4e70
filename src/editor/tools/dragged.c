#include "editor/tools/dragged.h"

#include "editor/selection.h"
#include "scene/connectors/connectors.h"
#include "scene/query.h"
#include "scene/resolve.h"

enum { MOST_CHANGED_UNSEEN = 2000 };

/* Text and strokes do not shrink with what is resized, so they can reach in from this far. */
static const double VIEW_MARGIN = 100;

/* A frame that stays behind hides some of what it holds, and a step could bring that out. */
static bool is_in_still_frame(Scene *scene, const Indexes *objects) {
    g_autoptr(Indexes) frames =
        scene_query_frames(scene, rect_grown((Rect){0}, 4 * COORDINATE_LIMIT));
    for (guint i = 0; i < frames->len; i++) {
        const size_t frame = INDEX_AT(frames, i);
        if (indexes_contain(objects, frame))
            continue;
        for (size_t end = scene_subtree_end(scene, frame); --end > frame;)
            if (indexes_contain(objects, end))
                return true;
    }
    return false;
}

Dragged dragged_begin(Editor *editor, Indexes *objects) {
    g_autoptr(Indexes) annotated = selection_annotated(editor);
    Dragged dragged = {objects,
                       .in_motion = selection_annotations(editor)->len > 0
                                        ? subtrees_of(editor->scene, annotated)
                                        : g_array_ref(objects),
                       .bounds = selection_bounds(editor)};
    if (objects->len > MOST_CHANGED_UNSEEN && !is_in_still_frame(editor->scene, objects)) {
        dragged.connectors = connectors_of(editor->scene, objects);
        dragged.outsiders = indexes_new();
        for (guint i = 0; i < dragged.connectors->len; i++)
            if (!indexes_contain(objects, INDEX_AT(dragged.connectors, i)))
                g_array_append_val(dragged.outsiders, INDEX_AT(dragged.connectors, i));
        autosave_record(editor); /* now, so that the journal never holds half a step */
    }
    editor_begin(editor);
    return dragged;
}

void dragged_finish(Dragged *dragged) {
    g_clear_pointer(&dragged->objects, g_array_unref);
    g_clear_pointer(&dragged->connectors, g_array_unref);
    g_clear_pointer(&dragged->in_motion, g_array_unref);
    g_clear_pointer(&dragged->outsiders, g_array_unref);
}

bool dragged_is_done(const Dragged *dragged, const InputEvent *event) {
    return input_is_left(event, INPUT_RELEASE) && !dragged->outsiders;
}

static void add_subtree(const Scene *scene, size_t index, Indexes *to) {
    if (index != SCENE_NONE)
        indexes_add_range(to, index, scene_subtree_end(scene, index));
}

/* Once each, in order. */
static Indexes *those_among(Indexes *some, const Indexes *all) {
    indexes_make_set(some);
    Indexes *kept = indexes_new();
    for (guint i = 0; i < some->len; i++)
        if (indexes_contain(all, INDEX_AT(some, i)))
            g_array_append_val(kept, INDEX_AT(some, i));
    return kept;
}

static void add_dragged_in(const Dragged *dragged, Scene *scene, Rect area, Indexes *to) {
    g_autoptr(Indexes) found = scene_query(scene, area);
    for (size_t i = 0, taken_to = 0; i < found->len; i++)
        if (INDEX_AT(found, i) >= taken_to &&
            indexes_contain(dragged->objects, INDEX_AT(found, i))) {
            add_subtree(scene, INDEX_AT(found, i), to);
            taken_to = INDEX_AT(to, to->len - 1) + 1;
        }
}

DragStep drag_step_begin(const Dragged *dragged, Editor *editor, Transform motion, bool takes_all) {
    if (takes_all || !dragged->outsiders)
        return (DragStep){editor, g_array_ref(dragged->objects), NULL, RECT_NOWHERE};
    Scene *scene = editor->scene;
    const Rect view = view_area(&editor->viewport.view);
    g_autoptr(Indexes) seen = g_array_copy(dragged->outsiders);
    add_dragged_in(dragged, scene, view, seen);
    add_dragged_in(dragged, scene,
                   transform_rect(transform_inverse(motion), rect_grown(view, VIEW_MARGIN)), seen);
    Indexes *connectors = those_among(seen, dragged->connectors);
    for (guint i = 0; i < connectors->len; i++) { /* which are routed by both their objects */
        add_subtree(scene, connector_target(scene, INDEX_AT(connectors, i), END_FROM), seen);
        add_subtree(scene, connector_target(scene, INDEX_AT(connectors, i), END_TO), seen);
    }
    return (DragStep){editor, those_among(seen, dragged->objects), connectors,
                      transform_rect(motion, dragged->bounds)};
}

void drag_step_end(DragStep *step) {
    scene_resolve_in_part(step->editor->scene, step->connectors);
    if (!rect_is_nowhere(step->bounds))
        selection_assume_dragged_to(step->editor, step->bounds);
    g_array_unref(step->objects);
    g_clear_pointer(&step->connectors, g_array_unref);
}
