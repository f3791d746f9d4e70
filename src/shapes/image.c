/* An image, or a stand-in for one while it has no pixels. */
#include "object/draw.h"
#include "object/flip.h"
#include "trait/shared.h"

typedef struct {
    Image *asset;
    const Rects *crop;
    const Rects *redactions;
    double radius;
    Flip flip;
    bool keep_cropped;
    double origin_x, origin_y;
} PlacedImage;

static const Size STAND_IN_SIZE = {200, 140};

/* An image that comes with a crop has pixels that someone chose to keep. */
static void set_crop(void *self, Value value) {
    PlacedImage *image = self;
    const Rects *old = image->crop;
    image->crop = shared_ref(value.rects);
    image->keep_cropped = image->crop != NULL;
    shared_unref(old);
}

/* A crop or a redaction means nothing on another picture. */
#define PIXELS .group = "pixels"

static const Property properties[] = {
    {PROPERTY(PlacedImage, asset, PROPERTY_IMAGE, Image *), PIXELS},
    {PROPERTY(PlacedImage, crop, PROPERTY_RECT, const Rects *), .set = set_crop, PIXELS},
    {FLAG(PlacedImage, keep_cropped), .is_set_on_canvas = true, PIXELS},
    {NUMBER(PlacedImage, origin_x, 0, 0, COORDINATE_LIMIT), .is_set_on_canvas = true, PIXELS},
    {NUMBER(PlacedImage, origin_y, 0, 0, COORDINATE_LIMIT), .is_set_on_canvas = true, PIXELS},
    {PROPERTY(PlacedImage, redactions, PROPERTY_RECTS, const Rects *), PIXELS},
    {RADIUS(PlacedImage, 0)},
    {FLIP(PlacedImage, flip_x)},
    {FLIP(PlacedImage, flip_y)},
    {0},
};

static void image_drop(void *self) {
    properties_release(properties, self);
}

static Rect crop_of(const PlacedImage *image) {
    return image->crop ? image->crop->at[0] : RECT_NOWHERE;
}

/* Fills in a missing side so that the pixels keep their proportions. */
static Size image_measure(const void *self, const DrawContext *context) {
    const Size given = context->size;
    const PlacedImage *image = self;
    if (given.w > 0 && given.h > 0)
        return given;
    const Size own =
        image->asset ? rect_size(image_crop_area(image->asset, crop_of(image))) : STAND_IN_SIZE;
    const double scale = given.w > 0 ? given.w / own.w : given.h > 0 ? given.h / own.h : 1;
    return (Size){own.w * scale, own.h * scale};
}

static Rect image_bounds(const void *self, const DrawContext *context) {
    return rect_of_size(image_measure(self, context));
}

static void paint_stand_in(Rect box, DynPainter painter) {
    static const Point hills[] = {{0, 1}, {0.3, 0.38}, {0.48, 0.76}, {0.62, 0.54}, {0.88, 1}};
    g_auto(Path) skyline = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(hills); i++)
        path_line_to(&skyline, rect_at(box, hills[i]));
    const double sun = MIN(box.w, box.h) / 4;
    paint_fill(painter, path_box(box, 0), 0xdbeafeff);
    paint_fill(painter,
               path_ellipse(rect_around(rect_at(box, (Point){0.8, 0.3}), (Size){sun, sun})),
               0xfcd34dff);
    paint_fill(painter, skyline, 0x60a5faff);
}

static void image_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const PlacedImage *image = self;
    const Rect box = image_bounds(self, context);
    if (image->radius > 0)
        paint_push_clip(painter, path_box(box, image->radius));
    paint_push_transform(painter, flip_transform(image->flip, rect_size(box)));
    if (image->asset) {
        g_autoptr(Image) shown = image_cut(image->asset, crop_of(image),
                                           image->redactions ? image->redactions->at : NULL,
                                           LIST_COUNT(image->redactions));
        paint_image(painter, shown, box);
    } else {
        paint_stand_in(box, painter);
    }
    paint_pop(painter);
    if (image->radius > 0)
        paint_pop(painter);
}

static const Preset presets[] = {{.name = "image", .title = "Image placeholder"}, {0}};

extern const ObjectType image_type;

static const DrawVTable image_vtable = {
    .any = VTABLE_HEAD(PlacedImage, image_drop, &image_type.type),
    .draw = image_draw,
    .bounds = image_bounds,
    .measure = image_measure,
};

const ObjectType image_type = {
    .type = TYPE("image", PlacedImage, {&draw_trait, &image_vtable.any}),
    .title = "Image",
    .icon = "B3 4 14 12 2 M3.5 14 L8 9.5 L11.5 13 L13.5 11 L16.5 14 O13 7.5 0.5",
    .properties = properties,
    .presets = presets,
};
