/* Numbers with their units, short enough for a narrow column. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    char text[24];
} Amount;

/* "840 ns", "11 µs", "2.4 ms" */
Amount amount_of_time(int64_t nanoseconds);

/* "4800", "120 k", "2.4 M" */
Amount amount_of_things(size_t count);

/* "4800 B", "120 kB", "2.4 MB" */
Amount amount_of_bytes(size_t count);
