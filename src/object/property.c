#include "object/property.h"

#include "trait/shared.h"

#include <string.h>

const KindDescriptor property_kinds[PROPERTY_KINDS] = {
    [PROPERTY_FLAG] = {"flag", sizeof(bool), .has_default = true},
    [PROPERTY_INDEX] = {"index", sizeof(int), .has_range = true, .has_default = true},
    [PROPERTY_CHOICE] = {"choice", sizeof(int), .has_default = true},
    [PROPERTY_NUMBER] = {"number", sizeof(double), .has_range = true, .has_default = true},
    [PROPERTY_COLOR] = {"color", sizeof(Color), .has_default = true},
    [PROPERTY_ID] = {"id", sizeof(Id), .owns = OWNS_NOTHING},
    [PROPERTY_IMAGE] = {"image", sizeof(Image *), .owns = OWNS_IMAGE},
    [PROPERTY_TEXT] = {"text", sizeof(char *), .owns = OWNS_TEXT, .has_default = true},
    [PROPERTY_TEXTS] = {"texts", sizeof(Texts *), .owns = OWNS_LIST},
    [PROPERTY_POINTS] = {"points", sizeof(Points *), .owns = OWNS_LIST},
    [PROPERTY_RECT] = {"rect", sizeof(Rects *), .owns = OWNS_LIST},
    [PROPERTY_RECTS] = {"rects", sizeof(Rects *), .owns = OWNS_LIST},
    [PROPERTY_SPANS] = {"spans", sizeof(Spans *), .owns = OWNS_LIST},
    [PROPERTY_STEPS] = {"steps", sizeof(Steps *), .owns = OWNS_LIST},
    [PROPERTY_PAIRS] = {"pairs", sizeof(Texts *), .owns = OWNS_LIST},
    [PROPERTY_LITERAL] = {"literal", sizeof(Literal *), .owns = OWNS_LIST},
};

const char *property_kind_name(PropertyKind kind) {
    return property_kinds[kind].name;
}

char *title_from_name(const char *name) {
    char *words = g_strdelimit(g_strdup(name), "_", ' ');
    *words = g_ascii_toupper(*words);
    return words;
}

char *property_title(const Property *property) {
    return property->title ? g_strdup(property->title) : title_from_name(property->name);
}

int choice_find(const char *const *choices, const char *name) {
    for (int i = 0; choices[i]; i++)
        if (g_ascii_strcasecmp(choices[i], name) == 0)
            return i;
    return -1;
}

const Property *property_find(const Property *table, const char *name) {
    for (; table->name; table++)
        if (*table->name == *name && strcmp(table->name, name) == 0)
            return table;
    return NULL;
}

const Property *property_find_purpose(const Property *table, PropertyPurpose purpose) {
    for (; table->name; table++)
        if (table->purpose == purpose)
            return table;
    return NULL;
}

const Property *property_find_kind(const Property *table, PropertyKind kind) {
    for (; table->name; table++)
        if (table->kind == kind)
            return table;
    return NULL;
}

Value property_get(const Property *property, const void *self) {
    Value value = {.shared = NULL};
    memcpy(&value, (const char *)self + property->offset, property->size);
    return value;
}

static void store(const Property *property, void *self, Value value) {
    memcpy((char *)self + property->offset, &value, property->size);
}

static void retain(const Property *property, Value value) {
    if (property_is_shared(property))
        shared_ref(value.shared);
    else if (property_owns(property) == OWNS_IMAGE && value.image)
        image_ref(value.image);
}

static void release(const Property *property, Value value) {
    if (property_is_shared(property))
        shared_unref(value.shared);
    else if (property_owns(property) == OWNS_IMAGE && value.image)
        image_unref(value.image);
}

static const char *text_or_empty(const char *text) {
    return text ? text : "";
}

void property_set(const Property *property, void *self, Value value) {
    if (property->set) {
        property->set(self, value);
        return;
    }
    const Value old = property_get(property, self);
    if (property->kind == PROPERTY_TEXT)
        value.text = shared_text(text_or_empty(value.text));
    else if (property->kind == PROPERTY_NUMBER)
        value.number = clamp(value.number, property->min, property->max);
    else
        retain(property, value);
    store(property, self, value);
    release(property, old);
}

bool properties_are_alike(const Property *a, const Property *b) {
    return a->kind == b->kind && (a->choices == b->choices || g_strv_equal(a->choices, b->choices));
}

bool property_is_secret(const Property *property, const void *self) {
    return property->is_secret && property->is_secret(self);
}

bool property_values_equal(const Property *property, Value a, Value b) {
    if (property->kind == PROPERTY_TEXT)
        return strcmp(text_or_empty(a.text), text_or_empty(b.text)) == 0;
    if (property->kind == PROPERTY_NUMBER)
        return a.number == b.number;
    if (property->kind == PROPERTY_IMAGE && a.image && b.image)
        return strcmp(image_source(a.image)->key, image_source(b.image)->key) == 0;
    if (property_is_shared(property))
        return shared_equal(a.shared, b.shared);
    return memcmp(&a, &b, property->size) == 0;
}

bool property_is_initial(const Property *property, const void *self) {
    return property_values_equal(property, property_get(property, self), property->initial);
}

bool property_equal(const Property *property, const void *a, const void *b) {
    return property_values_equal(property, property_get(property, a), property_get(property, b));
}

/* Most objects keep their initial text, so they share one copy of it. */
static const char *initial_text(const Property *property) {
    static GHashTable *copies;
    if (!copies)
        copies = g_hash_table_new(NULL, NULL);
    const char *copy = g_hash_table_lookup(copies, property);
    if (!copy) {
        copy = shared_text(text_or_empty(property->initial.text));
        g_hash_table_insert(copies, (void *)property, (void *)copy);
    }
    return shared_ref(copy);
}

void properties_init(const Property *table, void *self) {
    for (; table->name; table++)
        store(table, self,
              table->kind == PROPERTY_TEXT ? (Value){.text = initial_text(table)} : table->initial);
}

void properties_retain(const Property *table, void *self) {
    for (; table->name; table++)
        retain(table, property_get(table, self));
}

void properties_release(const Property *table, void *self) {
    for (; table->name; table++)
        release(table, property_get(table, self));
}

/* Most rows do, and this is quicker than reading their values. */
static bool has_same_bytes(const Property *property, const char *a, const char *b) {
    return memcmp(a + property->offset, b + property->offset, property->size) == 0;
}

bool properties_equal(const Property *table, const void *a, const void *b) {
    for (; table->name; table++)
        if (!has_same_bytes(table, a, b) && !property_equal(table, a, b))
            return false;
    return true;
}
