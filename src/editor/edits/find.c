#include "editor/edits/find.h"

#include "editor/edits/arrange.h"
#include "editor/edits/find_text.h"
#include "editor/selection.h"
#include "editor/viewing.h"
#include "paint/text/caret.h"
#include "scene/query.h"
#include "trait/shared.h"

#include <string.h>

/* Each highlight needs its text laid out, and more than these would not help anyone. */
enum { MAX_HIGHLIGHTS = 500 };

typedef struct {
    Id id;
    uint32_t revision; /* of the object, when the range was found */
    ByteRange range;
    int part; /* which of its labels */
} Match;

struct Finder {
    Editor *editor;
    char *query;
    GArray *matches; /* in the scene's order */
    size_t current;
    uint32_t generation, version; /* of what was searched */

    Indexes *labelled; /* the shown objects that have text, at that version */

    GArray *highlights;
    bool has_highlights;
    uint32_t highlighted_version;
    Rect highlighted_area;
};

Finder *finder_new(Editor *editor) {
    const Finder finder = {editor, g_strdup(""), g_array_new(FALSE, FALSE, sizeof(Match)),
                           .labelled = indexes_new(),
                           .highlights = g_array_new(FALSE, FALSE, sizeof(Highlight))};
    return g_memdup2(&finder, sizeof finder);
}

void finder_free(Finder *finder) {
    g_free(finder->query);
    g_array_unref(finder->matches);
    g_array_unref(finder->labelled);
    g_array_unref(finder->highlights);
    g_free(finder);
}

const char *finder_query(const Finder *finder) {
    return finder->query;
}

size_t finder_count(const Finder *finder) {
    return finder->matches->len;
}

size_t finder_current(const Finder *finder) {
    return finder->current;
}

static Match *match_at(const Finder *finder, size_t i) {
    return &g_array_index(finder->matches, Match, i);
}

static LabelLayout layout_at(const Scene *scene, size_t index, int part) {
    const DrawContext context = scene_context(scene, index);
    return label_layout(label_part(scene_object(scene, index), part), &context);
}

static bool has_part(const Scene *scene, size_t index, int part) {
    return label_part(scene_object(scene, index), part).vtable;
}

static bool has_text(const Scene *scene, size_t index) {
    for (int part = 0; has_part(scene, index, part); part++)
        if (*layout_at(scene, index, part).text)
            return true;
    return false;
}

static void list_labelled(Finder *finder) {
    const Scene *scene = finder->editor->scene;
    g_array_set_size(finder->labelled, 0);
    for (size_t index = 0; index < scene_count(scene); index++)
        if (has_text(scene, index) && scene_is_shown(scene, index))
            g_array_append_val(finder->labelled, index);
}

/* The first match from byte `offset` of that label on becomes the current one. */
static void search_from(Finder *finder, Id id, int from_part, size_t offset) {
    const Scene *scene = finder->editor->scene;
    const size_t from = scene_find(scene, id);
    g_autofree char *pattern = find_pattern(finder->query);
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(ByteRange));
    size_t passed = 0;
    g_array_set_size(finder->matches, 0);
    if (!*pattern)
        g_array_set_size(finder->labelled, 0);
    else if (finder->labelled->len == 0 ||
             finder->generation != finder->editor->document.generation ||
             finder->version != scene_version(scene))
        list_labelled(finder);
    for (guint at = 0; at < finder->labelled->len; at++) {
        const size_t index = INDEX_AT(finder->labelled, at);
        for (int part = 0; has_part(scene, index, part); part++) {
            const LabelLayout layout = layout_at(scene, index, part);
            g_array_set_size(ranges, 0);
            if (!layout.secret)
                find_in_text(layout.text, pattern, ranges);
            for (guint i = 0; i < ranges->len; i++) {
                const Match match = {scene_node(scene, index)->id, scene_revision(scene, index),
                                     g_array_index(ranges, ByteRange, i), part};
                g_array_append_val(finder->matches, match);
                passed += index < from ||
                          (index == from &&
                           (part == from_part ? match.range.start < offset : part < from_part));
            }
        }
    }
    finder->current = passed < finder_count(finder) ? passed : 0;
    finder->generation = finder->editor->document.generation;
    finder->version = scene_version(scene);
    finder->has_highlights = false;
}

static void search(Finder *finder) {
    const bool resumes =
        finder_count(finder) > 0 && finder->generation == finder->editor->document.generation;
    const Match from = resumes ? *match_at(finder, finder->current) : (Match){0};
    search_from(finder, from.id, from.part, from.range.start);
}

void finder_refresh(Finder *finder) {
    const Editor *editor = finder->editor;
    /* A drag or typing changes the scene at every step, so the search waits for its end. */
    if (finder->generation != editor->document.generation ||
        (finder->version != scene_version(editor->scene) && !editor_is_mid_edit(editor)))
        search(finder);
}

void finder_set_query(Finder *finder, const char *query) {
    g_free(finder->query);
    finder->query = g_strdup(query);
    search(finder);
}

void finder_step(Finder *finder, bool backward) {
    const size_t count = finder_count(finder);
    if (count > 0)
        finder->current = (finder->current + (backward ? count - 1 : 1)) % count;
    finder->has_highlights = false;
}

/* SCENE_NONE if an edit that is still open has removed or changed the object. */
static size_t index_of_match(const Scene *scene, const Match *match) {
    const size_t index = scene_find(scene, match->id);
    return index != SCENE_NONE && scene_revision(scene, index) == match->revision ? index
                                                                                  : SCENE_NONE;
}

void finder_reveal(const Finder *finder, Rect room) {
    Editor *editor = finder->editor;
    const Match *match = finder_count(finder) > 0 ? match_at(finder, finder->current) : NULL;
    const size_t index = match ? index_of_match(editor->scene, match) : SCENE_NONE;
    if (index == SCENE_NONE)
        return;
    selection_set_one(editor, match->id);
    const LabelLayout layout = layout_at(editor->scene, index, match->part);
    g_autoptr(GArray) rects = label_range_rects(&layout, match->range.start, match->range.end);
    const Rect shown = transform_rect(object_to_screen(editor, index),
                                      rects->len > 0 ? g_array_index(rects, Rect, 0) : layout.box);
    if (rect_encloses(room, shown))
        return;
    editor->viewport.stays_fit = false;
    view_pan(&editor->viewport.view, point_sub(rect_center(room), rect_center(shown)));
}

/* One past the last match, from `first` up to `end`, that is in the same label. */
static size_t end_of_label(const Finder *finder, size_t first, size_t end) {
    size_t next = first + 1;
    while (next < end && match_at(finder, next)->id == match_at(finder, first)->id &&
           match_at(finder, next)->part == match_at(finder, first)->part)
        next++;
    return next;
}

static bool replace_in_object(Scene *scene, size_t index, const Match *matches, size_t count,
                              const char *replacement) {
    if (object_is_locked(scene, index))
        return false;
    const LabelLayout layout = layout_at(scene, index, matches->part);
    Rewrite rewrite = rewrite_start(layout.text, layout.style.spans);
    for (size_t i = 0; i < count && rewrite.text->len <= TEXT_LIMIT; i++) {
        rewrite_keep(&rewrite, layout.text + matches[i].range.start);
        rewrite_replace(&rewrite, layout.text + matches[i].range.end, replacement, NULL);
    }
    const Spans *spans = NULL;
    g_autofree char *text = rewrite_finish(&rewrite, &spans);
    const bool fits = strlen(text) <= TEXT_LIMIT;
    if (fits)
        label_set_rich_text(label_part(scene_edit_object(scene, index), matches->part), text,
                            spans);
    shared_unref(spans);
    return fits;
}

/* A text that was emptied goes, as it does after typing. */
static void remove_emptied(Editor *editor, const Indexes *changed) {
    Scene *scene = editor->scene;
    g_autoptr(Indexes) emptied = indexes_new();
    for (guint i = 0; i < changed->len; i++)
        if (scene_paints_nothing(scene, INDEX_AT(changed, i)))
            g_array_append_val(emptied, INDEX_AT(changed, i));
    if (emptied->len == 0)
        return;
    selection_take(editor, ids_of(scene, emptied));
    arrange_remove_selection(editor);
}

/* Returns how many of the matches from `first` up to `end` it replaced. */
static size_t replace_matches(const Finder *finder, size_t first, size_t end,
                              const char *replacement) {
    Editor *editor = finder->editor;
    g_autoptr(Indexes) changed = indexes_new();
    size_t replaced = 0;
    editor_begin(editor);
    for (size_t next; first < end; first = next) {
        next = end_of_label(finder, first, end);
        const Match *matches = match_at(finder, first);
        const size_t index = scene_find(editor->scene, matches->id);
        if (replace_in_object(editor->scene, index, matches, next - first, replacement)) {
            g_array_append_val(changed, index);
            replaced += next - first;
        }
    }
    remove_emptied(editor, changed);
    editor_commit(editor);
    return replaced;
}

static bool prepare_to_replace(Finder *finder) {
    editor_interrupt(finder->editor);
    finder_refresh(finder);
    return finder_count(finder) > 0;
}

void finder_replace(Finder *finder, const char *replacement) {
    if (!prepare_to_replace(finder))
        return;
    const size_t current = finder->current;
    const Match match = *match_at(finder, current);
    const Match next = *match_at(finder, (current + 1) % finder_count(finder));
    if (replace_matches(finder, current, current + 1, replacement) == 0) {
        editor_notify(finder->editor, "Not replaced: it is locked, or would be too long");
        finder_step(finder, false);
    } else if (scene_find(finder->editor->scene, match.id) == SCENE_NONE) {
        search_from(finder, next.id, next.part, 0);
    } else {
        search_from(finder, match.id, match.part, match.range.start + strlen(replacement));
    }
}

void finder_replace_all(Finder *finder, const char *replacement) {
    if (!prepare_to_replace(finder))
        return;
    const size_t count = finder_count(finder);
    const size_t replaced = replace_matches(finder, 0, count, replacement);
    editor_notify(finder->editor, "Replaced %zu of %zu%s", replaced, count,
                  replaced < count ? "; the rest are locked, or would be too long" : "");
    search_from(finder, 0, 0, 0);
}

/* Of the matches from `first` up to `end`, which are all in the object. */
static void highlight_object(Finder *finder, size_t index, size_t first, size_t end) {
    const Editor *editor = finder->editor;
    const LabelLayout layout = layout_at(editor->scene, index, match_at(finder, first)->part);
    const Transform to_screen = object_to_screen(editor, index);
    const Rect seen =
        transform_rect(transform_inverse(to_screen), rect_of_size(editor->viewport.view.size));
    const double top = seen.y - label_place(&layout, layout.text).y;
    const TextStyle style = label_style(&layout);
    const size_t first_seen = caret_move(
        layout.text, &style, caret_at(layout.text, &style, (Point){0, top - 2 * style.size}),
        CARET_LINE_START);
    for (size_t i = first; i < end; i++) {
        const ByteRange range = match_at(finder, i)->range;
        const bool is_current = i == finder->current;
        if (range.end < first_seen || (finder->highlights->len >= MAX_HIGHLIGHTS && !is_current))
            continue;
        g_autoptr(GArray) rects = label_range_rects(&layout, range.start, range.end);
        for (guint r = 0; r < rects->len; r++) {
            const Highlight highlight = {g_array_index(rects, Rect, r), to_screen, is_current};
            if (highlight.box.y > seen.y + seen.h)
                return;
            if (rect_overlaps(highlight.box, seen))
                g_array_append_val(finder->highlights, highlight);
        }
    }
}

const GArray *finder_highlights(Finder *finder) {
    Scene *scene = finder->editor->scene;
    const Rect area = view_area(&finder->editor->viewport.view);
    if (finder->has_highlights && finder->highlighted_version == scene_version(scene) &&
        rect_equal(finder->highlighted_area, area))
        return finder->highlights;
    finder->has_highlights = true;
    finder->highlighted_version = scene_version(scene);
    finder->highlighted_area = area;
    g_array_set_size(finder->highlights, 0);
    g_autoptr(Indexes) in_view = finder_count(finder) > 0 ? scene_query(scene, area) : NULL;
    for (size_t first = 0, end; first < finder_count(finder); first = end) {
        end = end_of_label(finder, first, finder_count(finder));
        const size_t index = index_of_match(scene, match_at(finder, first));
        const bool holds_current = finder->current >= first && finder->current < end;
        if (indexes_contain(in_view, index) &&
            (finder->highlights->len < MAX_HIGHLIGHTS || holds_current))
            highlight_object(finder, index, first, end);
    }
    return finder->highlights;
}
