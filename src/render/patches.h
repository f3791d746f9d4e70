/* Paints parts of a scene into surfaces: recorded on this thread, then replayed on all of them. */
#pragma once

#include "render/pictures.h"
#include "render/regions.h"

/* What lies under a scene. */
typedef struct {
    Color color;
    double grid;  /* the distance between its lines in the document; 0: none */
    bool is_dark; /* the scene's colours are mapped for dark paper */
} Backdrop;

/* A part of one surface to paint afresh. No two patches share a surface. */
typedef struct {
    cairo_surface_t *surface; /* NULL: all background, so none is needed yet */
    Point origin;             /* of the surface, in the scaled document */
    PixelRect area;           /* within the surface */
    GArray *placed;           /* what has ink there, back to front; may be NULL */
    Rect ink;                 /* the bounds of `placed`, within the surface */
    bool is_uncleared;        /* all of the surface needs clearing, not only `area` */
    bool is_hurried;          /* for the window, which does not wait for an SVG */
    bool is_draft;            /* once painted: it shows an SVG whose sharp pixels were not ready */
    int64_t deadline;         /* the monotonic time by which to begin it; 0: none */
    bool is_late;             /* it missed the deadline, and was not painted */
    bool is_dark;             /* as a Backdrop */
} Patch;

/* The part of the document whose objects can put ink in the patch. */
Rect patch_reach(const Patch *patch, double scale);

/* Finds what each patch shows, with `scale` pixels to a document unit. */
void patches_collect(Patch *patches, size_t count, Scene *scene, PictureCache *cache, double scale);

bool patch_has_image(const Patch *patch);

/* Paints what the patch holds over what its surface has, on this thread. */
void patch_replay(Patch *patch, double scale);

/* Paints the patches that have a surface, and releases what was collected. */
void patches_paint(Patch *patches, size_t count, double scale, Backdrop backdrop);
