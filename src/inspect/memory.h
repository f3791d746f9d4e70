/* What an address of this process points into, as the kernel and the symbol table tell it. */
#pragma once

#include <stdint.h>

typedef struct {
    char permissions[5]; /* such as "r--p"; empty if nothing is mapped there */
    char module[64];     /* the file's name, "heap", or "anonymous" */
} Mapping;

Mapping mapping_at(uintptr_t address);

/* The function or static object that starts at the address. NULL if the program is stripped, or
 * was built without libdw. */
const char *name_at(uintptr_t address);
