#include "conform/specimen.h"

#include "formats/image/file.h"
#include "trait/shared.h"

/* Beyond this a radius or a font size shows nothing new. */
static const double USUAL_REACH = 60;

enum { IMAGE_SIDE = 8, MAX_ITEMS = 5 };

static int below(GRand *random, size_t end) {
    return g_rand_int_range(random, 0, (int)end);
}

const char *specimen_text(GRand *random) {
    static const char *const texts[] = {
        "",
        "OK",
        "WWWWWWWWWWWW",
        "jumpy (words), enough of them to wrap",
        "two\nlines",
        "\"a\" \\ b\tc",
        "你好，世界",
        "مرحبا abc",
        "é 👍🏽",
    };
    return texts[below(random, G_N_ELEMENTS(texts))];
}

static double random_number(const Property *property, GRand *random) {
    const double low = MAX(property->min, property->initial.number - USUAL_REACH);
    const double high = MIN(property->max, property->initial.number + USUAL_REACH);
    return clamp(round(4 * (low + (high - low) * g_rand_double(random))) / 4, low, high);
}

static Color random_color(GRand *random) {
    const Color color = g_rand_int(random);
    const Color choices[] = {COLOR_NONE, color | 0xff, color | 0x40};
    return choices[below(random, G_N_ELEMENTS(choices))];
}

static Image *random_image(GRand *random) {
    uint32_t argb[IMAGE_SIDE * IMAGE_SIDE];
    for (size_t i = 0; i < G_N_ELEMENTS(argb); i++)
        argb[i] = g_rand_int(random) | 0xff000000;
    g_autoptr(GBytes) file = png_encode((Pixels){argb, IMAGE_SIDE, IMAGE_SIDE});
    return image_decode(file, NULL, NULL);
}

static Point random_point(GRand *random, size_t end) {
    const double x = below(random, end);
    return (Point){x, below(random, end)};
}

static const Points *random_points(GRand *random, size_t count) {
    Point at[MAX_ITEMS] = {0};
    for (size_t i = 0; i < count; i++)
        at[i] = random_point(random, 100);
    Rect box;
    return points_new(at, count, &box);
}

static const Rects *random_rects(GRand *random, size_t count) {
    Rects *rects = LIST_NEW(Rects, count);
    for (size_t i = 0; i < count; i++) {
        const Point corner = random_point(random, IMAGE_SIDE + 2);
        rects->at[i] = rect_between(corner, random_point(random, IMAGE_SIDE + 2));
    }
    return rects;
}

static const Texts *random_texts(GRand *random, size_t count) {
    g_auto(GStrv) each = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++)
        each[i] = g_strdup(specimen_text(random));
    return texts_new(each, count);
}

static const Steps *random_steps(GRand *random, size_t count) {
    Steps *steps = LIST_NEW(Steps, count);
    for (size_t i = 0; i < count; i++) {
        steps->at[i].verb = (StepVerb)below(random, STEP_SET + 1);
        steps->at[i].test = IF_ALWAYS;
    }
    return steps;
}

static const Spans *random_spans(GRand *random, size_t count) {
    Spans *spans = LIST_NEW(Spans, count);
    for (uint32_t i = 0; i < count; i++) {
        spans->at[i].range = (CharRange){3 * i, 3 * i + 2};
        spans->at[i].format.color = random_color(random) | 0xff;
    }
    return spans;
}

/* An image or a list is the caller's to release. */
static Value random_value(const Property *property, GRand *random) {
    const size_t count = (size_t)below(random, MAX_ITEMS + 1);
    switch (property->kind) {
    case PROPERTY_FLAG:
        return (Value){.flag = g_rand_boolean(random)};
    case PROPERTY_INDEX:
        return (Value){.index = (int)clamp((double)count - 1, property->min, property->max)};
    case PROPERTY_CHOICE:
        return (Value){.index = below(random, g_strv_length((char **)property->choices))};
    case PROPERTY_NUMBER:
        return (Value){.number = random_number(property, random)};
    case PROPERTY_COLOR:
        return (Value){.color = random_color(random)};
    case PROPERTY_ID:
        return (Value){.id = symbol_intern(count % 2 ? "other" : "")};
    case PROPERTY_IMAGE:
        return (Value){.image = count > 0 ? random_image(random) : NULL};
    case PROPERTY_TEXT:
        return (Value){.text = specimen_text(random)};
    case PROPERTY_TEXTS:
        return (Value){.texts = random_texts(random, count)};
    case PROPERTY_POINTS:
        return (Value){.points = random_points(random, count)};
    case PROPERTY_RECT:
        return (Value){.rects = random_rects(random, count % 2)};
    case PROPERTY_RECTS:
        return (Value){.rects = random_rects(random, count)};
    case PROPERTY_SPANS:
        return (Value){.spans = random_spans(random, count)};
    case PROPERTY_STEPS:
        return (Value){.steps = random_steps(random, count)};
    case PROPERTY_PAIRS:
        return (Value){.texts = pairs_with(NULL, "key", count ? specimen_text(random) : NULL)};
    case PROPERTY_LITERAL:
        return (Value){
            .literal = literal_new(count % 2 ? (Scalar){SCALAR_TEXT, .text = specimen_text(random)}
                                             : (Scalar){SCALAR_NUMBER, .number = (double)count})};
    }
    g_assert_not_reached();
}

void specimen_randomize(DynDraw object, GRand *random) {
    for (const Property *property = object_type(object)->properties; property->name; property++) {
        if (below(random, 3) == 0)
            continue;
        const Value value = random_value(property, random);
        property_set(property, object.data, value);
        if (property_owns(property) == OWNS_LIST)
            shared_unref(value.shared);
        else if (property->kind == PROPERTY_IMAGE && value.image)
            image_unref(value.image);
    }
}
