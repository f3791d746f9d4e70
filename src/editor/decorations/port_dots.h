/* The dots that show a node's ports. For the select tool they stand off the outline, clear of the
 * handles that resize; for an arrow's end they lie on it, where it would be dropped. */
#pragma once

#include "editor/editor.h"
#include "object/ports.h"

typedef struct {
    Id node;   /* 0 for no dot */
    Port port; /* in the document; its name is interned */
    Point at;  /* on screen */
} PortDot;

/* The dot that a press of the select tool would take. */
PortDot port_dot_under_pointer(const Editor *editor);

/* Paints those of the node at the pointer, if the tool is idle and has any use for them. */
void paint_idle_port_dots(const Editor *editor, DynPainter painter);

/* Paints the ports that the connector's ends keep to, and the others of the node at the pointer. */
void paint_end_port_dots(const Editor *editor, size_t connector, DynPainter painter);
