/* What the loader and the unwinder know of the code in this process. Stripping leaves all of it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* In bytes; 0 if no function starts there, or it has no unwind table. */
size_t function_size(uintptr_t function);

/* The name of what the loader has bound that word of a global offset table to; or NULL. */
const char *import_at(uintptr_t word);
