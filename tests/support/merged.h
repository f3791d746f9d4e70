/* Merging, for the tests of it. */
#pragma once

#include "support/support.h"

typedef struct {
    char *text, *conflicts; /* the latter a line each */
    Drawing *drawing;
} Result;

void result_finish(Result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Result, result_finish)

/* Takes the three files. */
Result merge_files(GBytes *base, GBytes *ours, GBytes *theirs);

Result merge_drawings(const Drawing *base, const Drawing *ours, const Drawing *theirs);

/* As it is after saving and opening. */
Drawing *reopened(const Drawing *drawing);
