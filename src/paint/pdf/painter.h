/* The Painter that writes PDF, through cairo, with text that can be searched. */
#pragma once

#include "paint/painter.h"

/* The longest side, in points, of a page that every reader opens. */
enum { PDF_PAGE_LIMIT = 14400 };

typedef struct PdfFile PdfFile;

/* Starts a PDF. `last_height` is the height, in points, that its last page will have. */
PdfFile *pdf_file_new(double last_height);

/* Frees the file and gives its bytes, which hold no date. If cairo failed, it gives NULL and a
 * static `problem`. */
GBytes *pdf_file_finish(PdfFile *file, const char **problem);

/* Starts the next page, which ends when its painter is dropped. Pages count from 0. A `title`
 * that is not NULL gives it a bookmark. */
BoxPainter pdf_page_new(PdfFile *file, Size size, Transform to_points, const char *title);

/* Makes an area of the current page, in points, lead to an earlier or a later one. */
void pdf_add_link(PdfFile *file, Rect area, size_t page);
