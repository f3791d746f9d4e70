/* One version of a drawing, ready to be compared with another. */
#pragma once

#include "formats/diff/members.h"
#include "formats/drawing.h"

typedef struct {
    GBytes *bytes;
    char *name;
    Drawing *drawing;
    GHashTable *made_ids; /* of the objects that the file gives no id */
    Members *head, *assets;
    GPtrArray *bodies; /* each object as it is saved, less its id and parent */
} Revision;

/* Opens any file that drawing_open accepts. An empty file is an empty drawing. Images are not
 * decoded until their pixels are needed. */
Revision *revision_open(const char *path, GError **error);
Revision *revision_from_bytes(GBytes *bytes, const char *name, GError **error);
void revision_free(Revision *revision);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Revision, revision_free)

/* Brings the revision up to date after its drawing has been changed. */
void revision_refresh(Revision *revision);

/* The object's saved JSON, and its node, borrowed. Each is NULL if there is no such object. */
const char *revision_body(const Revision *revision, Id id);
const Node *revision_node(const Revision *revision, Id id);

/* Whether the object exists, and the resolve pass sets that key of it (scene/derived.h). */
bool revision_derives(const Revision *revision, Id id, const char *key);

/* Whether the object exists, and is a copy with nothing of its own. */
bool revision_is_plain_copy(const Revision *revision, Id id);

/* The object must exist. */
DynDraw revision_object(const Revision *revision, Id id);

/* The object's name, or else its label; "" if it has neither. */
const char *revision_title(const Revision *revision, size_t index);

/* A description such as `rect "Cache" (r1)`, for the caller to free. */
char *revision_describe(const Revision *revision, Id id);

/* Renames what `later` has so that one object has one id in both, also where the files give it
 * none, and so that one asset key means one image. */
void revision_match_ids(const Revision *earlier, Revision *later);
void revision_match_assets(const Revision *earlier, Revision *later);

typedef enum { SHIFT_NONE, SHIFT_ARRIVED, SHIFT_FORWARD, SHIFT_BACKWARD } Shift;

/* How each object of `later` came to its place among its siblings, in as few moves as can be. One
 * that is new, or has another parent, has arrived. For the caller to free. */
Shift *revision_shifts(const Revision *earlier, const Revision *later);
