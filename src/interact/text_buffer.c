#include "interact/text_buffer.h"

#include "object/value.h"

#include <string.h>

enum { MAX_UNDO_STEPS = 200 };

typedef struct {
    char *text;
    size_t caret, anchor;
} Snapshot;

static void snapshot_finish(void *snapshot) {
    g_free(((Snapshot *)snapshot)->text);
}

static GArray *snapshots_new(void) {
    GArray *snapshots = g_array_new(FALSE, FALSE, sizeof(Snapshot));
    g_array_set_clear_func(snapshots, snapshot_finish);
    return snapshots;
}

void text_buffer_init(TextBuffer *buffer, const char *text) {
    *buffer = (TextBuffer){g_string_new(text), strlen(text),    strlen(text),
                           snapshots_new(),    snapshots_new(), EDIT_SINGLE};
}

void text_buffer_finish(TextBuffer *buffer) {
    g_string_free(buffer->text, TRUE);
    g_array_unref(buffer->undo);
    g_array_unref(buffer->redo);
}

void text_buffer_select(TextBuffer *buffer, size_t anchor, size_t caret) {
    buffer->anchor = anchor;
    buffer->caret = caret;
    buffer->last_edit = EDIT_SINGLE;
}

bool text_buffer_has_selection(const TextBuffer *buffer) {
    return buffer->caret != buffer->anchor;
}

char *text_buffer_selected_text(const TextBuffer *buffer) {
    const size_t start = MIN(buffer->caret, buffer->anchor);
    return g_strndup(buffer->text->str + start, MAX(buffer->caret, buffer->anchor) - start);
}

static void remember(const TextBuffer *buffer, GArray *snapshots) {
    const Snapshot now = {g_strdup(buffer->text->str), buffer->caret, buffer->anchor};
    if (snapshots->len == MAX_UNDO_STEPS)
        g_array_remove_index(snapshots, 0);
    g_array_append_val(snapshots, now);
}

bool text_buffer_replace(TextBuffer *buffer, size_t other_end, const char *text, EditKind kind) {
    const size_t start = MIN(buffer->caret, other_end),
                 length = MAX(buffer->caret, other_end) - start;
    if ((length == 0 && !*text) || buffer->text->len - length + strlen(text) > TEXT_LIMIT)
        return false;
    const bool starts_word =
        kind == EDIT_TYPING && *text != ' ' && start > 0 && buffer->text->str[start - 1] == ' ';
    if (kind == EDIT_SINGLE || kind != buffer->last_edit || starts_word)
        remember(buffer, buffer->undo);
    g_array_set_size(buffer->redo, 0);
    g_string_erase(buffer->text, (gssize)start, (gssize)length);
    g_string_insert(buffer->text, (gssize)start, text);
    buffer->caret = buffer->anchor = start + strlen(text);
    buffer->last_edit = kind;
    return true;
}

static bool restore(TextBuffer *buffer, GArray *from, GArray *to) {
    if (from->len == 0)
        return false;
    remember(buffer, to);
    const Snapshot *snapshot = &g_array_index(from, Snapshot, from->len - 1);
    g_string_assign(buffer->text, snapshot->text);
    text_buffer_select(buffer, snapshot->anchor, snapshot->caret);
    g_array_set_size(from, from->len - 1);
    return true;
}

bool text_buffer_undo(TextBuffer *buffer) {
    return restore(buffer, buffer->undo, buffer->redo);
}

bool text_buffer_redo(TextBuffer *buffer) {
    return restore(buffer, buffer->redo, buffer->undo);
}
