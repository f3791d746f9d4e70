/* Bold, italic, size and colours, beside a text that is being typed in. */
#include "ui/kit/panel.h"

#include "object/label.h"
#include "scene/query.h"

enum { CELL = 28, GAP = 10, SWATCH = 16 };

typedef struct {
    const char *key, *tooltip;
    FormatPart part;
    Color color;
    bool is_larger;
} Choice;

static const Choice choices[] = {
    {"format-bold", "Bold  ·  Ctrl+B", FORMAT_BOLD, .color = COLOR_NONE},
    {"format-italic", "Italic  ·  Ctrl+I", FORMAT_ITALIC, .color = COLOR_NONE},
    {"format-smaller", "Smaller  ·  Ctrl+[", FORMAT_SIZE, .is_larger = false},
    {"format-larger", "Larger  ·  Ctrl+]", FORMAT_SIZE, .is_larger = true},
    {"format-own-color", "The text's own colour  ·  Ctrl+1", FORMAT_COLOR, .color = COLOR_NONE},
    {"format-red", "Red  ·  Ctrl+2", FORMAT_COLOR, .color = COLOR_MARK},
    {"format-orange", "Orange  ·  Ctrl+3", FORMAT_COLOR, .color = 0xf08c00ff},
    {"format-green", "Green  ·  Ctrl+4", FORMAT_COLOR, .color = 0x2f9e44ff},
    {"format-blue", "Blue  ·  Ctrl+5", FORMAT_COLOR, .color = 0x1971c2ff},
    {"format-violet", "Violet  ·  Ctrl+6", FORMAT_COLOR, .color = 0x7048e8ff},
};

/* A caption or an arrow's label may lie outside its object's box. */
static Rect label_area(const Editor *editor, size_t index) {
    const DrawContext context = scene_context(editor->scene, index);
    const LabelLayout layout = label_layout(label_of(scene_object(editor->scene, index)), &context);
    return transform_rect(scene_transform(editor->scene, index), label_rect(&layout, &context));
}

/* Above the text, or if the toolbar is there below it. Nowhere while the bar is not shown. */
static Rect bar_box(const Ui *ui) {
    const Editor *editor = ui->editor;
    if (editor->play || !host_format(editor->host).is_offered)
        return RECT_NOWHERE;
    const size_t index = scene_find(editor->scene, host_interaction(editor->host)->edited);
    const Rect text = transform_rect(
        view_to_screen(&editor->viewport.view),
        rect_union(scene_footprint(editor->scene, index), label_area(editor, index)));
    const size_t count = G_N_ELEMENTS(choices);
    const Size size = {(double)count * CELL + 2 * UI_PAD, CELL + 2 * UI_PAD};
    const double top = 2 * UI_MARGIN + UI_BAR, bottom = ui->window.h - top - size.h;
    const double above = text.y - GAP - size.h, below = text.y + text.h + GAP;
    return (Rect){round(clamp(text.x - UI_PAD, UI_MARGIN, ui->window.w - UI_MARGIN - size.w)),
                  round(clamp(above >= top ? above : below, top, bottom)), size.w, size.h};
}

static Rect cell_box(Rect bar, size_t i) {
    return (Rect){bar.x + UI_PAD + (double)i * CELL, bar.y + UI_PAD, CELL, CELL};
}

static bool is_chosen(const Choice *choice, const TypingFormat *format) {
    return choice->part == FORMAT_BOLD ? format->bold
           : choice->part == FORMAT_ITALIC
               ? format->italic
               : choice->part == FORMAT_COLOR && format->color == choice->color;
}

static void paint_choice(DynPainter painter, const Theme *theme, const Choice *choice,
                         const TypingFormat *format, Point center) {
    const Color ink = is_chosen(choice, format) ? theme->accent_text : theme->text;
    if (choice->part == FORMAT_BOLD)
        paint_text(painter, "B", (TextStyle){.size = 15, .weight = WEIGHT_BOLD}, center,
                   (Point){0.5, 0.5}, ink);
    else if (choice->part == FORMAT_ITALIC)
        paint_icon(painter, "M9 5 H14 M6 15 H11 M11.5 5 L8.5 15", center, ink);
    else if (choice->part == FORMAT_SIZE)
        paint_icon(painter,
                   choice->is_larger
                       ? "M2 15 L6.5 4.5 L11 15 M3.6 11.5 H9.4 M13 7 H18 M15.5 4.5 V9.5"
                       : "M4 15 L7 8 L10 15 M5 13 H9 M12 8 H16.5",
                   center, ink);
    else
        paint_plate(painter, rect_around(center, (Size){SWATCH, SWATCH}), SWATCH / 2.0,
                    choice->color != COLOR_NONE ? choice->color : format->own_color,
                    theme->field_line);
}

static void format_bar_build(void *self, Ui *ui) {
    (void)self;
    const Rect bar = bar_box(ui);
    if (rect_is_nowhere(bar))
        return;
    const TypingFormat format = host_format(ui->editor->host);
    ui_panel(ui, ui_key("format"), bar);
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        const Choice *choice = &choices[i];
        const Rect box = cell_box(bar, i);
        ui_button(
            ui, ui_key("%s", choice->key), box,
            (ButtonLook){.is_chosen = is_chosen(choice, &format), .tooltip = choice->tooltip});
        paint_choice(ui_art_begin(ui), ui->theme, choice, &format, rect_center(box));
        ui_art_end(ui, ui_key("%s/sign", choice->key), rect_grown(box, -2));
    }
}

/* Ctrl+1 and on pick the colours, in their order. */
static bool handle_key(Ui *ui, const InputEvent *event) {
    if (event->modifiers != MOD_CTRL || rect_is_nowhere(bar_box(ui)))
        return false;
    if (event->key == '[' || event->key == ']') {
        host_step_text_size(ui->editor->host, event->key == ']');
        return true;
    }
    Key digit = '1';
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
        if (choices[i].part == FORMAT_COLOR && event->key == digit++) {
            host_set_text_color(ui->editor->host, choices[i].color);
            return true;
        }
    return false;
}

/* A press that reached the buttons would end the typing, so it is taken here. */
static bool format_bar_handle(void *self, Ui *ui, const InputEvent *event) {
    (void)self;
    if (event->kind == INPUT_KEY)
        return handle_key(ui, event);
    const Rect bar = event->kind == INPUT_PRESS ? bar_box(ui) : RECT_NOWHERE;
    if (rect_is_nowhere(bar) || !rect_contains(bar, event->at))
        return false;
    for (size_t i = 0; event->button == BUTTON_LEFT && i < G_N_ELEMENTS(choices); i++) {
        if (!rect_contains(cell_box(bar, i), event->at))
            continue;
        if (choices[i].part == FORMAT_COLOR)
            host_set_text_color(ui->editor->host, choices[i].color);
        else if (choices[i].part == FORMAT_SIZE)
            host_step_text_size(ui->editor->host, choices[i].is_larger);
        else
            host_toggle_emphasis(ui->editor->host, choices[i].part);
        break;
    }
    return true;
}

static const PanelVTable vtable = {
    .any = VTABLE_HEAD_OF(Unit, NULL),
    .build = format_bar_build,
    .handle = format_bar_handle,
};

BoxPanel format_bar_new(void) {
    return (BoxPanel){.any = box_new(&vtable.any)};
}
