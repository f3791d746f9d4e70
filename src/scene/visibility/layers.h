/* The objects of one page as a pile of layers, which says what lies over any of them.
 *
 * An object is recorded only when it is asked about, and only so many recordings are kept. */
#pragma once

#include "base/progress.h"
#include "paint/culling/mask.h"
#include "paint/picture_ink.h"
#include "scene/scene.h"

typedef struct Layers Layers;

/* The arguments are as for visible_new. Layers count from 0, at the back. */
Layers *layers_new(const Scene *scene, const Indexes *objects, const bool *switchable,
                   Progress *progress);
void layers_free(Layers *layers);

/* As for visible_let_scroll. */
void layers_let_scroll(Layers *layers, const bool *scrolls);
bool layers_scrolls(const Layers *layers, size_t index);

size_t layers_count(const Layers *layers);
size_t layers_index(const Layers *layers, size_t layer);

/* The layer of an index in the scene; SCENE_NONE if that is hidden, or not on the page. */
size_t layers_find(const Layers *layers, size_t index);

/* The layer's object's own drawing, for the caller to unref. */
Picture *layers_picture(Layers *layers, size_t layer);
InkSurvey layers_ink(Layers *layers, size_t layer);

/* False if surely no ink of those kinds lies over the layer within the area. */
bool layers_may_cover(Layers *layers, size_t layer, InkKinds kinds, Rect area);

/* A quick test of whether broad ink hides all of the area, which may say no though it does. */
bool layers_surely_hide(Layers *layers, size_t layer, Rect area);

/* Covers the mask with what lies over the layer. */
void layers_cover(Layers *layers, size_t layer, Mask *mask);

/* Whether the object, with that ink, is too faint to see even with nothing over it. A box or an
 * ellipse that is filled still shows then, as a tint. */
bool is_too_faint(const Scene *scene, size_t index, const InkSurvey *ink);
