/* Connector: the trait of lines whose ends follow other objects.
 *
 * The type keeps its line in a property of the kind PROPERTY_POINTS, and each end's target in one
 * of the kind PROPERTY_ID, so that copying and merging see them. The scene works out the points. */
#pragma once

#include "object/draw.h"

typedef enum { END_FROM, END_TO } ConnectorEnd;

typedef enum {
    ROUTE_STRAIGHT,
    ROUTE_CURVED, /* the type bends the line through the points */
    ROUTE_ELBOW,  /* the scene works out the corners too */
} Routing;

typedef struct {
    Id target;        /* 0 for a free end */
    Point aim;        /* as fractions of the target's box */
    const char *port; /* borrowed: the name of a side or of one of the target's ports, or NULL */
} Attachment;

#define AIM_AT_MIDDLE ((Point){0.5, 0.5})

typedef struct {
    AnyVTable any;
    /* What the end is attached to. */
    Attachment (*attachment)(const void *self, ConnectorEnd end);
    /* Stores the end's attachment. A type that does not keep the aim gives AIM_AT_MIDDLE back. */
    void (*attach)(void *self, ConnectorEnd end, Attachment attachment);
    /* How the line runs between its ends. Default: ROUTE_STRAIGHT. */
    Routing (*routing)(const void *self);
    /* How far along the line its label is, from 0 to 1. Default: NAN, and the label cannot
     * slide. */
    double (*label_position)(const void *self);
    /* Moves the label to that position along the line. Default: nothing happens. */
    void (*slide_label)(void *self, double position);
    /* Whether an elbow goes round other objects. Default: it does not. */
    bool (*avoids)(const void *self);
    /* The user's own corners, borrowed, which an elbow passes through in order. They are the value
     * of its property for PURPOSE_VIA. Default: NULL, for none. */
    const Points *(*via)(const void *self);
} ConnectorVTable;

DECLARE_DYN(Connector);

extern const Trait connector_trait;

/* The object as a Connector. Its vtable is NULL if the object is no connector. */
DynConnector connector_of(DynDraw object);

bool object_is_connector(DynDraw object);

/* The dispatch functions. Each calls its slot, or runs the default if the slot is NULL. */
Attachment connector_attachment(DynConnector connector, ConnectorEnd end);
void connector_set_attachment(DynConnector connector, ConnectorEnd end, Attachment attachment);
Routing connector_routing(DynConnector connector);
double connector_label_position(DynConnector connector);
void connector_set_label_position(DynConnector connector, double position);
bool connector_avoids(DynConnector connector);
const Points *connector_via(DynConnector connector);

/* The id that the end is attached to; 0 if it is free, or the object is no connector. */
Id object_end_target(DynDraw object, ConnectorEnd end);
