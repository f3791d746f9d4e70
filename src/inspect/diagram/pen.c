#include "inspect/diagram/pen.h"

#include "catalog/builtins.h"
#include "object/connector.h"
#include "scene/resolve.h"
#include "shapes/arrowhead.h"

static const double LABEL_MARGINS = 14, ARROW_WIDTH = 1.25;

/* Symbols are never freed, so every scene uses the same ids. */
static Id add(const Pen *pen, BoxDraw object, Rect box) {
    const size_t index = scene_count(pen->scene);
    g_autofree char *name = g_strdup_printf("part-%zu", index);
    const double scale = pen->scale;
    Entry entry = {node_new(symbol_intern(name),
                            (Rect){box.x * scale, box.y * scale, box.w * scale, box.h * scale}),
                   object};
    entry.node.parent = pen->group;
    scene_insert_one(pen->scene, index, entry);
    return entry.node.id;
}

void pen_begin_group(Pen *pen, const char *name) {
    pen->group = add(pen, object_new(&group_type), (Rect){0});
    property_set(&node_properties[NODE_NAME],
                 scene_edit_node(pen->scene, scene_find(pen->scene, pen->group)),
                 (Value){.text = name});
}

void pen_end_group(Pen *pen) {
    pen->group = scene_node(pen->scene, scene_find(pen->scene, pen->group))->parent;
}

static void set_length(const Pen *pen, DynDraw object, const char *name, double length) {
    object_set(object, name, (Value){.number = length * pen->scale});
}

static void set_font(const Pen *pen, DynDraw object, TextStyle style, Color color) {
    object_set(object, "font", (Value){.text = style.font ? style.font : FONT_DEFAULT});
    object_set(object, "bold", (Value){.flag = style.weight == WEIGHT_BOLD});
    object_set(object, "color", (Value){.color = color});
    set_length(pen, object, "font_size", style.size);
}

static char *fitted(const char *text, TextStyle style, double width) {
    char *shown = g_utf8_make_valid(text, -1);
    for (glong kept = g_utf8_strlen(shown, -1); kept > 1 && text_size(shown, &style).w > width;) {
        g_autofree char *start = g_utf8_substring(shown, 0, --kept);
        g_free(shown);
        shown = g_strconcat(start, "…", NULL);
    }
    return shown;
}

Id pen_box(const Pen *pen, Rect box, double radius, Tint tint, Dash dash, const char *label) {
    const BoxDraw rect = object_new(&rect_type);
    g_autofree char *shown = fitted(label, PEN_MONO, box.w - LABEL_MARGINS);
    object_set(rect.ref, "label", (Value){.text = shown});
    object_set(rect.ref, "fill", (Value){.color = tint.fill});
    object_set(rect.ref, "stroke", (Value){.color = tint.line});
    object_set(rect.ref, "dash", (Value){.index = (int)dash});
    set_length(pen, rect.ref, "stroke_width", 1);
    set_length(pen, rect.ref, "radius", radius);
    set_font(pen, rect.ref, PEN_MONO, tint.text);
    /* A line that is centred on a pixel is crisp. */
    return add(pen, rect, rect_moved(box, (Point){0.5, 0.5}));
}

double pen_box_width(const char *label) {
    g_autofree char *valid = g_utf8_make_valid(label, -1);
    return ceil(text_size(valid, &PEN_MONO).w) + LABEL_MARGINS;
}

static void add_text(const Pen *pen, Rect box, TextStyle style, Color color, const char *words) {
    const BoxDraw text = object_new(&text_type);
    object_set(text.ref, "text", (Value){.text = words});
    set_font(pen, text.ref, style, color);
    add(pen, text, box);
}

double pen_line(const Pen *pen, Rect room, TextStyle style, Color color, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const double along = style.align == ALIGN_RIGHT ? 1 : style.align == ALIGN_CENTER ? 0.5 : 0;
    style.align = ALIGN_START;
    g_autofree char *shown = fitted(text, style, room.w);
    const Size size = text_size(shown, &style);
    const Point at = {round(room.x + (room.w - size.w) * along),
                      round(room.y + 0.5 + (room.h - size.h) / 2)};
    add_text(pen, (Rect){at.x, at.y, 0, 0}, style, color, shown);
    return at.x + ceil(size.w);
}

double pen_paragraph_height(double width, const char *text) {
    TextStyle style = PEN_NOTE;
    style.fit = TEXT_WRAP;
    style.width = width;
    return ceil(text_size(text, &style).h);
}

double pen_paragraph(const Pen *pen, Point at, double width, Color color, const char *text) {
    add_text(pen, (Rect){at.x, at.y, width, 0}, PEN_NOTE, color, text);
    return pen_paragraph_height(width, text);
}

void pen_arrow(const Pen *pen, PenEnd from, PenEnd to, Color color, Dash dash) {
    const BoxDraw arrow = object_new(&arrow_type);
    connector_set_attachment(connector_of(arrow.ref), END_FROM,
                             (Attachment){.target = from.box, .aim = from.aim});
    connector_set_attachment(connector_of(arrow.ref), END_TO,
                             (Attachment){.target = to.box, .aim = to.aim});
    object_set(arrow.ref, "route", (Value){.index = ROUTE_ELBOW});
    object_set(arrow.ref, "end_head", (Value){.index = HEAD_TRIANGLE});
    object_set(arrow.ref, "stroke", (Value){.color = color});
    object_set(arrow.ref, "dash", (Value){.index = (int)dash});
    set_length(pen, arrow.ref, "stroke_width", ARROW_WIDTH);
    scene_invalidate(pen->scene, scene_find(pen->scene, add(pen, arrow, (Rect){0})));
}
