#include "editor/chore.h"
