#include "editor/layout/colors.h"

#include "editor/edits/style.h"
#include "editor/layout/variables.h"
#include "editor/selection.h"
#include "object/widget.h"
#include "scene/variables/accent.h"
#include "scene/variables/bindings.h"
#include "scene/variables/variables.h"

#include <string.h>

GArray *named_colors(const Scene *scene) {
    GArray *named = g_array_new(FALSE, FALSE, sizeof(Swatch));
    g_array_append_vals(named, &(Swatch){symbol_intern(ACCENT_NAME), scene_accent(scene)}, 1);
    g_autoptr(Indexes) variables = scene_variables(scene);
    for (guint i = 0; i < variables->len; i++) {
        const char *name = scene_node(scene, INDEX_AT(variables, i))->name;
        const Scalar value = scene_value(scene, INDEX_AT(variables, i));
        Color color = COLOR_NONE;
        if (*name && strcmp(name, ACCENT_NAME) != 0 && scalar_to_color(value, &color) &&
            *value.text == '#')
            g_array_append_vals(named, &(Swatch){symbol_intern(name), color}, 1);
    }
    return named;
}

Symbol bound_color_name(const Scene *scene, size_t index, const Property *property) {
    const char *source = pairs_get(scene_node(scene, index)->bind, property->name);
    const Expression *expression = source ? scene_parse(scene, source) : NULL;
    const char *name = expression ? expression_sole_name(expression) : NULL;
    return name && (strcmp(name, ACCENT_NAME) == 0 || variable_named(scene, name) != SCENE_NONE)
               ? symbol_intern(name)
               : 0;
}

static bool shows_color(const Scene *scene, size_t index, const Property *property) {
    return property->kind == PROPERTY_COLOR &&
           color_is_visible(scene_get(scene, index, property).color) &&
           (!property->is_unused || !property->is_unused(scene_object(scene, index).data));
}

typedef struct {
    Swatch swatch;
    size_t uses;
} Tally;

static void count(GArray *tallies, Swatch swatch) {
    enum { MOST_KEPT = 64 };
    for (guint i = 0; i < tallies->len; i++) {
        Tally *tally = &g_array_index(tallies, Tally, i);
        if (swatches_match(tally->swatch, swatch)) {
            tally->uses++;
            return;
        }
    }
    if (tallies->len < MOST_KEPT)
        g_array_append_vals(tallies, &(Tally){swatch, 1}, 1);
}

static int compare_tallies(const void *first, const void *second) {
    const Tally *a = first, *b = second;
    if (!a->swatch.name != !b->swatch.name)
        return a->swatch.name ? -1 : 1;
    return (a->uses < b->uses) - (a->uses > b->uses);
}

GArray *colors_used_by(const Scene *scene, const Indexes *objects) {
    g_autoptr(GArray) tallies = g_array_new(FALSE, FALSE, sizeof(Tally));
    const Swatch accent = {symbol_intern(ACCENT_NAME), scene_accent(scene)};
    for (guint i = 0; i < objects->len; i++) {
        const size_t index = INDEX_AT(objects, i);
        if (!scene_node(scene, index)->accent && widget_of(scene_object(scene, index)).vtable)
            count(tallies, accent);
        EACH_PROPERTY(property, scene, index) {
            if (!shows_color(scene, index, property))
                continue;
            const Symbol name = bound_color_name(scene, index, property);
            if (name || !pairs_get(scene_node(scene, index)->bind, property->name))
                count(tallies, (Swatch){name, scene_get(scene, index, property).color});
        }
    }
    g_array_sort(tallies, compare_tallies);
    GArray *swatches = g_array_new(FALSE, FALSE, sizeof(Swatch));
    for (guint i = 0; i < tallies->len; i++)
        g_array_append_val(swatches, g_array_index(tallies, Tally, i).swatch);
    return swatches;
}

static void bind_to(Scene *scene, size_t index, const Property *property, Symbol name) {
    g_autofree char *source = name ? expression_spell_name(symbol_text(name)) : NULL;
    scene_bind(scene, index, property, source);
}

void selection_bind_color(Editor *editor, const Property *like, Symbol name) {
    g_autoptr(Indexes) targets = style_targets(editor);
    for (guint i = 0; i < targets->len; i++) {
        const Property *own =
            style_counterpart(scene_object(editor->scene, INDEX_AT(targets, i)), like);
        if (own)
            bind_to(editor->scene, INDEX_AT(targets, i), own, name);
    }
}

static void set_named(Scene *scene, const char *name, Color color) {
    const ColorName text = color_name(color == COLOR_NONE ? COLOR_WHITE & ~(Color)0xff : color);
    const Scalar value = {SCALAR_TEXT, .text = text.text};
    if (variable_named(scene, name) == SCENE_NONE)
        variable_add(scene, name, value);
    else
        scene_set_value(scene, variable_named(scene, name), value);
}

void recolor(Editor *editor, Swatch from, Swatch to) {
    Scene *scene = editor->scene;
    if (from.name) {
        set_named(scene, symbol_text(from.name), to.color);
        return;
    }
    g_autoptr(Indexes) objects = selection_subtrees(editor);
    for (guint i = 0; i < objects->len; i++) {
        const size_t index = INDEX_AT(objects, i);
        EACH_PROPERTY(property, scene, index) {
            if (!shows_color(scene, index, property) ||
                scene_get(scene, index, property).color != from.color ||
                pairs_get(scene_node(scene, index)->bind, property->name))
                continue;
            scene_set(scene, index, property, (Value){.color = to.color});
            bind_to(scene, index, property, to.name);
        }
    }
}

Symbol named_color_add(Scene *scene, Color color) {
    g_autofree char *name = variable_free_name(scene, "colour");
    set_named(scene, name, color_is_visible(color) ? color : COLOR_INK);
    return symbol_intern(name);
}
