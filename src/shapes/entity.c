/* An entity, for ER and class diagrams: a coloured heading, and rows whose cells line up in
 * columns. Each row is a port on both sides. */
#include "object/cells.h"
#include "object/label.h"
#include "object/ports.h"
#include "trait/shared.h"

#include <string.h>

typedef struct {
    const char *label;
    const Texts *rows;
    const char *font;
    double font_size, stroke_width, radius;
    Color fill, background, stroke;
} Entity;

/* In ems. */
static const double ROW_HEIGHT = 1.85, DIVIDER_HEIGHT = 0.6, ROWS_MARGIN = 0.3,
                    HEADING_MARGIN = 0.6, SIDE_MARGIN = 0.85, COLUMN_GAP = 1.2, LEAST_WIDTH = 10;

/* Relative to the font's size. */
static const float SMALL_PRINT = 0.85F;

enum { NAME_COLUMN, TYPE_COLUMN };

/* Whether the line that starts there is like "«interface»" or "<<interface>>". */
static bool is_stereotype(const char *line) {
    line += strspn(line, " ");
    return g_str_has_prefix(line, "«") || g_str_has_prefix(line, "<<");
}

/* Guillemets are hard to type, so doubled angle brackets stand for them. */
static void put_heading(void *self, Value value) {
    Entity *entity = self;
    g_autoptr(GString) heading = g_string_new(value.text);
    if (strstr(heading->str, "<<") && strstr(heading->str, ">>")) {
        g_string_replace(heading, "<<", "«", 1);
        g_string_replace(heading, ">>", "»", 1);
    }
    shared_set_text(&entity->label, heading->str);
}

static const Property properties[] = {
    {TEXT(Entity, label), .set = put_heading, .is_set_on_canvas = true},
    {PROPERTY(Entity, rows, PROPERTY_TEXTS, const Texts *), .is_set_on_canvas = true},
    {FILL(Entity, 0xdbeafeff), .title = "Heading"},
    {COLOR(Entity, background, COLOR_WHITE), .title = "Rows", .panel.control = CONTROL_PALE_COLORS},
    {STROKE(Entity, COLOR_INK)},
    {STROKE_WIDTH_OF(Entity, 1.5), .sets_type_apart = true},
    {RADIUS(Entity, 6)},
    {FONT(Entity)},
    {FONT_SIZE(Entity, 14), .sets_type_apart = true},
    {0},
};

static void entity_drop(void *self) {
    properties_release(properties, self);
}

static bool is_divider(const char *row) {
    return strstr(row, "--") && !row[strspn(row, "- \t")];
}

static double row_height(const Entity *entity, const char *row) {
    return round(entity->font_size * (is_divider(row) ? DIVIDER_HEIGHT : ROW_HEIGHT));
}

static TextStyle plain_style(const Entity *entity, const DrawContext *context) {
    return (TextStyle){.font = draw_font(context, entity->font), .size = entity->font_size};
}

/* The heading is bold, but for a line that is only a stereotype. */
static ShapedText *shape_heading(const Entity *entity, const DrawContext *context) {
    const Spans *spans = NULL;
    for (const char *line = entity->label, *end; *line; line = end + (*end != '\0')) {
        end = line + strcspn(line, "\n");
        const char *close = g_strstr_len(line, end - line, "»");
        if (spans || !is_stereotype(line) || !close || close + strlen("»") != end)
            continue;
        Spans *small = LIST_NEW(Spans, 1);
        small->at[0] = (TextSpan){char_range(entity->label, (size_t)(line - entity->label),
                                             (size_t)(end - entity->label)),
                                  {.bold = EMPHASIS_OFF, .scale = SMALL_PRINT}};
        spans = small;
    }
    TextStyle style = plain_style(entity, context);
    style.weight = WEIGHT_BOLD;
    style.align = ALIGN_CENTER;
    style.spans = spans;
    ShapedText *shaped = text_shape(entity->label, &style);
    shared_unref(spans);
    return shaped;
}

/* Heights go by the number of lines and never by a font, so rows are level on every machine. */
static double heading_height(const Entity *entity) {
    int lines = 1;
    for (const char *c = entity->label; *c; c++)
        lines += *c == '\n';
    return round(entity->font_size * (1.2 * lines + 2 * HEADING_MARGIN));
}

static double rows_top(const Entity *entity) {
    return heading_height(entity) + round(ROWS_MARGIN * entity->font_size);
}

static TextStyle cell_style(const Entity *entity, const DrawContext *context, guint column) {
    TextStyle style = plain_style(entity, context);
    style.align = ALIGN_LEFT;
    if (column > TYPE_COLUMN) {
        style.size *= SMALL_PRINT;
        style.weight = WEIGHT_BOLD;
    }
    return style;
}

typedef struct {
    GArray *widths; /* of double: each column's with the gap before it, or 0 if it is empty */
    double width;   /* of the longest row */
} Columns;

/* A row of one cell runs across the columns, and widens none. */
static Columns columns_of(const Entity *entity, const DrawContext *context) {
    Columns columns = {.widths = g_array_new(FALSE, TRUE, sizeof(double))};
    for (size_t row = 0; row < LIST_COUNT(entity->rows); row++) {
        if (is_divider(texts_at(entity->rows, row)))
            continue;
        g_auto(GStrv) cells = declaration_cells(texts_at(entity->rows, row));
        g_array_set_size(columns.widths, MAX(columns.widths->len, g_strv_length(cells)));
        for (guint i = 0; cells[i]; i++) {
            const TextStyle style = cell_style(entity, context, i);
            const double gap = i > 0 ? COLUMN_GAP * entity->font_size : 0;
            double *widest = cells[1] ? &g_array_index(columns.widths, double, i) : &columns.width;
            if (*cells[i])
                *widest = MAX(*widest, ceil(gap + text_size(cells[i], &style).w));
        }
    }
    double total = 0;
    for (guint i = 0; i < columns.widths->len; i++)
        total += g_array_index(columns.widths, double, i);
    columns.width = MAX(columns.width, total);
    return columns;
}

static double natural_width(const Entity *entity, const DrawContext *context) {
    const Columns columns = columns_of(entity, context);
    g_array_unref(columns.widths);
    g_autoptr(ShapedText) heading = shape_heading(entity, context);
    const double content = MAX(columns.width, heading->size.w);
    return ceil(
        MAX(content + 2 * SIDE_MARGIN * entity->font_size, LEAST_WIDTH * entity->font_size));
}

/* Given a width it shapes no text, so the box is quick to find. */
static Size entity_measure(const void *self, const DrawContext *context) {
    const Entity *entity = self;
    const double heading = heading_height(entity);
    double height = entity->rows ? 2 * rows_top(entity) - heading : heading;
    for (size_t i = 0; i < LIST_COUNT(entity->rows); i++)
        height += row_height(entity, texts_at(entity->rows, i));
    return (Size){context->size.w > 0 ? context->size.w : natural_width(entity, context), height};
}

static Rect entity_box(const Entity *entity, const DrawContext *context) {
    return rect_of_size(entity_measure(entity, context));
}

static Path entity_outline(const void *self, const DrawContext *context) {
    const Entity *entity = self;
    return path_box(entity_box(entity, context), MIN(entity->radius, entity->font_size));
}

static void paint_rule(const Entity *entity, double y, double width, DynPainter painter) {
    g_auto(Path) rule = path_polyline((const Point[]){{0, y}, {width, y}}, 2);
    paint_stroke(painter, rule, (Stroke){entity->stroke, entity->stroke_width * 2 / 3, DASH_SOLID});
}

/* Text is cut short only in a box that a file makes too narrow. */
static void paint_cells(const Entity *entity, const DrawContext *context, const char *row,
                        const Columns *columns, Rect line, DynPainter painter) {
    g_auto(GStrv) cells = declaration_cells(row);
    const Color ink = color_legible_on(entity->background);
    const double end = line.x + line.w;
    double x = line.x;
    for (guint i = 0; cells[i]; i++) {
        TextStyle style = cell_style(entity, context, i);
        const Point at = {x + (i > 0 ? COLUMN_GAP * entity->font_size : 0), rect_center(line).y};
        if (at.x + text_size(cells[i], &style).w > end + 1) {
            style.fit = TEXT_ELLIPSIS;
            style.width = end - at.x;
        }
        if (*cells[i] && at.x < end)
            paint_text(painter, cells[i], style, at, (Point){0, 0.5},
                       i == TYPE_COLUMN ? color_mix(ink, color_legible_on(ink), 0.3) : ink);
        x += g_array_index(columns->widths, double, i) +
             (i == NAME_COLUMN ? MAX(line.w - columns->width, 0) : 0);
    }
}

static void paint_rows(const Entity *entity, const DrawContext *context, double width,
                       DynPainter painter) {
    const Columns columns = columns_of(entity, context);
    const double margin = SIDE_MARGIN * entity->font_size;
    Rect line = {margin, rows_top(entity), width - 2 * margin, 0};
    for (size_t i = 0; i < LIST_COUNT(entity->rows); i++, line.y += line.h) {
        const char *row = texts_at(entity->rows, i);
        line.h = row_height(entity, row);
        if (is_divider(row))
            paint_rule(entity, rect_center(line).y, width, painter);
        else
            paint_cells(entity, context, row, &columns, line, painter);
    }
    g_array_unref(columns.widths);
}

/* The top of a rounded box. It is a path of its own, since some formats cannot clip. */
static Path path_cap(Rect box, double radius) {
    const double r = MIN(radius, box.w / 2), bend = r * 0.448;
    Path cap = {0};
    path_move_to(&cap, (Point){0, box.h});
    path_line_to(&cap, (Point){0, r});
    path_curve_to(&cap, (Point){0, bend}, (Point){bend, 0}, (Point){r, 0});
    path_line_to(&cap, (Point){box.w - r, 0});
    path_curve_to(&cap, (Point){box.w - bend, 0}, (Point){box.w, bend}, (Point){box.w, r});
    path_line_to(&cap, (Point){box.w, box.h});
    path_close(&cap);
    return cap;
}

static void entity_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Entity *entity = self;
    const Path outline = entity_outline(self, context);
    const Rect heading = {0, 0, entity_box(entity, context).w, heading_height(entity)};
    paint_fill(painter, outline, entity->background);
    if (entity->rows) {
        g_auto(Path) cap = path_cap(heading, outline.radius);
        paint_fill(painter, cap, entity->fill);
        paint_rule(entity, heading.h, heading.w, painter);
    } else {
        paint_fill(painter, outline, entity->fill);
    }
    paint_stroke(painter, outline, (Stroke){entity->stroke, entity->stroke_width, DASH_SOLID});
    g_autoptr(ShapedText) title = shape_heading(entity, context);
    const Color behind = color_is_visible(entity->fill) ? entity->fill : entity->background;
    paint_shaped(painter, title, rect_origin(rect_around(rect_center(heading), title->size)),
                 color_legible_on(behind));
    paint_rows(entity, context, heading.w, painter);
}

static bool entity_hit(const void *self, const DrawContext *context, Point point, double reach) {
    return rect_contains(rect_grown(entity_box(self, context), reach), point);
}

/* The label is the heading and then the rows, a line each. */
static LabelLayout entity_layout(const void *self, const DrawContext *context) {
    static const char *lines; /* which the next layout frees */
    const Entity *entity = self;
    g_autofree char *joined =
        g_strconcat(entity->label, entity->rows ? "\n" : "", texts_as_lines(entity->rows), NULL);
    shared_set_text(&lines, joined);
    LabelLayout layout = {.text = lines,
                          .style = cell_style(entity, context, NAME_COLUMN),
                          .color = context->theme->text};
    layout.style.line_height = 1.6;
    return label_as_sheet(layout, context, rect_size(entity_box(entity, context)));
}

/* The heading is the first line, and the second too if one of the two is only a stereotype. */
static void entity_set_text(void *self, const char *text) {
    Entity *entity = self;
    g_autofree char *lines = g_strchomp(g_strdup(text));
    char *end = lines + strcspn(lines, "\n");
    const bool lacks_name = is_stereotype(lines) && (end[-1] == '>' || end[-1] == "»"[1]);
    if (*end && (lacks_name || is_stereotype(end + 1)))
        end += 1 + strcspn(end + 1, "\n");
    shared_unref(entity->rows);
    entity->rows = *end ? texts_from_lines(end + 1) : NULL;
    *end = '\0';
    put_heading(self, (Value){.text = lines});
}

static size_t entity_port_limit(const void *self) {
    const Entity *entity = self;
    return 2 * LIST_COUNT(entity->rows);
}

static size_t entity_ports(const void *self, const DrawContext *context, Port *ports) {
    const Entity *entity = self;
    const double width = entity_box(entity, context).w;
    double top = rows_top(entity);
    size_t count = 0;
    for (size_t i = 0; i < LIST_COUNT(entity->rows); i++) {
        const char *row = texts_at(entity->rows, i);
        const double height = row_height(entity, row);
        g_auto(GStrv) cells = declaration_cells(row);
        for (int side = 0; side < 2 && *cells[0] && !is_divider(row); side++)
            ports[count++] = (Port){.name = strstr(row, cells[0]),
                                    .name_length = strlen(cells[0]),
                                    .at = {side * width, top + height / 2},
                                    .heading = {side ? 1 : -1, 0},
                                    .only_by_name = true,
                                    .strip = {width / 2, height}};
        top += height;
    }
    return count;
}

static void entity_furnish(void *self) {
    entity_set_text(self, "Entity\nid int PK\nname text");
}

static void furnish_class(void *self) {
    Entity *entity = self;
    entity->fill = 0xfef3c7ff;
    entity_set_text(self, "Class\n- name: string\n--\n+ save(): void");
}

extern const ObjectType entity_type;

static const DrawVTable entity_vtable = {
    .any = VTABLE_HEAD(Entity, entity_drop, &entity_type.type),
    .draw = entity_draw,
    .hit = entity_hit,
    .outline = entity_outline,
    .measure = entity_measure,
};

static const LabelVTable entity_label = {
    .any = VTABLE_HEAD(Entity, entity_drop, &entity_type.type),
    .layout = entity_layout,
    .set_text = entity_set_text,
};

static const PortsVTable entity_port_table = {
    .any = VTABLE_HEAD(Entity, entity_drop, &entity_type.type),
    .list = entity_ports,
    .limit = entity_port_limit,
};

const ObjectType entity_type = {
    .type = TYPE("entity", Entity, {&draw_trait, &entity_vtable.any},
                 {&label_trait, &entity_label.any}, {&ports_trait, &entity_port_table.any}),
    .title = "Entity",
    .icon = "B3 3 14 14 2 M3 7.5 H17 M6 10.8 H14 M6 13.8 H11",
    .properties = properties,
    .section = "Diagrams",
    .furnish = entity_furnish,
    .presets = (const Preset[]){{.name = "class",
                                 .title = "Class",
                                 .furnish = furnish_class,
                                 .keywords = "interface object entity"},
                                {0}},
};
