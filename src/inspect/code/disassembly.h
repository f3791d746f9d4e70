/* A function's instructions, read from this process. Capstone is loaded at the first call. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { FLOW_ON, FLOW_JUMP, FLOW_CALL } ControlFlow;

typedef struct {
    size_t offset; /* from the function's start */
    ControlFlow flow;
    bool is_indirect; /* where it goes is in a register or in memory, and is not an import */
    /* Such as "call paint_fill". A target within the function is its offset, as in "jne +44". */
    char text[128];
} Instruction;

/* How many are a function's "first instructions". */
enum { FIRST_INSTRUCTIONS = 16 };

/* A GArray of Instruction, up to the function's end or `limit` of them. It is empty if there is no
 * code at that address, or if `disassembly_fault` says why. */
GArray *disassemble(uintptr_t function, size_t limit);

/* Why no instructions can be read, as a sentence; NULL if they can. */
const char *disassembly_fault(void);

typedef enum { MACHINE_X86_64, MACHINE_AARCH64, MACHINE_COUNT } Machine;

/* The same, of `size` bytes in this process that are code for any machine. */
GArray *disassemble_as(Machine machine, uintptr_t start, size_t size, size_t limit);
