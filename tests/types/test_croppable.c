/* Any type can be Croppable: the conformance suite catches one that gets it wrong, and a plug-in's
 * is cropped, redacted and saved as a built-in image is. */
#include "support/driver.h"

#include "catalog/plugins.h"
#include "conform/conform.h"
#include "editor/images/markup.h"
#include "formats/image/file.h"
#include "formats/native/assets.h"
#include "object/pixels.h"
#include "support/image_kit.h"
#include "support/plugin_kit.h"

typedef enum {
    LISTS_NO_IMAGE, /* first, since only a type that is not yet registered is refused */
    DROPS_REDACTIONS,
    ALWAYS_KEEPS_CROPPED,
    SAVES_NO_ORIGIN,
    LISTS_ANOTHER_IMAGE_FIRST,
    SHOWS_REDACTED,
    SHOWS_CROPPED,
    PAINTS_ELSEWHERE,
    HIDES_ITS_FLIP,
    FLAWLESS,
} Flaw;

static const char *const expected_faults[] = {
    [DROPS_REDACTIONS] = "cutout does not give what was set",
    [ALWAYS_KEEPS_CROPPED] = "cutout does not give what was set",
    [SAVES_NO_ORIGIN] = "part of its cutout is in no property",
    [LISTS_ANOTHER_IMAGE_FIRST] = "not its first image property",
    [LISTS_NO_IMAGE] = "has no image property",
    [SHOWS_REDACTED] = "shows pixels that are cropped or redacted",
    [SHOWS_CROPPED] = "shows pixels that are cropped or redacted",
    [PAINTS_ELSEWHERE] = "not where its cutout puts them",
    [HIDES_ITS_FLIP] = "not where its cutout puts them",
};

static Flaw flaw;

/* A type that is sound but for the flaw of the moment. */
typedef struct {
    Cutout cutout;
    Image *mount;
} Print;

static const Property all_properties[] = {
    {PROPERTY(Print, mount, PROPERTY_IMAGE, Image *)},
    CUTOUT_PROPERTIES,
    {FLIP(Cutout, flip_x)},
    {0},
};

static void print_drop(void *self) {
    properties_release(all_properties, self);
}

static void print_draw(const void *self, const DrawContext *context, DynPainter painter) {
    Cutout shown = cutout_get(self);
    if (flaw == SHOWS_REDACTED)
        shown.redactions = NULL;
    if (flaw == SHOWS_CROPPED)
        shown.crop = NULL;
    shown.flip.flip_y = flaw == PAINTS_ELSEWHERE;
    cutout_paint(&shown, context->size, painter);
}

static Cutout print_cutout(const void *self) {
    Cutout cutout = cutout_get(self);
    cutout.flip.flip_x = cutout.flip.flip_x && flaw != HIDES_ITS_FLIP;
    return cutout;
}

static void print_set_cutout(void *self, const Cutout *cutout) {
    Cutout taken = *cutout;
    if (flaw == DROPS_REDACTIONS)
        taken.redactions = NULL;
    taken.keep_cropped = taken.keep_cropped || flaw == ALWAYS_KEEPS_CROPPED;
    cutout_set(self, &taken);
}

static Property properties[G_N_ELEMENTS(all_properties)];
static const ObjectType print_type;

static const DrawVTable print_vtable = {
    .any = VTABLE_HEAD(Print, print_drop, &print_type.type),
    .draw = print_draw,
};

static const CroppableVTable print_croppable = {
    .any = VTABLE_HEAD(Print, print_drop, &print_type.type),
    .cutout = print_cutout,
    .set_cutout = print_set_cutout,
};

static const ObjectType print_type = {
    .type = TYPE("print", Print, {&draw_trait, &print_vtable.any},
                 {&croppable_trait, &print_croppable.any}),
    .title = "Print",
    .icon = "O10 10 5",
    .properties = properties,
    .size = {40, 20},
};

static bool is_listed(const Property *property) {
    if (g_str_equal(property->name, "mount"))
        return flaw == LISTS_ANOTHER_IMAGE_FIRST;
    return !(flaw == SAVES_NO_ORIGIN && g_str_equal(property->name, "origin_y")) &&
           !(flaw == LISTS_NO_IMAGE && g_str_equal(property->name, "asset"));
}

START_TEST(each_flaw_is_caught_and_a_sound_type_passes)
{
    flaw = (Flaw)_i;
    size_t count = 0;
    for (const Property *property = all_properties; property->name; property++)
        if (is_listed(property))
            properties[count++] = *property;
    properties[count] = (Property){0};
    g_autoptr(GPtrArray) faults = conform_check(&print_type);
    const char *first = faults->len > 0 ? faults->pdata[0] : "";
    if (flaw == FLAWLESS)
        ck_assert_str_eq(first, "");
    else
        ASSERT_CONTAINS(first, expected_faults[flaw]);
}
END_TEST

/* None of its keys is one that the built-in image has. */
static const char SLIDE[] =
    "typedef struct { Image *film; const Rects *window, *blots; double left, top; bool whole; } S;"
    "static const Property table[] = {{PROPERTY(S, film, PROPERTY_IMAGE, Image *)},"
    "    {PROPERTY(S, window, PROPERTY_RECT, const Rects *)},"
    "    {PROPERTY(S, blots, PROPERTY_RECTS, const Rects *)},"
    "    {NUMBER(S, left, 0, 0, 1e6)}, {NUMBER(S, top, 0, 0, 1e6)}, {FLAG(S, whole)}, {0}};"
    "static void drop(void *self) { properties_release(table, self); }"
    "static Cutout get(const void *self) { const S *s = self;"
    "    return (Cutout){s->film, s->window, s->blots, s->left, s->top, s->whole}; }"
    "static void set(void *self, const Cutout *c) {"
    "    S next = {c->asset, c->crop, c->redactions, c->origin_x, c->origin_y, c->keep_cropped};"
    "    properties_retain(table, &next); drop(self); *(S *)self = next; }"
    "static void draw(const void *self, const DrawContext *context, DynPainter painter) {"
    "    const Cutout cutout = get(self); cutout_paint(&cutout, context->size, painter); }"
    "static const ObjectType slide;"
    "static const DrawVTable drawing = {VTABLE_HEAD(S, drop, &slide.type), draw};"
    "static const CroppableVTable cropping = {VTABLE_HEAD(S, drop, &slide.type), get, set};"
    "static const ObjectType slide = {TYPE(\"slide\", S, {&draw_trait, &drawing.any},"
    "    {&croppable_trait, &cropping.any}), \"Slide\", \"O10 10 5\", table, {80, 40}};"
    "DYNDRAW_PLUGIN(&slide);";

START_TEST(a_plugin_is_cropped_redacted_and_saved_without_those_pixels)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = build_plugin(folder, "slide.so", SLIDE);
    ck_assert_pstr_eq(plugins_add(path), NULL);
    g_autoptr(GPtrArray) faults = conform_check(plugin_types(path)[0]);
    ck_assert_str_eq(faults->len > 0 ? faults->pdata[0] : "", "");

    g_auto(Pixels) photo = photo_pixels(200, 100, 1);
    g_autoptr(GBytes) png = png_encode(photo);
    editor_set_drawing(app.editor,
                       drawing_with_assets("{'id':'s','type':'slide','film':'a','w':400,'h':200}",
                                           (GBytes *[]){png, NULL}),
                       NULL);
    double_click_at((Point){200, 100});
    ck_assert(editor_is_cropping(app.editor));
    drag((Point){120, 40}, (Point){320, 160});
    press_keys("Enter x");
    drag((Point){171, 81}, (Point){229, 119});
    ASSERT_BOX("s", 120, 40, 200, 120);
    ck_assert_uint_eq(window_pixel((Point){200, 100}), COLOR_BLACK);

    g_autoptr(Drawing) saved = saved_and_opened(app.editor->document.drawing);
    ck_assert_double_eq(object_get(object_in(saved, "s"), "left").number, 60);
    const Pixels kept = image_pixels(object_get(object_in(saved, "s"), "film").image);
    ck_assert_int_eq(kept.width, 100);
    ck_assert_int_eq(kept.height, 60);
    for (int y = 0; y < kept.height; y++)
        for (int x = 0; x < kept.width; x++) {
            const bool is_redacted =
                rect_contains((Rect){25, 20, 30, 20}, (Point){x + 0.5, y + 0.5});
            const uint32_t wanted = is_redacted ? 0xff000000 : photo.argb[(y + 20) * 200 + x + 60];
            if (kept.argb[y * kept.width + x] != wanted)
                ck_abort_msg("the pixel at %d, %d is wrong", x, y);
        }
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_app("croppable", &tests);
    tcase_add_loop_test(tests, each_flaw_is_caught_and_a_sound_type_passes, 0, FLAWLESS + 1);
    tcase_add_test(tests, a_plugin_is_cropped_redacted_and_saved_without_those_pixels);
    return made;
}
