#include "interact/text_buffer.h"

#include "object/value.h"
#include "trait/shared.h"

#include <string.h>

enum { MAX_UNDO_STEPS = 200 };

typedef struct {
    char *text;
    const Spans *spans;
    size_t caret, anchor;
} Snapshot;

static void snapshot_finish(void *snapshot) {
    g_free(((Snapshot *)snapshot)->text);
    shared_unref(((Snapshot *)snapshot)->spans);
}

static GArray *snapshots_new(void) {
    GArray *snapshots = g_array_new(FALSE, FALSE, sizeof(Snapshot));
    g_array_set_clear_func(snapshots, snapshot_finish);
    return snapshots;
}

void text_buffer_init(TextBuffer *buffer, const char *text, const Spans *spans) {
    *buffer = (TextBuffer){g_string_new(text), shared_ref(spans), .undo = snapshots_new(),
                           .redo = snapshots_new()};
    text_buffer_select(buffer, 0, buffer->text->len);
}

void text_buffer_finish(TextBuffer *buffer) {
    g_string_free(buffer->text, TRUE);
    shared_unref(buffer->spans);
    g_array_unref(buffer->undo);
    g_array_unref(buffer->redo);
}

static CharRange selected_range(const TextBuffer *buffer) {
    return char_range(buffer->text->str, MIN(buffer->caret, buffer->anchor),
                      MAX(buffer->caret, buffer->anchor));
}

static void adopt_spans(TextBuffer *buffer, const Spans *spans) {
    shared_unref(buffer->spans);
    buffer->spans = spans;
}

void text_buffer_select(TextBuffer *buffer, size_t anchor, size_t caret) {
    buffer->anchor = anchor;
    buffer->caret = caret;
    buffer->last_edit = EDIT_SINGLE;
    const uint32_t start = selected_range(buffer).start;
    buffer->format = spans_format_at(buffer->spans, start - (anchor == caret && start > 0));
}

bool text_buffer_has_selection(const TextBuffer *buffer) {
    return buffer->caret != buffer->anchor;
}

char *text_buffer_selected_text(const TextBuffer *buffer) {
    const size_t start = MIN(buffer->caret, buffer->anchor);
    return g_strndup(buffer->text->str + start, MAX(buffer->caret, buffer->anchor) - start);
}

static void remember(const TextBuffer *buffer, GArray *snapshots) {
    const Snapshot now = {g_strdup(buffer->text->str), shared_ref(buffer->spans), buffer->caret,
                          buffer->anchor};
    if (snapshots->len == MAX_UNDO_STEPS)
        g_array_remove_index(snapshots, 0);
    g_array_append_val(snapshots, now);
}

Format text_buffer_format(const TextBuffer *buffer) {
    return text_buffer_has_selection(buffer)
               ? spans_common_format(buffer->spans, selected_range(buffer))
               : buffer->format;
}

bool text_buffer_restyle(TextBuffer *buffer, FormatPart part, Format source) {
    const Spans *spans = spans_restyled(buffer->spans, selected_range(buffer), part, source);
    const bool changes = !shared_equal(spans, buffer->spans);
    if (changes) {
        remember(buffer, buffer->undo);
        g_array_set_size(buffer->redo, 0);
    }
    adopt_spans(buffer, spans);
    buffer->format = format_with(buffer->format, part, source);
    buffer->last_edit = EDIT_SINGLE;
    return changes;
}

static void splice(TextBuffer *buffer, size_t start, size_t end, const char *text) {
    const char *old = buffer->text->str;
    if (!*text) /* so that a slip that is erased and typed again keeps its format */
        buffer->format = spans_format_at(buffer->spans, char_range(old, start, start).start);
    Rewrite rewrite = rewrite_start(old, buffer->spans);
    rewrite_keep(&rewrite, old + start);
    rewrite_replace(&rewrite, old + end, text, &buffer->format);
    const Spans *spans = NULL;
    g_autofree char *rewritten = rewrite_finish(&rewrite, &spans);
    g_string_assign(buffer->text, rewritten);
    adopt_spans(buffer, spans);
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
    splice(buffer, start, start + length, text);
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
    adopt_spans(buffer, shared_ref(snapshot->spans));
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
