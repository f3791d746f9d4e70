#include "editor/offering.h"

#include "editor/chore.h"
#include "formats/assets.h"
#include "formats/export.h"
#include "scene/query.h"

#include <string.h>

/* A vast drawing is shrunk to this, which other programs can still take. */
static const double PIXEL_LIMIT = 36e6, SIDE_LIMIT = 16000;

typedef struct {
    Drawing *drawing;
    GBytes *native, *png; /* NULL until they are asked for */
} DrawingOffer;

typedef struct {
    Drawing *drawing;
    const Indexes *only;
    GError **error;
    GBytes *png;
} Picturing;

static void picture_chore(void *data) {
    Picturing *picturing = data;
    Drawing *drawing = picturing->drawing;
    const Indexes *only = picturing->only;
    const Rect ink =
        only ? scene_ink_bounds(drawing->scene, only) : scene_content_bounds(drawing->scene);
    const double fitting = rect_is_nowhere(ink) ? 1
                                                : MIN(sqrt(PIXEL_LIMIT / (ink.w * ink.h)),
                                                      SIDE_LIMIT / MAX(ink.w, ink.h));
    const ExportOptions options = {.scale = MIN(fitting, 1), .only = only, .at_source_size = true};
    picturing->png = export_png(drawing, &options, picturing->error);
}

GBytes *png_to_paste(Drawing *drawing, const Indexes *only, GError **error) {
    Picturing picturing = {drawing, only, error, NULL};
    chore_do("Copying as a PNG", picture_chore, &picturing);
    return picturing.png;
}

static void serialize_chore(void *data) {
    DrawingOffer *offer = data;
    offer->native = export_copy(offer->drawing, &(ExportOptions){0}, NULL);
}

static void drawing_offer_drop(void *self) {
    const DrawingOffer *offer = self;
    drawing_free(offer->drawing);
    g_bytes_unref(offer->native);
    g_bytes_unref(offer->png);
}

static const char *const *drawing_offer_forms(const void *self) {
    (void)self;
    static const char *const forms[] = {FORM_OBJECTS, FORM_PNG, FORM_TEXT, NULL};
    return forms;
}

static GBytes *drawing_offer_make(void *self, const char *form) {
    DrawingOffer *offer = self;
    const bool is_png = strcmp(form, FORM_PNG) == 0;
    if (is_png && !offer->png)
        offer->png = png_to_paste(offer->drawing, NULL, NULL);
    if (!is_png && !offer->native)
        chore_do("Copying", serialize_chore, offer);
    GBytes *made = is_png ? offer->png : offer->native;
    return made ? g_bytes_ref(made) : NULL;
}

static const OfferVTable drawing_offer_vtable = {VTABLE_HEAD_OF(DrawingOffer, drawing_offer_drop),
                                                 drawing_offer_forms, drawing_offer_make};

BoxOffer offer_of_drawing(Drawing *drawing) {
    return (BoxOffer){.any =
                          box_from(&drawing_offer_vtable.any, &(DrawingOffer){.drawing = drawing})};
}

Drawing *offered_drawing(DynOffer offer) {
    const DrawingOffer *ours =
        offer.vtable ? dyn_downcast(offer.any, drawing_offer_vtable.any.type) : NULL;
    return ours ? ours->drawing : NULL;
}
