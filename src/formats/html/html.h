/* A drawing as one web page that needs nothing else, and in which its flow works as in Play.
 *
 * Each object paints itself to SVG, and over each widget lies the real input for its role. What
 * the page does is in assets/html. */
#pragma once

#include "formats/export/export.h"

/* Exports the page. With a frame in the options, it starts there and holds only the screens that
 * can be reached. */
GBytes *export_html(Drawing *drawing, const ExportOptions *options, GError **error);
