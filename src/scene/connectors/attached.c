/* The ends on each object form a doubly linked list, which runs through a table by id. A connector
 * that has been removed stays in its lists, since undo may bring it back. */
#include "scene/connectors/attached.h"

#include "object/connector.h"
#include "scene/storage.h"

/* Twice the connector's id, plus the ConnectorEnd. 0 ends a list. */
typedef uint32_t EndKey;

typedef struct {
    Id target;
    EndKey previous, next;
} Link;

typedef struct {
    EndKey first; /* of the ends that are on this object */
    Link ends[2]; /* this object's own, if it is a connector */
    bool is_noted;
} Record;

struct Attached {
    IdTable *records;
    GArray *noted; /* of Id */
    bool has_avoiders;
};

Attached *attached_new(void) {
    Attached *attached = g_new(Attached, 1);
    *attached = (Attached){id_table_new(), .noted = g_array_new(FALSE, FALSE, sizeof(Id))};
    return attached;
}

void attached_free(Attached *attached) {
    g_ptr_array_unref(attached->records);
    g_array_unref(attached->noted);
    g_free(attached);
}

static Record *record_of(const Attached *attached, Id id) {
    return id_table_at(attached->records, id, sizeof(Record));
}

static Link *link_of(const Attached *attached, EndKey key) {
    return &record_of(attached, key / 2)->ends[key % 2];
}

void attached_note(Attached *attached, Id connector) {
    /* Until the first query there is no table, which a drawing that is only shown never needs. */
    if (attached->records->len == 0 || record_of(attached, connector)->is_noted)
        return;
    record_of(attached, connector)->is_noted = true;
    g_array_append_val(attached->noted, connector);
}

static void move_end(const Attached *attached, EndKey key, Id target) {
    Link *link = link_of(attached, key);
    if (link->target == target)
        return;
    if (link->next)
        link_of(attached, link->next)->previous = link->previous;
    if (link->target)
        *(link->previous ? &link_of(attached, link->previous)->next
                         : &record_of(attached, link->target)->first) = link->next;
    *link = (Link){target, 0, target ? record_of(attached, target)->first : 0};
    if (link->next)
        link_of(attached, link->next)->previous = key;
    if (target)
        record_of(attached, target)->first = key;
}

static void read_ends(const Scene *scene, size_t index) {
    const DynConnector connector = connector_of(scene_object(scene, index));
    scene->attached->has_avoiders |= connector.vtable && connector_avoids(connector);
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++)
        move_end(scene->attached, 2 * scene_node(scene, index)->id + end,
                 object_end_target(scene_object(scene, index), end));
}

static void bring_up_to_date(const Scene *scene) {
    Attached *attached = scene->attached;
    if (attached->records->len == 0) {
        record_of(attached, 0);
        for (size_t i = 0; i < scene_count(scene); i++)
            if (object_is_connector(scene_object(scene, i)))
                read_ends(scene, i);
    }
    for (guint i = 0; i < attached->noted->len; i++) {
        const Id id = g_array_index(attached->noted, Id, i);
        record_of(attached, id)->is_noted = false;
        if (scene_find(scene, id) != SCENE_NONE)
            read_ends(scene, scene_find(scene, id));
    }
    g_array_set_size(attached->noted, 0);
}

void attached_list(const Scene *scene, Id target, Indexes *connectors) {
    const Attached *attached = scene->attached;
    if (attached->records->len == 0 || attached->noted->len > 0)
        bring_up_to_date(scene);
    for (EndKey key = record_of(attached, target)->first; key; key = link_of(attached, key)->next) {
        const size_t index = scene_find(scene, key / 2);
        /* A reload of plug-ins may have made it something else. */
        if (index != SCENE_NONE && object_is_connector(scene_object(scene, index)))
            g_array_append_val(connectors, index);
    }
}

bool attached_exceeds(const Scene *scene, Id target, size_t count) {
    bring_up_to_date(scene);
    size_t met = 0;
    for (EndKey key = record_of(scene->attached, target)->first; key && met <= count;
         key = link_of(scene->attached, key)->next)
        met += scene_find(scene, key / 2) != SCENE_NONE;
    return met > count;
}

bool attached_has_avoiders(const Scene *scene) {
    bring_up_to_date(scene);
    return scene->attached->has_avoiders;
}
