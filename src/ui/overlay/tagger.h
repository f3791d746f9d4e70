/* Chooses the objects that the overlay marks, and finds room for their tags. */
#pragma once

#include "scene/query.h"
#include "ui/overlay/subject.h"
#include "ui/overlay/tags.h"

#define TAG_STYLE ((TextStyle){.font = FONT_MONO, .size = 10.5, .fit = TEXT_ONE_LINE})

/* Past this many in view, one object in each patch of the screen is marked. */
enum { MAX_MARKED = 400 };

typedef struct {
    Subject subject;
    Transform to_screen;
    double scale;  /* real pixels to one on screen */
    Rect visible;  /* objects outside it are not marked */
    Rect room;     /* tags stay in it */
    Rect obstacle; /* and out of this */
    Point pointer;
    Indexes *in_view;
    Indexes *marked;
    GHashTable *roles;
    GArray *wordings;
    GArray *tags;
} Tagger;

/* Fills in the fields from `in_view` on. */
Tagger tagger_laid_out(Tagger tagger);
void tagger_finish(Tagger *tagger);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tagger, tagger_finish)

/* The tags that it would cover give way, and the others stay where they are. */
void tagger_place_whole(const Tagger *tagger, size_t index, bool is_below);

/* Of an object's outline, on screen. */
Rect tagger_box(const Tagger *tagger, size_t index);
Color tagger_color(const Tagger *tagger, size_t index);
bool tagger_sees(const Tagger *tagger, size_t index);

/* The patches move with the drawing, so that the same objects stay marked as it is panned. */
bool tagger_is_first_in_patch(const Tagger *tagger, size_t index, Size patch, GHashTable *patches);
