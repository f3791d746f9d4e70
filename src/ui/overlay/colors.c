/* A colour for each vtable. White reads on every one. */
#include "ui/overlay/colors.h"
#include "catalog/catalog.h"

enum { CANDIDATES = 400 };
static const Color GREY = 0x606060ff; /* a little of it keeps a colour from glaring */
static const double MAX_LUMINANCE = 0.17, MIN_LUMINANCE = 0.03;

/* For the catalog's first types. Those that are often seen together are far apart in hue. */
static const Color FIRST_COLORS[] = {
    0xd9480fff, 0x0b7285ff, 0x2b8a3eff, 0x7a4b2aff, 0x9c36b5ff, 0x1864abff, 0x946200ff,
    0x5c7a0dff, 0xc2255cff, 0x134e4aff, 0x8a1c4cff, 0x364fc7ff, 0xc92a2aff, 0x087f5bff,
    0x6b3fa0ff, 0x7a6a00ff, 0x0e7ac0ff, 0x3f6212ff, 0xa8556bff, 0xb45309ff, 0x1b3a57ff,
    0x4d7c8aff, 0x3b1f6bff, 0x5c4a1eff, 0x6741d9ff, 0xa61e8cff, 0x495057ff, 0x7c6f9bff,
};

static double luminance(Color color) {
    return 0.2126 * pow(color_channel(color, 0), 2.2) + 0.7152 * pow(color_channel(color, 1), 2.2) +
           0.0722 * pow(color_channel(color, 2), 2.2);
}

static double distance_to_nearest(Color color, const GArray *taken) {
    static const double weights[] = {3, 4, 2}; /* roughly as the eye has them */
    double nearest = INFINITY;
    for (guint i = 0; i < taken->len; i++) {
        double distance = 0;
        for (int channel = 0; channel < 3; channel++) {
            const double step = color_channel(color, channel) -
                                color_channel(g_array_index(taken, Color, i), channel);
            distance += weights[channel] * step * step;
        }
        nearest = MIN(nearest, distance);
    }
    return nearest;
}

/* Of many that are tried, the one that is least like any taken. */
static Color next_color(const GArray *taken) {
    if (taken->len < G_N_ELEMENTS(FIRST_COLORS))
        return FIRST_COLORS[taken->len];
    g_autoptr(GRand) random = g_rand_new_with_seed(taken->len);
    Color best = COLOR_BLACK;
    double farthest = -1;
    for (int i = 0; i < CANDIDATES; i++) {
        const Color color = color_mix(g_rand_int(random) | 0xff, GREY, 0.2);
        const double light = luminance(color);
        const double distance =
            light < MIN_LUMINANCE || light > MAX_LUMINANCE ? -1 : distance_to_nearest(color, taken);
        if (distance > farthest) {
            best = color;
            farthest = distance;
        }
    }
    return best;
}

static Color color_of(const AnyVTable *vtable) {
    static GHashTable *by_vtable;
    static GArray *taken;
    if (!by_vtable) {
        by_vtable = g_hash_table_new(NULL, NULL);
        taken = g_array_new(FALSE, FALSE, sizeof(Color));
        /* So that a type has the same colour in every drawing. */
        for (size_t i = 0; i < catalog_count(); i++)
            color_of(type_vtable(&catalog_at(i)->type, &draw_trait));
    }
    Color color = GPOINTER_TO_UINT(g_hash_table_lookup(by_vtable, vtable));
    if (color == COLOR_NONE) {
        color = next_color(taken);
        g_array_append_val(taken, color);
        g_hash_table_insert(by_vtable, (void *)vtable, GUINT_TO_POINTER(color));
    }
    return color;
}

Color vtable_color(DynDraw object) {
    return color_of(object.any.vtable);
}
