#include "conform/conform.h"

#include "catalog/catalog.h"
#include "conform/cutout_checks.h"
#include "conform/drawing_checks.h"
#include "conform/mismatch.h"
#include "conform/relation_checks.h"
#include "conform/specimen.h"
#include "conform/value_checks.h"
#include "formats/native/assets.h"
#include "inspect/facts.h"
#include "object/container.h"
#include "object/widget.h"

#include <string.h>

enum { SEED = 1, RANDOM_SPECIMENS = 30 };

typedef struct {
    const ObjectType *type;
    GPtrArray *faults;
    GRand *random;
    CaseWatcher watcher;
} Trial;

/* `fault` is NULL if there is none. One case of each is enough, whatever values follow its colon.
 */
static void report(const Trial *trial, const char *fault, const char *circumstances) {
    if (!fault)
        return;
    const char *name = trial->type->type.name;
    g_autofree char *start =
        g_strdup_printf("type %s: %.*s", name, (int)strcspn(fault, ":"), fault);
    for (guint i = 0; i < trial->faults->len; i++)
        if (g_str_has_prefix(g_ptr_array_index(trial->faults, i), start))
            return;
    g_ptr_array_add(trial->faults, g_strdup_printf("type %s: %s (%s)", name, fault, circumstances));
}

static void announce(const Trial *trial, const char *activity, const char *circumstances) {
    g_autofree char *both = g_strconcat(activity, ": ", circumstances, NULL);
    if (trial->watcher.start)
        trial->watcher.start(trial->watcher.context, both);
}

static void check_tables(const Trial *trial) {
    const ObjectType *type = trial->type;
    char *refusal = catalog_find(type->type.name) == type ? NULL : catalog_register(type);
    if (refusal)
        g_ptr_array_add(trial->faults, refusal);
}

/* A drawing of a clone of the object. */
static GBytes *save(DynDraw object, Size size) {
    g_autoptr(Drawing) drawing = drawing_new();
    const Node node = node_new(symbol_intern("specimen"), rect_of_size(size));
    scene_insert_one(drawing->scene, 0, (Entry){node, object_clone(object)});
    return drawing_serialize(drawing);
}

/* Saving leaves hidden pixels out of an image, which is then another. */
static bool is_saved_as(const Property *property, DynDraw object, const void *copy) {
    BoxDraw expected = object_as_saved(object);
    const bool is_equal = property_equal(property, expected.data, copy);
    box_drop(&expected.any);
    return is_equal;
}

static const char *saving_mismatch(const Property *property, DynDraw object, DynDraw copy,
                                   Size size) {
    g_autofree char *saved = property_describe(property, object, rect_of_size(size));
    g_autofree char *loaded = property_describe(property, copy, rect_of_size(size));
    g_autofree char *named = g_strdup_printf("%s to be %s", property->name, saved);
    return mismatch("saving and loading changes a property", named, loaded);
}

static const char *find_saving_fault(DynDraw object, Size size) {
    if (draw_takes_own_size(object) || object_is_boxed_container(object)) /* 0 is filled in */
        size = (Size){MAX(size.w, 1), MAX(size.h, 1)};
    g_autoptr(GBytes) saved = save(object, size);
    g_autoptr(Drawing) loaded = drawing_parse(saved, "specimen", NULL);
    if (!loaded)
        return "what it saves cannot be loaded";
    const void *copy = scene_object(loaded->scene, 0).data;
    for (const Property *property = object_type(object)->properties; property->name; property++) {
        const bool is_secret = property_is_secret(property, object.data);
        if (is_secret && !property_is_initial(property, copy))
            return "a secret is saved";
        /* Points are rounded on the way, so only their saved form can be compared. */
        if (!is_secret && property->kind != PROPERTY_POINTS && !is_saved_as(property, object, copy))
            return saving_mismatch(property, object, scene_object(loaded->scene, 0), size);
    }
    g_autoptr(GBytes) saved_again = drawing_serialize(loaded);
    return g_bytes_equal(saved, saved_again) ? NULL : "it saves differently once it is loaded";
}

static const char *find_label_fault(DynDraw object, const DrawContext *context, GRand *random) {
    const DynLabel label = label_of(object);
    if (!label.vtable)
        return NULL;
    g_autofree char *text = g_strdup(specimen_text(random));
    label_set_text(label, text);
    const char *shown = label_layout(label, context).text;
    if (shown == text)
        return "set_text keeps the text that it only borrows";
    if (g_strcmp0(shown, text) == 0)
        return NULL;
    return scalar_mismatch("layout does not give the text that was set",
                           (Scalar){SCALAR_TEXT, .text = text},
                           (Scalar){SCALAR_TEXT, .text = shown});
}

static void send_events(DynWidget widget, const DrawContext *context, Point at) {
    static const Key keys[] = {KEY_LEFT,    KEY_RIGHT,     KEY_UP,    KEY_DOWN, KEY_HOME, KEY_END,
                               KEY_PAGE_UP, KEY_PAGE_DOWN, KEY_ENTER, ' ',      'a'};
    for (InputKind kind = INPUT_MOVE; kind <= INPUT_WHEEL; kind++)
        widget_event(widget, context, &(InputEvent){kind, .at = at, .clicks = 1, .wheel = {0, 1}});
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        widget_event(widget, context, &(InputEvent){INPUT_KEY, .key = keys[i]});
}

static const char *find_input_fault(DynDraw object, const DrawContext *context) {
    const size_t size = object.any.vtable->size;
    g_autofree void *before = g_memdup2(object.data, size);
    const Point places[] = {rect_center(rect_of_size(context->size)), {-20, -20}};
    const DynWidget widget = widget_of(object);
    G_GNUC_UNUSED g_auto(Path) outline = draw_outline(object, context);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        draw_hit(object, context, places[i], 4);
        if (widget.vtable)
            send_events(widget, context, places[i]);
    }
    if (widget.vtable && widget_role(widget) > ROLE_PROGRESS)
        return "its role is not a WidgetRole";
    /* The dispatch function would hide this. */
    if (widget.vtable && !widget.vtable->label && widget.vtable->role(widget.data) == ROLE_TEXT_BOX)
        return "it is a text box, but does not implement Label";
    return size > 0 && memcmp(before, object.data, size) != 0 ? "an event changes it" : NULL;
}

/* Changes a clone in every way there is, none of which may reach the original. */
static void check_changes(const Trial *trial, DynDraw object, const char *specimen) {
    const DrawContext context = {.size = {100, 40}, .theme = &theme_document};
    announce(trial, "changing", specimen);
    g_autoptr(GBytes) before = save(object, context.size);
    BoxDraw clone = object_clone(object);
    if (!object_equal(object, clone.ref))
        report(trial, "its clone is not equal to it", specimen);
    report(trial, find_value_fault(clone.ref), specimen);
    report(trial, find_label_fault(clone.ref, &context, trial->random), specimen);
    specimen_randomize(clone.ref, trial->random);
    box_drop(&clone.any);
    g_autoptr(GBytes) after = save(object, context.size);
    if (!g_bytes_equal(before, after))
        report(trial, "changing its clone changes it", specimen);
}

static void check_at_size(const Trial *trial, DynDraw object, Size size, const char *specimen) {
    static const TextCursor cursor = {
        .shown = "typing", .caret = 6, .anchor = 6, .caret_is_lit = true};
    static const struct {
        const char *name;
        DrawContext context;
    } states[] = {
        {"at rest", {.hovered = false}},
        {"hovered", {.hovered = true}},
        {"pressed", {.hovered = true, .pressed = true, .focused = true}},
        {"focused", {.focused = true}},
        {"sketched", {.look = LOOK_SKETCH, .seed = SEED}},
        {"being edited", {.focused = true, .cursor = &cursor}},
    };
    g_autofree char *sized = g_strdup_printf("%s, %g by %g", specimen, size.w, size.h);
    announce(trial, "arranging and attaching", sized);
    report(trial, find_relation_fault(object, size, trial->random), sized);
    announce(trial, "saving", sized);
    report(trial, find_saving_fault(object, size), sized);
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
        DrawContext context = states[i].context;
        context.size = size;
        context.theme = &theme_document;
        g_autofree char *circumstances = g_strdup_printf("%s, %s", sized, states[i].name);
        announce(trial, "drawing", circumstances);
        if (!context.cursor || label_of(object).vtable)
            report(trial, find_drawing_fault(object, &context), circumstances);
    }
}

/* Takes the object. */
static void check_specimen(const Trial *trial, BoxDraw object, const char *specimen) {
    const Size sizes[] = {trial->type->size, {0, 0}, {1, 1}, {90, 0}, {33.5, 200}, {4000, 3000}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        check_at_size(trial, object.ref, sizes[i], specimen);
    announce(trial, "picking and events", specimen);
    const DrawContext context = {trial->type->size, .theme = &theme_document};
    if (trial->faults->len == 0) /* picking draws, so it would repeat a fault in drawing */
        report(trial, find_input_fault(object.ref, &context), specimen);
    check_changes(trial, object.ref, specimen);
    box_drop(&object.any);
}

GPtrArray *conform_check_watched(const ObjectType *type, CaseWatcher watcher) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    const Trial trial = {type, g_ptr_array_new_with_free_func(g_free), random, watcher};
    check_tables(&trial);
    if (trial.faults->len > 0) /* its objects would not be safe to make */
        return trial.faults;
    announce(&trial, "cropping", "a test image");
    report(&trial, find_cutout_fault(type), "a test image");
    check_specimen(&trial, object_new(type), "initial values");
    check_specimen(&trial, object_new_furnished(type), "furnished");
    for (int i = 1; i <= RANDOM_SPECIMENS; i++) {
        const BoxDraw object = object_new(type);
        specimen_randomize(object.ref, random);
        g_autofree char *name = g_strdup_printf("random values %d", i);
        check_specimen(&trial, object, name);
    }
    return trial.faults;
}

GPtrArray *conform_check(const ObjectType *type) {
    return conform_check_watched(type, (CaseWatcher){0});
}
