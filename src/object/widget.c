#include "object/widget.h"

#include "object/input_name.h"
#include "trait/trace.h"

const Trait widget_trait = {
    .name = "Widget",
    .prefix = &draw_trait,
    .slots =
        (const Slot[]){
            SLOT(WidgetVTable, label, SLOT_SUPERTRAIT),
            SLOT(WidgetVTable, role, SLOT_REQUIRED),
            SLOT(WidgetVTable, event, SLOT_DEFAULTED),
            SLOT(WidgetVTable, value, SLOT_DEFAULTED),
            SLOT(WidgetVTable, set_value, SLOT_DEFAULTED),
            SLOT(WidgetVTable, options, SLOT_DEFAULTED),
            SLOT(WidgetVTable, selected, SLOT_DEFAULTED),
            SLOT(WidgetVTable, option_box, SLOT_DEFAULTED),
            SLOT(WidgetVTable, range, SLOT_DEFAULTED),
            SLOT(WidgetVTable, follows, SLOT_DEFAULTED),
            SLOT(WidgetVTable, is_disabled, SLOT_DEFAULTED),
            SLOT(WidgetVTable, track, SLOT_DEFAULTED),
            {0},
        },
};

DynWidget widget_of(DynDraw object) {
    return (DynWidget){.any = dyn_query(object.any, &widget_trait)};
}

DynDraw widget_as_draw(DynWidget widget) {
    return (DynDraw){.data = widget.data, .vtable = &widget.vtable->draw};
}

/* What a widget that has no Label table upcasts to: a text that is always empty. */
typedef Unit NoLabel;

static LabelLayout no_label_layout(const void *self, const DrawContext *context) {
    (void)self;
    return (LabelLayout){.text = "", .style.size = 1, .box = rect_of_size(context->size)};
}

static void no_label_set_text(void *self, const char *text) {
    (void)self, (void)text;
}

static const LabelVTable no_label = {
    .any = VTABLE_HEAD_OF(NoLabel, NULL),
    .layout = no_label_layout,
    .set_text = no_label_set_text,
};

DynLabel widget_as_label(DynWidget widget) {
    const LabelVTable *label = widget.vtable->label;
    return (DynLabel){.data = widget.data, .vtable = label ? label : &no_label};
}

WidgetRole widget_role(DynWidget widget) {
    TRACE(widget, widget_trait, role);
    const WidgetRole role = widget.vtable->role(widget.data);
    /* With no label, the host would have nothing to edit. */
    return role == ROLE_TEXT_BOX && !widget.vtable->label ? ROLE_BUTTON : role;
}

static const char *reaction_name(Reaction reaction) {
    if (reaction.value.kind != SCALAR_NONE)
        return reaction.activated ? "value, activated" : "value";
    return reaction.activated ? "activated" : reaction.handled ? "handled" : "ignored";
}

Reaction widget_event(DynWidget widget, const DrawContext *context, const InputEvent *event) {
    TRACE_WITH(widget, widget_trait, event, input_name(event));
    const bool clicked = event->kind == INPUT_CLICK;
    const Reaction reaction = widget.vtable->event
                                  ? widget.vtable->event(widget.data, context, event)
                                  : (Reaction){.handled = clicked, .activated = clicked};
    TRACE_RESULT(reaction_name(reaction));
    return reaction;
}

Scalar widget_value(DynWidget widget) {
    TRACE(widget, widget_trait, value);
    return widget.vtable->value ? widget.vtable->value(widget.data) : (Scalar){0};
}

void widget_set_value(DynWidget widget, Scalar value) {
    TRACE(widget, widget_trait, set_value);
    if (widget.vtable->set_value)
        widget.vtable->set_value(widget.data, value);
}

const Texts *widget_options(DynWidget widget) {
    TRACE(widget, widget_trait, options);
    return widget.vtable->options ? widget.vtable->options(widget.data) : NULL;
}

int widget_selected(DynWidget widget) {
    TRACE(widget, widget_trait, selected);
    return widget.vtable->selected ? widget.vtable->selected(widget.data) : -1;
}

Rect widget_option_box(DynWidget widget, const DrawContext *context, int option) {
    TRACE(widget, widget_trait, option_box);
    return widget.vtable->option_box ? widget.vtable->option_box(widget.data, context, option)
                                     : RECT_NOWHERE;
}

WidgetRange widget_range(DynWidget widget) {
    TRACE(widget, widget_trait, range);
    return widget.vtable->range ? widget.vtable->range(widget.data) : (WidgetRange){0};
}

const char *widget_follows(DynWidget widget) {
    TRACE(widget, widget_trait, follows);
    return widget.vtable->follows ? widget.vtable->follows(widget.data) : "";
}

bool widget_is_disabled(DynWidget widget) {
    TRACE(widget, widget_trait, is_disabled);
    return widget.vtable->is_disabled && widget.vtable->is_disabled(widget.data);
}

Rect widget_track(DynWidget widget, const DrawContext *context) {
    TRACE(widget, widget_trait, track);
    return widget.vtable->track ? widget.vtable->track(widget.data, context)
                                : rect_of_size(context->size);
}

bool role_paints_options(WidgetRole role) {
    return role == ROLE_RADIO_GROUP || role == ROLE_TABS || role == ROLE_LIST || role == ROLE_TABLE;
}

GStrv widget_cells(const char *row) {
    GStrv cells = g_strsplit(*row ? row : " ", "|", -1);
    for (char **cell = cells; *cell; cell++)
        g_strstrip(*cell);
    return cells;
}

bool widget_hit_box(const void *self, const DrawContext *context, Point point, double reach) {
    (void)self;
    return rect_contains(rect_grown(rect_of_size(context->size), reach), point);
}

Color widget_tint(Color color, const DrawContext *context, bool disabled) {
    if (disabled)
        return color_faded(color, WIDGET_DISABLED_OPACITY);
    const double amount = context->pressed ? 2 : context->hovered ? 1 : 0;
    if (!color_is_visible(color))
        return color_faded(context->theme->text, 0.07 * amount);
    const bool is_dark = color_legible_on(color) == COLOR_WHITE;
    return color_mix(color, COLOR_BLACK, (is_dark ? 0.12 : 0.045) * amount);
}

void widget_paint_focus(Rect box, double radius, const DrawContext *context, DynPainter painter) {
    if (context->focused)
        paint_stroke(painter, path_crisp_box(rect_grown(box, 2), radius + 2),
                     (Stroke){.color = color_faded(context->theme->accent, 0.55), .width = 2});
}

void widget_paint_mark(Rect box, double radius, bool is_on, bool disabled,
                       const DrawContext *context, DynPainter painter) {
    const Theme *theme = context->theme;
    const Color fill = widget_tint(is_on ? theme->accent : theme->surface, context, disabled);
    const Color line = context->hovered ? theme->accent : color_mix(theme->line, theme->muted, 0.5);
    paint_plate(painter, box, radius, fill, is_on ? fill : color_faded(line, disabled ? 0.5 : 1));
}

void widget_paint_field(double radius, bool disabled, const DrawContext *context,
                        DynPainter painter) {
    const Theme *theme = context->theme;
    const Rect box = rect_of_size(context->size);
    const Color line = context->focused   ? theme->accent
                       : context->hovered ? color_mix(theme->field_line, theme->text, 0.25)
                                          : theme->field_line;
    if (context->focused)
        paint_stroke(painter, path_crisp_box(rect_grown(box, 1), radius + 1),
                     (Stroke){.color = color_faded(theme->accent, 0.2), .width = 4});
    paint_plate(painter, box, radius,
                disabled ? color_mix(theme->field, theme->track, 0.35) : theme->field, line);
}

void widget_paint_fault(double radius, const DrawContext *context, DynPainter painter) {
    if (!context->fault)
        return;
    const Rect box = rect_of_size(context->size);
    paint_stroke(painter, path_box(rect_grown(box, -0.5), radius),
                 (Stroke){.color = COLOR_FAULT, .width = 2});
    if (!*context->fault)
        return;
    const TextStyle style = {.size = 12, .weight = WEIGHT_MEDIUM};
    const Size words = text_size(context->fault, &style);
    const Point at = {MAX(box.w - words.w - 14, 4), box.h - words.h / 2};
    paint_fill(painter, path_box(rect_inset((Rect){at.x, at.y, words.w, words.h}, -4, 0), 4),
               context->theme->surface);
    paint_text(painter, context->fault, style, at, (Point){0}, COLOR_FAULT);
}
