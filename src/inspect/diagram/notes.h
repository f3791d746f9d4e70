/* What the pointer diagram says in words. */
#pragma once

#include "inspect/diagram/pointers.h"

/* What a cast to the viewed trait changes. For the caller to free. */
char *note_on_cast(const Pointers *pointers);

/* Where the data is. */
const char *note_on_data(const Pointers *pointers);

/* Why the cell's words are not what they were; NULL if they are. */
const char *note_on_change(const Pointers *pointers);

/* Such as "writable · heap", for the caller to free. */
char *note_on_mapping(uintptr_t address);

/* What a slot that points nowhere stands for. */
const char *note_on_slot(const Slot *slot);
