/* What an address of this process points into, as the kernel and the symbol table tell it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

typedef struct {
    char permissions[5]; /* such as "r--p"; empty if nothing is mapped there */
    char module[64];     /* the file's name, "heap", or "anonymous" */
} Mapping;

Mapping mapping_at(uintptr_t address);

/* What the module that holds an address says of it. The texts last for good. */
typedef struct {
    uintptr_t address;
    const char *module; /* the file's name; NULL if the address is in no program or library */
    uintptr_t offset;   /* from the module's start, as addr2line takes it */
    /* The function or static object that starts there. NULL if a library is stripped, or the
     * program was built without libdw. */
    const char *symbol;
    const char *file; /* where that function is defined; NULL without debug information */
    int line;
    const char *path;   /* of that file, where it was compiled */
    bool is_in_program; /* and not in a library or a plug-in */
    time_t built_at;    /* when the module's file was written */
} Origin;

/* Looks an address up. The result is cached for good, since modules are taken to stay loaded. */
const Origin *origin_of(uintptr_t address);
