/* What a connector's ends are on, as plain geometry. Private to scene/. */
#pragma once

#include "object/connector.h"
#include "scene/connectors/routes.h"
#include "scene/scene.h"

typedef struct {
    Terminal at[2];
    size_t targets[2];  /* SCENE_NONE for an end that follows nothing */
    PortList *ports[2]; /* which the terminals borrow; may be NULL */
} Terminals;

/* `points` are the connector's, in the document. It fails if there are too few of them to say where
 * a free end is. */
bool terminals_init(Terminals *terminals, const Scene *scene, size_t index, const GArray *points);
void terminals_finish(Terminals *terminals);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Terminals, terminals_finish)

bool connector_is_loop(DynDraw connector);
bool connector_is_elbow(DynDraw connector);

/* Whether it is a loop round a corner of its object. An elbow between two ports of one object is
 * routed like any other. */
bool connector_goes_round_corner(DynDraw connector);
