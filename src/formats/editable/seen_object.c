/* Only a type knows which of its properties it shows, so each is found out by trial: it is reset,
 * and the object is drawn again. */
#include "formats/editable/seen_object.h"

#include "formats/image/file.h"
#include "object/cells.h"
#include "object/pixels.h"
#include "object/widget.h"
#include "paint/culling/seen_text.h"
#include "paint/image/encode.h"
#include "paint/image/view.h"
#include "paint/picture_ink.h"
#include "scene/query.h"
#include "trait/shared.h"

#include <string.h>

/* Stands for the edge of an image that was cut off. */
static const uint32_t BLANK_PIXEL = 0xffd0d0d0;

/* How often a text is painted, and what is seen of it. */
typedef struct {
    char *words;
    int painted, seen, taken;
} Sighting;

typedef struct {
    const Visible *visible;
    size_t index;
    DrawContext context;
    const Picture *own, *seen;
    GHashTable *sightings; /* by text */
    DynDraw object;        /* the clone */
} Sifting;

static void sighting_free(void *self) {
    g_free(((Sighting *)self)->words);
    g_free(self);
}

static void note_seen(void *sightings, const ShapedText *text) {
    if (seen_glyph_count(text) == 0)
        return;
    const char *source = shaped_text_source(text, &(TextStyle){0});
    if (!g_hash_table_contains(sightings, source))
        g_hash_table_insert(sightings, (char *)source, g_new0(Sighting, 1));
    Sighting *sighting = g_hash_table_lookup(sightings, source);
    g_autofree char *words = seen_words(text, false);
    if (!sighting->words)
        sighting->words = g_strdup(words);
    sighting->seen += strcmp(words, sighting->words) == 0;
}

static void note_painted(void *sightings, const ShapedText *text) {
    Sighting *sighting = g_hash_table_lookup(sightings, shaped_text_source(text, &(TextStyle){0}));
    if (sighting)
        sighting->painted++;
}

/* What is seen of one use of the text, borrowed; NULL if nothing is. Equal texts cannot be told
 * apart, so none is kept if they fare differently. */
static const char *take_words(const Sifting *sifting, const char *text) {
    Sighting *sighting = g_hash_table_lookup(sifting->sightings, text);
    return sighting && sighting->seen == sighting->painted && sighting->taken++ < sighting->seen
               ? sighting->words
               : NULL;
}

/* What the object would draw, were the property as a file with no keys has it. */
static Picture *picture_without(const Sifting *sifting, const Property *property) {
    BoxDraw trial = object_clone(sifting->object);
    property_set(property, trial.data, property->initial);
    Picture *picture = draw_record(trial.ref, &sifting->context);
    box_drop(&trial.any);
    return picture;
}

/* Resets a value that the object draws, but only where it cannot be seen, as a covered tick. */
static void sift_value(const Sifting *sifting, const Property *property) {
    g_autoptr(Picture) with = draw_record(sifting->object, &sifting->context);
    g_autoptr(Picture) without = picture_without(sifting, property);
    if (picture_equal(with, without))
        return;
    g_autoptr(Picture) seen = visible_part(sifting->visible, sifting->index, with);
    g_autoptr(Picture) seen_without = visible_part(sifting->visible, sifting->index, without);
    if (picture_equal(seen, seen_without))
        property_set(property, sifting->object.data, property->initial);
}

static void sift_text(const Sifting *sifting, const Property *property) {
    const char *text = property_get(property, sifting->object.data).text;
    const char *seen = take_words(sifting, text);
    if (seen && strcmp(seen, text) == 0)
        return;
    if (!seen) {
        /* A text may name what is drawn, as an icon's does. */
        g_autoptr(Picture) without = picture_without(sifting, property);
        if (!picture_shapes_equal(sifting->own, without) &&
            picture_equal(sifting->own, sifting->seen))
            return;
    }
    property_set(property, sifting->object.data, seen ? (Value){.text = seen} : property->initial);
}

static bool has_words(const char *text) {
    for (; *text; text = g_utf8_next_char(text))
        if (!g_unichar_ispunct(g_utf8_get_char(text)) && *text != ' ')
            return true;
    return false;
}

/* What is seen of an item of a list, for the caller to free; NULL if nothing is. */
static char *seen_item(const Sifting *sifting, const char *item) {
    const char *whole = has_words(item) ? take_words(sifting, item) : item;
    if (whole)
        return g_strdup(whole);
    g_auto(GStrv) cells =
        widget_of(sifting->object).vtable ? widget_cells(item) : declaration_cells(item);
    bool shows_any = false, shows_all = true;
    for (char **cell = cells; *cell; cell++) {
        const char *seen = take_words(sifting, *cell);
        shows_any = shows_any || seen;
        shows_all = shows_all && strcmp(seen ? seen : "", *cell) == 0;
        g_free(*cell);
        *cell = g_strdup(seen ? seen : "");
    }
    return shows_all ? g_strdup(item) : shows_any ? g_strjoinv(" | ", cells) : NULL;
}

static void sift_texts(const Sifting *sifting, const Property *property) {
    const Texts *items = property_get(property, sifting->object.data).texts;
    const DynWidget widget = widget_of(sifting->object);
    g_autofree char *chosen = widget.vtable ? scalar_to_text(widget_value(widget)) : NULL;
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < LIST_COUNT(items); i++) {
        char *seen = seen_item(sifting, texts_at(items, i));
        if (seen)
            g_ptr_array_add(kept, seen);
    }
    const bool drops_any = kept->len < LIST_COUNT(items);
    const Texts *left = texts_new((char *const *)kept->pdata, kept->len);
    property_set(property, sifting->object.data, (Value){.texts = left});
    shared_unref(left);
    if (!drops_any || !chosen)
        return;
    /* The chosen item's old number would tell how many came before it. */
    const Property *number =
        property_find_kind(object_type(sifting->object)->properties, PROPERTY_INDEX);
    if (number)
        property_set(number, sifting->object.data, number->initial);
    widget_set_value(widget, (Scalar){SCALAR_TEXT, .text = chosen});
}

/* `part`, which lies at `box`, on blank pixels that fill `whole`. */
static Pixels padded(const Image *part, Rect box, Rect whole) {
    const Pixels from = image_pixels(part);
    const Point density = {from.width / box.w, from.height / box.h};
    const int left = (int)lround((box.x - whole.x) * density.x),
              top = (int)lround((box.y - whole.y) * density.y);
    Pixels to = {.width = MAX((int)lround(whole.w * density.x), left + from.width),
                 .height = MAX((int)lround(whole.h * density.y), top + from.height)};
    const size_t count = (size_t)to.width * (size_t)to.height;
    to.argb = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        to.argb[i] = BLANK_PIXEL;
    for (ptrdiff_t y = 0; y < from.height; y++)
        memcpy(to.argb + (top + y) * to.width + left, from.argb + y * from.width,
               sizeof *to.argb * (size_t)from.width);
    return to;
}

static void sift_cutout(const Sifting *sifting) {
    Rect whole, box;
    const Image *all = picture_first_image(sifting->own, &whole);
    const Image *part = picture_first_image(sifting->seen, &box);
    if (all && part && images_are_same(all, part))
        return;
    g_autoptr(Image) left = NULL;
    if (all && part) {
        g_autoptr(Image) flat = image_derived(part, padded(part, box, whole));
        g_autoptr(GBytes) file =
            image_is_photo(flat) ? jpeg_encode(flat) : png_encode(image_pixels(flat));
        left = image_skim(file, NULL, NULL);
    }
    const DynCroppable croppable = croppable_of(sifting->object);
    croppable_set_cutout(croppable, &(Cutout){left, .flip = croppable_cutout(croppable).flip});
}

/* Spans hold only where their text is whole, and what another version put in them is not drawn. */
static void sift_spans(const Sifting *sifting, const Property *property, DynDraw original) {
    const Spans *spans = property_get(property, sifting->object.data).spans;
    g_autofree char *before = g_strdup(label_layout(label_of(original), &sifting->context).text);
    const bool is_whole =
        strcmp(before, label_layout(label_of(sifting->object), &sifting->context).text) == 0;
    Spans *known = LIST_NEW(Spans, is_whole ? LIST_COUNT(spans) : 0);
    for (size_t i = 0; i < LIST_COUNT(known); i++) {
        known->at[i] = spans->at[i];
        known->at[i].format.unknown_keys = 0;
    }
    property_set(property, sifting->object.data, (Value){.spans = known});
    shared_unref(known);
}

static void sift_content(const Sifting *sifting, const Property *property, bool is_whole) {
    if (property->kind == PROPERTY_TEXT && !property->is_style &&
        (!property->purpose || property->purpose == PURPOSE_VALUE))
        sift_text(sifting, property);
    else if (property->kind == PROPERTY_TEXTS)
        sift_texts(sifting, property);
    else if (property_is_cropped(property, sifting->object))
        sift_cutout(sifting);
    else if (property->kind == PROPERTY_IMAGE && !is_whole)
        property_set(property, sifting->object.data, property->initial);
}

BoxDraw object_as_pictured(const Scene *scene, const Visible *visible, size_t index,
                           const Picture *seen) {
    const DynDraw original = scene_object(scene, index);
    const Property *properties = object_type(original)->properties;
    const BoxDraw clone = object_clone(original);
    g_autoptr(Picture) own = scene_record(scene, index);
    g_autoptr(GHashTable) sightings =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, sighting_free);
    picture_visit_texts(seen, note_seen, sightings);
    picture_visit_texts(own, note_painted, sightings);
    const Sifting sifting = {visible,   index,    scene_context(scene, index), own, seen,
                             sightings, clone.ref};
    const bool is_whole = picture_equal(own, seen);
    for (const Property *property = properties; property->name; property++)
        if (!property_is_initial(property, clone.data))
            sift_content(&sifting, property, is_whole);
    for (const Property *property = properties; property->name; property++)
        if (property_is_initial(property, clone.data))
            continue;
        else if (property->kind == PROPERTY_SPANS)
            sift_spans(&sifting, property, original);
        else if (!is_whole && property_owns(property) == OWNS_NOTHING &&
                 property->kind != PROPERTY_ID && !object_image(original))
            sift_value(&sifting, property);
    return clone;
}
