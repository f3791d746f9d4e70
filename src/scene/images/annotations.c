#include "scene/images/annotations.h"

#include "object/label.h"
#include "object/pixels.h"
#include "paint/rect_tree.h"
#include "scene/affine.h"
#include "scene/connectors/connectors.h"
#include "scene/storage.h"

/* As multiples of the image's area. What is larger is the image's setting, such as a dialog's
 * scrim; and two pictures of about one size only overlap. */
static const double LARGEST_ANNOTATION = 2, LARGEST_PICTURE = 0.5;

/* A neighbour's outline reaches this far over a shared edge. */
static const double EDGE = 2;

/* Ink that is only partly over an image is looked for at this many points a side. */
enum { SAMPLES = 16 };

static Size measured(const Node *node, DynDraw object) {
    return draw_measure(object, &(DrawContext){rect_size(node->box), .theme = &theme_document});
}

Transform image_placement(const Node *node, DynDraw object) {
    const Size size = measured(node, object);
    const Rect box = {node->x, node->y, size.w, size.h};
    return transform_then(transform_then(object_pixel_transform(object, size),
                                         transform_scaling(1, rect_origin(box))),
                          transform_rotation(node->angle, rect_center(box)));
}

/* Finding them. */

/* Areas are in the image object's own coordinates. */
typedef struct {
    size_t index;
    Transform from_document;
    Rect shown, uncropped;
} Base;

static Base base_at(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    const Size size = rect_size(scene_box(scene, index));
    return (Base){index, transform_inverse(scene_transform(scene, index)), rect_of_size(size),
                  transform_rect(object_pixel_transform(object, size),
                                 rect_of_size(image_size(object_image(object))))};
}

static bool base_holds(const Base *base, Point point) {
    return rect_contains(base->shown, transform_point(base->from_document, point));
}

static bool has_ink_on(const Scene *scene, size_t index, const Base *base) {
    const Transform to_base = transform_then(scene_transform(scene, index), base->from_document);
    const Rect own = rect_of_size(rect_size(scene_box(scene, index)));
    if (rect_encloses(base->shown, transform_rect(to_base, own)))
        return true;
    g_autoptr(Picture) picture = scene_record(scene, index);
    const Rect area = rect_intersection(transform_rect(to_base, picture_bounds(picture)),
                                        rect_grown(base->shown, -EDGE));
    const Transform to_own = transform_inverse(to_base);
    for (int i = 0; i < SAMPLES * SAMPLES && area.w > 0 && area.h > 0; i++) {
        const int column = i % SAMPLES, row = i / SAMPLES;
        const Point at = rect_at(area, (Point){(column + 0.5) / SAMPLES, (row + 0.5) / SAMPLES});
        if (picture_hit(picture, transform_point(to_own, at), hypot(area.w, area.h) / SAMPLES / 2))
            return true;
    }
    return false;
}

static bool has_words(const Scene *scene, size_t index) {
    const DynLabel label = label_of(scene_object(scene, index));
    const DrawContext context = scene_context(scene, index);
    return label.vtable && *label_layout(label, &context).text;
}

/* A cover there must still be in place when the crop is reset. A caption is only beside it. */
static bool is_on_cropped_part(const Scene *scene, size_t index, const Base *base) {
    const Rect area = transform_rect(base->from_document, scene_footprint(scene, index));
    bool is_on = rect_encloses(base->uncropped, area);
    for (const size_t end = scene_subtree_end(scene, index); index < end && is_on; index++)
        is_on = !has_words(scene, index);
    return is_on;
}

/* It points at the image's pixels, or joins two things on it, and does not merely cross it. */
static bool connector_lies_on(const Scene *scene, size_t index, const Base *base) {
    g_autoptr(GArray) points = scene_points(scene, index);
    int ends_on = 0;
    for (ConnectorEnd end = END_FROM; end <= END_TO && points->len > 0; end++) {
        const size_t target = connector_target(scene, index, end);
        if (target != base->index &&
            base_holds(base, g_array_index(points, Point, end == END_TO ? points->len - 1 : 0)))
            ends_on += target == SCENE_NONE ? 2 : 1;
    }
    return ends_on >= 2;
}

static bool lies_on(const Scene *scene, size_t index, const Base *base) {
    if (is_attached_connector(scene, index))
        return connector_lies_on(scene, index, base);
    const size_t end = scene_subtree_end(scene, index);
    bool has_picture = false, touches = false;
    for (size_t i = index; i < end; i++)
        has_picture = has_picture || object_is_backdrop(scene_object(scene, i));
    const Rect box = scene_box(scene, index);
    if (box.w * box.h >
        (has_picture ? LARGEST_PICTURE : LARGEST_ANNOTATION) * base->shown.w * base->shown.h)
        return false;
    for (size_t i = index; i < end && !touches; i++)
        touches = !scene_has_flag(scene, i, WRAPS_CHILDREN) && has_ink_on(scene, i, base);
    return touches || (!has_picture && is_on_cropped_part(scene, index, base));
}

typedef struct {
    const Scene *scene;
    RectTree *images;
    bool *is_wanted; /* for each index of the scene */
    size_t subject;
    Indexes *under; /* the images that are near the subject, and below it */
} Search;

static RectTree *images_of(const Scene *scene) {
    GArray *images = g_array_new(FALSE, FALSE, sizeof(NumberedRect));
    for (size_t i = 0; i < scene_count(scene); i++) {
        if (!object_image(scene_object(scene, i)))
            continue;
        const NumberedRect image = {scene_clipped_part(scene, i, base_at(scene, i).uncropped), i};
        if (!rect_is_nowhere(image.rect))
            g_array_append_val(images, image);
    }
    return rect_tree_new(images);
}

/* Loose, but it measures no text that is shown. */
static Rect area_of(const Scene *scene, size_t index) {
    Rect area = RECT_NOWHERE;
    for (size_t i = index, end = scene_subtree_end(scene, index); i < end; i++) {
        const Rect extent = scene_extent(scene, i);
        if (!rect_is_nowhere(extent))
            area = rect_union(area, extent);
        else if (!scene_has_flag(scene, i, WRAPS_CHILDREN))
            area = rect_union(area, scene_footprint(scene, i));
    }
    return area;
}

static bool note_image(void *data, size_t image) {
    const Search *search = data;
    if (image < search->subject)
        g_array_append_val(search->under, image);
    return true;
}

/* Of the images that it lies on: one that is shown, then one under its middle, then the topmost. */
static size_t owner_among(const Scene *scene, size_t index, Indexes *images) {
    enum { HOLDS_MIDDLE = 1, IS_SHOWN = 2 };
    const Point middle = rect_center(scene_box(scene, index));
    size_t owner = SCENE_NONE;
    int best = -1;
    indexes_sort(images);
    for (guint i = images->len; i-- > 0 && best < IS_SHOWN + HOLDS_MIDDLE;) {
        const Base base = base_at(scene, INDEX_AT(images, i));
        const int rank = (scene_is_shown(scene, base.index) ? IS_SHOWN : 0) +
                         (base_holds(&base, middle) ? HOLDS_MIDDLE : 0);
        if (rank > best && lies_on(scene, index, &base)) {
            best = rank;
            owner = base.index;
        }
    }
    return owner;
}

/* A group or a frame lies on an image as a whole, so an object answers only for those images that
 * are within its own parent. Gives SCENE_NONE unless the owner is wanted. */
static size_t wanted_owner(Search *search, size_t index) {
    const size_t parent = scene_parent(search->scene, index);
    const Rect area = area_of(search->scene, index);
    search->subject = index;
    g_array_set_size(search->under, 0);
    if (!rect_is_nowhere(area))
        rect_tree_search(search->images, area, parent == SCENE_NONE ? 0 : parent + 1, note_image,
                         search);
    bool is_near_wanted = false;
    for (guint i = 0; i < search->under->len; i++)
        is_near_wanted |= search->is_wanted[INDEX_AT(search->under, i)];
    const size_t owner =
        is_near_wanted ? owner_among(search->scene, index, search->under) : SCENE_NONE;
    return owner != SCENE_NONE && search->is_wanted[owner] ? owner : SCENE_NONE;
}

static void flag_subtree(const Scene *scene, size_t index, bool *flags) {
    for (const size_t end = scene_subtree_end(scene, index); index < end; index++)
        flags[index] = true;
}

static size_t first_image(const Scene *scene, const Indexes *objects) {
    for (size_t i = 0, count = objects ? objects->len : scene_count(scene); i < count; i++)
        if (object_image(scene_object(scene, objects ? INDEX_AT(objects, i) : i)))
            return objects ? INDEX_AT(objects, i) : i;
    return SCENE_NONE;
}

GArray *scene_annotations(Scene *scene, const Indexes *objects) {
    GArray *annotations = g_array_new(FALSE, FALSE, sizeof(Annotation));
    const size_t first = first_image(scene, objects), count = scene_count(scene);
    if (first == SCENE_NONE)
        return annotations;
    scene_settle(scene);
    g_autoptr(RectTree) images = images_of(scene);
    g_autoptr(Indexes) under = indexes_new();
    g_autofree bool *is_wanted = g_new0(bool, count);
    for (size_t i = 0; i < (objects ? objects->len : count); i++)
        is_wanted[objects ? INDEX_AT(objects, i) : i] = true;
    Search search = {scene, images, is_wanted, .under = under};
    for (size_t index = first + 1; index < count; index++) {
        const size_t owner = wanted_owner(&search, index);
        if (owner == SCENE_NONE)
            continue;
        const Annotation found = {scene_node(scene, index)->id, scene_node(scene, owner)->id};
        g_array_append_val(annotations, found);
        flag_subtree(scene, index, is_wanted);
    }
    return annotations;
}

Indexes *roots_with_annotations(const Scene *scene, const Indexes *roots,
                                const GArray *annotations) {
    if (annotations->len == 0)
        return g_array_copy((Indexes *)roots);
    g_autofree bool *is_taken = g_new0(bool, scene_count(scene));
    for (guint i = 0; i < roots->len; i++)
        flag_subtree(scene, INDEX_AT(roots, i), is_taken);
    for (guint i = 0; i < annotations->len; i++) {
        const size_t index = scene_find(scene, ANNOTATION_AT(annotations, i).object),
                     image = scene_find(scene, ANNOTATION_AT(annotations, i).image);
        if (index != SCENE_NONE && image != SCENE_NONE && is_taken[image])
            flag_subtree(scene, index, is_taken);
    }
    Indexes *all = indexes_new();
    for (size_t i = 0; i < scene_count(scene);
         i = is_taken[i] ? scene_subtree_end(scene, i) : i + 1)
        if (is_taken[i])
            g_array_append_val(all, i);
    return all;
}

/* Following. */

static Transform motion_of(const Scene *scene, size_t image) {
    const Node *before = scene_node_before(scene, image);
    const DynDraw was = scene_object_before(scene, image), is = scene_object(scene, image);
    if (!object_image(was) || !object_image(is))
        return TRANSFORM_IDENTITY;
    const Size size = measured(before, was);
    return motion_between(image_placement(before, was),
                          image_placement(scene_node(scene, image), is),
                          (Rect){before->x, before->y, size.w, size.h});
}

/* Takes back whatever the edit did to the object along with its image. */
static void put_back(Scene *scene, size_t index) {
    const Node before = *scene_node_before(scene, index);
    Node *node = scene_edit_node(scene, index);
    node->box = before.box;
    node->angle = before.angle;
    if (!scene_holds_clone(scene, index))
        return;
    const DynDraw was = scene_object_before(scene, index), object = scene_edit_object(scene, index);
    for (const Property *p = object_type(object)->properties; p->name; p++)
        if (!property_equal(p, was.data, object.data))
            property_set(p, object.data, property_get(p, was.data));
}

void annotations_follow(Scene *scene, const GArray *annotations) {
    Id last_image = 0;
    Transform motion = TRANSFORM_IDENTITY;
    for (guint a = 0; a < annotations->len; a++) {
        const Annotation annotation = ANNOTATION_AT(annotations, a);
        const size_t index = scene_find(scene, annotation.object),
                     image = scene_find(scene, annotation.image);
        if (index == SCENE_NONE || image == SCENE_NONE)
            continue;
        if (annotation.image != last_image)
            motion = motion_of(scene, image);
        last_image = annotation.image;
        if (motion_is_none(motion))
            continue;
        for (size_t i = index, end = scene_subtree_end(scene, index); i < end; i++) {
            put_back(scene, i);
            scene_map_object(scene, i, motion, LENGTHS_SCALE);
        }
    }
}
