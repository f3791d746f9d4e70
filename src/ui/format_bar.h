/* Bold, italic and colours, beside a text that is being typed in. */
#pragma once

#include "ui/panel.h"

BoxPanel format_bar_new(void);
