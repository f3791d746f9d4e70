#include "editor/images/markup.h"

#include "editor/commands/actions.h"
#include "editor/selection.h"
#include "object/pixels.h"
#include "scene/images/annotations.h"
#include "scene/images/redactions.h"
#include "scene/query.h"

/* Annotations have their usual sizes on an image up to PLAIN_SIDE long, and grow with a longer one.
 */
static const double PLAIN_SIDE = 1280;

size_t image_under(Scene *scene, Point point) {
    g_autoptr(Indexes) near = scene_query(scene, (Rect){point.x, point.y, 0, 0});
    for (guint i = near->len; i-- > 0;) {
        const size_t index = INDEX_AT(near, i);
        if (object_image(scene_object(scene, index)) && scene_box_contains(scene, index, point))
            return index;
    }
    return SCENE_NONE;
}

void markup_style(Entry *entry, const Scene *scene, size_t image) {
    const ObjectType *type = object_type(entry->object.ref);
    if (!type->furnish_mark)
        return;
    const Rect box = scene_box(scene, image);
    const double scale = MAX(MAX(box.w, box.h) / PLAIN_SIDE, 1);
    entry->node.w = round(entry->node.w * scale);
    entry->node.h = round(entry->node.h * scale);
    type->furnish_mark(entry->object.data, scale);
    for (const Property *p = type->properties; p->name; p++)
        if (p->is_length) /* Setting it keeps it in range, however large the image. */
            property_set(p, entry->object.data, property_get(p, entry->object.data));
}

const Property *counter_of(const ObjectType *type) {
    return property_find_purpose(type->properties, PURPOSE_COUNTER);
}

int next_number(const Scene *scene, const ObjectType *type) {
    const Property *number = counter_of(type);
    int highest = 0;
    for (size_t i = 0; i < scene_count(scene); i++) {
        const void *same = dyn_downcast(scene_object(scene, i).any, &type->type);
        if (same)
            highest = MAX(highest, property_get(number, same).index);
    }
    return MIN(highest + 1, (int)number->max);
}

Transform pixels_to_document(const Scene *scene, size_t index) {
    return image_placement(scene_node(scene, index), scene_object(scene, index));
}

size_t selected_image(const Editor *editor) {
    const size_t only = selection_only(editor);
    return only != SCENE_NONE && object_image(scene_object(editor->scene, only)) ? only
                                                                                 : SCENE_NONE;
}

void crop_to(Scene *scene, size_t index, Rect area) {
    const Rect old = object_crop(scene_object(scene, index)), box = scene_box(scene, index);
    if (rect_equal(area, old))
        return;
    const Point center = transform_point(pixels_to_document(scene, index), rect_center(area));
    scene_edit_node(scene, index)->box =
        rect_around(center, (Size){area.w * box.w / old.w, area.h * box.h / old.h});
    object_set_crop(scene_edit_object(scene, index), area);
}

static Rect all_pixels(DynDraw object) {
    return rect_of_size(image_size(object_image(object)));
}

bool can_crop(const Editor *editor) {
    return selected_image(editor) != SCENE_NONE && !selection_is_locked(editor);
}

bool can_reset_crop(const Editor *editor) {
    if (!can_crop(editor))
        return false;
    const DynDraw object = scene_object(editor->scene, selected_image(editor));
    return !rect_equal(object_crop(object), all_pixels(object));
}

bool can_clear_redactions(const Editor *editor) {
    const size_t index = selected_image(editor);
    return index != SCENE_NONE && object_redactions(scene_object(editor->scene, index));
}

void act_crop(Editor *editor) {
    const bool was_cropping = editor_is_cropping(editor);
    editor_interrupt(editor);
    if (was_cropping)
        selection_set_one(editor, 0); /* so that the next drag cannot move it */
    else if (can_crop(editor))
        editor->state = state_become(editor->state, crop_state(editor));
}

void act_reset_crop(Editor *editor) {
    const size_t index = selected_image(editor);
    crop_to(editor->scene, index, all_pixels(scene_object(editor->scene, index)));
}

void act_clear_redactions(Editor *editor) {
    redactions_clear(editor->scene, selected_image(editor));
    editor_notify(editor, "Cleared · What was redacted before the drawing was opened stays black");
}
