/* A drawing as a scene that Excalidraw can edit. It holds only what can be seen. */
#pragma once

#include "formats/export/export.h"

GBytes *export_excalidraw(Drawing *drawing, const ExportOptions *options, GError **error);
