/* An image, or a stand-in for one while it has no pixels. */
#include "object/croppable.h"
#include "object/label.h"

typedef struct {
    Cutout cutout;
    double radius;
    const char *label;
    const Spans *spans;
    double font_size;
} PlacedImage;

static const Size STAND_IN_SIZE = {200, 140};

DEFINE_RICH_TEXT(static, image, PlacedImage, label);

static const Property properties[] = {
    CUTOUT_PROPERTIES,
    {RADIUS(PlacedImage, 0)},
    {FLIP(Cutout, flip_x)},
    {FLIP(Cutout, flip_y)},
    RICH_TEXT(image, PlacedImage, label),
    {LENGTH(PlacedImage, font_size, 14, 1, 2000), .title = "Text size", .panel.slider = {8, 72, 1}},
    {0},
};

static void image_drop(void *self) {
    properties_release(properties, self);
}

/* Fills in a missing side so that the pixels keep their proportions. */
static Size image_measure(const void *self, const DrawContext *context) {
    const Size given = context->size;
    const Cutout *cutout = self;
    if (given.w > 0 && given.h > 0)
        return given;
    const Size own = cutout->asset ? rect_size(cutout_area(cutout)) : STAND_IN_SIZE;
    const double scale = given.w > 0 ? given.w / own.w : given.h > 0 ? given.h / own.h : 1;
    return (Size){own.w * scale, own.h * scale};
}

static LabelLayout image_layout(const void *self, const DrawContext *context) {
    const PlacedImage *image = self;
    const LabelLayout words = {
        .text = image->label,
        .style = {.font = draw_font(context, NULL),
                  .size = image->font_size,
                  .spans = image->spans},
        .color = COLOR_INK,
    };
    return label_as_caption(words, context, image_measure(self, context));
}

static Rect image_bounds(const void *self, const DrawContext *context) {
    return rect_union(rect_of_size(image_measure(self, context)),
                      label_bounds(image_layout(self, context), context));
}

static void paint_stand_in(Rect box, Flip flip, DynPainter painter) {
    static const Point hills[] = {{0, 1}, {0.3, 0.38}, {0.48, 0.76}, {0.62, 0.54}, {0.88, 1}};
    g_auto(Path) skyline = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(hills); i++)
        path_line_to(&skyline, rect_at(box, hills[i]));
    const double sun = MIN(box.w, box.h) / 4;
    paint_push_transform(painter, flip_transform(flip, rect_size(box)));
    paint_fill(painter, path_box(box, 0), 0xdbeafeff);
    paint_fill(painter,
               path_ellipse(rect_around(rect_at(box, (Point){0.8, 0.3}), (Size){sun, sun})),
               0xfcd34dff);
    paint_fill(painter, skyline, 0x60a5faff);
    paint_pop(painter);
}

static void image_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const PlacedImage *image = self;
    const Rect box = rect_of_size(image_measure(self, context));
    if (image->radius > 0)
        paint_push_clip(painter, path_box(box, image->radius));
    if (image->cutout.asset)
        cutout_paint(&image->cutout, rect_size(box), painter);
    else
        paint_stand_in(box, image->cutout.flip, painter);
    if (image->radius > 0)
        paint_pop(painter);
    label_paint(image_layout(self, context), context, painter);
}

static const Preset presets[] = {{.name = "image", .title = "Image placeholder"}, {0}};

extern const ObjectType image_type;

static const DrawVTable image_vtable = {
    .any = VTABLE_HEAD(PlacedImage, image_drop, &image_type.type),
    .draw = image_draw,
    .bounds = image_bounds,
    .measure = image_measure,
};

static const LabelVTable image_label = {
    .any = VTABLE_HEAD(PlacedImage, image_drop, &image_type.type),
    .layout = image_layout,
    .set_text = image_set_text,
    .set_spans = image_set_spans,
};

static const CroppableVTable image_croppable = {
    .any = VTABLE_HEAD(PlacedImage, image_drop, &image_type.type),
    .cutout = cutout_get,
    .set_cutout = cutout_set,
};

const ObjectType image_type = {
    .type = TYPE("image", PlacedImage, {&draw_trait, &image_vtable.any},
                 {&label_trait, &image_label.any}, {&croppable_trait, &image_croppable.any}),
    .title = "Image",
    .icon = "B3 4 14 12 2 M3.5 14 L8 9.5 L11.5 13 L13.5 11 L16.5 14 O13 7.5 0.5",
    .properties = properties,
    .presets = presets,
};
