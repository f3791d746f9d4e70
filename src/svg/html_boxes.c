#include "svg/html_boxes.h"

#include "svg/css.h"

#include <string.h>

struct HtmlBox {
    Style style;
    const char *display;
    char *text; /* of a box that is only that */
    bool is_break;
    GPtrArray *children;
};

void html_box_free(HtmlBox *box) {
    g_ptr_array_unref(box->children);
    style_finish(&box->style);
    g_free(box->text);
    g_free(box);
}

static void free_child(void *box) {
    html_box_free(box);
}

/* Building. */

static HtmlBox *box_new(const Sheet *sheet, xmlNode *element, const Style *parent) {
    HtmlBox *box = g_new0(HtmlBox, 1);
    box->style = style_of(sheet, element, parent);
    box->display = style_own(&box->style, "display") ? style_own(&box->style, "display") : "inline";
    box->is_break = element && xml_is(element, "br");
    box->children = g_ptr_array_new_with_free_func(free_child);
    return box;
}

/* Takes the text. */
static void add_text(HtmlBox *box, char *text) {
    HtmlBox *child = box_new(NULL, NULL, &box->style);
    child->text = text;
    g_ptr_array_add(box->children, child);
}

static char *list_marker(xmlNode *item) {
    if (!xml_is(item->parent, "ol"))
        return g_strdup("• ");
    unsigned number = 1;
    while ((item = xmlPreviousElementSibling(item)))
        number++;
    return g_strdup_printf("%u. ", number);
}

static bool is_beyond_text(const xmlNode *element, const Style *style) {
    static const char *const names[] = {"img",   "svg",    "math",   "table",  "input",    "button",
                                        "video", "canvas", "iframe", "select", "textarea", NULL};
    return g_strv_contains(names, xml_string(element->name)) ||
           css_has(style_own(style, "position"), "absolute") ||
           css_has(style_own(style, "display"), "grid") ||
           css_has(style_own(style, "transform"), "(") ||
           css_has(style_own(style, "writing-mode"), "vertical");
}

static void add_children(HtmlBox *box, const Sheet *sheet, xmlNode *element, Losses *losses) {
    if (css_has(box->display, "list-item") &&
        !css_has(style_inherited(&box->style, "list-style", NULL), "none"))
        add_text(box, list_marker(element));
    for (xmlNode *node = element->children; node; node = node->next) {
        if (xml_is_text(node))
            add_text(box, g_strdup(xml_string(node->content)));
        if (node->type != XML_ELEMENT_NODE)
            continue;
        g_autoptr(HtmlBox) child = box_new(sheet, node, &box->style);
        if (css_has(child->display, "none"))
            continue;
        losses_add(losses, style_losses(&child->style));
        losses->of[LOST_HTML] += is_beyond_text(node, &child->style);
        losses->of[LOST_LINK] += xml_is(node, "a") && xml_get(node, "href");
        if (!xml_is(node, "svg"))
            add_children(child, sheet, node, losses);
        g_ptr_array_add(box->children, g_steal_pointer(&child));
    }
}

HtmlBox *html_box_new(const Sheet *sheet, xmlNode *element, const Style *parent, Losses *losses) {
    HtmlBox *box = box_new(sheet, NULL, parent);
    add_children(box, sheet, element, losses);
    return box;
}

/* Layout. Each function adds marks as if its box were at the origin, and its caller moves them.
 * With no list of marks it only measures, and a box is no wider than it needs to be. */

static guint count_of(const GArray *marks) {
    return marks ? marks->len : 0;
}

static void move_marks(GArray *marks, guint first, Point by) {
    for (guint i = first; i < count_of(marks); i++) {
        g_array_index(marks, Mark, i).box.x += by.x;
        g_array_index(marks, Mark, i).box.y += by.y;
    }
}

/* Text is kept whole, since our font may run wider than the one that the box was measured for. */
static void clip_marks(GArray *marks, guint first, Rect clip) {
    for (guint i = first; i < count_of(marks); i++) {
        Mark *mark = &g_array_index(marks, Mark, i);
        const double middle = mark->box.y + mark->box.h / 2;
        const Rect shown = rect_intersection(mark->box, clip);
        if (!(shown.w > 0) || (mark->text && (middle < clip.y || middle > clip.y + clip.h)))
            mark->box = (Rect){0};
        else if (!mark->text)
            mark->box = shown;
    }
}

typedef struct {
    double top, right, bottom, left;
} Sides;

static double or_zero(double length) {
    return isnan(length) ? 0 : length;
}

static Sides margins_of(const Style *style, double whole) {
    return (Sides){or_zero(style_length(style, "margin-top", whole)),
                   or_zero(style_length(style, "margin-right", whole)),
                   or_zero(style_length(style, "margin-bottom", whole)),
                   or_zero(style_length(style, "margin-left", whole))};
}

static Sides insets_of(const Style *style, double whole) {
    const double border = or_zero(style_length(style, "border-width", 0));
    return (Sides){border + or_zero(style_length(style, "padding-top", whole)),
                   border + or_zero(style_length(style, "padding-right", whole)),
                   border + or_zero(style_length(style, "padding-bottom", whole)),
                   border + or_zero(style_length(style, "padding-left", whole))};
}

static bool is_blank(const HtmlBox *box) {
    return box->text && !box->text[strspn(box->text, CSS_SPACES)];
}

static bool is_flex(const HtmlBox *box) {
    return css_has(box->display, "flex");
}

static bool is_row(const HtmlBox *box) {
    return is_flex(box) && !css_has(style_own(&box->style, "flex-direction"), "column");
}

/* An inline block that shares its line is set as text. */
static bool is_inline(const HtmlBox *box, const HtmlBox *parent) {
    if (!css_has(box->display, "inline") || is_flex(parent))
        return false;
    for (guint i = 0; i < parent->children->len && css_has(box->display, "-"); i++)
        if (parent->children->pdata[i] != box && !is_blank(parent->children->pdata[i]))
            return true;
    return !css_has(box->display, "-");
}

static Size lay_box(const HtmlBox *box, const HtmlBox *parent, Size room, GArray *marks);

typedef struct {
    const HtmlBox *block;
    Size room; /* its height is NAN if that follows the content */
    GArray *marks;
    Paragraph paragraph;
    Size used;
    double margin; /* below the last block, which the next one's may overlap */
} Flow;

static void end_paragraph(Flow *flow) {
    const Size size = paragraph_flush(&flow->paragraph, flow->used.h, flow->room.w, flow->marks);
    flow->used = (Size){MAX(flow->used.w, size.w), flow->used.h + size.h};
    flow->margin = size.h > 0 ? 0 : flow->margin;
}

static double alignment_in(const HtmlBox *block, const HtmlBox *child) {
    if (is_flex(block))
        return share_before(style_own(&block->style, "align-items"));
    if (css_has(child->display, "inline"))
        return share_before(style_inherited(&block->style, "text-align", NULL));
    return css_has(style_own(&child->style, "margin-left"), "auto") ? 0.5 : 0;
}

static void add_block(Flow *flow, const HtmlBox *child) {
    end_paragraph(flow);
    const guint first = count_of(flow->marks);
    const Sides margins = margins_of(&child->style, flow->room.w);
    const double top = flow->used.h - MAX(MIN(flow->margin, margins.top), 0);
    const Size size = lay_box(child, flow->block, flow->room, flow->marks);
    move_marks(flow->marks, first,
               (Point){MAX(flow->room.w - size.w, 0) * alignment_in(flow->block, child), top});
    flow->used = (Size){MAX(flow->used.w, size.w), top + size.h};
    flow->margin = margins.bottom;
}

static void add_content(Flow *flow, const HtmlBox *box) {
    if (box->text)
        paragraph_add(&flow->paragraph, &box->style, box->text);
    if (box->is_break)
        paragraph_add_break(&flow->paragraph, &box->style);
    for (guint i = 0; i < box->children->len; i++) {
        const HtmlBox *child = box->children->pdata[i];
        if (is_inline(child, box))
            add_content(flow, child);
        else if (!is_blank(child))
            add_block(flow, child);
    }
}

static Size lay_flow(const HtmlBox *box, Size room, GArray *marks) {
    Flow flow = {box, room, marks, .paragraph = paragraph_new(&box->style)};
    add_content(&flow, box);
    end_paragraph(&flow);
    paragraph_finish(&flow.paragraph);
    return flow.used;
}

static Size lay_row(const HtmlBox *box, Size room, GArray *marks) {
    const double across = share_before(style_own(&box->style, "align-items"));
    const guint start = count_of(marks);
    Size used = {0};
    for (guint i = 0; i < box->children->len; i++) {
        const guint first = count_of(marks);
        const Size size = lay_box(box->children->pdata[i], box, room, marks);
        move_marks(marks, first, (Point){used.w, -size.h * across});
        used = (Size){used.w + size.w, MAX(used.h, size.h)};
    }
    const double along = share_before(style_own(&box->style, "justify-content"));
    move_marks(marks, start, (Point){(room.w - used.w) * along, used.h * across});
    return used;
}

static Size lay_content(const HtmlBox *box, Size room, GArray *marks) {
    return is_row(box) ? lay_row(box, room, marks) : lay_flow(box, room, marks);
}

static bool is_cell_of(const HtmlBox *box, const HtmlBox *parent) {
    return css_has(box->display, "cell") && css_has(parent->display, "table");
}

static bool shrinks(const HtmlBox *box, const HtmlBox *parent) {
    if (is_flex(parent))
        return is_row(parent) || style_own(&parent->style, "align-items");
    return css_has(box->display, "inline") ||
           (css_has(box->display, "table") && !is_cell_of(box, parent));
}

/* Of spare height, how much goes above the content. */
static double share_above(const HtmlBox *box) {
    return share_before(is_row(box)                     ? style_own(&box->style, "align-items")
                        : is_flex(box)                  ? style_own(&box->style, "justify-content")
                        : css_has(box->display, "cell") ? style_own(&box->style, "vertical-align")
                                                        : NULL);
}

static bool hides_overflow(const Style *style, const char *otherwise) {
    const char *overflow = style_own(style, "overflow");
    return !css_has(overflow ? overflow : otherwise, "visible");
}

/* The size of the content, as far as the style states it. `frame` is what borders and padding add.
 */
static Size stated_size(const HtmlBox *box, const HtmlBox *parent, Size room, Size frame) {
    const Style *style = &box->style;
    const Size less = css_has(style_own(style, "box-sizing"), "border") ? frame : (Size){0};
    return (Size){style_length(style, "width", room.w) - less.w,
                  is_cell_of(box, parent) ? room.h - frame.h
                                          : style_length(style, "height", room.h) - less.h};
}

/* Gives its size with its margins. */
static Size lay_box(const HtmlBox *box, const HtmlBox *parent, Size room, GArray *marks) {
    const Style *style = &box->style;
    const Sides margins = margins_of(style, room.w), insets = insets_of(style, room.w);
    const Size frame = {insets.left + insets.right, insets.top + insets.bottom};
    const Size stated = stated_size(box, parent, room, frame);
    const double spare = room.w - margins.left - margins.right - frame.w;
    Size inner = {
        fmin(isnan(stated.w) ? spare : stated.w, style_length(style, "max-width", room.w)),
        stated.h};
    if (marks && isnan(stated.w) && shrinks(box, parent))
        inner.w = lay_content(box, inner, NULL).w;

    const guint background = count_of(marks);
    if (marks)
        g_array_append_val(marks, (Mark){.style = style});
    const Size used = lay_content(box, inner, marks);
    inner.w = marks || !isnan(stated.w) ? inner.w : used.w;
    inner.h = css_has(box->display, "table") || isnan(stated.h) ? fmax(used.h, stated.h) : stated.h;
    inner.h = fmin(inner.h, style_length(style, "max-height", room.h));
    const Rect edge = {margins.left, margins.top, inner.w + frame.w, inner.h + frame.h};
    move_marks(
        marks, background,
        (Point){edge.x + insets.left, edge.y + insets.top + (inner.h - used.h) * share_above(box)});
    if (marks)
        g_array_index(marks, Mark, background).box = edge;
    if (hides_overflow(style, "visible"))
        clip_marks(marks, background, edge);
    return (Size){edge.x + edge.w + margins.right, edge.y + edge.h + margins.bottom};
}

GArray *html_box_marks(const HtmlBox *box, Rect place) {
    GArray *marks = marks_new();
    lay_flow(box, rect_size(place), marks);
    move_marks(marks, 0, (Point){place.x, place.y});
    if (hides_overflow(box->style.parent, "hidden"))
        clip_marks(marks, 0, place);
    return marks;
}
