/* What the options mean, for every format alike. */
#pragma once

#include "formats/export.h"

/* Finds the frame that the options name; SCENE_NONE if they name none. */
bool export_find_frame(const Scene *scene, const ExportOptions *options, size_t *frame,
                       GError **error);

/* The part of the drawing that shows the frame or, for SCENE_NONE, everything. */
Rect export_area(Scene *scene, size_t frame, const ExportOptions *options);

/* The part that shows loose objects, which have that ink. */
Rect export_area_around(Rect content, const ExportOptions *options);

double export_scale(Rect area, const ExportOptions *options);
Size export_pixel_size(Rect area, double scale);
Color export_background(const Drawing *drawing, const ExportOptions *options);

/* The frame and its descendants or, for SCENE_NONE, every object. */
Indexes *export_objects(const Scene *scene, size_t frame);
