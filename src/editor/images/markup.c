#include "editor/images/markup.h"

#include "editor/commands/actions.h"
#include "editor/selection.h"
#include "object/pixels.h"
#include "scene/images/annotations.h"
#include "scene/images/redactions.h"
#include "scene/query.h"

/* Annotations have these sizes on an image up to PLAIN_SIDE long, and grow with a longer one. */
static const double PLAIN_SIDE = 1280, MARK_STROKE = 4, MARK_FONT = 22;

size_t image_under(Scene *scene, Point point) {
    g_autoptr(Indexes) near = scene_query(scene, (Rect){point.x, point.y, 0, 0});
    for (guint i = near->len; i-- > 0;) {
        const size_t index = INDEX_AT(near, i);
        if (object_image(scene_object(scene, index)) && scene_box_contains(scene, index, point))
            return index;
    }
    return SCENE_NONE;
}

static void set_if_there(DynDraw object, const char *name, PropertyKind kind, Value value) {
    const Property *property = object_property(object, name);
    if (property && property->kind == kind)
        property_set(property, object.data, value);
}

static bool has_fill(DynDraw object) {
    const Property *fill = object_property(object, "fill");
    return fill && fill->kind == PROPERTY_COLOR &&
           color_is_visible(property_get(fill, object.data).color);
}

void markup_style(Entry *entry, const Scene *scene, size_t image) {
    const DynDraw object = entry->object.ref;
    const Rect box = scene_box(scene, image);
    const double scale = MAX(MAX(box.w, box.h) / PLAIN_SIDE, 1);
    const Property *width = object_property(object, "stroke_width");
    const bool takes_halo = object_property(object, "halo") != NULL;
    if (!takes_halo && !type_is_freehand(object_type(object)) && !object_property(object, "number"))
        return;
    entry->node.w = round(entry->node.w * scale);
    entry->node.h = round(entry->node.h * scale);
    if (width && width->kind == PROPERTY_NUMBER)
        property_set(width, object.data,
                     (Value){.number = round(MAX(width->initial.number, MARK_STROKE) * scale)});
    set_if_there(object, "font_size", PROPERTY_NUMBER, (Value){.number = round(MARK_FONT * scale)});
    if (!takes_halo || has_fill(object))
        return;
    set_if_there(object, "bold", PROPERTY_FLAG, (Value){.flag = true});
    set_if_there(object, "halo", PROPERTY_FLAG, (Value){.flag = true});
    set_if_there(object, width ? "stroke" : "color", PROPERTY_COLOR, (Value){.color = COLOR_MARK});
}

int next_number(const Scene *scene, const ObjectType *type) {
    const Property *number = property_find(type->properties, "number");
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
