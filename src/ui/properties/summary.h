/* What the selected objects have in common, found in one scan and kept until they change, so that
 * building the panel does not slow with the selection. With nothing selected, it is the style of
 * what the tool would add. */
#pragma once

#include "editor/editor.h"
#include "editor/layout/colors.h"

typedef struct {
    const Property *property; /* of the first object that has one of its name */
    Value value;              /* that object's; a reference of its own */
    Symbol color_name;        /* the named colour that they are all bound to, or 0 */
    bool is_mixed;
    bool is_secret;
    bool is_used; /* by any of them */
} Finding;

/* All zero is a summary that has not been made yet. */
typedef struct {
    GArray *findings;       /* of Finding, for the kinds that a panel can edit */
    const ObjectType *type; /* of all that are selected; NULL if they differ */
    const char *tool_title; /* of what the tool creates, while nothing is selected */
    size_t count;           /* how many are selected */
    Rect box;               /* of the only one, before turning, or else around them all */
    Point origin;           /* of the frame that they are all in; positions are shown from there */
    bool is_stacked;        /* stacks place them all */
    bool can_hug, can_fill; /* any of them */
    GArray *colors;         /* of Swatch: those that they use; NULL for one object on its own */

    /* What it was made from. */
    GArray *selection;
    uint32_t generation, version;
    size_t weight; /* how many objects the scan passed */
} Summary;

/* Brings the summary up to date. A large selection is not scanned again until the gesture that is
 * changing it is over. */
void summary_update(Summary *summary, const Editor *editor);
void summary_finish(Summary *summary);

/* The finding for a property, borrowed; NULL if no selected object has the property. */
const Finding *summary_find(const Summary *summary, const char *name);

/* Whether the selected objects themselves hold the property, rather than a group's members. */
bool property_is_of_roots(const Property *property);

/* Whether the object has an angle of its own. Frames and groups do not. */
bool scene_object_turns(const Scene *scene, size_t index);
