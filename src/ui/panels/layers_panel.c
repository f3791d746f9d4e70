/* The drawing as a list, to select, rename, hide, lock and reorder in. Only the rows in view are
 * ever looked at. */
#include "editor/edits/arrange.h"
#include "editor/selection.h"
#include "ui/kit/controls.h"
#include "ui/kit/focus.h"
#include "ui/kit/panel.h"
#include "ui/panels/layer_row.h"
#include "ui/panels/layer_tree.h"
#include "ui/properties/edit.h"

enum {
    WIDTH = LAYERS_WIDTH,
    HEADING = 36,
    INSET = 6,
    SCROLL_BAR = 9,
    WHEEL_ROWS = 3,
    DRAG_THRESHOLD = 4
};

typedef struct {
    GHashTable *folded; /* a set of Id */
    Scroller scroller;
    size_t first;
    Rect box, list; /* nowhere while it is not shown */
    Point pointer;
    uint32_t generation;

    GArray *selection;   /* as last seen */
    GArray *is_selected; /* of bool, by Id */
    Id anchor;           /* Shift+click extends from it */
    Id cursor;           /* the arrow keys move on from it */
    Id renamed;
    bool renames_by_keys; /* so the focus goes back to the list */

    Id pressed;
    Point pressed_at;
    bool is_dragging;
} LayersPanel;

static Id id_at(const LayerTree *tree, size_t row) {
    return scene_node(tree->scene, layer_tree_index_at(tree, row))->id;
}

static bool is_selected(const LayersPanel *panel, Id id) {
    return id < panel->is_selected->len && g_array_index(panel->is_selected, bool, id);
}

static void mark_selection(LayersPanel *panel, bool selected) {
    for (guint i = 0; panel->selection && i < panel->selection->len; i++) {
        const Id id = g_array_index(panel->selection, Id, i);
        if (id >= panel->is_selected->len)
            g_array_set_size(panel->is_selected, id + 1);
        g_array_index(panel->is_selected, bool, id) = selected;
    }
}

static void note_selection(LayersPanel *panel, const Editor *editor) {
    mark_selection(panel, false);
    g_clear_pointer(&panel->selection, g_array_unref);
    panel->selection = g_array_ref(editor->selection);
    mark_selection(panel, true);
}

/* Returns the object to bring into view, having unfolded its ancestors, or SCENE_NONE. */
static size_t follow_selection(LayersPanel *panel, const Editor *editor) {
    if (panel->selection == editor->selection)
        return SCENE_NONE;
    note_selection(panel, editor);
    const GArray *ids = editor->selection;
    panel->anchor = ids->len > 0 ? g_array_index(ids, Id, ids->len - 1) : 0;
    panel->cursor = panel->anchor;
    const size_t newest = scene_find(editor->scene, panel->anchor);
    for (size_t i = newest; i != SCENE_NONE; i = scene_parent(editor->scene, i))
        g_hash_table_remove(panel->folded, GUINT_TO_POINTER(scene_node(editor->scene, i)->parent));
    return newest;
}

/* In rows from the top of the whole list. */
static double rows_down(const LayersPanel *panel, Point at) {
    return (double)panel->first + (at.y - panel->list.y) / LAYER_HEIGHT;
}

static void select_range(Editor *editor, const LayerTree *tree, size_t from, size_t to) {
    const size_t a = layer_tree_row_of(tree, from), b = layer_tree_row_of(tree, to);
    GArray *ids = ids_new();
    for (size_t row = MIN(a, b); row <= MAX(a, b); row++) {
        const Id id = id_at(tree, row);
        g_array_append_val(ids, id);
    }
    selection_take(editor, ids);
}

static void click(LayersPanel *panel, Ui *ui, const LayerTree *tree, unsigned modifiers) {
    Editor *editor = ui->editor;
    const size_t anchor = scene_find(editor->scene, panel->anchor);
    if ((modifiers & MOD_SHIFT) && anchor != SCENE_NONE) {
        select_range(editor, tree, anchor, scene_find(editor->scene, panel->pressed));
    } else {
        (modifiers & MOD_CTRL ? selection_toggle : selection_set_one)(editor, panel->pressed);
        panel->anchor = panel->pressed;
    }
    note_selection(panel, editor);
    panel->cursor = panel->pressed;
    if (ui->clicks == 2 && !(modifiers & (MOD_SHIFT | MOD_CTRL))) {
        panel->renamed = panel->pressed;
        ui->focus_wanted = layer_name_key();
    }
}

/* Returns false where letting go would do nothing: beside the panel, or within what is dragged. */
static bool find_drop(const LayersPanel *panel, const LayerTree *tree, Drop *drop) {
    const Point at = panel->pointer;
    if (!panel->is_dragging || tree->count == 0 || at.x > panel->box.x + panel->box.w)
        return false;
    const double first = (double)panel->first, end = first + (double)panel->scroller.shown;
    *drop = layer_tree_drop_at(tree, (at.x - panel->list.x - LAYER_FOLD_WIDTH) / LAYER_INDENT,
                               clamp(rows_down(panel, at), first, end));
    for (size_t i = scene_find(tree->scene, drop->parent); i != SCENE_NONE;
         i = scene_parent(tree->scene, i))
        if (is_selected(panel, scene_node(tree->scene, i)->id))
            return false;
    return true;
}

static bool are_already_at(const Scene *scene, const Indexes *roots, Drop drop) {
    size_t end = INDEX_AT(roots, 0);
    for (guint i = 0; i < roots->len; i++) {
        if (INDEX_AT(roots, i) != end || scene_node(scene, end)->parent != drop.parent)
            return false;
        end = layer_tree_subtree_end(scene, end);
    }
    return drop.before >= INDEX_AT(roots, 0) && drop.before <= end;
}

static void move_selection(Editor *editor, Drop drop) {
    g_autoptr(Indexes) roots = selection_annotated(editor);
    if (roots->len == 0 || are_already_at(editor->scene, roots, drop))
        return;
    edit_begin(editor);
    if (!arrange_relocate(editor->scene, roots, drop.parent, drop.before))
        editor_notify(editor, "That cannot go there");
    editor_commit(editor);
}

static void drag_on(LayersPanel *panel, Editor *editor) {
    if (!panel->is_dragging && point_distance(panel->pointer, panel->pressed_at) < DRAG_THRESHOLD)
        return;
    if (!is_selected(panel, panel->pressed)) {
        selection_set_one(editor, panel->anchor = panel->pressed);
        note_selection(panel, editor);
    }
    panel->is_dragging = true;
    /* The further past an end the pointer is, the faster the list scrolls. */
    const double y = panel->pointer.y;
    scroller_move(&panel->scroller,
                  (y - clamp(y, panel->list.y, panel->list.y + panel->list.h)) / LAYER_HEIGHT);
}

static void let_go(LayersPanel *panel) {
    panel->pressed = 0;
    panel->is_dragging = false;
}

/* A press only notes its row, as a field that it leaves must first apply to the old selection. */
static void act_on_list(LayersPanel *panel, Ui *ui, const LayerTree *tree,
                        const InputEvent *event) {
    panel->pointer = event->at;
    if (event->kind == INPUT_PRESS) {
        const size_t row = (size_t)MAX(rows_down(panel, event->at), 0);
        panel->pressed = row < tree->count ? id_at(tree, row) : 0;
        panel->pressed_at = event->at;
        return;
    }
    Drop drop;
    if (scene_find(tree->scene, panel->pressed) == SCENE_NONE)
        let_go(panel);
    else if (event->kind == INPUT_MOVE)
        drag_on(panel, ui->editor);
    else if (!panel->is_dragging)
        click(panel, ui, tree, event->modifiers);
    else if (find_drop(panel, tree, &drop))
        move_selection(ui->editor, drop);
}

static Rect row_box(const LayersPanel *panel, size_t row) {
    return (Rect){panel->list.x,
                  panel->list.y + ((double)row - (double)panel->first) * LAYER_HEIGHT,
                  panel->list.w, LAYER_HEIGHT};
}

static void build_row(LayersPanel *panel, Ui *ui, const LayerTree *tree, size_t number) {
    const size_t index = layer_tree_index_at(tree, number);
    const Id id = scene_node(tree->scene, index)->id;
    const Rect box = row_box(panel, number);
    const LayerRow row = {
        index,
        ui_key("layer-%zu", number - panel->first),
        box,
        .is_selected = is_selected(panel, id),
        .is_hovered =
            !panel->is_dragging && rect_contains(rect_inset(box, 0, 0.25), panel->pointer),
        .is_folded = g_hash_table_contains(panel->folded, GUINT_TO_POINTER(id)),
        .is_renamed = id == panel->renamed,
    };
    if (layer_row_build(ui, &row) && !g_hash_table_remove(panel->folded, GUINT_TO_POINTER(id)))
        g_hash_table_add(panel->folded, GUINT_TO_POINTER(id));
}

static void show_drop(const LayersPanel *panel, Ui *ui, Drop drop) {
    const Rect row = row_box(panel, drop.row);
    const double indent = MIN(LAYER_FOLD_WIDTH + (double)drop.depth * LAYER_INDENT, row.w / 2);
    const Rect line = {row.x + indent, row.y - 1, row.w - indent, 2};
    const DynPainter painter = ui_art_begin(ui);
    if (drop.is_inside) {
        paint_stroke(painter, path_crisp_box(rect_grown(row, -1), 6),
                     (Stroke){.color = ui->theme->accent, .width = 2});
    } else {
        paint_fill(painter, path_crisp_box(line, 1), ui->theme->accent);
        paint_fill(painter, path_ellipse(rect_around((Point){line.x, row.y}, (Size){6, 6})),
                   ui->theme->accent);
    }
    ui_art_end(ui, ui_key("layers-drop"), drop.is_inside ? row : line);
}

/* It is as tall as its rows, up to the room between the bars. */
static void lay_out(LayersPanel *panel, const Ui *ui, size_t count, size_t revealed_row) {
    const double top = BELOW_BARS, room = ui->window.h - 2 * top - HEADING - INSET;
    const size_t shown = MAX(MIN(count, (size_t)MAX(room / LAYER_HEIGHT, 0)), 1);
    scroller_fit(&panel->scroller, shown, count);
    if (revealed_row != SCENE_NONE)
        scroller_reveal(&panel->scroller, revealed_row);
    panel->first = scroller_fit(&panel->scroller, shown, count);
    panel->list = (Rect){UI_MARGIN + INSET, top + HEADING,
                         WIDTH - INSET - (count > shown ? SCROLL_BAR + 2 : INSET),
                         (double)shown * LAYER_HEIGHT};
    panel->box = (Rect){UI_MARGIN, top, WIDTH, HEADING + panel->list.h + INSET};
}

static void build_frame(const LayersPanel *panel, Ui *ui) {
    const Rect box = panel->box;
    ui_panel(ui, ui_key("layers-panel"), box);
    ui_caption(ui, ui_key("layers-title"), (Rect){box.x + 12, box.y + 2, 120, HEADING - 2},
               "Layers", UI_TITLE, ui->theme->text);
    ui_command(ui, ui_key("layers-close"), (Rect){box.x + box.w - 30, box.y + 7, 24, 24},
               command_named("layers"), (ButtonLook){.icon = ICON_CLOSE, .tooltip = "Close"});
    if (scene_count(ui->editor->scene) == 0)
        ui_caption(ui, ui_key("layers-empty"), rect_inset(panel->list, 6, 0),
                   "Nothing is drawn yet", UI_TEXT, ui->theme->muted);
}

static void forget_what_is_over(LayersPanel *panel, Ui *ui) {
    if (panel->generation != ui->editor->document.generation)
        g_hash_table_remove_all(panel->folded);
    panel->generation = ui->editor->document.generation;
    if (!host_has_pointer(ui->host))
        let_go(panel);
    if (host_interaction(ui->host)->edited == layer_name_key() ||
        ui->focus_wanted == layer_name_key())
        return;
    if (panel->renames_by_keys && !ui_focused(ui) && !editor_has_pointer(ui->editor))
        ui->focus_wanted = ui_key("layers-list");
    panel->renamed = 0;
    panel->renames_by_keys = false;
}

static void layers_panel_build(void *self, Ui *ui) {
    LayersPanel *panel = self;
    const Editor *editor = ui->editor;
    if (!ui->is_acting)
        forget_what_is_over(panel, ui);
    panel->box = panel->list = RECT_NOWHERE;
    if (!editor->interface.shows_layers || editor->play)
        return;
    const size_t revealed = follow_selection(panel, editor);
    g_auto(LayerTree) tree = layer_tree_of(editor->scene, panel->folded);
    lay_out(panel, ui, tree.count,
            revealed == SCENE_NONE ? SCENE_NONE : layer_tree_row_of(&tree, revealed));
    build_frame(panel, ui);
    InputEvent event;
    const bool is_touched = ui_pad(ui, ui_key("layers-list"), panel->list, &event);
    ui_add_stop(ui, ui_key("layers-list"));
    for (size_t row = panel->first; row < MIN(panel->first + panel->scroller.shown, tree.count);
         row++)
        build_row(panel, ui, &tree, row);
    ui_scroll_bar(
        ui, ui_key("layers-scroll"),
        (Rect){panel->list.x + panel->list.w + 1, panel->list.y, SCROLL_BAR, panel->list.h},
        &panel->scroller);
    Drop drop;
    if (find_drop(panel, &tree, &drop))
        show_drop(panel, ui, drop);
    if (is_touched)
        act_on_list(panel, ui, &tree, &event);
}

static void move_cursor(LayersPanel *panel, Editor *editor, double rows, bool extends) {
    g_auto(LayerTree) tree = layer_tree_of(editor->scene, panel->folded);
    if (tree.count == 0)
        return;
    const size_t from = scene_find(editor->scene, panel->cursor),
                 anchor = scene_find(editor->scene, panel->anchor);
    const double wanted = from == SCENE_NONE ? 0 : (double)layer_tree_row_of(&tree, from) + rows;
    const size_t row = (size_t)clamp(wanted, 0, (double)tree.count - 1);
    panel->cursor = id_at(&tree, row);
    if (extends && anchor != SCENE_NONE)
        select_range(editor, &tree, anchor, layer_tree_index_at(&tree, row));
    else
        selection_set_one(editor, panel->anchor = panel->cursor);
    note_selection(panel, editor);
    scroller_reveal(&panel->scroller, row);
}

static bool handle_list_key(LayersPanel *panel, Ui *ui, const InputEvent *event) {
    const size_t index = scene_find(ui->editor->scene, panel->cursor);
    const Point way = arrow_direction(event);
    if (index == SCENE_NONE && way.y == 0)
        return false;
    if (way.y != 0) {
        move_cursor(panel, ui->editor, way.y, event->modifiers & MOD_SHIFT);
    } else if (way.x != 0) {
        if (way.x < 0 && layer_tree_has_children(ui->editor->scene, index))
            g_hash_table_add(panel->folded, GUINT_TO_POINTER(panel->cursor));
        else
            g_hash_table_remove(panel->folded, GUINT_TO_POINTER(panel->cursor));
    } else if (event->key == KEY_ENTER) {
        panel->renamed = panel->cursor;
        panel->renames_by_keys = true;
        ui->focus_wanted = layer_name_key();
        move_cursor(panel, ui->editor, 0, false);
    } else if (event->key == ' ') {
        layer_set(ui->editor, index, &node_properties[NODE_HIDDEN],
                  (Value){.flag = !scene_node(ui->editor->scene, index)->hidden});
    } else {
        return false;
    }
    return true;
}

static bool layers_panel_handle(void *self, Ui *ui, const InputEvent *event) {
    LayersPanel *panel = self;
    if (input_is_pointer(event))
        panel->pointer = event->kind == INPUT_LEAVE ? (Point){-1, -1} : event->at;
    if (event->kind == INPUT_KEY && !(event->modifiers & (MOD_CTRL | MOD_ALT)) && !panel->pressed &&
        ui_focused(ui) == ui_key("layers-list"))
        return handle_list_key(panel, ui, event);
    if (input_is_key(event, KEY_ESCAPE) && (panel->pressed || panel->renamed)) {
        let_go(panel);
        host_focus(ui->host, 0);
        return true;
    }
    if (!ui_is_wheel_over(ui, event, panel->box) && !(panel->pressed && event->kind == INPUT_WHEEL))
        return false;
    if (!panel->renamed)
        scroller_move(&panel->scroller, event->wheel.y * WHEEL_ROWS);
    return true;
}

static void layers_panel_drop(void *self) {
    LayersPanel *panel = self;
    g_hash_table_unref(panel->folded);
    g_array_unref(panel->is_selected);
    g_clear_pointer(&panel->selection, g_array_unref);
}

static const PanelVTable layers_panel_vtable = {
    .any = VTABLE_HEAD_OF(LayersPanel, layers_panel_drop),
    .build = layers_panel_build,
    .handle = layers_panel_handle,
};

double layers_panel_edge(const Editor *editor) {
    if (editor->interface.shows_variables)
        return UI_MARGIN + VARIABLES_WIDTH;
    return editor->interface.shows_layers && !editor->play ? UI_MARGIN + LAYERS_WIDTH : 0;
}

BoxPanel layers_panel_new(void) {
    const LayersPanel panel = {.folded = g_hash_table_new(NULL, NULL),
                               .box = RECT_NOWHERE,
                               .is_selected = g_array_new(FALSE, TRUE, sizeof(bool))};
    return (BoxPanel){.any = box_from(&layers_panel_vtable.any, &panel)};
}
