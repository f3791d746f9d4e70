/* The images that only undo steps hold. Their pixels can be decoded again, so those are given up
 * long before any step is. */
#pragma once

#include "scene/transaction.h"

bool transaction_holds_images(Transaction *transaction);

/* One pass over the steps of a history, from the newest to the oldest. */
typedef struct ImageSweep ImageSweep;

ImageSweep *image_sweep_new(const Scene *scene);
void image_sweep_free(ImageSweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ImageSweep, image_sweep_free)

/* Once enough pixels have been passed, puts images that have none in place of the step's. Returns
 * the bytes of those that neither the scene nor a newer step holds. */
size_t image_sweep_step(ImageSweep *sweep, Transaction *transaction);
