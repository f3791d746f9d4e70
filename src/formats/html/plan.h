/* Which objects a page must hold. What no click can bring to light is left out of the file. */
#pragma once

#include "formats/export/export.h"
#include "object/expression/expression.h"
#include "object/label.h"
#include "scene/visibility/visible.h"

typedef struct {
    bool is_present;    /* it is shown, or steps can show it */
    bool is_screen;     /* it is a frame that the page can show alone */
    bool is_revealed;   /* a step shows it, if its parent is shown */
    bool is_dialog;     /* a step opens it */
    bool is_switched;   /* a step or a binding shows or hides it */
    bool is_relabelled; /* a step or a binding sets its label */
    bool is_consulted;  /* its value is asked for by name, though it may never be seen */
    bool is_quoted;     /* and that value is shown elsewhere, or goes into an expression */
    bool is_template;   /* what can be seen of its label has a placeholder */
    bool is_blank;      /* it is present only for its steps: nothing of it can be seen */
    bool is_buried;     /* neither a click nor a key can set off its steps */
    bool is_fluid;      /* the browser may give it another size (layout.h) */
} Fate;

typedef struct {
    size_t owner;
    const Step *step;
} Setter;

typedef struct {
    Scene *scene;
    Fate *fates;         /* one for each object */
    Indexes *screens;    /* those that are present; none if the whole canvas is the screen */
    size_t start;        /* SCENE_NONE for the whole canvas */
    GHashTable *setters; /* an object's index to an array of the Setters of it */
    bool *scrolls;       /* as for visible_let_scroll */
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

/* The object's binding of that property, borrowed, if its result can change; otherwise NULL. */
const Expression *plan_binding(const Plan *plan, size_t index, const Property *property);

/* The property that holds the object's label; NULL if none does. */
const Property *plan_label_property(const Plan *plan, size_t index);

/* Whether a `set` step changes the object's label, rather than its value. */
bool set_changes_label(DynDraw object);
