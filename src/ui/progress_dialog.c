#include "ui/modal.h"
