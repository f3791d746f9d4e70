/* Stacks a window's layers, and repaints only where one of them changed. From the back: the canvas,
 * decorations such as the selection, the app's controls, and what floats over those. */
#pragma once

#include "render/decoration_layer.h"

typedef struct Compositor Compositor;

/* The compositor borrows both the controls' scene and the canvas's. */
Compositor *compositor_new(Scene *controls);
void compositor_free(Compositor *compositor);
void compositor_set_canvas(Compositor *compositor, Scene *canvas);

typedef struct {
    const View *view;   /* of the canvas */
    const View *screen; /* of the controls */
    Backdrop backdrop;
    Pace pace;                               /* of the canvas */
    Picture *under_controls, *over_controls; /* which the compositor takes */
    Rect unwatched; /* on screen: changes there are neither counted nor flashed */
    bool shows_flashes;
    int64_t now;
} Layers;

/* Paints a frame, and returns the region that changed, for the caller to destroy. */
cairo_region_t *compositor_paint(Compositor *compositor, const Layers *layers,
                                 cairo_surface_t *window, bool repaints_all);

/* How many pixels the last paint changed, not counting flashes or the unwatched area. */
size_t compositor_changed_pixels(const Compositor *compositor);
TileUse compositor_tile_use(const Compositor *compositor);

/* Whether a flash is still fading, so another paint would differ. */
bool compositor_is_flashing(const Compositor *compositor);

/* Whether the last paint had time for all of the canvas. */
bool compositor_is_settled(const Compositor *compositor);

/* Whether an SVG is yet to be shown sharply, so that another frame is needed soon. */
bool compositor_has_drafts(const Compositor *compositor);
