/* Which objects a page must hold. What no click can bring to light is left out of the file. */
#pragma once

#include "formats/export/export.h"
#include "object/label.h"
#include "scene/visibility/visible.h"

typedef struct {
    bool is_present;    /* it is shown, or steps can show it */
    bool is_screen;     /* it is a frame that the page can show alone */
    bool is_revealed;   /* a step shows it, if its parent is shown */
    bool is_switched;   /* a step shows or hides it */
    bool is_relabelled; /* a step sets its label */
    bool is_consulted;  /* its value is asked for by name, though it may never be seen */
    bool is_quoted;     /* and that value is shown elsewhere, in a text or by what follows it */
    bool is_template;   /* what can be seen of its label names a widget in braces */
    bool is_blank;      /* it is present only for its steps: nothing of it can be seen */
    bool is_buried;     /* neither a click nor a key can set off its steps */
} Fate;

typedef struct {
    const Scene *scene;
    Fate *fates;         /* one for each object */
    Indexes *screens;    /* those that are present; none if the whole canvas is the screen */
    size_t start;        /* SCENE_NONE for the whole canvas */
    GHashTable *widgets; /* name to index */
    Visible *visible;    /* of the objects that are present */
    Progress *progress;
    ExportTheme theme; /* this and the next are from plan_set_theme */
    Indexes *images;   /* those that keep what lies on them light */
} Plan;

/* `frame` is where to start, or SCENE_NONE to offer every screen that is shown. */
Plan plan_new(Scene *scene, size_t frame, Progress *progress);
void plan_finish(Plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_finish)

/* The object's steps; NULL if it has none, or none that the page needs. */
const Steps *plan_steps(const Plan *plan, size_t index);

/* The screen that going to the object shows, or SCENE_NONE. */
size_t plan_screen_of(const Plan *plan, size_t index);

/* Whether the script changes the object's label. */
bool plan_has_live_label(const Plan *plan, size_t index);

/* Whether a `set` step changes the object's label, rather than its value. */
bool set_changes_label(DynDraw object);
