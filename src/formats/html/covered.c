#include "formats/html/covered.h"

#include "formats/html/reading.h"
#include "object/widget.h"
#include "scene/query.h"
#include "trait/shared.h"

#include <string.h>

/* Stands for an option, which must stay so that the others keep their places, or for a value that
 * must stay filled. */
static const char BLANK[] = LABEL_DOT;

/* Characters with no width, in which a number is written to tell equal texts apart. */
static const char *const DIGITS[] = {"\u2060", "\u2063"};

LabelLayout layout_of(const Plan *plan, size_t index, DynDraw object) {
    const DynLabel label = label_of(object);
    const DrawContext context = scene_context(plan->scene, index);
    return label.vtable ? label_layout(label, &context) : (LabelLayout){.text = ""};
}

static char *tagged(const char *text, size_t number) {
    GString *out = g_string_new(text);
    for (number++; *text && number > 0; number /= 2)
        g_string_append(out, DIGITS[number % 2]);
    return g_string_free(out, FALSE);
}

static char *untagged(const char *text) {
    GString *out = g_string_new(text);
    for (size_t i = 0; i < G_N_ELEMENTS(DIGITS); i++)
        g_string_replace(out, DIGITS[i], "", 0);
    return g_string_free(out, FALSE);
}

typedef struct {
    const Plan *plan;
    size_t index;
    Fate fate;
    DynDraw whole;
    DynWidget widget; /* its vtable may be NULL */
    Reading reading;
    bool is_tagged; /* its cells were read with tags */
} Judge;

static bool has_role(const Judge *judge, WidgetRole role) {
    return judge->widget.vtable && widget_role(judge->widget) == role;
}

/* What to keep of a text that was painted as `painted`; NULL to keep it all. An ellipsis is left to
 * the browser where the whole text may yet be shown. */
static const char *remainder_of(const Judge *judge, const char *painted) {
    const Passage *passage = reading_find(&judge->reading, painted);
    if (!passage)
        return judge->reading.shows_nothing ? "" : NULL;
    const bool may_show_whole = strchr(painted, '{') || has_role(judge, ROLE_SELECT);
    return passage->is_covered || (!may_show_whole && strcmp(passage->words, painted) != 0)
               ? passage->words
               : NULL;
}

/* Options. */

static GStrv cells_of(const Judge *judge, const char *option) {
    return has_role(judge, ROLE_TABLE) ? widget_cells(option)
                                       : g_strdupv((char *[]){(char *)option, NULL});
}

/* Gives a new text for a cell, or NULL to keep it. `number` is that cell's alone. */
typedef char *CellChange(const Judge *judge, const char *cell, size_t number, bool is_value);

static void change_cells(const Judge *judge, const Property *property, void *self,
                         CellChange *change) {
    const Texts *options = property_get(property, judge->whole.data).texts;
    g_auto(GStrv) rows = g_new0(char *, LIST_COUNT(options) + 1);
    for (size_t row = 0; row < LIST_COUNT(options); row++) {
        g_auto(GStrv) cells = cells_of(judge, texts_at(options, row));
        bool is_changed = false;
        for (size_t i = 0; cells[i]; i++) {
            char *cell =
                *cells[i] ? change(judge, cells[i], i * options->count + row, i == 0) : NULL;
            if (!cell)
                continue;
            g_free(cells[i]);
            cells[i] = cell;
            is_changed = true;
        }
        rows[row] = is_changed ? g_strjoinv("|", cells) : g_strdup(texts_at(options, row));
    }
    const Texts *changed = texts_new(rows, LIST_COUNT(options));
    property_set(property, self, (Value){.texts = changed});
    shared_unref(changed);
}

static char *tag_cell(const Judge *judge, const char *cell, size_t number, bool is_value) {
    (void)judge, (void)is_value;
    return tagged(cell, number);
}

/* A value keeps a tag, so that steps and conditions can still tell it from the others. */
static char *sift_cell(const Judge *judge, const char *cell, size_t number, bool is_value) {
    g_autofree char *painted = judge->is_tagged ? tagged(cell, number) : g_strdup(cell);
    const char *left = is_value && judge->fate.is_quoted ? NULL : remainder_of(judge, painted);
    if (!left)
        return NULL;
    g_autofree char *words = untagged(*left ? left : BLANK);
    return is_value ? tagged(words, number) : g_steal_pointer(&words);
}

/* Reads a clone whose cells all differ. Options that are out of view may pass under the cover too.
 */
static void read_options(Judge *judge, const Property *property) {
    BoxDraw copy = object_clone(judge->whole);
    change_cells(judge, property, copy.data, tag_cell);
    judge->is_tagged = true;
    reading_add(&judge->reading, copy.ref);
    const bool may_hide_more = judge->reading.has_covered || has_role(judge, ROLE_SELECT);
    const size_t count = may_hide_more ? LIST_COUNT(property_get(property, copy.data).texts) : 0;
    for (size_t i = 0; i < count; i++) {
        widget_set_value(widget_of(copy.ref), (Scalar){SCALAR_NUMBER, .number = (double)i});
        reading_add(&judge->reading, copy.ref);
    }
    box_drop(&copy.any);
}

/* Texts. */

static void read_placeholder(Judge *judge) {
    BoxDraw copy = object_clone(judge->whole);
    label_set_text(label_of(copy.ref), "");
    reading_add(&judge->reading, copy.ref);
    box_drop(&copy.any);
}

static void sift_text(const Judge *judge, const Property *property, void *self) {
    const char *text = property_get(property, judge->whole.data).text;
    const Scalar value = judge->widget.vtable ? widget_value(judge->widget) : (Scalar){0};
    const bool is_value = value.kind == SCALAR_TEXT && value.text == text;
    const bool is_name = judge->widget.vtable && text == widget_follows(judge->widget);
    if (!*text || property->is_style || is_name || (is_value && judge->fate.is_quoted))
        return;
    const char *left = remainder_of(judge, text);
    if (!left)
        return;
    property_set(property, self,
                 (Value){.text = !*left && is_value && judge->fate.is_consulted ? BLANK : left});
    const Property *spans =
        property_find_kind(object_type(judge->whole)->properties, PROPERTY_SPANS);
    if (spans)
        property_set(spans, self, (Value){0});
}

/* Values. */

static Picture *seen_of(const Judge *judge, DynDraw object) {
    const DrawContext context = scene_context(judge->plan->scene, judge->index);
    g_autoptr(Picture) own = draw_record(object, &context);
    return visible_part(judge->plan->visible, judge->index, own);
}

/* A tick, a choice or a number that cannot be told from the first there is becomes that. */
static void sift_value(const Judge *judge, DynWidget sifted) {
    const ScalarKind kind = widget_value(judge->widget).kind;
    if (judge->fate.is_consulted || kind == SCALAR_NONE || has_role(judge, ROLE_TEXT_BOX))
        return;
    const Scalar first = {SCALAR_NUMBER,
                          .number = kind == SCALAR_NUMBER ? widget_range(sifted).min : 0};
    BoxDraw other = object_clone(judge->whole);
    widget_set_value(widget_of(other.ref), first);
    g_autoptr(Picture) as_it_is = seen_of(judge, judge->whole);
    g_autoptr(Picture) at_first = seen_of(judge, other.ref);
    if (as_it_is && picture_equal(as_it_is, at_first))
        widget_set_value(sifted, first);
    box_drop(&other.any);
}

static BoxDraw as_seen(const Plan *plan, size_t index, DynDraw whole) {
    Judge judge = {
        plan, index, plan->fates[index], whole, widget_of(whole), reading_new(plan, index), false};
    const Property *properties = object_type(whole)->properties;
    const Property *options = property_find_kind(properties, PROPERTY_TEXTS);
    const bool is_overlaid =
        judge.widget.vtable && !judge.reading.shows_nothing &&
        !visible_is_clear(plan->visible, index,
                          rect_of_size(rect_size(scene_box(plan->scene, index))));
    if (is_overlaid && options)
        read_options(&judge, options);
    else
        reading_add(&judge.reading, whole);
    if (is_overlaid && has_role(&judge, ROLE_TEXT_BOX))
        read_placeholder(&judge);
    const BoxDraw seen = object_clone(whole);
    for (const Property *p = properties; p->name; p++)
        if (p->kind == PROPERTY_TEXTS)
            change_cells(&judge, p, seen.data, sift_cell);
        else if (p->kind == PROPERTY_TEXT)
            sift_text(&judge, p, seen.data);
    if (is_overlaid)
        sift_value(&judge, widget_of(seen.ref));
    reading_finish(&judge.reading);
    return seen;
}

BoxDraw object_as_seen(const Plan *plan, size_t index) {
    return as_seen(plan, index, scene_object(plan->scene, index));
}

BoxDraw relabelled_as_seen(const Plan *plan, size_t index, Scalar label) {
    BoxDraw copy = object_clone(scene_object(plan->scene, index));
    g_autofree char *text = scalar_to_text(label);
    label_set_text(label_of(copy.ref), text);
    const BoxDraw seen = as_seen(plan, index, copy.ref);
    box_drop(&copy.any);
    return seen;
}

char *value_as_seen(const Plan *plan, size_t index, const char *value) {
    BoxDraw whole = object_clone(scene_object(plan->scene, index)),
            seen = object_as_seen(plan, index);
    const DynWidget widget = widget_of(whole.ref);
    if (widget_options(widget)) {
        widget_set_value(widget, (Scalar){SCALAR_TEXT, .text = value});
        widget_set_value(widget_of(seen.ref),
                         (Scalar){SCALAR_NUMBER, .number = widget_selected(widget)});
    }
    const Scalar held = widget_value(widget);
    const bool is_its_own = *value && held.kind == SCALAR_TEXT && strcmp(held.text, value) == 0;
    char *stand_in = g_strdup(is_its_own ? widget_value(widget_of(seen.ref)).text : value);
    box_drop(&whole.any);
    box_drop(&seen.any);
    return stand_in;
}

bool has_covered_text(const Plan *plan, size_t index) {
    Reading reading = reading_new(plan, index);
    reading_add(&reading, scene_object(plan->scene, index));
    const bool has_covered = reading.has_covered;
    reading_finish(&reading);
    return has_covered;
}
