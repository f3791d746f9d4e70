#include "scene/images/history_images.h"

#include "object/pixels.h"
#include "paint/image/loading.h"

/* So that undoing the latest deletions needs no decoding. */
static const size_t PIXEL_BUDGET = (size_t)96 << 20;

struct ImageSweep {
    GHashTable *successors; /* each Image that has been passed, to the one that is held for it */
    size_t pixel_weight, step_weight;
};

static void note_image(DynDraw object, void *holds_images) {
    *(bool *)holds_images |= object_shows_image(object);
}

bool transaction_holds_images(Transaction *transaction) {
    bool holds_images = false;
    transaction_each_object(transaction, note_image, &holds_images);
    return holds_images;
}

static void release_image(void *image) {
    image_unref(image);
}

ImageSweep *image_sweep_new(const Scene *scene) {
    ImageSweep *sweep = g_new0(ImageSweep, 1);
    sweep->successors = g_hash_table_new_full(NULL, NULL, release_image, release_image);
    for (size_t i = 0; i < scene_count(scene); i++) {
        const DynDraw object = scene_object(scene, i);
        for (const Property *p = object_type(object)->properties; p->name; p++) {
            Image *image = property_image(p, object.data);
            if (image)
                g_hash_table_insert(sweep->successors, image_ref(image), image_ref(image));
        }
    }
    return sweep;
}

void image_sweep_free(ImageSweep *sweep) {
    g_hash_table_unref(sweep->successors);
    g_free(sweep);
}

static Image *successor_new(ImageSweep *sweep, Image *image) {
    GBytes *file = image_source(image)->bytes;
    const size_t pixels = image_pixel_weight(image);
    sweep->step_weight += file ? g_bytes_get_size(file) : 0;
    if (sweep->pixel_weight + pixels <= PIXEL_BUDGET) {
        sweep->pixel_weight += pixels;
        return image_ref(image);
    }
    Image *unloaded = image_unloaded(image);
    sweep->step_weight += unloaded ? 0 : pixels;
    return unloaded ? unloaded : image_ref(image);
}

static void sweep_object(DynDraw object, void *self) {
    ImageSweep *sweep = self;
    for (const Property *p = object_type(object)->properties; p->name; p++) {
        Image *image = property_image(p, object.data);
        if (!image)
            continue;
        if (!g_hash_table_contains(sweep->successors, image))
            g_hash_table_insert(sweep->successors, image_ref(image), successor_new(sweep, image));
        Image *successor = g_hash_table_lookup(sweep->successors, image);
        if (successor != image)
            property_set(p, object.data, (Value){.image = successor});
    }
}

size_t image_sweep_step(ImageSweep *sweep, Transaction *transaction) {
    sweep->step_weight = 0;
    transaction_each_object(transaction, sweep_object, sweep);
    return sweep->step_weight;
}
