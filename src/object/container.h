/* Container: the trait of objects that hold others. Children name their container as their parent,
 * so it has no list of them, and sees them only when it is asked to arrange them. */
#pragma once

#include "object/draw.h"

typedef enum {
    CLIPS_CHILDREN = 1 << 0,    /* to its outline */
    TAKES_DROPS = 1 << 1,       /* what is drawn in it, or dragged into it, becomes its child */
    IS_SCREEN = 1 << 2,         /* it has a title, Play shows it alone, and a PDF gives it a page */
    ARRANGES_CHILDREN = 1 << 3, /* it has `arrange`, and their order is that of its layout */
    /* It has no box of its own, but that around its children, with which it is picked, resized
     * and deleted. It can have no other flag. */
    WRAPS_CHILDREN = 1 << 4,
    GROWS_FOR_CHILDREN = 1 << 5, /* on any side, so that they stay within its `insets` */
    HOLDS_LANES = 1 << 6,        /* its children that grow are kept side by side, in their order */
    IS_MASTER = 1 << 7,   /* it is a component, and its children are what its instances show */
    IS_INSTANCE = 1 << 8, /* the scene keeps its children as copies of its master's */
} ContainerFlag;

typedef struct {
    double left, top, right, bottom;
} ChildInsets;

/* The side on which a lane has its heading. Lanes that are headed on the left are rows. */
typedef enum { BAND_NONE, BAND_TOP, BAND_LEFT } LaneBand;

typedef struct {
    Rect box; /* upright, in the container's own coordinates */
} Child;

typedef enum { FLOW_NONE, FLOW_DOWN, FLOW_RIGHT } FlowDirection;
typedef enum { ACROSS_START, ACROSS_CENTER, ACROSS_END, ACROSS_STRETCH } FlowAlign;
typedef enum { ALONG_START, ALONG_CENTER, ALONG_END, ALONG_APART } FlowJustify;

/* How a stack lays its children out: a subset of CSS flexbox. */
typedef struct {
    double gap, padding;
    double side_padding; /* on the left and the right; 0 means `padding` */
    int direction;       /* a FlowDirection */
    int align;           /* a FlowAlign: where a child lies across the direction */
    int justify;         /* a FlowJustify: where the children lie along it, if there is room over */
    bool wrap;
} Flow;

typedef struct {
    AnyVTable any;
    size_t flags; /* ContainerFlags; a vtable is made of whole words */
    /* Sets the box of each child that is shown, and returns the container's own size. Arranging the
     * result again must change nothing. Default: children stay where they are put. */
    Size (*arrange)(const void *self, Size size, Child *children, size_t count);
    /* How many of the children come before one that is dropped at the point. Default: all of
     * them. */
    size_t (*drop_index)(const void *self, const Child *children, size_t count, Point at);
    /* How far its children keep from each edge, if it grows for them. Default: not at all. */
    ChildInsets (*insets)(const void *self, const DrawContext *context);
    /* The band that it has as a lane, or gives to the lanes that it holds. Default: none. */
    LaneBand (*band)(const void *self);
    /* Called when it becomes a lane. Default: it looks as it did. */
    void (*set_band)(void *self, LaneBand band);
    /* The rules by which the scene stacks its children, for a container with no `arrange`.
     * Default: no direction, so they stay where they are put. */
    Flow (*flow)(const void *self);
} ContainerVTable;

DECLARE_DYN(Container);

extern const Trait container_trait;

/* The object as a Container. Its vtable is NULL if the object is no container. */
DynContainer container_of(DynDraw object);

bool type_is_container(const ObjectType *type);

/* Whether the type is a container, and has the flag. */
bool type_has_flag(const ObjectType *type, ContainerFlag flag);

/* Whether objects of the type can be stacks. */
bool type_can_flow(const ObjectType *type);

/* Whether the object is a container with a box of its own, which can be resized without its
 * children. */
bool object_is_boxed_container(DynDraw object);

/* The dispatch functions. Each calls its slot, or runs the default if the slot is NULL. */
Size container_arrange(DynContainer container, Size size, Child *children, size_t count);
size_t container_drop_index(DynContainer container, const Child *children, size_t count, Point at);
ChildInsets container_insets(DynContainer container, const DrawContext *context);
LaneBand container_band(DynContainer container);
void container_set_band(DynContainer container, LaneBand band);
Flow container_flow(DynContainer container);
