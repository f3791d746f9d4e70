/* Pictures that open again as objects. */
#pragma once

#include "formats/editable/embedding.h"
#include "formats/export/export.h"

GBytes *export_editable_png(Drawing *drawing, const ExportOptions *options, GError **error);
GBytes *export_editable_svg(Drawing *drawing, const ExportOptions *options, GError **error);
