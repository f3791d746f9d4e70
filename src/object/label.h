/* Label: the trait of objects that show text which can be edited in place. The one text editor
 * works on all of them, from a text box to the words in a diamond. */
#pragma once

#include "object/draw.h"

/* A text, and how it is set within its object. */
typedef struct {
    const char *text;        /* borrowed until the next layout or change */
    const char *placeholder; /* shows while the text is empty; may be NULL */
    TextStyle style;         /* its width is taken from the box */
    Color color;
    Rect box;
    bool at_top;  /* at the top of the box, rather than midway down */
    bool at_left; /* at the left of the box, however its lines are aligned */
    bool scrolls; /* it is clipped to the box, and follows the caret */
    bool multiline;
    /* The object paints the lines its own way, so they are edited on a pop-up sheet. */
    bool is_list;
    bool secret;     /* it is shown as dots, and cannot be copied */
    bool at_bottom;  /* at the bottom of the box, unless `at_top` */
    bool is_caption; /* it hangs below the object, which does not grow for it */
} LabelLayout;

typedef struct LabelVTable {
    AnyVTable any;
    /* The text, and how it is set at the context's size. */
    LabelLayout (*layout)(const void *self, const DrawContext *context);
    /* Replaces the text with a copy of `text`. */
    void (*set_text)(void *self, const char *text);
    /* Sets the spans of bold, italic, size and colour, which are borrowed for the call. Default:
     * the text is all in one format. */
    void (*set_spans)(void *self, const Spans *spans);
    /* Sets the placeholder, which is then what editing an empty label in place changes. Default:
     * such an edit changes the text. */
    void (*set_placeholder)(void *self, const char *text);
    /* The table for the object's next label, such as one at an arrow's end. Default: it has no
     * more. */
    const struct LabelVTable *(*next)(const void *self);
} LabelVTable;

DECLARE_DYN(Label);

extern const Trait label_trait;

/* The choices of an `align` property, in the order of TextAlign. */
extern const char *const align_names[];

/* The object as a Label. Its vtable is NULL if the object has no label. */
DynLabel label_of(DynDraw object);

/* The same data with the table for another of its labels, which count from 0. */
DynLabel label_next(DynLabel label);
DynLabel label_part(DynDraw object, int part);

/* `context`, with its cursor only if that is in this part. */
DrawContext label_part_context(const DrawContext *context, int part);

LabelLayout label_layout(DynLabel label, const DrawContext *context);
void label_set_text(DynLabel label, const char *text);
bool label_takes_spans(DynLabel label);

/* Sets the text and its spans. A label that takes no spans gets only the text. */
void label_set_rich_text(DynLabel label, const char *text, const Spans *spans);

bool label_takes_placeholder(DynLabel label);
void label_set_placeholder(DynLabel label, const char *text);

/* Helpers for the types that implement Label, and for the text editor. */

/* Each keeps the spans within the text, whichever of the two is set. */
void rich_text_set_text(const char **text, const Spans **spans, const char *to);
void rich_text_set_spans(const char *text, const Spans **spans, const Spans *to);

/* For a struct with a text `member` and `const Spans *spans`: defines `name_set_text` and
 * `name_set_spans` for its Label table, and the setters that RICH_TEXT uses. `linkage` is `static`
 * or `extern`. */
#define DEFINE_RICH_TEXT(linkage, name, Struct, member)                                            \
    linkage void name##_set_text(void *self, const char *to) {                                     \
        rich_text_set_text(&((Struct *)self)->member, &((Struct *)self)->spans, to);               \
    }                                                                                              \
    linkage void name##_set_spans(void *self, const Spans *to) {                                   \
        rich_text_set_spans(((Struct *)self)->member, &((Struct *)self)->spans, to);               \
    }                                                                                              \
    linkage void name##_put_text(void *self, Value value) {                                        \
        name##_set_text(self, value.text ? value.text : "");                                       \
    }                                                                                              \
    linkage void name##_put_spans(void *self, Value value) {                                       \
        name##_set_spans(self, value.spans);                                                       \
    }                                                                                              \
    DECLARE_RICH_TEXT(linkage, name)

#define DECLARE_RICH_TEXT(linkage, name)                                                           \
    linkage void name##_set_text(void *self, const char *to);                                      \
    linkage void name##_set_spans(void *self, const Spans *to);                                    \
    linkage void name##_put_text(void *self, Value value);                                         \
    linkage void name##_put_spans(void *self, Value value)

/* The two entries of the property table. */
/* clang-format off */
#define RICH_TEXT(name, Struct, member)                                         \
    {TEXT(Struct, member), .set = name##_put_text, .group = #member},           \
    {PROPERTY(Struct, spans, PROPERTY_SPANS, const Spans *),                    \
     .set = name##_put_spans, .group = #member}
/* clang-format on */

/* `layout`, centred on the top of its box if it is `at_top` and otherwise on the middle, in a box
 * as wide as its longest line once it is wrapped at `width`. A word is never split. */
LabelLayout label_wrapped(LabelLayout layout, const DrawContext *context, double width);

/* `layout` as a caption, centred under a picture of that size. */
LabelLayout label_as_caption(LabelLayout layout, const DrawContext *context, Size picture);

/* `layout` as a list, whose lines are edited on a sheet that covers an object of that size. */
LabelLayout label_as_sheet(LabelLayout layout, const DrawContext *context, Size object);

/* Paints the text, with the caret and selection if the context has them. */
void label_paint(LabelLayout layout, const DrawContext *context, DynPainter painter);

/* Encloses what label_paint paints, if it can without shaping the text. */
Rect label_bounds(LabelLayout layout, const DrawContext *context);

/* The box of the text that is shown; nowhere if there is none and none is being typed. */
Rect label_rect(const LabelLayout *layout, const DrawContext *context);

TextStyle label_style(const LabelLayout *layout);

/* Where `shown` goes, before any scrolling. */
Rect label_place(const LabelLayout *layout, const char *shown);

/* The Rects that cover a range of bytes in the text, less those that are scrolled out of sight. */
GArray *label_range_rects(const LabelLayout *layout, size_t start, size_t end);

#define LABEL_DOT "•"

/* The text as it is shown, which is dots if it is secret, for the caller to free. */
char *label_disguise(const LabelLayout *layout, const char *text);
