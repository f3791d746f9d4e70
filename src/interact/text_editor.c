#include "interact/text_editor.h"

#include "interact/text_buffer.h"
#include "paint/text/caret.h"

#include <string.h>

struct TextEditor {
    TextBuffer buffer;
    DynClipboard clipboard;
    char *preedit;
    size_t preedit_caret;
    char *shown;
    TextCursor cursor;
    double column; /* the x that Up and Down aim for; NAN until they are used */
    int clicks;    /* a drag selects by clusters, words or lines */
    size_t pressed_start, pressed_end;
};

/* A password is laid out as dots, so positions in `text` and in what is shown differ. */
static size_t to_shown(const LabelLayout *layout, const char *text, size_t position) {
    return layout->secret ? (size_t)g_utf8_strlen(text, (gssize)position) * strlen(LABEL_DOT)
                          : position;
}

static size_t from_shown(const TextEditor *editor, const LabelLayout *layout, size_t position) {
    const char *text = editor->buffer.text->str;
    if (!layout->secret)
        return position;
    return (size_t)(g_utf8_offset_to_pointer(text, (glong)(position / strlen(LABEL_DOT))) - text);
}

static void update_shown(TextEditor *editor, const LabelLayout *layout) {
    const TextBuffer *buffer = &editor->buffer;
    g_autoptr(GString) text = g_string_new(buffer->text->str);
    g_string_insert(text, (gssize)buffer->caret, editor->preedit);
    g_free(editor->shown);
    editor->shown = label_disguise(layout, text->str);
    TextCursor *cursor = &editor->cursor;
    cursor->shown = editor->shown;
    cursor->caret = to_shown(layout, text->str, buffer->caret + editor->preedit_caret);
    cursor->anchor = *editor->preedit ? cursor->caret : to_shown(layout, text->str, buffer->anchor);
    cursor->preedit_start = to_shown(layout, text->str, buffer->caret);
    cursor->preedit_end = to_shown(layout, text->str, buffer->caret + strlen(editor->preedit));
}

static Point text_origin(const TextEditor *editor, const LabelLayout *layout) {
    return point_sub(rect_origin(label_place(layout, editor->shown)), editor->cursor.scroll);
}

Rect text_editor_caret_rect(const TextEditor *editor, const LabelLayout *layout) {
    const TextStyle style = label_style(layout);
    return rect_moved(caret_rect(editor->shown, &style, editor->cursor.caret),
                      text_origin(editor, layout));
}

/* How far the span from `start` sticks out of the one from `low`; negative before it. */
static double overhang(double start, double length, double low, double room) {
    return start < low ? start - low : MAX(start + length - low - room, 0);
}

static void scroll_by(TextEditor *editor, const LabelLayout *layout, Point by) {
    const Rect text = label_place(layout, editor->shown), box = layout->box;
    const Point wanted = point_add(editor->cursor.scroll, by);
    if (layout->scrolls && layout->multiline)
        editor->cursor.scroll.y = clamp(wanted.y, 0, MAX(text.h - box.h, 0));
    if (layout->scrolls && (!layout->multiline || layout->is_list))
        editor->cursor.scroll.x =
            clamp(wanted.x, MIN(text.x - box.x, 0), MAX(text.x + text.w - box.x - box.w, 0));
}

void text_editor_show_caret(TextEditor *editor, const LabelLayout *layout) {
    if (!layout->scrolls)
        return;
    const Rect caret = text_editor_caret_rect(editor, layout), box = layout->box;
    scroll_by(
        editor, layout,
        (Point){overhang(caret.x, 0, box.x, box.w), overhang(caret.y, caret.h, box.y, box.h)});
}

TextEditor *text_editor_new(const LabelLayout *layout, DynClipboard clipboard) {
    TextEditor *editor = g_new0(TextEditor, 1);
    text_buffer_init(&editor->buffer, layout->text, layout->style.spans);
    editor->clipboard = clipboard;
    editor->preedit = g_strdup("");
    editor->column = NAN;
    update_shown(editor, layout);
    return editor;
}

void text_editor_free(TextEditor *editor) {
    text_buffer_finish(&editor->buffer);
    g_free(editor->preedit);
    g_free(editor->shown);
    g_free(editor);
}

const char *text_editor_text(const TextEditor *editor) {
    return editor->buffer.text->str;
}

const Spans *text_editor_spans(const TextEditor *editor) {
    return editor->buffer.spans;
}

Format text_editor_format(const TextEditor *editor) {
    return text_buffer_format(&editor->buffer);
}

TextCursor *text_editor_cursor(TextEditor *editor) {
    return &editor->cursor;
}

static size_t moved_from(const TextEditor *editor, const LabelLayout *layout, size_t from,
                         CaretMove move) {
    const TextStyle style = label_style(layout);
    const size_t start = to_shown(layout, editor->buffer.text->str, from);
    return from_shown(editor, layout, caret_move(editor->shown, &style, start, move));
}

static size_t position_at(const TextEditor *editor, const LabelLayout *layout, Point point) {
    const TextStyle style = label_style(layout);
    return from_shown(
        editor, layout,
        caret_at(editor->shown, &style, point_sub(point, text_origin(editor, layout))));
}

static TextOutcome changed_if(bool has_changed) {
    return has_changed ? TEXT_CHANGED : TEXT_HANDLED;
}

TextOutcome text_editor_restyle(TextEditor *editor, FormatPart part, Format source) {
    return changed_if(text_buffer_restyle(&editor->buffer, part, source));
}

GString *text_without_controls(const char *text, bool multiline) {
    GString *clean = g_string_new(NULL);
    for (; *text; text++) {
        const bool ends_line = *text == '\n' || (*text == '\r' && text[1] != '\n');
        if (ends_line && (multiline || text[1]))
            g_string_append_c(clean, multiline ? '\n' : ' ');
        else if (*text == '\t' || !g_ascii_iscntrl(*text))
            g_string_append_c(clean, *text);
    }
    return clean;
}

static TextOutcome insert(TextEditor *editor, const LabelLayout *layout, const char *text,
                          EditKind kind) {
    g_autoptr(GString) clean = text_without_controls(text, layout->multiline);
    return changed_if(clean->len > 0 && text_buffer_replace(&editor->buffer, editor->buffer.anchor,
                                                            clean->str, kind));
}

static TextOutcome erase(TextEditor *editor, const LabelLayout *layout, CaretMove move) {
    TextBuffer *buffer = &editor->buffer;
    const size_t other_end = text_buffer_has_selection(buffer)
                                 ? buffer->anchor
                                 : moved_from(editor, layout, buffer->caret, move);
    return changed_if(text_buffer_replace(buffer, other_end, "", EDIT_ERASING));
}

static TextOutcome copy(TextEditor *editor, const LabelLayout *layout, bool cuts) {
    if (layout->secret || !text_buffer_has_selection(&editor->buffer))
        return TEXT_HANDLED;
    g_autofree char *selected = text_buffer_selected_text(&editor->buffer);
    clipboard_set_text(editor->clipboard, selected);
    return changed_if(cuts &&
                      text_buffer_replace(&editor->buffer, editor->buffer.anchor, "", EDIT_SINGLE));
}

static TextOutcome handle_shortcut(TextEditor *editor, const LabelLayout *layout, Key key,
                                   bool shift) {
    TextBuffer *buffer = &editor->buffer;
    switch (key) {
    case 'a':
        text_buffer_select(buffer, 0, buffer->text->len);
        return TEXT_HANDLED;
    case 'c':
    case 'x':
        return copy(editor, layout, key == 'x');
    case 'y':
    case 'z':
        return changed_if(key == 'y' || shift ? text_buffer_redo(buffer)
                                              : text_buffer_undo(buffer));
    default:
        return TEXT_IGNORED;
    }
}

static size_t moved_by_lines(TextEditor *editor, const LabelLayout *layout, Key key) {
    const Rect caret = text_editor_caret_rect(editor, layout);
    const bool by_page = key == KEY_PAGE_UP || key == KEY_PAGE_DOWN;
    const double distance = by_page ? MAX(layout->box.h, caret.h) : caret.h;
    const double y =
        rect_center(caret).y + (key == KEY_UP || key == KEY_PAGE_UP ? -distance : distance);
    const Rect text =
        rect_moved(label_place(layout, editor->shown), point_scale(editor->cursor.scroll, -1));
    if (isnan(editor->column))
        editor->column = caret.x;
    return y < text.y            ? 0
           : y > text.y + text.h ? editor->buffer.text->len
                                 : position_at(editor, layout, (Point){editor->column, y});
}

/* Left and Right leave a selection at the end that lies that way on the screen. */
static size_t end_of_selection(const TextEditor *editor, const LabelLayout *layout,
                               bool rightward) {
    const TextStyle style = label_style(layout);
    const TextBuffer *buffer = &editor->buffer;
    g_autoptr(ShapedText) shaped = text_shape(editor->shown, &style);
    return rightward != shaped->right_to_left ? MAX(buffer->caret, buffer->anchor)
                                              : MIN(buffer->caret, buffer->anchor);
}

static size_t key_target(TextEditor *editor, const LabelLayout *layout, const InputEvent *event) {
    const TextBuffer *buffer = &editor->buffer;
    const bool ctrl = event->modifiers & MOD_CTRL, right = event->key == KEY_RIGHT;
    if (event->key == KEY_HOME)
        return ctrl ? 0 : moved_from(editor, layout, buffer->caret, CARET_LINE_START);
    if (event->key == KEY_END)
        return ctrl ? buffer->text->len : moved_from(editor, layout, buffer->caret, CARET_LINE_END);
    if (ctrl)
        return moved_from(editor, layout, buffer->caret,
                          right ? CARET_WORD_RIGHT : CARET_WORD_LEFT);
    if (text_buffer_has_selection(buffer) && !(event->modifiers & MOD_SHIFT))
        return end_of_selection(editor, layout, right);
    return moved_from(editor, layout, buffer->caret, right ? CARET_RIGHT : CARET_LEFT);
}

static bool moves_by_lines(Key key) {
    return key == KEY_UP || key == KEY_DOWN || key == KEY_PAGE_UP || key == KEY_PAGE_DOWN;
}

static TextOutcome handle_key(TextEditor *editor, const LabelLayout *layout,
                              const InputEvent *event) {
    const Key key = event->key;
    const bool ctrl = event->modifiers & MOD_CTRL, shift = event->modifiers & MOD_SHIFT;
    if (key == KEY_BACKSPACE)
        return erase(editor, layout, ctrl ? CARET_WORD_BACK : CARET_BACKSPACE);
    if (key == KEY_DELETE)
        return erase(editor, layout, ctrl ? CARET_WORD_FORWARD : CARET_FORWARD);
    if (key == KEY_ENTER)
        return layout->multiline && !ctrl ? insert(editor, layout, "\n", EDIT_SINGLE)
                                          : TEXT_IGNORED;
    if (moves_by_lines(key) && !layout->multiline)
        return TEXT_IGNORED;
    if (key >= KEY_LEFT && key <= KEY_PAGE_DOWN) {
        const size_t to = moves_by_lines(key) ? moved_by_lines(editor, layout, key)
                                              : key_target(editor, layout, event);
        text_buffer_select(&editor->buffer, shift ? editor->buffer.anchor : to, to);
        return TEXT_HANDLED;
    }
    if (ctrl)
        return handle_shortcut(editor, layout, key, shift);
    /* A character's key is ours too, though its text comes as an event of its own. */
    return key >= ' ' && key < KEY_LEFT ? TEXT_HANDLED : TEXT_IGNORED;
}

static TextOutcome handle_pointer(TextEditor *editor, const LabelLayout *layout,
                                  const InputEvent *event) {
    const TextStyle style = label_style(layout);
    size_t start = position_at(editor, layout, event->at), end = start;
    if (event->kind == INPUT_PRESS)
        editor->clicks = event->clicks;
    if (editor->clicks > 2 || (editor->clicks == 2 && layout->secret)) {
        start = moved_from(editor, layout, start, CARET_LINE_START);
        end = moved_from(editor, layout, end, CARET_LINE_END);
    } else if (editor->clicks == 2) {
        caret_word(editor->shown, &style, start, &start, &end);
    }
    if (event->kind == INPUT_PRESS) {
        const bool extends = event->modifiers & MOD_SHIFT;
        editor->pressed_start = extends ? editor->buffer.anchor : start;
        editor->pressed_end = extends ? editor->buffer.anchor : end;
    }
    if (start < editor->pressed_start)
        text_buffer_select(&editor->buffer, editor->pressed_end, start);
    else
        text_buffer_select(&editor->buffer, editor->pressed_start, MAX(end, editor->pressed_end));
    return TEXT_HANDLED;
}

static void set_preedit(TextEditor *editor, const LabelLayout *layout, const char *text,
                        int caret) {
    g_free(editor->preedit);
    editor->preedit = g_strdup(text);
    const glong characters = CLAMP(caret, 0, g_utf8_strlen(text, -1));
    editor->preedit_caret = (size_t)(g_utf8_offset_to_pointer(text, characters) - text);
    update_shown(editor, layout);
}

static TextOutcome dispatch(TextEditor *editor, const LabelLayout *layout,
                            const InputEvent *event) {
    switch (event->kind) {
    case INPUT_PREEDIT: {
        const bool erased =
            *event->text &&
            text_buffer_replace(&editor->buffer, editor->buffer.anchor, "", EDIT_TYPING);
        set_preedit(editor, layout, event->text, event->text_caret);
        return changed_if(erased);
    }
    case INPUT_TEXT:
        set_preedit(editor, layout, "", 0);
        return insert(editor, layout, event->text,
                      event->modifiers & MOD_CTRL ? EDIT_SINGLE : EDIT_TYPING);
    case INPUT_KEY: /* while it composes, keys are the input method's */
        return *editor->preedit ? TEXT_HANDLED : handle_key(editor, layout, event);
    case INPUT_PRESS:
    case INPUT_MOVE: {
        LabelLayout settled = *layout;
        settled.style.preedit = (CharRange){0};
        set_preedit(editor, &settled, "", 0);
        return handle_pointer(editor, &settled, event);
    }
    default:
        return TEXT_IGNORED;
    }
}

TextOutcome text_editor_handle(TextEditor *editor, const LabelLayout *layout,
                               const InputEvent *event) {
    if (event->kind == INPUT_WHEEL) {
        scroll_by(editor, layout, point_scale(event->wheel, 3 * layout->style.size));
        return layout->scrolls && layout->multiline ? TEXT_HANDLED : TEXT_IGNORED;
    }
    const TextOutcome outcome = dispatch(editor, layout, event);
    if (outcome == TEXT_IGNORED)
        return outcome;
    if (event->kind != INPUT_KEY || !moves_by_lines(event->key))
        editor->column = NAN;
    if (outcome == TEXT_CHANGED) /* a drag that goes on must not reach past the new end */
        editor->pressed_start = editor->pressed_end = editor->buffer.anchor;
    update_shown(editor, layout);
    text_editor_show_caret(editor, layout);
    return outcome;
}
