#include "editor/tools/picking.h"

#include "editor/edits/transform.h"
#include "editor/selection.h"
#include "editor/viewing.h"
#include "object/connector.h"
#include "object/label.h"
#include "scene/components/instances.h"
#include "scene/query.h"

/* On screen. */
static const double REACH = 5;

static const double LABEL_REACH = 32; /* in the document */

/* From the place of a label at a line's end, and below a picture. */
static const double END_LABEL_REACH = 24, CAPTION_REACH = 24;

const TextStyle frame_title_style = {.size = 13, .fit = TEXT_ONE_LINE};

const char *frame_title(const Editor *editor, size_t index) {
    const size_t master = instance_master(editor->scene, index);
    const char *name = scene_node(editor->scene, index)->name;
    name = *name || master == SCENE_NONE ? name : scene_node(editor->scene, master)->name;
    return *name ? name : object_type(scene_object(editor->scene, index))->title;
}

Rect frame_title_box(const Editor *editor, size_t index) {
    /* Within a frame, a master's title would lie on what is above it. */
    if (!scene_has_flag(editor->scene, index,
                        scene_node(editor->scene, index)->parent ? IS_SCREEN
                                                                 : IS_SCREEN | IS_MASTER))
        return RECT_NOWHERE;
    const Rect frame = footprint_on_screen(editor, index);
    if (frame.w < 2 * FRAME_TITLE_HEIGHT)
        return RECT_NOWHERE;
    const double width = ceil(text_size(frame_title(editor, index), &frame_title_style).w) + 1;
    return (Rect){frame.x, frame.y - FRAME_TITLE_HEIGHT, MIN(width, frame.w), FRAME_TITLE_HEIGHT};
}

static Indexes *objects_near(const Editor *editor, Rect on_screen) {
    const Transform to_document = transform_inverse(view_to_screen(&editor->viewport.view));
    return scene_query(editor->scene,
                       transform_rect(to_document, rect_grown(on_screen, FRAME_TITLE_HEIGHT)));
}

static size_t topmost_hit(const Editor *editor, const Indexes *near, Point point,
                          bool skips_locked) {
    const Point at = view_to_document(&editor->viewport.view, point);
    const double reach = REACH / editor->viewport.view.zoom;
    for (guint i = near->len; i-- > 0;) {
        const size_t index = INDEX_AT(near, i);
        if (skips_locked && object_is_locked(editor->scene, index))
            continue;
        if ((!editor->play && rect_contains(frame_title_box(editor, index), point)) ||
            (rect_contains(rect_grown(scene_extent(editor->scene, index), reach), at) &&
             scene_hits(editor->scene, index, at, reach)))
            return index;
    }
    return SCENE_NONE;
}

/* Climbs through groups, and out of instances, but not one that holds `inside`. */
static size_t outermost_group(const Scene *scene, size_t index, size_t inside) {
    size_t chosen = index;
    for (size_t parent; (parent = scene_parent(scene, index)) != SCENE_NONE; index = parent) {
        const bool takes_over = scene_has_flag(scene, parent, IS_INSTANCE) ||
                                (chosen == index && scene_has_flag(scene, parent, WRAPS_CHILDREN));
        if (!takes_over && !scene_node(scene, parent)->origin)
            break;
        if (inside != SCENE_NONE && inside > parent && inside < scene_subtree_end(scene, parent))
            break;
        chosen = takes_over ? parent : chosen;
    }
    return chosen;
}

Id pick_for_selection(const Editor *editor, Point point, bool deep) {
    g_autoptr(Indexes) near = objects_near(editor, (Rect){point.x, point.y, 0, 0});
    const size_t hit = topmost_hit(editor, near, point, true);
    if (hit == SCENE_NONE)
        return 0;
    return scene_node(editor->scene,
                      deep ? hit : outermost_group(editor->scene, hit, selection_first(editor)))
        ->id;
}

Id pick_for_inspection(const Editor *editor, Point point) {
    g_autoptr(Indexes) near = objects_near(editor, (Rect){point.x, point.y, 0, 0});
    const Point at = view_to_document(&editor->viewport.view, point);
    size_t hit = topmost_hit(editor, near, point, false);
    for (guint i = near->len; hit == SCENE_NONE && i-- > 0;)
        if (!scene_is_container(editor->scene, INDEX_AT(near, i)) &&
            scene_box_contains(editor->scene, INDEX_AT(near, i), at))
            hit = INDEX_AT(near, i);
    return hit == SCENE_NONE ? 0 : scene_node(editor->scene, hit)->id;
}

Id pick_label(const Editor *editor, Point point) {
    const Scene *scene = editor->scene;
    const size_t index = scene_find(scene, pick_for_inspection(editor, point));
    if (index == SCENE_NONE || object_is_locked(scene, index) ||
        !label_of(scene_object(scene, index)).vtable)
        return 0;
    const DrawContext context = scene_context(scene, index);
    const LabelLayout layout = label_layout(label_of(scene_object(scene, index)), &context);
    const Rect text =
        transform_rect(scene_transform(scene, index), label_place(&layout, layout.text));
    if (layout.is_caption &&
        scene_box_contains(scene, index, view_to_document(&editor->viewport.view, point)))
        return 0;
    const Rect near = rect_grown(text, is_free_text(scene, index) ? 0 : LABEL_REACH);
    return rect_contains(near, view_to_document(&editor->viewport.view, point))
               ? scene_node(scene, index)->id
               : 0;
}

/* In the object's coordinates. An empty label has the place where typing would start. */
static Rect label_area(const Scene *scene, size_t index, int part, bool *is_caption) {
    DrawContext context = scene_context(scene, index);
    const DynLabel label = label_part(scene_object(scene, index), part);
    const TextCursor cursor = {.shown = "", .part = part};
    context.cursor = &cursor;
    const LabelLayout layout = label_layout(label, &context);
    *is_caption = layout.is_caption;
    return label_place(&layout, layout.text);
}

static Point own_point(const Editor *editor, size_t index, Point on_screen) {
    return transform_point(transform_inverse(object_to_screen(editor, index)), on_screen);
}

Id pick_under_dot(const Editor *editor, Point point) {
    const Scene *scene = editor->scene;
    const Id id = pick_for_selection(editor, point, false);
    if (id && object_is_connector(scene_object(scene, scene_find(scene, id))))
        return id;
    const size_t above = pick_for_caption(editor, point);
    return above != SCENE_NONE ? scene_node(scene, above)->id : 0;
}

int pick_label_part(const Editor *editor, size_t index, Point point) {
    const Point at = own_point(editor, index, point);
    int nearest = -1;
    double least = INFINITY;
    for (int part = 0; label_part(scene_object(editor->scene, index), part).vtable; part++) {
        bool is_caption = false;
        const Rect area = label_area(editor->scene, index, part, &is_caption);
        if (is_caption && at.y <= scene_box(editor->scene, index).h)
            return -1;
        const double distance = point_distance(at, (Point){clamp(at.x, area.x, area.x + area.w),
                                                           clamp(at.y, area.y, area.y + area.h)});
        if (distance < least && (part == 0 || distance <= END_LABEL_REACH)) {
            least = distance;
            nearest = part;
        }
    }
    return nearest;
}

size_t pick_for_caption(const Editor *editor, Point point) {
    Scene *scene = editor->scene;
    const Point at = view_to_document(&editor->viewport.view, point);
    g_autoptr(Indexes) near =
        scene_query(scene, rect_grown(rect_around(at, (Size){0, 0}), CAPTION_REACH));
    for (guint i = near->len; i-- > 0;) {
        const size_t index = INDEX_AT(near, i);
        bool is_caption = false;
        if (!label_of(scene_object(scene, index)).vtable || object_is_locked(scene, index))
            continue;
        label_area(scene, index, 0, &is_caption);
        const Rect box = scene_box(scene, index);
        if (is_caption &&
            rect_contains((Rect){0, box.h, box.w, CAPTION_REACH}, own_point(editor, index, point)))
            return index;
    }
    return SCENE_NONE;
}

static Indexes *pick_in(const Editor *editor, Rect area, bool must_fit) {
    Scene *scene = editor->scene;
    g_autoptr(Indexes) near = scene_query(scene, area);
    Indexes *taken = indexes_new();
    for (size_t i = 0, next = 0; i < near->len; i++) {
        if (INDEX_AT(near, i) < next)
            continue;
        const size_t index = outermost_group(scene, INDEX_AT(near, i), SCENE_NONE);
        const bool is_taken = !object_is_locked(scene, index) &&
                              (!must_fit || rect_encloses(area, scene_footprint(scene, index)));
        if (is_taken)
            g_array_append_val(taken, index);
        if (is_taken || scene_has_flag(scene, index, WRAPS_CHILDREN | IS_INSTANCE))
            next = scene_subtree_end(scene, index);
    }
    return taken;
}

Indexes *pick_within(const Editor *editor, Rect area) {
    return pick_in(editor, area, true);
}

Indexes *pick_all(const Editor *editor) {
    return pick_in(editor, rect_grown((Rect){0}, 4 * COORDINATE_LIMIT), false);
}

Id pick_frame(const Editor *editor, Point in_document, const Indexes *ignored) {
    g_autoptr(Indexes) near =
        scene_query(editor->scene, (Rect){in_document.x, in_document.y, 0, 0});
    for (guint i = near->len; i-- > 0;) {
        const size_t index = INDEX_AT(near, i);
        if (scene_has_flag(editor->scene, index, TAKES_DROPS) &&
            !scene_node(editor->scene, index)->origin &&
            !(ignored && indexes_contain(ignored, index)) &&
            scene_box_contains(editor->scene, index, in_document))
            return scene_node(editor->scene, index)->id;
    }
    return 0;
}
