#include "formats/native/assets.h"

#include "formats/image/remainder.h"
#include "object/json_writer.h"
#include "trait/shared.h"

#include <string.h>

/* Whose cropped pixels are left out. */
typedef enum { TRIM_NONE, TRIM_UNKEPT, TRIM_ALL } Trimming;

/* What all the copies of one image need of it. */
typedef struct {
    Image *image; /* borrowed from one of them */
    Rect all;
    cairo_region_t *wanted, *redacted;
    Image *stored; /* made when first needed */
} Asset;

struct Assets {
    GHashTable *by_key;
};

static void asset_free(void *self) {
    Asset *asset = self;
    cairo_region_destroy(asset->wanted);
    cairo_region_destroy(asset->redacted);
    g_clear_pointer(&asset->stored, image_unref);
    g_free(asset);
}

static Asset *asset_of(Assets *assets, Image *image) {
    const char *key = image_source(image)->key;
    if (!g_hash_table_contains(assets->by_key, key)) {
        const Asset asset = {image, rect_of_size(image_size(image)), cairo_region_create(),
                             cairo_region_create(), NULL};
        g_hash_table_insert(assets->by_key, g_strdup(key), g_memdup2(&asset, sizeof asset));
    }
    return g_hash_table_lookup(assets->by_key, key);
}

/* Adds the pixels that the rectangle touches. */
static void add_pixels(cairo_region_t *region, Rect rect, Rect all) {
    const Rect r = rect_is_nowhere(rect) ? rect : rect_intersection(rect_rounded_out(rect), all);
    if (r.w > 0 && r.h > 0)
        cairo_region_union_rectangle(
            region, &(cairo_rectangle_int_t){(int)r.x, (int)r.y, (int)r.w, (int)r.h});
}

static bool is_trimmed(const Asset *asset) {
    const cairo_rectangle_int_t all = {0, 0, (int)asset->all.w, (int)asset->all.h};
    return cairo_region_contains_rectangle(asset->wanted, &all) != CAIRO_REGION_OVERLAP_IN;
}

/* A plug-in's type may show an image that it cannot crop, and that another object redacts. */
static void note_needs(Assets *assets, DynDraw object, Trimming trimming) {
    for (const Property *p = object_type(object)->properties; p->name; p++) {
        Image *image = property_image(p, object.data);
        if (!image)
            continue;
        Asset *asset = asset_of(assets, image);
        const bool is_croppable = property_is_cropped(p, object);
        const bool is_cut =
            is_croppable &&
            (trimming == TRIM_ALL || (trimming == TRIM_UNKEPT && !object_keeps_cropped(object)));
        add_pixels(asset->wanted, is_cut ? object_crop(object) : asset->all, asset->all);
        const Rects *redactions = is_croppable ? object_redactions(object) : NULL;
        for (size_t i = 0; i < LIST_COUNT(redactions); i++)
            add_pixels(asset->redacted, redactions->at[i], asset->all);
    }
}

bool unknown_keys_name(Symbol unknown_keys, const char *key) {
    if (!*symbol_text(unknown_keys))
        return false;
    g_autoptr(GString) quoted = g_string_new(NULL);
    json_put_string(quoted, NULL, key);
    return strstr(symbol_text(unknown_keys), quoted->str) != NULL;
}

bool scene_names_in_unknown_keys(const Scene *scene, const char *key) {
    for (size_t i = 0; i < scene_count(scene); i++)
        if (unknown_keys_name(scene_node(scene, i)->unknown_keys, key))
            return true;
    return false;
}

/* An object that we do not understand may show any part of the image. */
static void keep_whole_if_named(void *key, void *value, void *scene) {
    Asset *asset = value;
    if (is_trimmed(asset) && scene_names_in_unknown_keys(scene, key))
        add_pixels(asset->wanted, asset->all, asset->all);
}

static Assets *assets_empty(void) {
    Assets *assets = g_new(Assets, 1);
    assets->by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, asset_free);
    return assets;
}

static Assets *survey(const Scene *scene, Trimming trimming) {
    Assets *assets = assets_empty();
    for (size_t i = 0; i < scene_count(scene); i++)
        note_needs(assets, scene_object(scene, i), trimming);
    if (trimming == TRIM_UNKEPT)
        g_hash_table_foreach(assets->by_key, keep_whole_if_named, (void *)scene);
    return assets;
}

Assets *assets_new(const Scene *scene) {
    return survey(scene, TRIM_UNKEPT);
}

Assets *assets_new_untrimmed(const Scene *scene) {
    return survey(scene, TRIM_NONE);
}

void assets_free(Assets *assets) {
    g_hash_table_unref(assets->by_key);
    g_free(assets);
}

static gboolean finds_trimmed(void *key, void *asset, void *unused) {
    (void)key, (void)unused;
    return is_trimmed(asset);
}

bool assets_are_trimmed(const Assets *assets) {
    return g_hash_table_find(assets->by_key, finds_trimmed, NULL) != NULL;
}

/* The part of the image that is stored. */
static Rect stored_area(const Asset *asset) {
    cairo_rectangle_int_t r;
    cairo_region_get_extents(asset->wanted, &r);
    return (Rect){r.x, r.y, r.width, r.height};
}

/* What is black in that part: the redactions, and what lies between the crops of two copies. */
static cairo_region_t *hidden_region(const Asset *asset) {
    const Rect area = stored_area(asset);
    cairo_region_t *hidden = cairo_region_create();
    add_pixels(hidden, area, area);
    cairo_region_subtract(hidden, asset->wanted);
    cairo_region_union(hidden, asset->redacted);
    cairo_region_translate(hidden, -(int)area.x, -(int)area.y);
    cairo_region_intersect_rectangle(hidden,
                                     &(cairo_rectangle_int_t){0, 0, (int)area.w, (int)area.h});
    return hidden;
}

static Image *stored_image(Assets *assets, Image *image) {
    Asset *asset = g_hash_table_lookup(assets->by_key, image_source(image)->key);
    if (!asset || asset->stored)
        return asset ? asset->stored : image;
    cairo_region_t *hidden = hidden_region(asset);
    asset->stored = image_remainder(image, stored_area(asset), hidden);
    cairo_region_destroy(hidden);
    return asset->stored;
}

static void presume_stored(void *key, void *value, void *unused) {
    (void)key, (void)unused;
    const Asset *asset = value;
    cairo_region_t *hidden = hidden_region(asset);
    if (rect_equal(stored_area(asset), asset->all))
        image_presume_remainder(asset->image, hidden);
    cairo_region_destroy(hidden);
}

void assets_presume_stored(const Scene *scene) {
    g_autoptr(Assets) assets = assets_new(scene);
    g_hash_table_foreach(assets->by_key, presume_stored, NULL);
}

const ImageSource *assets_source(Assets *assets, Image *image) {
    return image_source(stored_image(assets, image));
}

void assets_apply(Assets *assets, DynDraw object) {
    for (const Property *p = object_type(object)->properties; p->name; p++) {
        Image *image = property_image(p, object.data);
        const Asset *asset =
            image ? g_hash_table_lookup(assets->by_key, image_source(image)->key) : NULL;
        if (asset && property_is_cropped(p, object) && !rect_equal(stored_area(asset), asset->all))
            object_trim(object, stored_image(assets, image), stored_area(asset));
        else if (asset)
            property_set(p, object.data, (Value){.image = stored_image(assets, image)});
    }
}

BoxDraw object_as_saved(DynDraw object) {
    g_autoptr(Assets) assets = assets_empty();
    note_needs(assets, object, TRIM_UNKEPT);
    const BoxDraw clone = object_clone(object);
    assets_apply(assets, clone.ref);
    return clone;
}

void drawing_drop_hidden_pixels(Drawing *drawing) {
    Scene *scene = drawing->scene;
    g_autoptr(Assets) assets = survey(scene, TRIM_ALL);
    for (size_t i = 0; i < scene_count(scene); i++) {
        if (!object_shows_image(scene_object(scene, i)))
            continue;
        const DynDraw object = scene_edit_object(scene, i);
        assets_apply(assets, object);
        if (object_image(object))
            object_forget_original(object);
    }
}
