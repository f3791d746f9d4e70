/* The open drawing, with its file, its undo history and its journal. editor/files/ opens, saves and
 * closes it, and editor/editor.c begins and ends its edits. */
#pragma once

#include "editor/decorations/links.h"
#include "editor/files/autosave.h"
#include "editor/files/watch.h"
#include "formats/drawing.h"
#include "scene/history.h"

typedef struct {
    Drawing *drawing;
    uint32_t generation; /* changes when another drawing takes its place */
    char *path;          /* where Save writes; NULL until the user says */
    char *source;        /* the file it came from, if Save may not write there */
    char *path_to_open;  /* once the user has said what becomes of this drawing */
    History history;
    Links *links;
    Autosave autosave;
    bool is_rehearsing; /* an edit goes into the journal, and is then taken back without a word */
    Watch watch;
    struct Exporting *exporting; /* private to editor/files/exporting.c */
} Document;
