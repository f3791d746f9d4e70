/* Shows the editor's banners, under the toolbar. */
#pragma once

#include "ui/kit/builder.h"

void banners_build(Ui *ui);
