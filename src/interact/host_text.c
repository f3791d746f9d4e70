/* The host's part in editing text: a text box in Play, or any label in place. */
#include "interact/host_state.h"
#include "scene/query.h"
#include "scene/resolve.h"

/* The caret stops blinking after a while, so that an idle window uses no CPU. */
enum { BLINK_MS = 530, BLINKS = 8 };

/* Between the edge of a sheet and the box of its lines. */
static const double SHEET_PADDING = 10;

/* Moves a sheet into its room, where it scrolls if it is too large. */
static Rect kept_in_room(const Host *host, Id id, Rect sheet) {
    const Rect room = transform_rect(transform_inverse(host_to_screen(host, id)), *host->room);
    const Rect inner = rect_grown(room, -SHEET_PADDING);
    const double w = MIN(sheet.w, inner.w), h = MIN(sheet.h, inner.h);
    return (Rect){MAX(MIN(sheet.x, inner.x + inner.w - w), inner.x),
                  MAX(MIN(sheet.y, inner.y + inner.h - h), inner.y), w, h};
}

static DynLabel edited_label(const Host *host, DynDraw object) {
    return label_part(object, host->edited_part);
}

LabelLayout host_layout_of(const Host *host, Id id) {
    const size_t index = scene_find(host->scene, id);
    DrawContext context = scene_context(host->scene, index);
    context.cursor =
        context.cursor ? context.cursor : &(TextCursor){.shown = "", .part = host->edited_part};
    LabelLayout layout =
        label_layout(edited_label(host, scene_object(host->scene, index)), &context);
    if (host->edits_placeholder) {
        layout.text = layout.placeholder;
        layout.secret = false;
    }
    if (layout.is_list && host->edits_in_place)
        layout.box = kept_in_room(host, id, layout.box);
    return layout;
}

static void set_caret_lit(Host *host, bool is_lit) {
    text_editor_cursor(host->editor)->caret_is_lit = is_lit;
    scene_redraw(host->scene, host->shown.edited);
}

static bool shows_placeholder(const Host *host, Id id) {
    const LabelLayout layout = host_layout_of(host, id);
    return !*layout.text && layout.placeholder && (*layout.placeholder || layout.secret) &&
           label_takes_placeholder(
               label_of(scene_object(host->scene, scene_find(host->scene, id))));
}

void host_start_editing(Host *host, Id id, bool in_place) {
    g_clear_pointer(&host->editor, text_editor_free);
    host->shown.edited = 0;
    host->edits_in_place = in_place;
    host->edits_placeholder = false;
    host->edited_part = id && in_place ? host->edited_part : 0;
    host_publish(host);
    if (!id)
        return;
    host->edits_placeholder = in_place && shows_placeholder(host, id);
    const LabelLayout layout = host_layout_of(host, id);
    host->editor = text_editor_new(&layout, host->clipboard);
    text_editor_cursor(host->editor)->part = host->edited_part;
    host->shown.edited = id;
    host->caret_moved_at = host->now;
    set_caret_lit(host, true);
    host_publish(host);
}

void host_edit_label(Host *host, Id id, int part, const Rect *room) {
    host->edited_part = part;
    host->room = room;
    host->shown.focused = 0;
    host_start_editing(host, id, true);
}

const char *host_edited_text(const Host *host) {
    return host->editor ? text_editor_text(host->editor) : NULL;
}

static size_t edited_index(const Host *host) {
    return scene_find(host->scene, host->shown.edited);
}

static void store_text(Host *host) {
    const DynDraw object = scene_edit_object(host->scene, edited_index(host));
    const char *text = text_editor_text(host->editor);
    if (host->edits_placeholder)
        label_set_placeholder(label_of(object), text);
    else
        label_set_rich_text(edited_label(host, object), text, text_editor_spans(host->editor));
    scene_resolve(host->scene);
}

TypingFormat host_format(const Host *host) {
    if (!host->editor ||
        !label_takes_spans(edited_label(host, scene_object(host->scene, edited_index(host)))))
        return (TypingFormat){0};
    const LabelLayout layout = host_layout_of(host, host->shown.edited);
    const Format format = text_editor_format(host->editor);
    return (TypingFormat){true, emphasis_is_on(format.bold, layout.style.weight >= WEIGHT_BOLD),
                          emphasis_is_on(format.italic, layout.style.italic), format.color,
                          layout.color};
}

static void restyle(Host *host, FormatPart part, Format source) {
    if (host_format(host).is_offered &&
        text_editor_restyle(host->editor, part, source) == TEXT_CHANGED)
        store_text(host);
}

void host_toggle_emphasis(Host *host, FormatPart part) {
    if (!host->editor)
        return;
    const TextStyle own = host_layout_of(host, host->shown.edited).style;
    const Format now = text_editor_format(host->editor);
    restyle(host, part,
            (Format){.bold = emphasis_toggled(now.bold, own.weight >= WEIGHT_BOLD),
                     .italic = emphasis_toggled(now.italic, own.italic)});
}

void host_step_text_size(Host *host, bool is_larger) {
    if (host->editor)
        restyle(
            host, FORMAT_SIZE,
            (Format){.scale = scale_stepped(text_editor_format(host->editor).scale, is_larger)});
}

void host_set_text_color(Host *host, Color color) {
    restyle(host, FORMAT_COLOR, (Format){.color = color});
}

bool host_send_to_editor(Host *host, const InputEvent *event, HostReport *report) {
    const Id id = host->shown.edited;
    const LabelLayout layout = host_layout_of(host, id);
    const InputEvent local = host_localized(host, id, event);
    const TextOutcome outcome = text_editor_handle(host->editor, &layout, &local);
    if (outcome == TEXT_IGNORED)
        return false;
    if (outcome == TEXT_CHANGED) {
        store_text(host);
        report->changed = id;
    }
    if (host->edits_in_place && event->kind == INPUT_PREEDIT) {
        scene_invalidate(host->scene, edited_index(host)); /* a pre-edit takes room too */
        scene_resolve(host->scene);
    }
    if (layout.is_list && outcome == TEXT_CHANGED) { /* the sheet has grown with its text */
        const LabelLayout grown = host_layout_of(host, id);
        text_editor_show_caret(host->editor, &grown);
    }
    host->caret_moved_at = host->now;
    set_caret_lit(host, true);
    return true;
}

bool host_is_over_edited_label(const Host *host, const InputEvent *event) {
    const Id id = host->shown.edited;
    const LabelLayout layout = host_layout_of(host, id);
    const Rect text = label_place(&layout, host->shown.cursor->shown);
    const Rect area = layout.is_list ? rect_grown(layout.box, SHEET_PADDING)
                                     : rect_grown(rect_union(text, layout.box), 4);
    return rect_contains(area, host_localized(host, id, event).at);
}

void host_blink(Host *host) {
    const int64_t blinks = (host->now - host->caret_moved_at) / BLINK_MS;
    const bool is_lit = blinks % 2 == 0 || blinks >= BLINKS;
    if (!host->editor || is_lit == host->shown.cursor->caret_is_lit)
        return;
    set_caret_lit(host, is_lit);
}

int64_t host_next_tick(const Host *host) {
    const int64_t blinks = (host->now - host->caret_moved_at) / BLINK_MS;
    return host->editor && blinks < BLINKS ? host->caret_moved_at + (blinks + 1) * BLINK_MS
                                           : TIME_NEVER;
}

Rect host_caret_rect(const Host *host) {
    if (!host->editor)
        return RECT_NOWHERE;
    const LabelLayout layout = host_layout_of(host, host->shown.edited);
    return transform_rect(host_to_screen(host, host->shown.edited),
                          text_editor_caret_rect(host->editor, &layout));
}

/* Over everything, so that neither a frame nor a neighbour hides what is typed. */
void host_paint_sheet(const Host *host, DynPainter painter) {
    const LabelLayout layout = host_layout_of(host, host->shown.edited);
    if (!layout.is_list)
        return;
    const DrawContext context = scene_context(host->scene, edited_index(host));
    const Rect sheet = rect_grown(layout.box, SHEET_PADDING);
    paint_push_transform(painter, host_to_screen(host, host->shown.edited));
    paint_shadow(painter, sheet, 6, 10);
    paint_plate(painter, sheet, 6, context.theme->surface, context.theme->accent);
    label_paint(layout, &context, painter);
    paint_pop(painter);
}
