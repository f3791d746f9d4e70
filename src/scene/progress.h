#include "trait/progress.h"
