#include "ui/overlay/subject.h"

#include "editor/selection.h"
#include "inspect/report.h"
#include "object/widget.h"
#include "scene/query.h"

enum { CAPTION_CHARACTERS = 32 };

Subject subject_in_drawing(const Editor *editor) {
    return (Subject){editor->scene, editor_inspected(editor),
                     scene_find(editor->scene, editor->inspector.inspected),
                     editor_is_pinned(editor)};
}

Subject subject_of(const Ui *ui) {
    const Editor *editor = ui->editor;
    if (!editor->inspector.inspects_controls)
        return subject_in_drawing(editor);
    const size_t pinned = scene_find(ui->scene, editor->inspector.pinned_control),
                 hovered = scene_find(ui->scene, editor->inspector.inspected_control);
    return (Subject){ui->scene, pinned != SCENE_NONE ? pinned : hovered, hovered,
                     pinned != SCENE_NONE};
}

void subject_hover(Ui *ui, size_t index) {
    Editor *editor = ui->editor;
    *(editor->inspector.inspects_controls ? &editor->inspector.inspected_control
                                          : &editor->inspector.inspected) =
        scene_node(subject_of(ui).scene, index)->id;
}

void subject_pin(Ui *ui, size_t index) {
    Editor *editor = ui->editor;
    const Id id = scene_node(subject_of(ui).scene, index)->id;
    subject_hover(ui, index);
    if (editor->inspector.inspects_controls) {
        editor->inspector.pinned_control = id;
        return;
    }
    if (editor->play) {
        editor->inspector.pinned = id;
    } else {
        editor_interrupt(editor); /* which may remove an empty text, and so move the others */
        index = scene_find(editor->scene, id);
        selection_set_one(editor, index == SCENE_NONE ? 0 : id);
    }
    if (index != SCENE_NONE && scene_is_shown(editor->scene, index))
        editor_reveal(editor, scene_footprint(editor->scene, index));
}

static bool is_panel(const Ui *ui, Id key) {
    for (guint i = 0; i < ui->stops->len; i++)
        if (g_array_index(ui->stops, Stop, i).panel == key)
            return true;
    return key == ui_key("overlay-panel");
}

/* The scrim is seen through, and lies over the whole window. */
static bool is_scrim(const Node *node) {
    return node->id == ui_key("scrim");
}

/* A button is wanted more than the icon that lies on it, but not more than a panel that hides it.
 */
static Id control_at(const Ui *ui, Point point) {
    g_autoptr(Indexes) near = scene_query(ui->scene, (Rect){point.x, point.y, 0, 0});
    Id topmost = 0;
    for (guint i = near->len; i-- > 0;) {
        const Node *node = scene_node(ui->scene, INDEX_AT(near, i));
        if (!rect_contains(node->box, point) || is_scrim(node))
            continue;
        if (widget_of(scene_object(ui->scene, INDEX_AT(near, i))).vtable)
            return node->id;
        topmost = topmost ? topmost : node->id;
        if (is_panel(ui, node->id))
            break;
    }
    return topmost;
}

void subject_keep_exposed(const Ui *ui, Indexes *controls) {
    g_autoptr(Indexes) panels = indexes_new();
    for (size_t index = 0; index < scene_count(ui->scene); index++)
        if (is_panel(ui, scene_node(ui->scene, index)->id))
            g_array_append_val(panels, index);
    for (guint i = controls->len; i-- > 0;) {
        const Node *node = scene_node(ui->scene, INDEX_AT(controls, i));
        bool is_hidden = is_scrim(node) || is_panel(ui, node->id);
        for (guint p = 0; p < panels->len; p++)
            is_hidden |= INDEX_AT(panels, p) > INDEX_AT(controls, i) &&
                         rect_overlaps(scene_node(ui->scene, INDEX_AT(panels, p))->box, node->box);
        if (is_hidden)
            g_array_remove_index(controls, i);
    }
}

bool subject_pick_control(Ui *ui, const InputEvent *event) {
    Editor *editor = ui->editor;
    if (!editor->inspector.inspects_controls)
        return false;
    /* An open list belongs to the select that was last pointed at, whatever lies under it. */
    const Id under = host_has_pointer(ui->host) ? editor->inspector.inspected_control
                                                : control_at(ui, event->at);
    if (!under)
        return false;
    editor->inspector.inspected_control = under;
    if (!input_is_left(event, INPUT_PRESS) || !(event->modifiers & MOD_CTRL))
        return false;
    editor->inspector.pinned_control = under == editor->inspector.pinned_control ? 0 : under;
    return true;
}

void subject_write_switch(Page *page) {
    Editor *editor = page->ui->editor;
    if (page_switch(page, "Inspect the app’s own controls", editor->inspector.inspects_controls)) {
        editor->inspector.inspects_controls = !editor->inspector.inspects_controls;
        editor->inspector.pinned_control = editor->inspector.inspected_control = 0;
    }
    page->line.y += 6;
}

static char *shortened(const char *text) {
    const char *end = text;
    for (int i = 0; i < CAPTION_CHARACTERS && *end && *end != '\n'; i++)
        end = g_utf8_next_char(end);
    g_autofree char *start = g_strdup_printf("%.*s%s", (int)(end - text), text, *end ? "…" : "");
    return terminal_safe(start);
}

char *subject_caption(const Ui *ui, size_t index) {
    const Scene *scene = subject_of(ui).scene;
    const Node *node = scene_node(scene, index);
    if (ui->editor->inspector.inspects_controls)
        return shortened(symbol_text(node->id));
    const DynDraw object = scene_object(scene, index);
    const Property *text = property_find_kind(object_type(object)->properties, PROPERTY_TEXT);
    if (*node->name || !text || text->is_style || property_is_secret(text, object.data))
        return shortened(node->name);
    g_autofree char *words = shortened(property_get(text, object.data).text);
    return *words ? g_strdup_printf("“%s”", words) : g_strdup("");
}
