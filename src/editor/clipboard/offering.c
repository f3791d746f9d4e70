#include "editor/clipboard/offering.h"

#include "editor/blocking_task.h"
#include "formats/export/export.h"
#include "scene/images/redactions.h"
#include "scene/query.h"
#include "scene/variables/accent.h"
#include "scene/variables/variables.h"
#include "scene/visibility/visible.h"

#include <string.h>

/* A vast drawing is shrunk to this, which other programs can still take. */
static const double PIXEL_LIMIT = 36e6, SIDE_LIMIT = 16000;

/* More than the padding of any picture. */
static const double MARGIN = 32;

enum { AS_OBJECTS, AS_PNG, AS_TEXT, FORM_COUNT };
static const char *const all_forms[] = {FORM_OBJECTS, FORM_PNG, FORM_TEXT, NULL};

typedef struct {
    Drawing *objects;         /* NULL if only a PNG is offered */
    Drawing *setting;         /* they, with all that decides what is seen of them */
    Indexes *only;            /* their places in that; NULL: all of it */
    GBytes *made[FORM_COUNT]; /* each is NULL until it is asked for */
} DrawingOffer;

/* The subtrees, whatever may lie over them, and the ancestors of both. */
static Indexes *surroundings(Scene *scene, const Indexes *subtrees) {
    const Rect ink = scene_ink_bounds(scene, subtrees);
    g_autoptr(Indexes) near = scene_query(scene, rect_grown(ink, MARGIN));
    g_array_append_vals(near, subtrees->data, subtrees->len);
    g_autofree bool *is_taken = g_new0(bool, scene_count(scene));
    Indexes *taken = indexes_new();
    for (guint i = 0; i < near->len; i++) {
        size_t index = INDEX_AT(near, i);
        if (index < INDEX_AT(subtrees, 0))
            continue;
        for (; index != SCENE_NONE && !is_taken[index]; index = scene_parent(scene, index)) {
            is_taken[index] = true;
            g_array_append_val(taken, index);
        }
    }
    indexes_sort(taken);
    return taken;
}

static DrawingOffer in_setting(Drawing *source, const Indexes *subtrees) {
    if (!subtrees)
        return (DrawingOffer){.setting = drawing_copy(source)};
    const DrawingOffer offer = {.setting = drawing_new(), .only = indexes_new()};
    offer.setting->background = source->background;
    g_autoptr(Indexes) taken = surroundings(source->scene, subtrees);
    const size_t accent = variable_named(source->scene, ACCENT_NAME);
    if (accent != SCENE_NONE && !scene_node(source->scene, accent)->parent)
        indexes_make_set(g_array_append_val(taken, accent));
    g_autoptr(GArray) entries = entries_new();
    for (size_t i = 0; i < taken->len; i++) {
        const Entry entry = scene_clone_entry(source->scene, INDEX_AT(taken, i));
        g_array_append_val(entries, entry);
        if (indexes_contain(subtrees, INDEX_AT(taken, i)))
            g_array_append_val(offer.only, i);
    }
    g_autoptr(Indexes) at = indexes_new();
    indexes_add_range(at, 0, entries->len);
    scene_insert(offer.setting->scene, at, entries);
    return offer;
}

typedef struct {
    const DrawingOffer *offer;
    size_t form;
    GError **error;
    GBytes *made;
} Making;

static double fitting_scale(const DrawingOffer *offer) {
    Scene *scene = offer->setting->scene;
    g_autoptr(Indexes) all = indexes_new();
    indexes_add_range(all, 0, offer->only ? 0 : scene_count(scene));
    const Rect ink = visible_bounds(scene, offer->only ? offer->only : all);
    return rect_is_nowhere(ink)
               ? 1
               : MIN(MIN(sqrt(PIXEL_LIMIT / (ink.w * ink.h)), SIDE_LIMIT / MAX(ink.w, ink.h)), 1);
}

static void making_task(void *data) {
    Making *making = data;
    const DrawingOffer *offer = making->offer;
    ExportOptions options = {.progress = progress_here};
    if (making->form == AS_OBJECTS) {
        making->made = export_copy(offer->objects, &options, making->error);
        return;
    }
    options.only = offer->only;
    options.scale = fitting_scale(offer);
    options.at_source_size = true;
    making->made = (making->form == AS_PNG ? export_png : export_words)(offer->setting, &options,
                                                                        making->error);
}

/* The bytes are borrowed. */
static GBytes *made(DrawingOffer *offer, size_t form, GError **error) {
    if (offer->made[form])
        return offer->made[form];
    Making making = {offer, form, error, NULL};
    if (blocking_task_try(form == AS_PNG ? "Copying as a PNG" : "Copying", making_task, &making))
        return offer->made[form] = making.made;
    g_bytes_unref(making.made);
    task_fail_as_stopped(error);
    return NULL;
}

static void drawing_offer_drop(void *self) {
    DrawingOffer *offer = self;
    g_clear_pointer(&offer->objects, drawing_free);
    g_clear_pointer(&offer->setting, drawing_free);
    g_clear_pointer(&offer->only, g_array_unref);
    for (size_t form = 0; form < FORM_COUNT; form++)
        g_bytes_unref(offer->made[form]);
}

static const char *const *drawing_offer_forms(const void *self) {
    static const char *const only_png[] = {FORM_PNG, NULL};
    const DrawingOffer *offer = self;
    return offer->objects ? all_forms : only_png;
}

static GBytes *drawing_offer_make(void *self, const char *name) {
    size_t form = 0;
    while (form < AS_TEXT && strcmp(all_forms[form], name) != 0)
        form++;
    GBytes *bytes = made(self, form, NULL);
    return bytes ? g_bytes_ref(bytes) : NULL;
}

static const OfferVTable drawing_offer_vtable = {VTABLE_HEAD_OF(DrawingOffer, drawing_offer_drop),
                                                 drawing_offer_forms, drawing_offer_make};

static BoxOffer boxed(DrawingOffer offer) {
    return (BoxOffer){.any = box_from(&drawing_offer_vtable.any, &offer)};
}

BoxOffer offer_of_objects(Drawing *objects, Drawing *source, const Indexes *subtrees) {
    DrawingOffer offer = in_setting(source, subtrees);
    offer.objects = objects;
    return boxed(offer);
}

BoxOffer offer_of_picture(Drawing *source, const Indexes *subtrees, GError **error) {
    BoxOffer offer = boxed(in_setting(source, subtrees));
    if (!made(offer.data, AS_PNG, error))
        box_drop(&offer.any);
    return offer;
}

static DrawingOffer *as_ours(DynOffer offer) {
    return offer.vtable ? dyn_downcast(offer.any, drawing_offer_vtable.any.type) : NULL;
}

Drawing *offered_drawing(DynOffer offer) {
    return as_ours(offer) ? as_ours(offer)->objects : NULL;
}

typedef struct {
    const Scene *scene;
    const DrawingOffer *offer;
    bool has_changed;
} Redacting;

static void redacting_task(void *data) {
    Redacting *redacting = data;
    const DrawingOffer *offer = redacting->offer;
    redacting->has_changed = redactions_carry(redacting->scene, offer->setting->scene);
    if (offer->objects)
        redactions_carry(redacting->scene, offer->objects->scene);
}

void offering_follow_redactions(Editor *editor) {
    DrawingOffer *offer = as_ours(clipboard_own_offer(editor->clipboard));
    Redacting redacting = {editor->scene, offer, false};
    if (offer)
        blocking_task_run("Redacting what was copied", redacting_task, &redacting);
    /* It is offered anew, so that a clipboard manager drops the forms that it has taken. */
    if (redacting.has_changed)
        clipboard_offer(
            editor->clipboard,
            boxed((DrawingOffer){g_steal_pointer(&offer->objects), g_steal_pointer(&offer->setting),
                                 .only = g_steal_pointer(&offer->only)}));
}
