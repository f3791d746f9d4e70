/* A definition in one colour, on a tile and over a caption. The caption is inside the box, so that
 * whatever makes room for the icon, or goes round it, does so for the caption too. */
#include "shapes/stencils/figure.h"
#include "shapes/stencils/icon_set.h"

typedef enum { TILE_SQUARE, TILE_CIRCLE, TILE_NONE } Tile;

typedef struct {
    Shape shape;
    Reference reference;
    int tile;
} Icon;

static const char *const tile_names[] = {"square", "circle", "none", NULL};

/* The share of the tile that the picture takes. */
static const double picture_share[] = {
    [TILE_SQUARE] = 0.6, [TILE_CIRCLE] = 0.54, [TILE_NONE] = 0.84};

static const char FRAME[] = "name frame\nsize 112 92\ncaption\nlabel 0 64 112 28\n"
                            "shape B24 0 64 64 12\nshape O56 32 32\n"
                            "port top 56 0 0 -1\nport right 88 32 1 0\n"
                            "port bottom 56 64 0 1\nport left 24 32 -1 0";
/* With no tile and no caption it is a glyph, as on a button, and takes all of its box. */
static const char BARE[] = "name bare\nsize 64 64\nshape B0 0 64 64 0\n"
                           "port top 32 0 0 -1\nport right 64 32 1 0\n"
                           "port bottom 32 64 0 1\nport left 0 32 -1 0";
static const char MISSING[] = "name missing\nsize 16 16\nsolid O8 14 1\n"
                              "line M4.5 5A3.5 3.5 0 1 1 9.5 8.2Q8 9 8 11";

static void icon_set_name(void *self, Value value) {
    Icon *icon = self;
    reference_set_name(&icon->reference, value.text, icon_set_definition);
}

static void icon_take_definition(void *self, Value value) {
    Icon *icon = self;
    reference_set_definition(&icon->reference, value.text);
}

static const Property properties[] = {
    REFERENCE_PROPERTIES(Icon, "icon", icon_set_name, icon_take_definition),
    RICH_TEXT(shape, Shape, label),
    {COLOR(Shape, fill, 0x4f46e5ff), .sets_type_apart = true},
    {CHOICE(Icon, tile, tile_names)},
    {FONT(Shape)},
    {FONT_SIZE(Shape, 14), .sets_type_apart = true},
    {TEXT_COLOR(Shape, color, COLOR_NONE)},
    {FLAG(Shape, bold), OF_TEXT},
    {FLAG(Shape, italic), OF_TEXT},
    {0},
};

static void icon_drop(void *self) {
    properties_release(properties, self);
}

static Figure frame_of(const Icon *icon, const DrawContext *context) {
    static const Definition *frame;
    frame = frame ? frame : definition_read(FRAME, NULL);
    return (Figure){frame, &icon->shape, context};
}

static Figure tile_of(const Icon *icon, const DrawContext *context) {
    static const Definition *bare;
    bare = bare ? bare : definition_read(BARE, NULL);
    return icon->tile == TILE_NONE && !*icon->shape.label ? (Figure){bare, &icon->shape, context}
                                                          : frame_of(icon, context);
}

static Path icon_outline(const void *self, const DrawContext *context) {
    const Icon *icon = self;
    const Figure frame = tile_of(icon, context);
    return figure_path(frame, &frame.definition->parts[icon->tile == TILE_CIRCLE].path);
}

static LabelLayout icon_layout(const void *self, const DrawContext *context) {
    LabelLayout layout = figure_layout(frame_of(self, context));
    layout.style.align = ALIGN_CENTER;
    return layout;
}

static size_t icon_list_ports(const void *self, const DrawContext *context, Port *ports) {
    return figure_ports(tile_of(self, context), ports);
}

/* White, as on a road sign, unless the tile is pale. */
static Color color_on(Color tile) {
    const Color darker = color_mix(tile, COLOR_INK, 0.35);
    return color_legible_on(darker) == COLOR_WHITE ? COLOR_WHITE : COLOR_INK;
}

static bool overflows(const Definition *picture) {
    const Rect box = rect_grown(rect_of_size(picture->size), picture->size.w / 200);
    for (size_t i = 0; i < picture->part_count; i++)
        if (!rect_encloses(box, path_bounds(&picture->parts[i].path)))
            return true;
    return false;
}

/* It is cut off at its edges, as an SVG is. Few need that, and a clip is slow. */
static void paint_picture(const Definition *picture, Rect room, Color color, DynPainter painter) {
    const Size own = picture->size;
    const double scale = MIN(room.w / own.w, room.h / own.h);
    const Rect box = rect_around(rect_center(room), (Size){own.w * scale, own.h * scale});
    const bool is_clipped = overflows(picture);
    if (is_clipped)
        paint_push_clip(painter, path_box(box, 0));
    for (size_t i = 0; i < picture->part_count; i++) {
        const Part *part = &picture->parts[i];
        g_auto(Path) path =
            path_transformed(&part->path, transform_scaling(scale, rect_origin(box)));
        if (part->role == PART_SOLID)
            paint_fill(painter, path, color);
        else if (part->role != PART_OUTLINE)
            paint_stroke(painter, path, (Stroke){.color = color, .width = room.w / 16});
    }
    if (is_clipped)
        paint_pop(painter);
}

static void icon_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Icon *icon = self;
    const Definition *picture = reference_get(&icon->reference);
    const Color fill = icon->shape.fill;
    const Tile tile = color_is_visible(fill) ? (Tile)icon->tile : TILE_NONE;
    const Color ink = !color_is_visible(fill) ? COLOR_INK
                      : tile == TILE_NONE     ? fill
                                              : color_on(fill);
    g_auto(Path) outline = icon_outline(self, context);
    const Rect box = path_bounds(&outline);
    if (tile != TILE_NONE)
        paint_fill(painter, outline, fill);
    paint_picture(picture ? picture : definition_read(MISSING, NULL),
                  rect_grown(box, MIN(box.w, box.h) * (picture_share[tile] - 1) / 2), ink, painter);
    label_paint(icon_layout(self, context), context, painter);
}

/* The gaps in a picture are part of it. */
static bool icon_hit(const void *self, const DrawContext *context, Point point, double reach) {
    g_auto(Path) outline = icon_outline(self, context);
    const LabelLayout layout = icon_layout(self, context);
    const Rect caption = label_rect(&layout, context);
    return rect_contains(rect_grown(path_bounds(&outline), reach), point) ||
           (!rect_is_nowhere(caption) && rect_contains(caption, point));
}

static void icon_furnish(void *self) {
    icon_set_name(self, (Value){.text = "box"});
}

extern const ObjectType icon_type;

static const DrawVTable icon_vtable = {
    .any = VTABLE_HEAD(Icon, icon_drop, &icon_type.type),
    .draw = icon_draw,
    .hit = icon_hit,
    .outline = icon_outline,
};

static const LabelVTable icon_label = {
    .any = VTABLE_HEAD(Icon, icon_drop, &icon_type.type),
    .layout = icon_layout,
    .set_text = shape_set_text,
    .set_spans = shape_set_spans,
};

static const PortsVTable icon_ports = {
    .any = VTABLE_HEAD(Icon, icon_drop, &icon_type.type),
    .list = icon_list_ports,
};

const ObjectType icon_type = {
    .type = TYPE("icon", Icon, {&draw_trait, &icon_vtable.any}, {&label_trait, &icon_label.any},
                 {&ports_trait, &icon_ports.any}),
    .title = "Icon",
    .icon = "B5 2.5 10 10 2.5 O10 7.5 2 M5 16.5 H15",
    .properties = properties,
    .size = ICON_SIZE,
    .furnish = icon_furnish,
    .section = ICONS_SECTION,
    .library = &(const Library){definition_find_fault, icon_set_search, icon_set_problem},
};
