#include "conform/relation_checks.h"

#include "conform/mismatch.h"
#include "object/connector.h"
#include "object/container.h"
#include "object/ports.h"

#include <string.h>

enum { MOST_CHILDREN = 6 };

static const double NEAR = 1e-3;

static bool is_sound_box(Rect box) {
    return isfinite(box.x + box.y + box.w + box.h) && box.w >= 0 && box.h >= 0;
}

static bool are_near(Rect a, Rect b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.w - b.w) + fabs(a.h - b.h) < NEAR;
}

static const char *find_arranging_fault(DynContainer container, Size size, size_t count,
                                        GRand *random) {
    Child first[MOST_CHILDREN], second[MOST_CHILDREN];
    for (size_t i = 0; i < count; i++)
        first[i].box =
            (Rect){g_rand_int_range(random, -50, 200), g_rand_int_range(random, -50, 200),
                   g_rand_int_range(random, 0, 120), g_rand_int_range(random, 0, 120)};
    const Size taken = container_arrange(container, size, first, count);
    memcpy(second, first, count * sizeof *first);
    const Size again = container_arrange(container, taken, second, count);
    bool is_sound = is_sound_box(rect_of_size(taken));
    bool is_settled = are_near(rect_of_size(taken), rect_of_size(again));
    for (size_t i = 0; i < count; i++) {
        is_sound = is_sound && is_sound_box(first[i].box);
        is_settled = is_settled && are_near(first[i].box, second[i].box);
    }
    if (!is_sound)
        return "arrange gives a size that is negative or not finite";
    if (!is_settled)
        return "arranging twice gives another result than arranging once";
    const Point far_away = {1e6, 1e6};
    /* The dispatch function would hide this. */
    return container.vtable->drop_index &&
                   container.vtable->drop_index(container.data, first, count, far_away) > count
               ? "drop_index is past the last child"
               : NULL;
}

static const char *find_container_fault(DynContainer container, Size size, GRand *random) {
    const char *fault = NULL;
    for (size_t count = 0; count <= MOST_CHILDREN && !fault; count += 2)
        fault = find_arranging_fault(container, size, count, random);
    return fault;
}

static bool saves_id(DynDraw object, Id id) {
    for (const Property *p = object_type(object)->properties; p->name; p++)
        if (p->kind == PROPERTY_ID && property_get(p, object.data).id == id)
            return true;
    return false;
}

static char *attachment_text(Attachment attachment) {
    return g_strdup_printf("\"%s\" at %g, %g", symbol_text(attachment.target), attachment.aim.x,
                           attachment.aim.y);
}

static const char *find_end_fault(DynDraw object, ConnectorEnd end) {
    const DynConnector connector = connector_of(object);
    const ConnectorEnd other = end == END_FROM ? END_TO : END_FROM;
    const Id other_target = connector_attachment(connector, other).target;
    const Attachment given = {.target = symbol_intern(end == END_FROM ? "start" : "finish"),
                              .aim = {0.25, 0.75}};
    connector_set_attachment(connector, end, given);
    const Attachment kept = connector_attachment(connector, end);
    if (kept.target != given.target ||
        MIN(point_distance(kept.aim, given.aim), point_distance(kept.aim, AIM_AT_MIDDLE)) > NEAR) {
        g_autofree char *expected = attachment_text(given), *got = attachment_text(kept);
        return mismatch("attachment does not give what was attached", expected, got);
    }
    if (connector_attachment(connector, other).target != other_target)
        return "attaching one end changes the other";
    return saves_id(object, given.target) ? NULL : "an end's target is in no property";
}

static const char *find_connector_fault(DynDraw object) {
    const DynConnector connector = connector_of(object);
    if (connector_routing(connector) > ROUTE_ELBOW)
        return "its routing is not a Routing";
    connector_set_label_position(connector, 0.25);
    if (fabs(connector_label_position(connector) - 0.25) > NEAR) /* which NAN is not */
        return scalar_mismatch(
            "label_position is not where the label was slid to",
            (Scalar){SCALAR_NUMBER, .number = 0.25},
            (Scalar){SCALAR_NUMBER, .number = connector_label_position(connector)});
    const char *fault = find_end_fault(object, END_FROM);
    return fault ? fault : find_end_fault(object, END_TO);
}

static const char *find_port_fault(DynDraw object, Size size) {
    DrawContext context = {size, .theme = &theme_document};
    context.size = draw_measure(object, &context);
    g_autoptr(PortList) listed = ports_list(object, &context);
    const Port *ports = (const Port *)listed->data;
    for (size_t i = 0; i < listed->len; i++) {
        if (!*ports[i].name || !g_utf8_validate(ports[i].name, -1, NULL))
            return "a port has no name";
        if (!rect_contains(rect_grown(rect_of_size(context.size), NEAR), ports[i].at))
            return "a port lies outside its box";
        if (!(fabs(point_distance(ports[i].heading, (Point){0}) - 1) < NEAR))
            return "a port's heading is not of length 1";
    }
    return NULL;
}

const char *find_relation_fault(DynDraw object, Size size, GRand *random) {
    const char *fault = find_port_fault(object, size);
    if (!fault && container_of(object).vtable)
        fault = find_container_fault(container_of(object), size, random);
    if (fault || !object_is_connector(object))
        return fault;
    BoxDraw clone = object_clone(object);
    fault = find_connector_fault(clone.ref);
    box_drop(&clone.any);
    return fault;
}
