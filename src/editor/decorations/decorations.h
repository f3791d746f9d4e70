/* What Edit shows over the drawing. All of it is painted on screen. */
#pragma once

#include "editor/editor.h"

/* Paints frames' names, the hover, the selection and the tool's own decorations. */
void editor_paint_decorations(const Editor *editor, DynPainter painter);

/* Lights the objects that the connector's ends are attached to. Any other id shows nothing. */
void paint_attachments(const Editor *editor, Id connector, DynPainter painter);

/* Lights up the outline of the object, if there is one with that id. */
void paint_glow(const Editor *editor, Id id, DynPainter painter);
