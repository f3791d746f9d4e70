/* The fuzzer: one libFuzzer program, with a target for each reader. */
#pragma once

#include "formats/drawing.h"

/* Between the parts of an input that has several. */
#define PART_BREAK "\n--part--\n"

/* Each makes inputs for one reader from a drawing of ours, and adds them to `seeds` as GBytes. */
void seed_drawing(Drawing *drawing, GPtrArray *seeds);
void seed_journal(Drawing *drawing, GPtrArray *seeds);
void seed_clipboard(Drawing *drawing, GPtrArray *seeds);
void seed_settings(Drawing *drawing, GPtrArray *seeds);
void seed_excalidraw(Drawing *drawing, GPtrArray *seeds);
void seed_library(Drawing *drawing, GPtrArray *seeds);
void seed_embedded(Drawing *drawing, GPtrArray *seeds);
void seed_merge(Drawing *drawing, GPtrArray *seeds);

/* Strings such as `,"radius":0`, for each property at the ends of its range. */
const GPtrArray *known_members(void);

/* Fills the folder "corpus", and writes the dictionary "words". */
void seeds_write(void (*seed)(Drawing *drawing, GPtrArray *seeds), const char *source_folder);
