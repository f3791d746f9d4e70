#include "ui/properties/object_picker.h"

#include "editor/decorations/link_arrows.h"
#include "editor/tools/picking.h"
#include "editor/viewing.h"
#include "scene/query.h"
#include "ui/panels/layer_row.h"

#include <string.h>

enum { ROWS = 7, WIDTH = OBJECT_PICKER_WIDTH, INSET = 8, ROW = 28, FOOT = 24, SCREEN_WIDTH = 72 };

typedef struct {
    Id id;
    char *words; /* that a search looks in; made by the first one */
} Candidate;

static void candidate_finish(void *self) {
    g_free(((Candidate *)self)->words);
}

static const char *words_of(Candidate *candidate, const Scene *scene) {
    const size_t index = scene_find(scene, candidate->id);
    if (!candidate->words && index != SCENE_NONE) {
        g_autofree char *title = layer_title(scene, index);
        g_autofree char *words =
            g_strjoin(" ", title, object_type(scene_object(scene, index))->title, NULL);
        candidate->words = g_utf8_casefold(words, -1);
    }
    return candidate->words ? candidate->words : "";
}

/* Titles that start with the query go first. */
static void search(ObjectPicker *picker, const Scene *scene, const char *query) {
    g_autofree char *folded = g_utf8_casefold(query, -1);
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(Id));
    g_free(picker->query);
    picker->query = g_strdup(query);
    picker->chosen = 0;
    picker->scroller.first = 0;
    g_array_set_size(picker->matches, 0);
    for (guint i = 0; i < picker->candidates->len; i++) {
        Candidate *candidate = &g_array_index(picker->candidates, Candidate, i);
        const char *words = *query ? words_of(candidate, scene) : "",
                   *found = strstr(words, folded);
        if (found)
            g_array_append_val(found == words ? picker->matches : others, candidate->id);
    }
    g_array_append_vals(picker->matches, others->data, others->len);
}

static void add_candidates(ObjectPicker *picker, const Scene *scene, size_t first, size_t end) {
    for (; first < end; first++)
        if (picker->wanted->accepts(scene, first))
            g_array_append_vals(picker->candidates,
                                &(Candidate){.id = scene_node(scene, first)->id}, 1);
}

void object_picker_open(ObjectPicker *picker, const Wanted *wanted, Id opener, const Scene *scene,
                        size_t near) {
    object_picker_close(picker);
    *picker = (ObjectPicker){wanted, opener, g_array_new(FALSE, FALSE, sizeof(Candidate)),
                             .matches = g_array_new(FALSE, FALSE, sizeof(Id))};
    g_array_set_clear_func(picker->candidates, candidate_finish);
    if (wanted->none)
        g_array_append_vals(picker->candidates, &(Candidate){0}, 1);
    const size_t screen = screen_of(scene, near);
    const size_t first = screen == SCENE_NONE ? 0 : screen + 1;
    add_candidates(picker, scene, first, scene_count(scene));
    add_candidates(picker, scene, 0, first);
    search(picker, scene, "");
}

void object_picker_close(ObjectPicker *picker) {
    g_clear_pointer(&picker->candidates, g_array_unref);
    g_clear_pointer(&picker->matches, g_array_unref);
    g_free(picker->query);
    *picker = (ObjectPicker){0};
}

bool object_button(Ui *ui, Id key, Rect box, const char *title, Color ink) {
    const bool is_clicked = ui_button(ui, key, box, (ButtonLook){.fill = ui->theme->field});
    const DynPainter painter = ui_art_begin(ui);
    paint_line(painter, title, UI_TEXT, (Rect){box.x + 8, box.y, box.w - 32, box.h}, ink);
    paint_icon(painter, ICON_UNFOLDED, (Point){box.x + box.w - 16, rect_center(box).y},
               ui->theme->muted);
    ui_art_end(ui, ui_part(key, "title"), rect_grown(box, -1));
    return is_clicked;
}

static void answer_with(ObjectPicker *picker, Ui *ui, Id id) {
    ui_return_focus(ui, picker->opener);
    picker->has_answer = true;
    picker->answer = id;
}

static Id row_key(size_t row) {
    return ui_key("pick-row-%zu", row);
}

static void paint_object_row(const Ui *ui, size_t index, Rect box, DynPainter painter) {
    const Scene *scene = ui->editor->scene;
    const char *icon = object_type(scene_object(scene, index))->icon;
    const size_t screen = screen_of(scene, index);
    const double aside = screen == SCENE_NONE || screen == index ? 0 : SCREEN_WIDTH;
    g_autofree char *title = layer_title(scene, index);
    if (icon)
        paint_icon(painter, icon, (Point){box.x + 14, rect_center(box).y}, ui->theme->muted);
    paint_line(painter, title, UI_TEXT, (Rect){box.x + 32, box.y, box.w - 40 - aside, box.h},
               ui->theme->text);
    if (aside > 0)
        paint_line(painter, frame_title(ui->editor, screen),
                   (TextStyle){.size = 11, .align = ALIGN_RIGHT},
                   (Rect){box.x + box.w - aside - 6, box.y, aside, box.h}, ui->theme->muted);
}

static void row_build(ObjectPicker *picker, Ui *ui, size_t row, size_t match, Rect box) {
    const Id id = g_array_index(picker->matches, Id, match);
    const size_t index = scene_find(ui->editor->scene, id);
    if (ui_button(ui, row_key(row), box, (ButtonLook){.is_chosen = match == picker->chosen}))
        answer_with(picker, ui, id);
    const DynPainter painter = ui_art_begin(ui);
    if (index != SCENE_NONE)
        paint_object_row(ui, index, box, painter);
    else if (!id)
        paint_line(painter, picker->wanted->none, UI_TEXT, rect_inset(box, 8, 0), ui->theme->text);
    ui_art_end(ui, ui_part(row_key(row), "title"), rect_inset(box, 2, 1));
}

void object_picker_build(ObjectPicker *picker, Ui *ui, Point corner) {
    const size_t count = picker->matches->len, rows = MIN(count, ROWS);
    const double list_height = (double)MAX(rows, 1) * ROW,
                 height = 2 * INSET + UI_ROW + UI_PAD + list_height + FOOT,
                 tallest = height - list_height + ROWS * ROW;
    picker->box =
        (Rect){MAX(corner.x - WIDTH, UI_PAD),
               MAX(MIN(corner.y, ui->window.h - BELOW_BARS - tallest), UI_PAD), WIDTH, height};
    const Rect field = {picker->box.x + INSET, picker->box.y + INSET, WIDTH - 2 * INSET, UI_ROW};
    const Rect list = {field.x, field.y + field.h + UI_PAD, field.w, list_height};
    const Id key = ui_key("pick-query");
    ui_panel(ui, ui_key("pick-panel"), picker->box);
    const char *typed =
        ui_hinted_field(ui, key, field, picker->query, picker->wanted->prompt, FIELD_LIVE);
    const size_t first = scroller_fit(&picker->scroller, rows, count);
    for (size_t row = 0; row < rows; row++)
        row_build(picker, ui, row, first + row,
                  (Rect){list.x, list.y + (double)row * ROW, list.w, ROW});
    if (count == 0)
        ui_caption(ui, ui_key("pick-nothing"), rect_inset(list, 8, 0),
                   *picker->query ? "Nothing has that name" : picker->wanted->when_empty, UI_TEXT,
                   ui->theme->muted);
    ui_scroll_bar(ui, ui_key("pick-scroll"), (Rect){list.x + list.w, list.y, INSET, list.h},
                  &picker->scroller);
    ui_caption(ui, ui_key("pick-foot"), (Rect){list.x + 8, list.y + list.h + 4, list.w - 8, FOOT},
               "Or click it on the canvas", (TextStyle){.size = 12}, ui->theme->muted);
    if (ui->report.submitted == key && count > 0)
        answer_with(picker, ui, g_array_index(picker->matches, Id, picker->chosen));
    if (typed)
        search(picker, ui->editor->scene, typed);
    ui_focus_once(ui, key, &picker->has_been_shown);
}

/* What is under the pointer, or the nearest thing around it that will do. */
static size_t accepted_at(const ObjectPicker *picker, const Editor *editor, Point at) {
    const Scene *scene = editor->scene;
    const Id hit = pick_for_inspection(editor, at);
    size_t index = scene_find(
        scene, hit ? hit : pick_frame(editor, view_to_document(&editor->viewport.view, at), NULL));
    while (index != SCENE_NONE && !picker->wanted->accepts(scene, index))
        index = scene_parent(scene, index);
    return index;
}

static bool handle_press(ObjectPicker *picker, Ui *ui, const InputEvent *event) {
    const bool is_on_canvas = scene_pick(ui->scene, event->at, 0) == SCENE_NONE;
    const size_t index = is_on_canvas ? accepted_at(picker, ui->editor, event->at) : SCENE_NONE;
    if (index != SCENE_NONE)
        answer_with(picker, ui, scene_node(ui->editor->scene, index)->id);
    else
        object_picker_close(picker);
    return is_on_canvas;
}

bool object_picker_handle(ObjectPicker *picker, Ui *ui, const InputEvent *event) {
    if (input_is_key(event, KEY_ESCAPE)) {
        ui_return_focus(ui, picker->opener);
        object_picker_close(picker);
    } else if (input_is_key(event, KEY_DOWN) || input_is_key(event, KEY_UP)) {
        if (event->key == KEY_UP)
            picker->chosen -= picker->chosen > 0;
        else
            picker->chosen += picker->chosen + 1 < picker->matches->len;
        scroller_reveal(&picker->scroller, picker->chosen);
    } else if (ui_is_wheel_over(ui, event, picker->box)) {
        scroller_move(&picker->scroller, 2 * event->wheel.y);
    } else {
        return input_is_left(event, INPUT_PRESS) && !rect_contains(picker->box, event->at) &&
               handle_press(picker, ui, event);
    }
    return true;
}

void object_picker_paint_over(const ObjectPicker *picker, const Ui *ui, DynPainter painter) {
    if (!picker->wanted)
        return;
    size_t match = picker->chosen;
    for (size_t row = 0; row < ROWS; row++)
        if (host_interaction(ui->host)->hovered == row_key(row))
            match = (size_t)round(picker->scroller.first) + row;
    const size_t index =
        match < picker->matches->len
            ? scene_find(ui->editor->scene, g_array_index(picker->matches, Id, match))
            : SCENE_NONE;
    if (index == SCENE_NONE)
        return;
    /* Only around the picker and beside the panels, which it would otherwise be drawn across. */
    const Rect box = picker->box, footprint = footprint_on_screen(ui->editor, index);
    const double bottom = ui->window.h - BELOW_BARS;
    const Rect around[] = {{0, BELOW_BARS, box.x, bottom - BELOW_BARS},
                           {box.x, BELOW_BARS, box.w, box.y - BELOW_BARS},
                           {box.x, box.y + box.h, box.w, bottom - box.y - box.h}};
    for (size_t i = 0; i < G_N_ELEMENTS(around); i++) {
        if (around[i].h <= 0)
            continue;
        paint_push_clip(painter, path_crisp_box(around[i], 0));
        paint_stroke(painter, path_box(rect_grown(footprint, 2), 3),
                     (Stroke){.color = theme_document.accent, .width = 3});
        paint_pop(painter);
    }
}
