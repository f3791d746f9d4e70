#include "ui/properties/rows.h"

#include "editor/images/markup.h"
#include "editor/layout/components.h"
#include "editor/selection.h"
#include "interact/names.h"
#include "object/pixels.h"
#include "ui/properties/binding_rows.h"
#include "ui/properties/color_controls.h"

static bool has_text_flags(const Summary *summary) {
    for (guint i = 0; i < summary->findings->len; i++) {
        const Property *property = g_array_index(summary->findings, Finding, i).property;
        if (property->kind == PROPERTY_FLAG && property->panel.section == PANEL_TEXT)
            return true;
    }
    return false;
}

static Section section_in(const Summary *summary, const Property *property) {
    const PanelSection wanted = property->panel.section;
    if (wanted == PANEL_TEXT || (wanted == PANEL_WITH_TEXT_FLAGS && has_text_flags(summary)))
        return SECTION_TEXT;
    if (wanted == PANEL_LAYOUT && !property_is_of_node(property))
        return SECTION_LAYOUT;
    return property->is_style || property->purpose == PURPOSE_AVOIDS ? SECTION_STYLE
                                                                     : SECTION_OBJECT;
}

static bool has_row(const Summary *summary, const Finding *finding, Section section) {
    const Property *property = finding->property;
    if (finding->is_secret || section_in(summary, property) != section ||
        (property->panel.is_for_one && summary->count != 1))
        return false;
    /* The rules for the two axes share a row. Where there are pins, those offer to fill. */
    if (property == &node_properties[NODE_SIZE_Y] || property == &node_properties[NODE_PIN_Y] ||
        (property == &node_properties[NODE_SIZE_X] && !summary->can_hug &&
         summary_find(summary, node_properties[NODE_PIN_X].name)))
        return false;
    /* Of mixed types, each one's own rows would push the style that they share out of view. */
    return section != SECTION_OBJECT || summary->type || property_is_of_node(property);
}

static RowKind kind_of(const Property *property) {
    if (property->purpose == PURPOSE_AVOIDS)
        return ROW_ELBOW;
    if (property == &node_properties[NODE_SIZE_X])
        return ROW_SIZING;
    if (property == &node_properties[NODE_PIN_X])
        return ROW_PINS;
    return property->kind == PROPERTY_FLAG ? ROW_FLAGS : ROW_PROPERTY;
}

static void add_findings(GArray *rows, const Summary *summary, Section section) {
    for (guint i = 0; i < summary->findings->len; i++) {
        const Finding *finding = &g_array_index(summary->findings, Finding, i);
        const Row row = {kind_of(finding->property), .order = finding->property->panel.order,
                         .finding = finding};
        if (has_row(summary, finding, section))
            g_array_append_val(rows, row);
    }
}

static void add_step_rows(GArray *rows, const StepEditor *shown, bool is_folded,
                          const Editor *editor) {
    const Steps *steps = shown->steps;
    if (shown->object)
        g_array_append_vals(rows, &(Row){ROW_HEADING, .section = SECTION_STEPS}, 1);
    for (size_t i = 0; i < LIST_COUNT(steps) && !is_folded; i++)
        for (StepPart part = 0; part < PART_COUNT; part++)
            if (step_has_part(shown, editor, i, part))
                g_array_append_vals(rows, &(Row){ROW_STEP, .step = i, .part = part}, 1);
}

/* There is no such section until the drawing has a name to use in it. */
static void add_formula_rows(GArray *rows, bool has_values, bool is_folded, const Editor *editor) {
    g_autoptr(GPtrArray) names = formulas_of(editor->scene, selection_only(editor));
    if (has_values || names->len > 0)
        g_array_append_vals(rows, &(Row){ROW_HEADING, .section = SECTION_FORMULAS}, 1);
    for (size_t i = 0; i < names->len && !is_folded; i++)
        g_array_append_vals(rows, (Row[]){{ROW_BOUND, .step = i}, {ROW_FORMULA, .step = i}}, 2);
}

static void add_image_rows(GArray *rows, DynDraw object) {
    g_array_append_vals(rows, &(Row){.kind = ROW_CROP}, 1);
    if (croppable_of(object).vtable)
        g_array_append_vals(rows, &(Row){.kind = ROW_KEEP_CROPPED}, 1);
    g_array_append_vals(rows, &(Row){.kind = ROW_REDACTIONS}, 1);
}

static void add_instance_rows(GArray *rows, const Editor *editor) {
    const size_t only = selection_only(editor);
    if (only != SCENE_NONE && scene_has_flag(editor->scene, only, IS_INSTANCE))
        g_array_append_vals(rows, &(Row){ROW_MASTER, .order = G_MININT}, 1);
    if (can_go_to_master(editor))
        g_array_append_vals(rows, &(Row){ROW_INSTANCE, .order = G_MININT}, 1);
}

static void add_box_rows(GArray *rows, const Summary *summary, const Editor *editor) {
    const int order = node_properties[NODE_X].panel.order;
    if (!summary->is_stacked)
        g_array_append_vals(rows, &(Row){ROW_POSITION, .order = order}, 1);
    g_array_append_vals(rows, &(Row){ROW_SIZE, .order = order}, 1);
    if (sizes_on_offer(editor))
        g_array_append_vals(rows, &(Row){ROW_STANDARD_SIZES, .order = order}, 1);
}

static int compare_order(const void *a, const void *b) {
    const Row *first = a, *second = b;
    return (first->order > second->order) - (first->order < second->order);
}

/* Appends the row, unless it is a flag that can share the last one. */
static void add_row(GArray *rows, const Row *row) {
    Row *last = ROW_AT(rows, rows->len - 1);
    if (row->kind == ROW_FLAGS && last->kind == ROW_FLAGS && !last->second)
        last->second = row->finding;
    else
        g_array_append_vals(rows, row, 1);
}

static bool is_of_variables(const Summary *summary) {
    return summary->type && summary->type->is_variable;
}

static void add_section(GArray *rows, const Summary *summary, Section section, bool is_folded,
                        const Editor *editor) {
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(Row));
    add_findings(own, summary, section);
    if (section == SECTION_OBJECT && summary->count > 0 && !is_of_variables(summary)) {
        add_instance_rows(own, editor);
        if (selected_image(editor) != SCENE_NONE)
            add_image_rows(own, scene_object(editor->scene, selected_image(editor)));
        add_box_rows(own, summary, editor);
    }
    for (size_t i = 0; section == SECTION_COLORS && i < color_row_count(summary); i++)
        g_array_append_vals(own, &(Row){ROW_COLORS, .step = i}, 1);
    g_array_sort(own, compare_order); /* which is stable */
    if (own->len > 0)
        g_array_append_vals(rows, &(Row){ROW_HEADING, .section = section}, 1);
    for (guint i = 0; i < own->len && !is_folded; i++)
        add_row(rows, ROW_AT(own, i));
}

GArray *property_rows(const Summary *summary, const StepEditor *steps,
                      const bool is_folded[SECTION_COUNT], const Editor *editor) {
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    /* Steps come before style in a prototype, and after it in a diagram. */
    const size_t only = selection_only(editor);
    const bool is_prototype = only != SCENE_NONE && (links_have_screens(editor->document.links) ||
                                                     is_widget_at(editor->scene, only));
    const bool has_values = only != SCENE_NONE && links_have_names(editor->document.links);
    /* A container's own style matters less than the colours of what it holds. */
    const bool holds_others = summary->weight > summary->count;
    for (Section section = 0; section < SECTION_COLORS; section++) {
        if (section == SECTION_STYLE && holds_others)
            add_section(rows, summary, SECTION_COLORS, is_folded[SECTION_COLORS], editor);
        add_section(rows, summary, section, is_folded[section], editor);
        if (section == (is_prototype ? SECTION_LAYOUT : SECTION_TEXT) &&
            !is_of_variables(summary)) {
            add_step_rows(rows, steps, is_folded[SECTION_STEPS], editor);
            add_formula_rows(rows, has_values, is_folded[SECTION_FORMULAS], editor);
        }
    }
    if (!holds_others)
        add_section(rows, summary, SECTION_COLORS, is_folded[SECTION_COLORS], editor);
    return rows;
}
