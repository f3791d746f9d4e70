/* Tries places along the line, best first, each in a few widths, on the line and then beside it. */
#include "scene/labels/placing.h"

#include "object/connector.h"
#include "object/label.h"
#include "object/sequenced.h"
#include "scene/labels/surroundings.h"
#include "scene/query.h"

/* In ems. They are few and fixed, so that a drag finds the text already shaped. */
static const double widths[] = {16, 11, 8.5, 6.5, 4.5};
enum { WIDTHS = G_N_ELEMENTS(widths) };

/* The line is tried at so many even steps, and at the middle of each of its first legs. */
enum { STEPS = 12, MOST_LEGS = 8 };

/* On the scale of surroundings_cost. */
static const double OFF_MIDDLE_COST = 0.8; /* at an end */
static const double OFF_LEG_COST = 0.25;   /* anywhere but at the middle of a leg */
static const double CORNER_COST = 0.6, BESIDE_COST = 0.7, LINE_OF_TEXT_COST = 0.2;

/* Around the label, between it and a line that it stands beside, and from a corner. */
static const double MARGIN = 3, ASIDE = 5, CORNER_ROOM = 14;

typedef struct {
    Point at, heading;
    double cost;
} Spot;

typedef struct {
    Point center;
    double width, cost;
} Place;

/* In the connector's own coordinates. */
typedef struct {
    Surroundings *around;
    size_t index;
    Transform to_document;
    DrawContext context;
    LabelLayout layout;
    Size sizes[WIDTHS]; /* zero until needed */
    GArray *corners;    /* of Point */
    bool is_pinned;
    Place best;
} Search;

static const Property *property_for(DynDraw object, PropertyPurpose purpose) {
    return property_find_purpose(object_type(object)->properties, purpose);
}

static Value value_for(DynDraw object, PropertyPurpose purpose) {
    const Property *property = property_for(object, purpose);
    return property ? property_get(property, object.data) : (Value){0};
}

/* A message's label has a place of its own, which its diagram makes room for. */
bool label_is_placeable(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    if (!object_is_connector(object) || !label_of(object).vtable ||
        !property_for(object, PURPOSE_LABEL_WIDTH) ||
        property_is_initial(object_points_property(object), object.data))
        return false;
    const DrawContext context = scene_context(scene, index);
    return !sequenced_owner(object) && (*label_layout(label_of(object), &context).text ||
                                        value_for(object, PURPOSE_LABEL_WIDTH).number > 0);
}

static bool passes_through(const Path *outline, Rect box) {
    g_auto(Path) line = path_flatten(outline, TRANSFORM_IDENTITY, 1);
    double enters, leaves;
    for (unsigned i = 1; i < line.count; i++)
        if (segment_cut(line.nodes[i - 1].at, line.nodes[i].at, box, &enters, &leaves))
            return true;
    return false;
}

/* A container or a connector is in the way only with its line. */
static bool lies_on(const Scene *scene, size_t index, Rect label) {
    if (rect_is_nowhere(label) ||
        !rect_overlaps(rect_grown(label, MARGIN), scene_footprint(scene, index)))
        return false;
    if (!scene_is_container(scene, index) && !object_is_connector(scene_object(scene, index)))
        return true;
    g_auto(Path) outline = scene_outline(scene, index);
    return passes_through(&outline, rect_grown(label, MARGIN));
}

void labels_list_under(Scene *scene, size_t index, Indexes *connectors) {
    const Rect box = rect_grown(scene_footprint(scene, index), MARGIN);
    g_autoptr(Indexes) near = scene_query(scene, box);
    for (guint i = 0; i < near->len; i++) {
        const size_t other = INDEX_AT(near, i);
        if (other != index &&
            value_for(scene_object(scene, other), PURPOSE_LABEL_WIDTH).number > 0 &&
            label_is_placeable(scene, other) &&
            lies_on(scene, index, scene_label_box(scene, other, 0)))
            g_array_append_val(connectors, other);
    }
}

static double width_at(const Search *search, size_t i) {
    return round(widths[i] * search->layout.style.size);
}

static Size size_at(Search *search, size_t i) {
    if (search->sizes[i].h == 0) {
        const LabelLayout wrapped =
            label_wrapped(search->layout, &search->context, width_at(search, i));
        search->sizes[i] = rect_size(label_rect(&wrapped, &search->context));
    }
    return search->sizes[i];
}

static bool covers_corner(const Search *search, Rect box) {
    for (guint i = 0; i < search->corners->len; i++)
        if (rect_contains(rect_grown(box, CORNER_ROOM), g_array_index(search->corners, Point, i)))
            return true;
    return false;
}

static void try_place(Search *search, Place place, Size size) {
    if (place.cost >= search->best.cost)
        return;
    const Rect box = rect_grown(rect_around(place.center, size), MARGIN);
    place.cost += CORNER_COST * covers_corner(search, box) +
                  surroundings_cost(search->around, transform_rect(search->to_document, box));
    if (place.cost < search->best.cost - 1e-6)
        search->best = place;
}

/* Returns false if it is too crowded there to go on. */
static bool try_spot(Search *search, Spot spot) {
    const Size widest = size_at(search, 0);
    /* Wrapping narrower makes a text taller by about as much. */
    const double tallest = MIN(widest.h * widths[0] / widths[WIDTHS - 1] * 2, widest.h + widest.w);
    const Rect area =
        rect_grown(rect_around(spot.at, (Size){2 * widest.w, 2 * tallest}), MARGIN + ASIDE);
    if (!surroundings_gather(search->around, search->index,
                             transform_rect(search->to_document, area)))
        return false;
    const Point left = {spot.heading.y, -spot.heading.x};
    const Point up = point_scale(left, left.y < 0 || (left.y == 0 && left.x > 0) ? 1 : -1);
    for (size_t i = 0; i < WIDTHS && spot.cost < search->best.cost; i++) {
        if (i > 0 && width_at(search, i) >= size_at(search, i - 1).w) {
            search->sizes[i] = search->sizes[i - 1];
            continue;
        }
        const Size size = size_at(search, i);
        const double lines_added = (size.h - widest.h) / (1.2 * search->layout.style.size);
        const Place on_line = {spot.at, width_at(search, i),
                               spot.cost + LINE_OF_TEXT_COST * lines_added};
        try_place(search, on_line, size);
        const double aside = ASIDE + (size.w * fabs(up.x) + size.h * fabs(up.y)) / 2;
        for (int side = 1; side >= -1 && !search->is_pinned; side -= 2)
            try_place(search,
                      (Place){point_add(spot.at, point_scale(up, side * aside)), on_line.width,
                              on_line.cost + BESIDE_COST},
                      size);
    }
    return true;
}

static Spot spot_at(const Path *line, double fraction, double cost) {
    return (Spot){path_point_at(line, fraction),
                  point_direction(path_point_at(line, MAX(fraction - 0.01, 0)),
                                  path_point_at(line, MIN(fraction + 0.01, 1))),
                  cost + OFF_MIDDLE_COST * 2 * fabs(fraction - 0.5)};
}

static int compare_spots(const void *a, const void *b) {
    const double difference = ((const Spot *)a)->cost - ((const Spot *)b)->cost;
    return (difference > 1e-6) - (difference < -1e-6);
}

/* Adds the middles of the legs, the longer the better, and notes the corners between them. */
static void add_legs(Search *search, DynDraw object, const Path *line, GArray *spots) {
    const Points *points = property_get(object_points_property(object), object.data).points;
    const size_t count = MIN(LIST_COUNT(points), MOST_LEGS + 1);
    if (count < 3 || connector_routing(connector_of(object)) == ROUTE_CURVED)
        return;
    g_autofree Point *at = points_place(points, rect_of_size(search->context.size));
    g_array_append_vals(search->corners, at + 1, (guint)count - 2);
    double longest = 1;
    for (size_t i = 1; i < count; i++)
        longest = MAX(longest, point_distance(at[i - 1], at[i]));
    for (size_t i = 1; i < count; i++) {
        const double fraction = path_nearest_fraction(line, point_mix(at[i - 1], at[i], 0.5));
        const Spot spot = spot_at(line, fraction,
                                  OFF_LEG_COST * (1 - point_distance(at[i - 1], at[i]) / longest));
        g_array_append_val(spots, spot);
    }
}

static GArray *list_spots(Search *search, DynDraw object, const Path *line) {
    GArray *spots = g_array_new(FALSE, FALSE, sizeof(Spot));
    add_legs(search, object, line, spots);
    const double cost = spots->len > 0 ? OFF_LEG_COST : 0;
    for (int step = 1; step < STEPS; step++) {
        const Spot spot = spot_at(line, (double)step / STEPS, cost);
        g_array_append_val(spots, spot);
    }
    g_array_sort(spots, compare_spots);
    return spots;
}

static void store(Scene *scene, size_t index, PropertyPurpose purpose, double number) {
    const Property *property = property_for(scene_object(scene, index), purpose);
    if (property && value_for(scene_object(scene, index), purpose).number != number)
        property_set(property, scene_edit_object(scene, index).data, (Value){.number = number});
}

/* The centre that it gives is measured from the label's position on the line. */
static Place find_place(Scene *scene, size_t index, Surroundings *around) {
    const DynDraw object = scene_object(scene, index);
    const DrawContext whole = scene_context(scene, index);
    const DrawContext context = label_part_context(&whole, 0);
    const double position = connector_label_position(connector_of(object));
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(Point));
    Search search = {around,
                     index,
                     scene_transform(scene, index),
                     context,
                     label_layout(label_of(object), &context),
                     .corners = corners,
                     .is_pinned = position != 0.5 || value_for(object, PURPOSE_PINS_LABEL).flag};
    if (!*search.layout.text)
        return (Place){0};
    g_auto(Path) outline = draw_outline(object, &context);
    g_auto(Path) line = path_flatten(&outline, TRANSFORM_IDENTITY, 0.05);
    const Point home = path_point_at(&line, position);
    search.best = (Place){home, width_at(&search, 0), INFINITY};
    g_autoptr(GArray) spots = search.is_pinned ? NULL : list_spots(&search, object, &line);
    if (search.is_pinned)
        try_spot(&search, (Spot){.at = home});
    for (guint i = 0; spots && i < spots->len; i++) {
        const Spot spot = g_array_index(spots, Spot, i);
        if (spot.cost >= search.best.cost || !try_spot(&search, spot))
            break;
    }
    search.best.center = point_sub(search.best.center, home);
    return search.best;
}

void labels_place(Scene *scene, const Indexes *connectors) {
    g_autoptr(Surroundings) around = surroundings_new(scene, connectors);
    for (guint i = 0; i < connectors->len; i++) {
        const size_t index = INDEX_AT(connectors, i);
        const Place place = find_place(scene, index, around);
        store(scene, index, PURPOSE_LABEL_WIDTH, place.width);
        store(scene, index, PURPOSE_LABEL_DX, round(place.center.x) + 0.0);
        store(scene, index, PURPOSE_LABEL_DY, round(place.center.y) + 0.0);
    }
}
