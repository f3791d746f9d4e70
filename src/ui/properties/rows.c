#include "ui/properties/rows.h"

#include "editor/images/markup.h"
#include "editor/selection.h"
#include "interact/templates.h"
#include "object/pixels.h"

static void add_finding(GArray *rows, const Finding *finding) {
    if (!finding || finding->is_secret)
        return;
    Row *last = ROW_AT(rows, rows->len - 1);
    const bool is_flag = finding->property->kind == PROPERTY_FLAG;
    if (is_flag && last->kind == ROW_FLAGS && !last->second)
        last->second = finding;
    else
        g_array_append_vals(rows, &(Row){is_flag ? ROW_FLAGS : ROW_PROPERTY, .finding = finding},
                            1);
}

/* Where there are flags for text, the halo's shares a row with them. */
static Section section_in(const Summary *summary, const Property *property) {
    return g_str_equal(property->name, "halo") && summary_find(summary, "bold")
               ? SECTION_TEXT
               : property_section(property);
}

/* Adds those of the section that nodes have, or those that they do not. */
static void add_findings(GArray *rows, const Summary *summary, Section section, bool of_nodes) {
    for (guint i = 0; i < summary->findings->len; i++) {
        const Finding *finding = &g_array_index(summary->findings, Finding, i);
        if (section_in(summary, finding->property) == section &&
            (property_find(node_properties, finding->property->name) != NULL) == of_nodes)
            add_finding(rows, finding);
    }
}

static void add_step_rows(GArray *rows, const StepEditor *shown, bool is_folded,
                          const Editor *editor) {
    const Steps *steps = shown->steps;
    if (shown->object)
        g_array_append_vals(rows, &(Row){ROW_HEADING, .section = SECTION_STEPS}, 1);
    for (size_t i = 0; i < LIST_COUNT(steps) && !is_folded; i++)
        for (StepPart part = 0; part < PART_COUNT; part++)
            if (step_has_part(editor, steps, i, part))
                g_array_append_vals(rows, &(Row){ROW_STEP, .step = i, .part = part}, 1);
}

static void add_image_rows(GArray *rows, DynDraw object) {
    g_array_append_vals(rows, &(Row){.kind = ROW_CROP}, 1);
    if (object_can_be_trimmed(object))
        g_array_append_vals(rows, &(Row){.kind = ROW_KEEP_CROPPED}, 1);
    g_array_append_vals(rows, &(Row){.kind = ROW_REDACTIONS}, 1);
}

static void add_node_rows(GArray *rows, const Summary *summary, const Editor *editor) {
    if (selected_image(editor) != SCENE_NONE)
        add_image_rows(rows, scene_object(editor->scene, selected_image(editor)));
    if (summary->count == 1)
        add_finding(rows, summary_find(summary, "name"));
    g_array_append_vals(rows, (Row[]){{.kind = ROW_POSITION}, {.kind = ROW_SIZE}}, 2);
    if (sizes_on_offer(editor))
        g_array_append_vals(rows, &(Row){.kind = ROW_STANDARD_SIZES}, 1);
    add_finding(rows, summary_find(summary, "angle"));
    add_finding(rows, summary_find(summary, "locked"));
    add_finding(rows, summary_find(summary, "hidden"));
}

GArray *property_rows(const Summary *summary, const StepEditor *steps,
                      const bool is_folded[SECTION_COUNT], const Editor *editor) {
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    /* Steps come before style in a prototype, and after it in a diagram. */
    const size_t only = selection_only(editor);
    const bool is_prototype = only != SCENE_NONE && (links_have_screens(editor->document.links) ||
                                                     is_widget_at(editor->scene, only));
    for (Section section = 0; section <= SECTION_TEXT; section++) {
        const guint heading = rows->len;
        g_array_append_vals(rows, &(Row){ROW_HEADING, .section = section}, 1);
        /* Of mixed types, each one's own rows would push the style that they share out of view. */
        if (section != SECTION_OBJECT || summary->type)
            add_findings(rows, summary, section, false);
        if (section != SECTION_OBJECT)
            add_findings(rows, summary, section, true);
        else if (summary->count > 0)
            add_node_rows(rows, summary, editor);
        if (rows->len == heading + 1)
            g_array_set_size(rows, heading);
        else if (is_folded[section])
            g_array_set_size(rows, heading + 1);
        if (section == (is_prototype ? SECTION_OBJECT : SECTION_TEXT))
            add_step_rows(rows, steps, is_folded[SECTION_STEPS], editor);
    }
    return rows;
}
