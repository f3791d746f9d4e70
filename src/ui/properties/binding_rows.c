#include "ui/properties/binding_rows.h"

#include "editor/decorations/link_arrows.h"
#include "editor/edits/formulas.h"
#include "editor/edits/style.h"
#include "editor/layout/colors.h"
#include "editor/selection.h"
#include "scene/variables/bindings.h"
#include "ui/kit/controls.h"
#include "ui/properties/edit.h"
#include "ui/properties/formula_field.h"

enum { ICON = 22, WORD = 26, GAP = 4 };

GPtrArray *formulas_of(const Scene *scene, size_t index) {
    GPtrArray *names = g_ptr_array_new();
    const Texts *bind = index == SCENE_NONE ? NULL : scene_node(scene, index)->bind;
    for (size_t i = 0; i < LIST_COUNT(bind); i += 2) {
        const Property *property = scene_property(scene, index, texts_at(bind, i));
        if (property &&
            !(property->kind == PROPERTY_COLOR && bound_color_name(scene, index, property)))
            g_ptr_array_add(names, (void *)property->name);
    }
    return names;
}

/* Those that can still be bound, and `own`. Hidden comes first, as the one that is wanted most. */
static GPtrArray *on_offer(const Scene *scene, size_t index, const Property *own) {
    GPtrArray *offered = g_ptr_array_new();
    g_autoptr(GPtrArray) taken = formulas_of(scene, index);
    EACH_PROPERTY(property, scene, index) {
        const bool is_free =
            property_can_be_bound(property) && !g_ptr_array_find(taken, property->name, NULL) &&
            property->panel.section != PANEL_LAYOUT && property != &node_properties[NODE_LOCKED] &&
            style_suits(scene_object(scene, index), property);
        if (property == own || is_free)
            g_ptr_array_insert(offered, property == &node_properties[NODE_HIDDEN] ? 0 : -1,
                               (void *)property);
    }
    return offered;
}

/* A formula that gives what the property is now. */
static char *constant_for(const Scene *scene, size_t index, const Property *property) {
    const Value value = scene_get(scene, index, property);
    const ColorName color = color_name(property->kind == PROPERTY_COLOR ? value.color : COLOR_NONE);
    const bool is_secret = !property_is_of_node(property) &&
                           property_is_secret(property, scene_object(scene, index).data);
    switch (property->kind) {
    case PROPERTY_FLAG:
        return expression_spell_value((Scalar){SCALAR_FLAG, .flag = value.flag});
    case PROPERTY_NUMBER:
    case PROPERTY_INDEX:
        return expression_spell_value(
            (Scalar){SCALAR_NUMBER,
                     .number = property->kind == PROPERTY_INDEX ? value.index : value.number});
    case PROPERTY_LITERAL:
        return expression_spell_value(literal_scalar(value.literal));
    default:
        return expression_spell_value(
            (Scalar){SCALAR_TEXT, .text = property->kind == PROPERTY_COLOR ? color.text
                                          : property->kind == PROPERTY_CHOICE
                                              ? property->choices[value.index]
                                          : is_secret ? ""
                                                      : value.text});
    }
}

/* Frees `from` and binds `to`; either may be NULL. With no source, `to` keeps its value. */
static void rebind(Ui *ui, const Property *from, const Property *to, const char *source) {
    Scene *scene = ui->editor->scene;
    edit_begin(ui->editor);
    const size_t index = selection_only(ui->editor);
    g_autofree char *own = !to ? NULL : source ? g_strdup(source) : constant_for(scene, index, to);
    if (from && from != to)
        scene_bind(scene, index, from, NULL);
    if (to)
        scene_bind(scene, index, to, own);
    editor_commit(ui->editor);
    if (to && !source)
        ui->focus_wanted = ui_key("property-formula-%s", to->name);
}

static void property_row(Ui *ui, size_t position, size_t index, const Property *property,
                         Rect box) {
    g_autoptr(GPtrArray) offered = on_offer(ui->editor->scene, index, property);
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
    guint chosen = 0;
    g_ptr_array_find(offered, property, &chosen);
    for (guint i = 0; i < offered->len; i++)
        g_ptr_array_add(titles, title_from_name(((const Property *)offered->pdata[i])->name));
    g_ptr_array_add(titles, NULL);
    const int picked = ui_select(ui, ui_key("property-bound-%zu", position),
                                 (Rect){box.x, box.y, box.w - ICON, box.h},
                                 (const char *const *)titles->pdata, (int)chosen);
    if (picked >= 0 && (guint)picked != chosen)
        rebind(ui, property, offered->pdata[picked], NULL);
    else if (ui_icon_button(ui, ui_key("property-bound-%zu-remove", position),
                            (Rect){box.x + box.w - ICON + 2, box.y + 1, ICON, box.h - 2},
                            ICON_CLOSE, ui->theme->muted, "Remove this formula"))
        rebind(ui, property, NULL, NULL);
}

static void source_row(Ui *ui, size_t index, const Property *property, Rect box) {
    Scene *scene = ui->editor->scene;
    const Id key = ui_key("property-formula-%s", property->name);
    const char *source = pairs_get(scene_node(scene, index)->bind, property->name);
    g_autofree char *fault = formula_fault(scene, index, source, NULL);
    const Rect word = {box.x, box.y, WORD, box.h};
    const DynPainter painter = ui_art_begin(ui);
    if (fault)
        paint_fault_badge(painter, point_add(rect_center(word), (Point){5, 0}));
    else
        paint_line(painter, "=", (TextStyle){.size = 13, .align = ALIGN_RIGHT}, word,
                   ui->theme->muted);
    ui_art_end(ui, ui_part(key, "sign"), word);
    g_autofree char *typed = g_strdup(
        formula_field(ui, key, (Rect){box.x + WORD + GAP, box.y, box.w - WORD - GAP - ICON, box.h},
                      source, scene_node(scene, index)->id, false));
    if (typed)
        rebind(ui, property, *g_strstrip(typed) ? property : NULL, typed);
}

void binding_row(Ui *ui, size_t position, bool is_formula, Rect box) {
    const size_t index = selection_only(ui->editor);
    g_autoptr(GPtrArray) names = formulas_of(ui->editor->scene, index);
    if (position >= names->len) /* an earlier row has just removed one */
        return;
    const Property *property = scene_property(ui->editor->scene, index, names->pdata[position]);
    if (is_formula)
        source_row(ui, index, property, box);
    else
        property_row(ui, position, index, property, box);
}

void binding_adder(Ui *ui, Rect box) {
    if (!ui_button(ui, ui_key("property-formula-add"), box,
                   (ButtonLook){"Add", "secondary", .tooltip = "Let a formula set a property"}))
        return;
    g_autoptr(GPtrArray) offered = on_offer(ui->editor->scene, selection_only(ui->editor), NULL);
    if (offered->len > 0)
        rebind(ui, NULL, offered->pdata[0], NULL);
}
