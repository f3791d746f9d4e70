#include "editor/edits/prevailing.h"

#include "editor/edits/style.h"
#include "object/widget.h"
#include "scene/sequence/sequence.h"

enum { SAMPLE_SIZE = 128 };

typedef struct {
    size_t at[SAMPLE_SIZE], count;
} Sample;

/* Whether the property has one default in both types, or is not in both. */
static bool start_alike(DynDraw a, DynDraw b, const char *name) {
    const Property *first = object_property(a, name), *second = object_property(b, name);
    return !first || !second || property_values_equal(first, first->initial, second->initial);
}

/* Whether `a` has a property that sets its type apart, and that starts otherwise in `b`. */
static bool sets_apart(DynDraw a, DynDraw b) {
    for (const Property *p = object_type(a)->properties; p->name; p++)
        if (p->sets_type_apart && !start_alike(a, b, p->name))
            return true;
    return false;
}

static bool is_line(DynDraw object) {
    return object_points_property(object) != NULL;
}

bool style_carries_over(DynDraw source, const Property *from, DynDraw object) {
    if (property_is_of_node(from) || object_type(source) == object_type(object))
        return true;
    const Property *own = object_property(object, from->name);
    return own && properties_are_alike(own, from) &&
           (from->kind != PROPERTY_CHOICE || is_line(source) == is_line(object)) &&
           start_alike(source, object, own->name) && !sets_apart(source, object) &&
           !sets_apart(object, source) && !widget_of(source).vtable && !widget_of(object).vtable;
}

/* Steps of the golden ratio fall in with no repeating pattern of objects. */
static size_t sampled_index(size_t i, size_t count) {
    return count <= SAMPLE_SIZE ? i : (size_t)(fmod((double)i * 0.6180339887, 1) * (double)count);
}

/* Images have no style, and the marks on them have one of their own. */
static Sample sample_of(const Scene *scene) {
    Sample sample = {0};
    Rect images[SAMPLE_SIZE];
    size_t image_count = 0;
    for (size_t i = 0; i < MIN(scene_count(scene), SAMPLE_SIZE); i++) {
        const size_t index = sampled_index(i, scene_count(scene));
        const Rect box = scene_node(scene, index)->box;
        bool is_mark = false;
        for (size_t image = 0; image < image_count && !is_mark; image++)
            is_mark = rect_contains(images[image], rect_center(box));
        if (object_shows_image(scene_object(scene, index)))
            images[image_count++] = box;
        else if (!is_mark && !scene_is_container(scene, index))
            sample.at[sample.count++] = index;
    }
    return sample;
}

/* Sets the value that over half of the votes are for, if it has `quorum` of them. This is Boyer
 * and Moore's majority vote. */
static void elect(const Property *property, void *place, const Value *votes, size_t count,
                  size_t quorum) {
    size_t leader = 0, lead = 0, support = 0;
    for (size_t i = 0; i < count; i++) {
        leader = lead == 0 ? i : leader;
        lead = property_values_equal(property, votes[i], votes[leader]) ? lead + 1 : lead - 1;
    }
    for (size_t i = 0; i < count; i++)
        support += property_values_equal(property, votes[i], votes[leader]);
    if (support >= quorum && 2 * support > count)
        property_set(property, place, votes[leader]);
}

/* Emphasis, and a line's heads and dash, say something about the one object. */
static bool is_of_drawing(const Property *property, DynDraw object) {
    return property->is_style && property->kind != PROPERTY_FLAG &&
           !(property->kind == PROPERTY_CHOICE && is_line(object));
}

/* One object is enough to set a drawing's font, but not its colours or sizes. */
static void take_property(DynDraw object, const Property *property, const Scene *scene,
                          const Sample *sample) {
    const bool is_font = property->panel.control == CONTROL_FONT;
    Value votes[SAMPLE_SIZE];
    size_t count = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const DynDraw voter = scene_object(scene, sample->at[i]);
        const Property *its = object_property(voter, property->name);
        if (!its || !properties_are_alike(its, property))
            continue;
        const DynLabel label = label_of(voter);
        const DrawContext context = scene_context(scene, sample->at[i]);
        const bool is_unseen = property->panel.section == PANEL_TEXT && label.vtable &&
                               property_is_initial(its, voter.data) &&
                               !*label_layout(label, &context).text;
        if (!is_unseen && (is_font || (is_line(voter) == is_line(object) &&
                                       style_carries_over(voter, its, object))))
            votes[count++] = property_get(its, voter.data);
    }
    elect(property, object.data, votes, count, is_font ? 1 : 2);
}

void take_prevailing_style(Entry *entry, const Scene *scene) {
    const Sample sample = sample_of(scene);
    Value looks[SAMPLE_SIZE];
    size_t count = 0;
    for (size_t i = 0; i < sample.count; i++)
        if (!object_type(scene_object(scene, sample.at[i]))->is_free_text)
            looks[count++].index = scene_node(scene, sample.at[i])->look;
    elect(&node_properties[NODE_LOOK], &entry->node, looks, count, 1);
    for (const Property *p = object_type(entry->object.ref)->properties; p->name; p++)
        if (is_of_drawing(p, entry->object.ref))
            take_property(entry->object.ref, p, scene, &sample);
}

Routing prevailing_route(const Scene *scene, Id ignored, Routing otherwise) {
    const Sample sample = sample_of(scene);
    size_t votes[ROUTE_ELBOW + 1] = {0};
    for (size_t i = 0; i < sample.count; i++) {
        const DynDraw object = scene_object(scene, sample.at[i]);
        if (scene_node(scene, sample.at[i])->id != ignored && object_end_target(object, END_FROM) &&
            object_end_target(object, END_TO) && !is_message(scene, sample.at[i]))
            votes[MIN(connector_routing(connector_of(object)), ROUTE_ELBOW)]++;
    }
    Routing best = otherwise;
    for (Routing route = ROUTE_STRAIGHT; route <= ROUTE_ELBOW; route++)
        best = votes[route] > votes[best] ? route : best;
    return best;
}
