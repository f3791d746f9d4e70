/* Turns one Excalidraw element into one object. */
#include "catalog/builtins.h"
#include "formats/excalidraw/read/import.h"
#include "formats/excalidraw/read/pen.h"
#include "formats/excalidraw/read/reader.h"
#include "shapes/arrowhead.h"
#include "shapes/shape.h"
#include "trait/shared.h"

#include <string.h>

/* Excalidraw's own measures. */
static const double ROUND_SHARE = 0.25, ROUND_LIMIT = 32, FRAME_RADIUS = 8, LOOP_GAP = 8;
static const Color FRAME_EDGE = 0xbbbbbbff;
enum { ROUNDNESS_ADAPTIVE = 3 };

/* Our wobble would bend a shape that is smaller than this, or an area that is thinner, out of
 * shape. */
static const double SMALLEST_SKETCH = 50, THINNEST_SKETCH = 20;

static void set_number(Entry *entry, const char *name, double number) {
    object_set(entry->object.ref, name, (Value){.number = as_saved(number)});
}

static void set_flag(Entry *entry, const char *name, bool flag) {
    object_set(entry->object.ref, name, (Value){.flag = flag});
}

/* Where the two programs have the same word for it. */
static void copy_choice(const Json *element, const char *key, Entry *entry, const char *name) {
    const char *const *choices = object_property(entry->object.ref, name)->choices;
    const char *word = field_text(element, key);
    for (int i = 0; choices[i]; i++)
        if (g_ascii_strcasecmp(word, choices[i]) == 0)
            object_set(entry->object.ref, name, (Value){.index = i});
}

static void read_stroke_color(Import *import, const Json *element, Entry *entry) {
    object_set(entry->object.ref, "stroke",
               (Value){.color = field_color(import, element, "strokeColor", COLOR_INK)});
}

static void read_stroke(Import *import, const Json *element, Entry *entry) {
    read_stroke_color(import, element, entry);
    set_number(entry, "stroke_width", element_stroke_width(element));
    copy_choice(element, "strokeStyle", entry, "dash");
    if (field_number(element, "roughness", 1) > 0 &&
        MAX(entry->node.w, entry->node.h) >= SMALLEST_SKETCH)
        entry->node.look = LOOK_SKETCH;
}

static bool read_fill(Import *import, const Json *element, Entry *entry) {
    const Color fill = field_color(import, element, "backgroundColor", COLOR_NONE);
    object_set(entry->object.ref, "fill", (Value){.color = fill});
    if (fill != COLOR_NONE)
        copy_choice(element, "fillStyle", entry, "fill_style");
    if (object_get(entry->object.ref, "fill_style").index != FILL_SOLID)
        set_number(entry, "fill_gap", GAP_PER_WIDTH * field_number(element, "strokeWidth", 2));
    return fill != COLOR_NONE;
}

static bool is_round(const Json *element) {
    return field_of(element, "roundness", JSON_OBJECT) ||
           field_is(element, "strokeSharpness", "round");
}

static double corner_radius(const Json *element, double side) {
    const Json *roundness = field_of(element, "roundness", JSON_OBJECT);
    const double radius = is_round(element) ? ROUND_SHARE * side : 0;
    return field_number(roundness, "type", 0) == ROUNDNESS_ADAPTIVE
               ? MIN(radius, field_number(roundness, "value", ROUND_LIMIT))
               : radius;
}

static void read_shape(Import *import, const Json *element, Entry *entry) {
    read_stroke(import, element, entry);
    read_fill(import, element, entry);
    if (MIN(entry->node.w, entry->node.h) < THINNEST_SKETCH)
        entry->node.look = LOOK_CLEAN;
}

static void read_rectangle(Import *import, const Json *element, Entry *entry) {
    /* Their corner is a parabola, which cuts off as much as a smaller circle does. */
    static const double AS_ARC = 0.85;
    read_shape(import, element, entry);
    set_number(entry, "radius", AS_ARC * corner_radius(element, MIN(entry->node.w, entry->node.h)));
}

static void read_diamond(Import *import, const Json *element, Entry *entry) {
    read_shape(import, element, entry);
    set_number(entry, "radius",
               hypot(corner_radius(element, entry->node.w / 2),
                     corner_radius(element, entry->node.h / 2)));
}

/* The page is never fetched, so its box shows its address. */
static void read_embed(Import *import, const Json *element, Entry *entry) {
    read_rectangle(import, element, entry);
    g_autofree char *address = g_utf8_make_valid(field_text(element, "link"),
                                                 (gssize)strnlen(field_text(element, "link"), 500));
    object_set(entry->object.ref, "label", (Value){.text = address});
    import->losses.of[LOST_EMBED]++;
}

static GArray *element_points(const Json *element) {
    const Point origin = {field_number(element, "x", 0), field_number(element, "y", 0)};
    const Json *list = field_of(element, "points", JSON_ARRAY);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(Point));
    for (const Json *pair = list ? list->first : NULL; pair; pair = pair->next) {
        if (pair->kind != JSON_ARRAY || pair->count < 2)
            continue;
        const Point at =
            point_add(origin, (Point){number_of(pair->first, 0), number_of(pair->first->next, 0)});
        const Point saved = {as_saved(clamp(at.x, -COORDINATE_LIMIT, COORDINATE_LIMIT)),
                             as_saved(clamp(at.y, -COORDINATE_LIMIT, COORDINATE_LIMIT))};
        g_array_append_val(points, saved);
    }
    if (points->len == 0) { /* the oldest lines run across their boxes */
        const Point end = {as_saved(origin.x + field_number(element, "width", 0)),
                           as_saved(origin.y + field_number(element, "height", 0))};
        g_array_append_vals(points, (Point[]){{as_saved(origin.x), as_saved(origin.y)}, end}, 2);
    }
    return points;
}

/* Gives whether they end where they start. */
static bool read_points(const Json *element, Entry *entry) {
    g_autoptr(GArray) placed = element_points(element);
    const Point *at = &g_array_index(placed, Point, 0);
    const Points *points = points_new(at, placed->len, &entry->node.box);
    object_set(entry->object.ref, "points", (Value){.points = points});
    shared_unref(points);
    return placed->len > 2 && point_distance(at[0], at[placed->len - 1]) <= LOOP_GAP;
}

/* Between two points theirs is straight, where an arrow of ours would bow. */
static bool is_curved(const Json *element, const Entry *entry) {
    return is_round(element) && object_get(entry->object.ref, "points").points->count > 2;
}

static void read_line(Import *import, const Json *element, Entry *entry) {
    const bool is_closed = read_points(element, entry) &&
                           (read_fill(import, element, entry) || field_flag(element, "polygon"));
    read_stroke(import, element, entry);
    set_flag(entry, "curved", is_curved(element, entry));
    set_flag(entry, "taut", is_curved(element, entry));
    set_flag(entry, "closed", is_closed);
}

static Arrowhead head_named(Import *import, const char *name) {
    static const struct {
        const char *name;
        Arrowhead head;
    } heads[] = {
        {"", HEAD_NONE},
        {"none", HEAD_NONE},
        {"arrow", HEAD_ARROW},
        {"bar", HEAD_BAR},
        {"dot", HEAD_DOT},
        {"circle", HEAD_DOT},
        {"circle_outline", HEAD_HOLLOW_DOT},
        {"triangle", HEAD_TRIANGLE},
        {"triangle_outline", HEAD_HOLLOW_TRIANGLE},
        {"diamond", HEAD_DIAMOND},
        {"diamond_outline", HEAD_HOLLOW_DIAMOND},
        {"crowfoot_one", HEAD_ONE},
        {"crowfoot_many", HEAD_MANY},
        {"crowfoot_one_or_many", HEAD_ONE_OR_MANY},
        {"cardinality_one", HEAD_ONE},
        {"cardinality_many", HEAD_MANY},
        {"cardinality_one_or_many", HEAD_ONE_OR_MANY},
        {"cardinality_exactly_one", HEAD_EXACTLY_ONE},
        {"cardinality_zero_or_one", HEAD_ZERO_OR_ONE},
        {"cardinality_zero_or_many", HEAD_ZERO_OR_MANY},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(heads); i++)
        if (g_ascii_strcasecmp(name, heads[i].name) == 0)
            return heads[i].head;
    import->losses.of[LOST_ARROWHEAD]++;
    return HEAD_ARROW;
}

/* Each fixed segment names the point that it ends at, and gives us both its corners. */
static void read_fixed_segments(const Json *element, Entry *entry) {
    const Json *segments = field_of(element, "fixedSegments", JSON_ARRAY);
    if (!segments || segments->count == 0)
        return;
    g_autoptr(GArray) points = element_points(element);
    g_autofree bool *is_fixed = g_new0(bool, points->len);
    JSON_EACH (segment, segments) {
        const double end = segment->kind == JSON_OBJECT ? field_number(segment, "index", 0) : 0;
        if (end >= 1 && end < points->len)
            is_fixed[(size_t)end - 1] = is_fixed[(size_t)end] = true;
    }
    Point *at = (Point *)points->data;
    size_t count = 0;
    for (size_t i = 1; i + 1 < points->len; i++)
        if (is_fixed[i])
            at[count++] = at[i];
    object_place_points(entry->object.ref, object_via_property(entry->object.ref), at, count,
                        &entry->node.box, 0);
}

static void read_arrow(Import *import, const Json *element, Entry *entry) {
    const DynDraw arrow = entry->object.ref;
    read_points(element, entry);
    read_stroke(import, element, entry);
    const Routing route = field_flag(element, "elbowed") ? ROUTE_ELBOW
                          : is_curved(element, entry)    ? ROUTE_CURVED
                                                         : ROUTE_STRAIGHT;
    set_flag(entry, "taut", route == ROUTE_CURVED);
    if (route == ROUTE_ELBOW)
        read_fixed_segments(element, entry);
    object_set(arrow, "route", (Value){.index = route});
    object_set(arrow, "start_head",
               (Value){.index = head_named(import, field_text(element, "startArrowhead"))});
    JSON_EACH (member, element) /* null means none, but a missing one is the usual head */
        if (strcmp(member->key, "endArrowhead") == 0)
            object_set(arrow, "end_head",
                       (Value){.index = head_named(import, field_text(element, member->key))});
    const bool is_open = object_get(arrow, "start_head").index == HEAD_ARROW ||
                         object_get(arrow, "end_head").index == HEAD_ARROW;
    set_number(entry, "head_size", is_open ? OPEN_HEAD : OTHER_HEAD);
}

/* Ink has no fill, so a closed line goes under it. */
static void add_fill_under(Import *import, const Json *element, const Entry *ink) {
    Entry under = {node_clone(&ink->node), object_new(&line_type)};
    object_set(under.object.ref, "points", object_get(ink->object.ref, "points"));
    object_set(under.object.ref, "stroke", (Value){.color = COLOR_NONE});
    set_flag(&under, "closed", true);
    if (read_fill(import, element, &under))
        g_array_append_val(import->entries, under);
    else
        entry_finish(&under);
}

/* A stroke that is as wide all along needs no list. */
static void read_widths(const Json *element, Entry *entry) {
    g_autoptr(GArray) points = element_points(element);
    g_autofree double *pressures = pen_pressures(element, (const Point *)points->data, points->len);
    g_autoptr(GString) widths = g_string_new(NULL);
    bool is_even = true;
    for (guint i = 0; i < points->len && widths->len < TEXT_LIMIT - sizeof " 100"; i++) {
        g_string_append_printf(widths, "%s%ld", i ? " " : "",
                               lround(100 * pen_width_at(pressures[i])));
        is_even &= pressures[i] == pressures[0];
    }
    set_number(entry, "stroke_width",
               EVEN_PEN * element_stroke_width(element) * (is_even ? pen_width_at(*pressures) : 1));
    object_set(entry->object.ref, "widths", (Value){.text = is_even ? "" : widths->str});
}

static void read_freehand(Import *import, const Json *element, Entry *entry) {
    read_stroke_color(import, element, entry);
    if (field_is(field_of(element, "strokeOptions", JSON_OBJECT), "variability", "constant"))
        set_number(entry, "stroke_width", CONSTANT_PEN * element_stroke_width(element));
    else
        read_widths(element, entry);
    if (read_points(element, entry))
        add_fill_under(import, element, entry);
}

/* A crop counts the pixels that the browser saw, which for an SVG are not ours. */
static void read_crop(const Json *crop, Size pixels, Entry *entry) {
    const double across = pixels.w / MAX(field_number(crop, "naturalWidth", pixels.w), 1);
    const double down = pixels.h / MAX(field_number(crop, "naturalHeight", pixels.h), 1);
    const Rect box = element_box(crop);
    const Rect area = rect_intersection(
        (Rect){box.x * across, box.y * down, box.w * across, box.h * down}, rect_of_size(pixels));
    if (rect_is_nowhere(area))
        return;
    Rects *rects = LIST_NEW(Rects, 1);
    rects->at[0] = (Rect){as_saved(area.x), as_saved(area.y), as_saved(area.w), as_saved(area.h)};
    object_set(entry->object.ref, "crop", (Value){.rects = rects});
    shared_unref(rects);
}

static void read_image(Import *import, const Json *element, Entry *entry) {
    Image *image = g_hash_table_lookup(import->images, field_text(element, "fileId"));
    const Json *scale = field_of(element, "scale", JSON_ARRAY);
    const Json *crop = field_of(element, "crop", JSON_OBJECT);
    import->losses.of[LOST_IMAGE] += !image;
    object_set(entry->object.ref, "asset", (Value){.image = image});
    set_number(entry, "radius", corner_radius(element, MIN(entry->node.w, entry->node.h)));
    if (scale && scale->count == 2) {
        set_flag(entry, "flip_x", number_of(scale->first, 1) < 0);
        set_flag(entry, "flip_y", number_of(scale->first->next, 1) < 0);
    }
    if (image && crop)
        read_crop(crop, image_size(image), entry);
}

static void read_frame(Import *import, const Json *element, Entry *entry) {
    (void)import;
    const char *name = field_text(element, "name");
    property_set(&node_properties[NODE_NAME], &entry->node,
                 (Value){.text = *name && strlen(name) <= TEXT_LIMIT ? name : "Frame"});
    object_set(entry->object.ref, "fill", (Value){.color = COLOR_NONE});
    object_set(entry->object.ref, "stroke", (Value){.color = FRAME_EDGE});
    set_number(entry, "radius", FRAME_RADIUS);
}

typedef struct {
    const char *name;
    const ObjectType *type;
    void (*read)(Import *import, const Json *element, Entry *entry);
} Mapping;

static const Mapping mappings[] = {
    {"rectangle", &rect_type, read_rectangle}, {"ellipse", &ellipse_type, read_shape},
    {"diamond", &diamond_type, read_diamond},  {"text", &text_type, element_read_text},
    {"line", &line_type, read_line},           {"draw", &line_type, read_line},
    {"arrow", &arrow_type, read_arrow},        {"freedraw", &ink_type, read_freehand},
    {"image", &image_type, read_image},        {"frame", &frame_type, read_frame},
    {"magicframe", &frame_type, read_frame},   {"embeddable", &rect_type, read_embed},
    {"iframe", &rect_type, read_embed},
};

static const Mapping *mapping_of(const Json *element) {
    const char *name = field_text(element, "type");
    for (size_t i = 0; i < G_N_ELEMENTS(mappings); i++)
        if (g_ascii_strcasecmp(name, mappings[i].name) == 0)
            return &mappings[i];
    return NULL;
}

bool element_is_frame(const Json *element) {
    const Mapping *mapping = mapping_of(element);
    return mapping && type_has_flag(mapping->type, IS_SCREEN);
}

bool element_add(Import *import, const Json *element) {
    const Mapping *mapping = mapping_of(element);
    if (!mapping) {
        import->losses.of[LOST_ELEMENT]++;
        return false;
    }
    Entry entry = {node_new(0, element_box(element)), object_new(mapping->type)};
    entry.node.angle = as_saved(fmod(field_number(element, "angle", 0) * 180 / G_PI, 360));
    entry.node.opacity = element_opacity(element);
    entry.node.locked = field_flag(element, "locked");
    mapping->read(import, element, &entry);
    import->losses.of[LOST_LINK] += *field_text(element, "link") && mapping->read != read_embed;
    g_array_append_val(import->entries, entry);
    return true;
}
