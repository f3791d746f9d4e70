/* The debug information of this process, for those who read it with libdw. */
#pragma once

#ifdef HAVE_LIBDW
#include <elfutils/libdw.h>
#include <stdint.h>

/* The compilation unit that holds a function, which lasts for good; NULL if it has no debug
 * information. memory.c defines it, since that keeps the modules open. */
Dwarf_Die *debug_unit_of(uintptr_t function);
#endif
