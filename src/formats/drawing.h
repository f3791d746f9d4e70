/* A drawing: a scene, with what else its file holds. */
#pragma once

#include "scene/scene.h"

/* Nothing needs version 2 yet, so it is read as 1, which is always written. */
enum { FORMAT_VERSION = 1, NEWEST_VERSION_READ = 2, OBJECT_LIMIT = 5000000 };

#define DRAWING_ENDING ".dyndraw"

/* Where a drawing asks to be opened. */
typedef struct {
    double x, y;
    double zoom;
    Symbol unknown_keys;
} SavedView;

typedef struct {
    Scene *scene;
    Color background;
    bool has_view;
    SavedView view;
    Symbol unknown_keys;
    GHashTable *other_assets; /* key to URI, for those that no known property names */
    bool is_native;           /* it came from a drawing file, so it can be saved back there */
    const char *title;        /* static; what to call it while it has no file, or NULL */
    char *losses; /* what reading could not carry over, as "2 links, 1 embedded page"; or NULL */
} Drawing;

extern const Property drawing_properties[];
extern const Property saved_view_properties[];

Drawing *drawing_new(void);
void drawing_free(Drawing *drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Drawing, drawing_free)

/* A copy that does not change with the original. The two share their images and texts. */
Drawing *drawing_copy(const Drawing *drawing);

void drawing_copy_other_assets(Drawing *to, const Drawing *from);

/* Opens a drawing, ours or Excalidraw's, or an image, whatever the file is called. "-" is standard
 * input. Every message is one line that starts with the file's name. */
Drawing *drawing_open(const char *path, GError **error);
Drawing *drawing_from_bytes(GBytes *bytes, const char *name, GError **error);

/* Whether the image file opens as objects, ours or Excalidraw's. */
bool picture_holds_drawing(GBytes *bytes);

/* The picture of an image file, even if a scene is embedded in it. */
Drawing *drawing_of_image(GBytes *bytes, const char *name, GError **error);

typedef Drawing *DrawingReader(GBytes *bytes, const char *name, GError **error);

/* Write and read the native format. */
GBytes *drawing_serialize(const Drawing *drawing);
Drawing *drawing_parse(GBytes *bytes, const char *name, GError **error);

/* Like drawing_parse, for objects that are out of their context. Nothing is worked out. */
Drawing *drawing_parse_loose(GBytes *bytes, const char *name, GError **error);

/* Like drawing_parse, for a whole file rather than a copied part: an arrow's end that names no
 * object counts among the losses. */
Drawing *drawing_parse_file(GBytes *bytes, const char *name, GError **error);

/* Fails if the drawing, which was serialized as `file`, is past a limit of the reader. */
bool drawing_would_reopen(const Drawing *drawing, GBytes *file, GError **error);

/* An image object at its own size. */
Entry image_entry_new(Image *image, Point center);
