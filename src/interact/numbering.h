/* Numbering names, so that no two widgets, and no two screens, have the same one. */
#pragma once

#include "scene/scene.h"

/* Objects whose names must differ from each other's. */
typedef struct {
    bool (*includes)(const Scene *scene, size_t index);
    const char *separator; /* between a name and its number */
} NameKind;

extern const NameKind widget_names, screen_names;

/* The stem with the lowest number from `*next` on that is no key of `taken`, for the caller to
 * free. */
char *numbered_name(GHashTable *taken, const char *stem, unsigned *next);

/* Whether the object's name is that of a master's part, which each instance has again. */
bool name_is_local(const Scene *scene, size_t index);

typedef struct Numbering Numbering;

/* Borrows `taken`, a table as objects_by_name gives, and adds each name that it makes. */
Numbering *numbering_new(const NameKind *kind, GHashTable *taken);
void numbering_free(Numbering *numbering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Numbering, numbering_free)

/* Gives the object the next free name like its own: "Login 2" becomes "Login 3". */
void numbering_rename(Numbering *numbering, Scene *scene, size_t index);
