#include "interact/popup.h"

#include "trait/shared.h"

static const double ROW_HEIGHT = 32, PADDING = 4, GAP = 4, MARGIN = 8, TEXT_INSET = 10,
                    TICK_WIDTH = 30;
static const TextStyle ROW_STYLE = {.size = 14, .fit = TEXT_ONE_LINE};
enum { MAX_ROWS = 12, MEASURED_OPTIONS = 100 };

static int option_count(const Popup *popup) {
    return (int)popup->options->count;
}

static void scroll_to(Popup *popup, int first_row) {
    popup->first_row = CLAMP(first_row, 0, option_count(popup) - popup->rows);
}

static void highlight(Popup *popup, int option) {
    popup->highlighted = CLAMP(option, 0, option_count(popup) - 1);
    scroll_to(popup,
              CLAMP(popup->first_row, popup->highlighted - popup->rows + 1, popup->highlighted));
}

void popup_open(Popup *popup, const Texts *options, int chosen, Rect anchor, Size window) {
    if (!options)
        return;
    *popup = (Popup){.options = shared_ref(options), .chosen = chosen};
    double width = anchor.w;
    for (int i = 0; i < MIN(option_count(popup), MEASURED_OPTIONS); i++)
        width = fmax(width, text_size(texts_at(options, i), &ROW_STYLE).w + 2 * PADDING +
                                TEXT_INSET + TICK_WIDTH);
    const double below = window.h - anchor.y - anchor.h, above = anchor.y;
    const int wanted = MIN(option_count(popup), MAX_ROWS);
    const double trim = 2 * PADDING + GAP + MARGIN;
    const bool opens_down = below >= wanted * ROW_HEIGHT + trim || below >= above;
    popup->rows = (int)clamp(floor(((opens_down ? below : above) - trim) / ROW_HEIGHT), 1, wanted);
    const Size size = {MIN(width, window.w - 2 * MARGIN), popup->rows * ROW_HEIGHT + 2 * PADDING};
    const double y = opens_down ? anchor.y + anchor.h + GAP : anchor.y - GAP - size.h;
    popup->box = (Rect){clamp(anchor.x, MARGIN, window.w - MARGIN - size.w),
                        clamp(y, 0, window.h - size.h), size.w, size.h};
    highlight(popup, popup->chosen);
}

void popup_close(Popup *popup) {
    shared_unref(popup->options);
    *popup = (Popup){0};
}

static Rect row_box(const Popup *popup, int row) {
    const Rect inner = rect_grown(popup->box, -PADDING);
    return (Rect){inner.x, inner.y + row * ROW_HEIGHT, inner.w, ROW_HEIGHT};
}

static int option_at(const Popup *popup, Point point) {
    for (int row = 0; row < popup->rows; row++)
        if (rect_contains(row_box(popup, row), point))
            return popup->first_row + row;
    return POPUP_STAYS;
}

static void highlight_typed(Popup *popup, const char *typed) {
    const int option = texts_find_typed(popup->options, 0, popup->highlighted, typed);
    if (option >= 0)
        highlight(popup, option);
}

static int handle_key(Popup *popup, const InputEvent *event) {
    const Key key = event->key;
    if (key == KEY_ENTER || (key == ' ' && !event->text))
        return popup->highlighted;
    if (key == KEY_ESCAPE || key == KEY_TAB)
        return POPUP_DISMISSED;
    if (key == KEY_UP || key == KEY_DOWN)
        highlight(popup, popup->highlighted + (key == KEY_UP ? -1 : 1));
    else if (key == KEY_PAGE_UP || key == KEY_PAGE_DOWN)
        highlight(popup, popup->highlighted + (key == KEY_PAGE_UP ? -popup->rows : popup->rows));
    else if (key == KEY_HOME || key == KEY_END)
        highlight(popup, key == KEY_HOME ? 0 : option_count(popup));
    else
        highlight_typed(popup, event->text);
    return POPUP_STAYS;
}

int popup_handle(Popup *popup, const InputEvent *event) {
    if (event->kind == INPUT_KEY)
        return handle_key(popup, event);
    if (event->kind == INPUT_WHEEL)
        scroll_to(popup, popup->first_row + (int)lround(event->wheel.y));
    const int option = option_at(popup, event->at);
    if (option >= 0 && (event->kind == INPUT_MOVE || event->kind == INPUT_WHEEL))
        popup->highlighted = option;
    if (event->kind == INPUT_PRESS && !rect_contains(popup->box, event->at))
        return POPUP_DISMISSED;
    return input_is_left(event, INPUT_RELEASE) ? option : POPUP_STAYS;
}

void popup_paint(const Popup *popup, const Theme *theme, DynPainter painter) {
    if (!popup->options)
        return;
    paint_shadow(painter, popup->box, 10, 14);
    paint_plate(painter, popup->box, 10, theme->surface, theme->line);
    for (int row = 0; row < popup->rows; row++) {
        const int option = popup->first_row + row;
        const Rect box = row_box(popup, row);
        const TextStyle style = {.size = ROW_STYLE.size,
                                 .fit = TEXT_ELLIPSIS,
                                 .width = ceil(box.w - TEXT_INSET - TICK_WIDTH) + 1};
        if (option == popup->highlighted)
            paint_fill(painter, path_crisp_box(box, 6), theme->accent_soft);
        paint_text(painter, texts_at(popup->options, (size_t)option), style,
                   (Point){box.x + TEXT_INSET, rect_center(box).y}, (Point){0, 0.5}, theme->text);
        if (option == popup->chosen)
            paint_icon(painter, ICON_TICK,
                       (Point){box.x + box.w - TICK_WIDTH / 2, rect_center(box).y},
                       theme->accent_text);
    }
    paint_scroll_thumb(painter, rect_grown(popup->box, -2), popup->first_row, popup->rows,
                       option_count(popup), theme->muted);
}
