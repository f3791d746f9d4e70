#include "formats/assets.h"

#include "object/pixels.h"
#include "paint/image_encode.h"
#include "trait/progress.h"
#include "trait/shared.h"

#include <string.h>

enum { KEY_DIGITS = 16, KEPT_BYTES_LIMIT = 256 << 20 };

/* An image's file, less what is hidden. Counted. */
typedef struct {
    GBytes *original;
    Rect area;
    const Rects *redactions;
    ImageSource source;
} Remainder;

struct Assets {
    GHashTable *redactions; /* an image's key to the Rects of all its copies */
    GHashTable *remainders; /* an image's key to its Remainder */
};

static void remainder_clear(void *self) {
    Remainder *remainder = self;
    g_bytes_unref(remainder->original);
    shared_unref(remainder->redactions);
    g_free(remainder->source.key);
    g_bytes_unref(remainder->source.bytes);
}

static void remainder_unref(void *remainder) {
    g_rc_box_release_full(remainder, remainder_clear);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Remainder, remainder_unref)

static Rect all_of(const Image *image) {
    return rect_of_size(image_size(image));
}

static Image *cut_of(Image *image, Rect area, const Rects *redactions) {
    return image_cut(image, area, redactions ? redactions->at : NULL, LIST_COUNT(redactions));
}

static size_t pixels_size(Pixels pixels) {
    return (size_t)pixels.width * (size_t)pixels.height * sizeof *pixels.argb;
}

#define REMAINDER_PREFIX "cut-"

bool image_is_remainder(const Image *image) {
    return g_str_has_prefix(image_source(image)->key, REMAINDER_PREFIX);
}

static char *remainder_key(GBytes *file) {
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file);
    return g_strdup_printf(REMAINDER_PREFIX "%.*s", KEY_DIGITS, digest);
}

/* Whether the image is already what is left, as in a drawing that was just opened. Its bytes then
 * stay, though another compressor would give others. */
static bool is_own_remainder(const Image *image, Pixels left) {
    const Pixels own = image_pixels(image);
    g_autofree char *key = remainder_key(image_source(image)->bytes);
    return strcmp(key, image_source(image)->key) == 0 && own.width == left.width &&
           own.height == left.height && memcmp(own.argb, left.argb, pixels_size(own)) == 0;
}

static Remainder *remainder_new(Image *image, Rect area, const Rects *redactions) {
    g_autoptr(Image) cut = cut_of(image, area, redactions);
    GBytes *original = image_source(image)->bytes;
    GBytes *file = is_own_remainder(image, image_pixels(cut)) ? g_bytes_ref(original)
                                                              : png_encode(image_pixels(cut));
    Remainder *remainder = g_rc_box_new(Remainder);
    *remainder = (Remainder){g_bytes_ref(original),
                             area,
                             shared_ref(redactions),
                             {.key = remainder_key(file), .mime_type = "image/png", .bytes = file}};
    return remainder;
}

static size_t remainder_weight(const Remainder *remainder) {
    return g_bytes_get_size(remainder->original) + g_bytes_get_size(remainder->source.bytes);
}

/* For the caller to unref. */
static Remainder *remainder_of(Image *image, Rect area, const Rects *redactions) {
    static GQueue kept = G_QUEUE_INIT; /* the most recently used first */
    static size_t weight;
    Remainder *found = NULL;
    for (const GList *link = kept.head; link && !found; link = link->next) {
        Remainder *each = link->data;
        if (each->original == image_source(image)->bytes && rect_equal(each->area, area) &&
            shared_equal(each->redactions, redactions))
            found = each;
    }
    if (!g_queue_remove(&kept, found)) {
        found = remainder_new(image, area, redactions);
        if (work_is_cancelled())
            return found;
        weight += remainder_weight(found);
    }
    while (weight > KEPT_BYTES_LIMIT && kept.length > 0) {
        g_autoptr(Remainder) oldest = g_queue_pop_tail(&kept);
        weight -= remainder_weight(oldest);
    }
    g_queue_push_head(&kept, found);
    return g_rc_box_acquire(found);
}

static Image *image_without(Image *image, Rect area, const Rects *redactions) {
    if (!redactions && rect_equal(area, all_of(image)))
        return image_ref(image);
    g_autoptr(Remainder) remainder = remainder_of(image, area, redactions);
    g_autoptr(Image) cut = cut_of(image, area, redactions);
    Pixels pixels = image_pixels(cut);
    pixels.argb = g_memdup2(pixels.argb, pixels_size(pixels));
    return image_new(pixels, (ImageSource){.key = g_strdup(remainder->source.key),
                                           .mime_type = remainder->source.mime_type,
                                           .bytes = g_bytes_ref(remainder->source.bytes)});
}

/* Those that reach into the area, cut to it and measured from its corner. */
static const Rects *rects_within(const Rects *rects, Rect area) {
    g_autoptr(GArray) inside = g_array_new(FALSE, FALSE, sizeof(Rect));
    for (size_t i = 0; i < LIST_COUNT(rects); i++) {
        const Rect part = rect_moved(rect_intersection(rect_rounded_out(rects->at[i]), area),
                                     (Point){-area.x, -area.y});
        if (part.w > 0 && part.h > 0 && !rect_is_nowhere(rects->at[i]))
            g_array_append_val(inside, part);
    }
    Rects *within = LIST_NEW(Rects, inside->len);
    if (within)
        memcpy(within->at, inside->data, inside->len * sizeof(Rect));
    return within;
}

static void keep_only(DynDraw object, Rect area, const Rects *redactions) {
    g_autoptr(Image) left = image_without(object_image(object), area, redactions);
    object_set(object, "asset", (Value){.image = left});
}

static void drop_hidden_pixels(DynDraw object, const Rects *redactions) {
    const Rect area = object_crop(object);
    const Rects *within = rects_within(redactions, area);
    keep_only(object, area, redactions);
    object_set(object, "crop", (Value){.rects = NULL});
    object_set(object, "redactions", (Value){.rects = within});
    shared_unref(within);
}

BoxDraw object_without_redacted_pixels(DynDraw object) {
    const BoxDraw clone = object_clone(object);
    if (object_image(object))
        keep_only(clone.ref, all_of(object_image(object)), object_redactions(object));
    return clone;
}

static const Rects *redactions_of(const Assets *assets, const Image *image) {
    return g_hash_table_lookup(assets->redactions, image_source(image)->key);
}

/* A plug-in's type may show an image that another object redacts. */
static void drop_redacted_pixels(DynDraw object, const Assets *assets) {
    for (const Property *p = object_type(object)->properties; p->name; p++) {
        Image *image = p->kind == PROPERTY_IMAGE ? property_get(p, object.data).image : NULL;
        g_autoptr(Image) left =
            image ? image_without(image, all_of(image), redactions_of(assets, image)) : NULL;
        if (left)
            property_set(p, object.data, (Value){.image = left});
    }
}

void drawing_drop_hidden_pixels(Drawing *drawing) {
    Scene *scene = drawing->scene;
    g_autoptr(Assets) assets = assets_new(scene);
    for (size_t i = 0; i < scene_count(scene); i++) {
        if (!object_shows_image(scene_object(scene, i)))
            continue;
        const DynDraw object = scene_edit_object(scene, i);
        if (object_image(object))
            drop_hidden_pixels(object, redactions_of(assets, object_image(object)));
        else
            drop_redacted_pixels(object, assets);
    }
}

static void release_rects(void *rects) {
    shared_unref(rects);
}

Assets *assets_new(const Scene *scene) {
    Assets *assets = g_new(Assets, 1);
    *assets = (Assets){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_rects),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, remainder_unref)};
    for (size_t i = 0; i < scene_count(scene); i++) {
        const DynDraw object = scene_object(scene, i);
        const Image *image = object_image(object);
        if (image && object_redactions(object))
            g_hash_table_insert(
                assets->redactions, g_strdup(image_source(image)->key),
                (void *)rects_joined(redactions_of(assets, image), object_redactions(object)));
    }
    return assets;
}

void assets_free(Assets *assets) {
    g_hash_table_unref(assets->redactions);
    g_hash_table_unref(assets->remainders);
    g_free(assets);
}

const ImageSource *assets_source(Assets *assets, Image *image) {
    const ImageSource *own = image_source(image);
    const Rects *redactions = redactions_of(assets, image);
    if (!redactions)
        return own;
    Remainder *remainder = g_hash_table_lookup(assets->remainders, own->key);
    if (!remainder) {
        remainder = remainder_of(image, all_of(image), redactions);
        g_hash_table_insert(assets->remainders, g_strdup(own->key), remainder);
    }
    return &remainder->source;
}
