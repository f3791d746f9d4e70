/* The scene: a Vec<Box<dyn Draw>> in paint order, back to front, with a node beside each box.
 *
 * It is flat. Children name their parent and follow it directly, so a subtree is a range. An index
 * holds only until the next insertion or removal; an Id holds for good. */
#pragma once

#include "object/container.h"
#include "scene/indexes.h"
#include "scene/node.h"
#include "trait/vec.h"

typedef struct Scene Scene;

#define SCENE_NONE SIZE_MAX

enum { SCENE_MAX_DEPTH = 64 };

Scene *scene_new(const Theme *theme);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

/* Reading. Pointers are borrowed until the next change. */

const Vec *scene_vector(const Scene *scene);
size_t scene_count(const Scene *scene);
DynDraw scene_object(const Scene *scene, size_t index);
const Node *scene_node(const Scene *scene, size_t index);
const Theme *scene_theme(const Scene *scene); /* with the drawing's accent, as last settled */
bool scene_is_container(const Scene *scene, size_t index);

/* Whether the object is a container, and has the flag, or any of several. */
bool scene_has_flag(const Scene *scene, size_t index, ContainerFlag flag);

/* The index of the object with an id, and of an object's parent; SCENE_NONE if there is none. */
size_t scene_find(const Scene *scene, Id id);
size_t scene_parent(const Scene *scene, size_t index);

/* How many ancestors the object has, and one more; 0 for SCENE_NONE. */
int scene_depth(const Scene *scene, size_t index);

/* One past the object's last descendant. */
size_t scene_subtree_end(const Scene *scene, size_t index);

/* A property of the object or its node, by its name; NULL if there is none. */
const Property *scene_property(const Scene *scene, size_t index, const char *name);
Value scene_get(const Scene *scene, size_t index, const Property *property);

/* Runs the loop's body for each property of the node, and then of the object. */
#define EACH_PROPERTY(property, scene, index)                                                      \
    for (const Property *property = node_properties;                                               \
         property->name ||                                                                         \
         (property == node_properties + NODE_PROPERTIES &&                                         \
          (property = object_type(scene_object(scene, index))->properties)->name);                 \
         property++)

/* Changing. Within a transaction (transaction.h), all of these can be taken back. */

/* Writable access to a node or an object, for changing anything but `id` and `parent`. */
Node *scene_edit_node(Scene *scene, size_t index);
DynDraw scene_edit_object(Scene *scene, size_t index);

void scene_put(Scene *scene, size_t index, const Property *property, Value value);

/* Moves the entries in, leaving `entries` empty, so that each ends up at its index in `at`. */
void scene_insert(Scene *scene, const Indexes *at, GArray *entries);
void scene_insert_one(Scene *scene, size_t at, Entry entry);

/* Removes the objects at `indexes`, which must be whole subtrees. */
void scene_remove(Scene *scene, const Indexes *indexes);

Entry scene_clone_entry(const Scene *scene, size_t index);

/* How objects are shown, which is no part of the document. */

typedef struct {
    Id hovered, pressed, focused, edited;
    const TextCursor *cursor; /* in the edited one; borrowed */
    Point pointer;            /* as in DrawContext */
    GHashTable *scrolls;      /* Id to double; borrowed, and may be NULL */
    GHashTable *faults;       /* likewise, Id to the `fault` of a DrawContext */
} Interaction;

void scene_set_interaction(Scene *scene, Interaction interaction);
DrawContext scene_context(const Scene *scene, size_t index);

/* Says that the object looks different, though it has not changed. */
void scene_redraw(Scene *scene, Id id);

/* Shows only that object and its descendants; 0 shows all. */
void scene_isolate(Scene *scene, Id id);

/* The range of indexes that is shown. */
void scene_shown_range(const Scene *scene, size_t *first, size_t *end);

/* Lets only that object's descendants take input, as a dialog does; 0 lets all that is shown. */
void scene_confine(Scene *scene, Id id);

/* The range of indexes that can take input. */
void scene_live_range(const Scene *scene, size_t *first, size_t *end);

/* Following changes. */

/* Works out where the changed objects now have ink. Any query does so by itself. */
void scene_settle(Scene *scene);

/* A number that changes whenever the object, at the same size and in the same look, may draw
 * differently. */
uint32_t scene_revision(const Scene *scene, size_t index);

/* A number that changes whenever anything in the scene does. */
uint32_t scene_version(const Scene *scene);

/* The Ids of the objects that were changed, inserted or removed since the last call. */
GArray *scene_take_edited(Scene *scene);

/* Whether scene_take_edited would give any Ids, and how many. */
bool scene_has_edited(const Scene *scene);
size_t scene_edited_count(const Scene *scene);

/* The Rects that may look different since the last call. No object outside `changed` has changed
 * or moved in the order. */
GArray *scene_take_damage(Scene *scene, IndexRange *changed);
