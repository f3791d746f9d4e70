/* The elements and images of an Excalidraw file, while it is being made. */
#pragma once

#include "formats/losses.h"
#include "scene/scene.h"

/* Where a box lies in the document. */
typedef struct {
    Rect box;         /* before turning */
    double angle;     /* in radians, about the centre */
    bool is_mirrored; /* top to bottom, before turning */
} Pose;

/* The pose of a transformed box. It is exact unless the transform shears. */
Pose pose_of(Rect box, Transform transform);

/* The flattened line, with points so close that Excalidraw's smoothing cannot stray from it. */
Path close_steps(const Path *flat);

/* One Excalidraw element. With only a type and a pose it is opaque, with neither fill nor
 * stroke. */
typedef struct {
    const char *type;
    Pose pose;
    Stroke stroke;
    Color fill;
    const char *fill_style; /* NULL: solid */
    double radius;          /* of a box's corners */
    bool is_curved;         /* of a line */
    double transparency;

    /* The board fills in the remaining fields. */
    size_t object; /* in the scene */
    Id id, frame;
    Id group;         /* that of its object's parts, if they are several */
    GString *members; /* JSON that only its type has */
    GString *bound;   /* JSON items for its label and its arrows */
} Element;

typedef struct {
    const Scene *scene;
    GArray *elements;
    GString *files;
    GHashTable *file_ids;
    Losses losses;
    /* The object and the frame that new elements belong to. */
    size_t object;
    Id frame;
    unsigned parts;
} Board;

Board board_new(const Scene *scene);
void board_finish(Board *board);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Board, board_finish)

#define ELEMENT_AT(board, i) (&g_array_index((board)->elements, Element, i))

/* The first element that is added after this takes the object's id. */
void board_start_object(Board *board, size_t object);

/* A new id for a part of the current object, which no object or other part has. */
Id board_part_id(Board *board);

/* Each board_add function returns the element, which is borrowed until another is added. */
Element *board_add(Board *board, Element element);

/* Adds a line through the path's nodes, which are in the document and decide its pose. */
Element *board_add_linear(Board *board, Element element, const Path *points);
Element *board_add_image(Board *board, Element element, Image *image);

/* Tells `holder` of a label or an arrow that is bound to it. */
void element_hold(Element *holder, const Element *held);

GBytes *board_serialize(const Board *board, Color background);
