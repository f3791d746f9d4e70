/* Excalidraw's elements are a flat list that is tied together by ids. An intake takes them one at a
 * time, makes each object at once where it can, and keeps little more than the ties till the end.
 */
#pragma once

#include "base/json.h"
#include "formats/drawing.h"
#include "formats/losses.h"

typedef struct Intake Intake;

Intake *intake_new(void);
void intake_free(Intake *intake);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Intake, intake_free)

/* What has been lost so far, which may be added to. */
Losses *intake_losses(Intake *intake);

/* Reads one element. A failure, here or in intake_finish, is a JSON_ERROR. */
bool intake_add(Intake *intake, const Json *element, GError **error);

/* Makes the drawing; call it once. `files`, which may be NULL, holds the images. If `is_whole`, a
 * reference to a missing element counts among the losses. */
Drawing *intake_finish(Intake *intake, const Json *files, bool is_whole, GError **error);
