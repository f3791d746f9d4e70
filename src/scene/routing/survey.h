/* Puts a scene on a board: only as much of it as the router comes to look at. */
#pragma once

#include "scene/connectors/terminals.h"
#include "scene/routing/board.h"

/* A connector of the scene. Every Wire on a survey's board is the start of one. */
typedef struct {
    Wire wire;
    size_t index;
    bool is_laid;
    bool minds_habit;    /* see plan_route */
    Terminals terminals; /* once the wire has ends */
} Link;

typedef struct {
    Scene *scene;
    Board *board;
    bool wants_obstacles;
    guint8 *is_met;    /* for each object */
    GHashTable *links; /* from an index to its Link, which this owns */
} Survey;

/* The scene's order must stay as it is while the survey lasts. */
Survey *survey_new(Scene *scene, bool wants_obstacles, size_t loose_wires);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

/* The connector's link, borrowed. If it is new, it is for the caller to lay. */
Link *survey_link(Survey *survey, size_t index);

void survey_lay(Survey *survey, Link *link);
void survey_lift(Survey *survey, Link *link);

/* Gives the wire its ends, unless it has them. It fails if there is nothing to route between. */
bool survey_find_ends(const Survey *survey, Link *link);

/* How far the open transaction has moved the object. NANs if it has resized or turned it. */
Point shift_of(const Scene *scene, size_t index);

/* Whether the connector is an elbow that goes round other objects. */
bool is_avoiding(const Scene *scene, size_t index);
