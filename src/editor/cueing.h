/* Acts on a drawing's cues (interact/cues.h), in Play. */
#pragma once

#include "editor/editor.h"

/* Lets go of what the overlay showed of another screen, and follows this one's first `inspect`. */
void cue_arrival(Editor *editor);

/* The object has been activated. Its cue may end Play, or replace the drawing. */
void cue_activation(Editor *editor, Id id);
