#include "base/progress.h"

_Thread_local Progress *progress_here;
