/* A drawing that holds only what a picture of another shows. */
#pragma once

#include "formats/export/page.h"

/* The page's objects that can be seen, as object_as_pictured leaves them, with no names or steps.
 * What is left out is counted in `losses`. */
Drawing *drawing_as_pictured(const Drawing *drawing, const ExportPage *page, Losses *losses,
                             Progress *progress);
