#include "ui/panels/banners.h"

#include "ui/kit/panel.h"

static const double MAX_WIDTH = 640, MIN_TEXT_WIDTH = 220, INSET = 14, GAP = 6;

static double button_width(const char *label) {
    return ceil(text_size(label, &UI_TITLE).w) + 24;
}

/* Between the side panels, which are in front, and under the find bar. */
static Rect room_for_banners(const Ui *ui) {
    const Editor *editor = ui->editor;
    const double left = layers_panel_edge(editor);
    const double right = editor->inspector.is_open ? overlay_panel_box(editor, ui->window).x
                         : editor->play            ? ui->window.w
                                                   : ui->window.w - UI_MARGIN - PROPERTIES_WIDTH;
    const double top =
        BELOW_BARS +
        (editor->interface.is_finding && !editor->play ? FIND_BAR_HEIGHT + UI_MARGIN : 0);
    return rect_inset((Rect){left, top, right - left, 0}, UI_MARGIN, 0);
}

static void act_choose(Editor *editor, const Command *command) {
    banner_choose(editor, command->variant % BANNER_TOPICS, command->variant / BANNER_TOPICS);
}

static void buttons_build(Ui *ui, BannerTopic topic, Point at) {
    const BannerChoice *choices = ui->editor->interface.banners[topic].choices;
    for (int i = 0; choices[i].label; i++) {
        const Rect box = {at.x, at.y, button_width(choices[i].label), UI_ROW};
        if (ui_button(ui, ui_key("banner-%d-choice-%d", topic, i), box,
                      (ButtonLook){choices[i].label, .variant = i == 0 ? "primary" : "secondary"}))
            ui->command = (Command){"banner", .run_with = act_choose,
                                    .variant = i * BANNER_TOPICS + (int)topic};
        at.x += box.w + GAP;
    }
}

/* Returns its height. The buttons go beside the text if that leaves it room, or else under it. */
static double banner_build(Ui *ui, BannerTopic topic, Rect room) {
    const Banner *banner = &ui->editor->interface.banners[topic];
    double buttons = 0;
    for (const BannerChoice *choice = banner->choices; choice->label; choice++)
        buttons += button_width(choice->label) + GAP;
    const double inside = MAX(MIN(room.w, MAX_WIDTH) - 2 * INSET, buttons);
    const bool is_stacked = inside - buttons < MIN_TEXT_WIDTH;
    const double beside = is_stacked ? 0 : buttons;
    const double line = ceil(text_size(banner->text, &UI_TEXT).w) + 2;
    const TextStyle style = {.size = 13,
                             .align = ALIGN_LEFT,
                             .fit = TEXT_WRAP,
                             .width = MAX(MIN(line, inside - beside), is_stacked ? buttons : 0)};
    const double text_height = ceil(text_size(banner->text, &style).h);
    const double row = MAX(text_height, UI_ROW) + 2 * GAP + 2;
    const Size size = {style.width + beside + 2 * INSET, row + (is_stacked ? UI_ROW + GAP : 0)};
    const double left = MAX(MIN((ui->window.w - size.w) / 2, room.x + room.w - size.w), room.x);
    const Rect box = {floor(left), room.y, size.w, size.h};

    ui_panel(ui, ui_key("banner-%d", topic), box);
    const Rect text = paint_text(ui_art_begin(ui), banner->text, style,
                                 (Point){box.x + INSET, box.y + floor((row - text_height) / 2)},
                                 (Point){0}, ui->theme->text);
    ui_art_end(ui, ui_key("banner-%d-text", topic), text);
    buttons_build(ui, topic,
                  (Point){box.x + box.w - buttons - 1,
                          box.y + (is_stacked ? row - 1 : floor((row - UI_ROW) / 2))});
    return box.h;
}

void banners_build(Ui *ui) {
    Rect room = room_for_banners(ui);
    for (BannerTopic topic = 0; topic < BANNER_TOPICS; topic++)
        if (ui->editor->interface.banners[topic].text)
            room.y += banner_build(ui, topic, room) + GAP;
}
