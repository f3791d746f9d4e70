/* Pictures of a drawing. */
#pragma once

#include "base/progress.h"
#include "formats/drawing.h"

enum { EXPORT_PADDING_LIMIT = 100000 };

typedef enum { EXPORT_LIGHT, EXPORT_DARK, EXPORT_AUTO } ExportTheme;

/* All zero: everything, at scale 1, on the drawing's background, with the usual padding. */
typedef struct {
    const char *frame; /* the name or id of the one frame to show */
    double width;      /* in pixels; it decides the scale */
    double scale;
    bool has_padding;
    double padding;
    bool has_background;
    Color background;
    /* Whole subtrees to show in place of everything; borrowed. Any other object that hides a part
     * of them is drawn too. */
    const Indexes *only;
    /* If what is shown is an annotated image, each of its pixels becomes one pixel, unchanged,
     * however it is placed. Anything else follows `width` and `scale`. */
    bool at_source_size;
    Progress *progress; /* may be NULL */
    /* May be NULL. If the format drops something, it gets a phrase for the caller to free, such as
     * "2 steps, 1 halo"; otherwise it is left alone. */
    char **losses;
    ExportTheme theme;
} ExportOptions;

/* The options that mean something to a format. */
typedef enum {
    TAKES_FRAME = 1 << 0,
    TAKES_SELECTION = 1 << 1,
    TAKES_SCALE = 1 << 2,
    TAKES_BACKGROUND = 1 << 3,
    TAKES_PADDING = 1 << 4,
    TAKES_THEME = 1 << 5,
    TAKES_ALL = (1 << 6) - 1,
    TAKES_AUTO_THEME = 1 << 6, /* it can follow its reader's setting */
} ExportTakes;

typedef struct {
    const char *ending; /* with its dot */
    const char *title;
    GBytes *(*export)(Drawing *drawing, const ExportOptions *options, GError **error);
    ExportTakes takes;
    const char *unit;      /* the unit of its size; NULL if it has none */
    const char *of_frames; /* what it makes of frames; NULL if all is one picture */
    bool (*allows_size)(double width, double height); /* NULL: any */
    bool shrinks_to_fit;                              /* when no size is asked for */
    bool reopens;                                     /* it is a picture that holds its objects */
} ExportFormat;

/* Every export format, up to a row of zeros. */
extern const ExportFormat export_formats[];

/* The format for the path's ending, in any letter case. An error lists the endings. */
const ExportFormat *export_format_for(const char *path, GError **error);

/* Fails if the options ask for only a frame or the selection, and the format cannot do that. */
bool export_format_accepts(const ExportFormat *format, const ExportOptions *options,
                           GError **error);

/* The bytes for a file at `path`, which is not touched. The same input gives the same bytes. */
GBytes *export_drawing(Drawing *drawing, const char *path, const ExportOptions *options,
                       GError **error);

/* Fails if the export has been cancelled. Exporters call it as they work. */
bool export_goes_on(const ExportOptions *options, GError **error);

GBytes *export_png(Drawing *drawing, const ExportOptions *options, GError **error);
GBytes *export_svg(Drawing *drawing, const ExportOptions *options, GError **error);

/* A PNG of everything, shrunk if need be to fit a square with that many pixels a side. */
GBytes *export_thumbnail(Drawing *drawing, double side, GError **error);

/* A PDF with a page for each frame, and one more for what is outside them. A unit is a point. */
GBytes *export_pdf(Drawing *drawing, const ExportOptions *options, GError **error);

/* Plain text: the words that its picture shows, with each text on a line of its own. */
GBytes *export_words(Drawing *drawing, const ExportOptions *options, GError **error);

/* The native format, without the pixels that are cropped or redacted. */
GBytes *export_copy(Drawing *drawing, const ExportOptions *options, GError **error);
