#include "inspect/facts.h"

#include "inspect/members.h"
#include "object/connector.h"
#include "object/container.h"
#include "object/json_writer.h"
#include "object/ports.h"
#include "object/sequenced.h"
#include "object/widget.h"

#include <inttypes.h>
#include <string.h>

enum { DESCRIBED_CHARACTERS = 60 };

Hex hex(uintptr_t word) {
    Hex result;
    g_snprintf(result.text, sizeof result.text, "0x%" PRIxPTR, word);
    return result;
}

GArray *vtables_in(const Scene *scene) {
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(VTableUse));
    for (size_t i = 0; i < scene_count(scene); i++) {
        const DynDraw object = scene_object(scene, i);
        guint known = 0;
        while (known < uses->len &&
               g_array_index(uses, VTableUse, known).example.vtable != object.vtable)
            known++;
        if (known == uses->len)
            g_array_append_vals(uses, &(VTableUse){object, 0}, 1);
        g_array_index(uses, VTableUse, known).count++;
    }
    return uses;
}

size_t count_sharers(const Scene *scene, const AnyVTable *vtable) {
    const Vec *vector = scene_vector(scene);
    size_t count = 0;
    for (size_t i = 0; i < vector->length; i++)
        count += vector->items[i].vtable == vtable;
    return count;
}

bool sharers_hold_secret(const Scene *scene, DynDraw object) {
    const Vec *vector = scene_vector(scene);
    for (const Property *property = object_type(object)->properties; property->name; property++)
        for (size_t i = 0; property->is_secret && i < vector->length; i++)
            if (vector->items[i].vtable == object.any.vtable &&
                property_is_secret(property, vector->items[i].data))
                return true;
    return false;
}

GArray *tables_of(const Type *type) {
    GArray *tables = g_array_new(FALSE, FALSE, sizeof(TraitTable));
    for (const Impl *impl = type->impls; impl->trait; impl++) {
        const guint first = tables->len;
        for (const Trait *trait = impl->trait; trait && trait != &any_trait; trait = trait->prefix)
            g_array_insert_vals(tables, first, &(TraitTable){trait, impl->vtable}, 1);
    }
    return tables;
}

char *trait_names(const Type *type, const char *separator) {
    g_autoptr(GArray) tables = tables_of(type);
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < tables->len; i++)
        g_string_append_printf(names, "%s%s", i > 0 ? separator : "",
                               g_array_index(tables, TraitTable, i).trait->name);
    return g_string_free(names, FALSE);
}

/* The function that does the work of a defaulted slot which is NULL. */
typedef struct {
    const char *name; /* NULL: the slot is not a defaulted one */
    uintptr_t address;
} StandIn;

#define STAND_IN(trait, VTable, member, function)                                                  \
    { &(trait), offsetof(VTable, member), #function, (void (*)(void))(function) }

static StandIn slot_stand_in(const Slot *slot) {
    static const struct {
        const Trait *trait;
        size_t offset;
        const char *name;
        void (*function)(void);
    } known[] = {
        STAND_IN(draw_trait, DrawVTable, hit, draw_hit),
        STAND_IN(draw_trait, DrawVTable, bounds, draw_bounds),
        STAND_IN(draw_trait, DrawVTable, outline, draw_outline),
        STAND_IN(draw_trait, DrawVTable, measure, draw_measure),
        STAND_IN(widget_trait, WidgetVTable, event, widget_event),
        STAND_IN(widget_trait, WidgetVTable, value, widget_value),
        STAND_IN(widget_trait, WidgetVTable, set_value, widget_set_value),
        STAND_IN(widget_trait, WidgetVTable, options, widget_options),
        STAND_IN(widget_trait, WidgetVTable, selected, widget_selected),
        STAND_IN(widget_trait, WidgetVTable, option_box, widget_option_box),
        STAND_IN(widget_trait, WidgetVTable, range, widget_range),
        STAND_IN(widget_trait, WidgetVTable, follows, widget_follows),
        STAND_IN(widget_trait, WidgetVTable, is_disabled, widget_is_disabled),
        STAND_IN(label_trait, LabelVTable, set_spans, label_set_rich_text),
        STAND_IN(label_trait, LabelVTable, set_placeholder, label_set_placeholder),
        STAND_IN(label_trait, LabelVTable, next, label_next),
        STAND_IN(widget_trait, WidgetVTable, track, widget_track),
        STAND_IN(container_trait, ContainerVTable, arrange, container_arrange),
        STAND_IN(container_trait, ContainerVTable, drop_index, container_drop_index),
        STAND_IN(container_trait, ContainerVTable, insets, container_insets),
        STAND_IN(container_trait, ContainerVTable, band, container_band),
        STAND_IN(container_trait, ContainerVTable, set_band, container_set_band),
        STAND_IN(container_trait, ContainerVTable, flow, container_flow),
        STAND_IN(sequenced_trait, SequencedVTable, heading, sequenced_heading),
        STAND_IN(sequenced_trait, SequencedVTable, owner, sequenced_owner),
        STAND_IN(sequenced_trait, SequencedVTable, set_owner, sequenced_set_owner),
        STAND_IN(connector_trait, ConnectorVTable, routing, connector_routing),
        STAND_IN(connector_trait, ConnectorVTable, label_position, connector_label_position),
        STAND_IN(connector_trait, ConnectorVTable, slide_label, connector_set_label_position),
        STAND_IN(connector_trait, ConnectorVTable, avoids, connector_avoids),
        STAND_IN(connector_trait, ConnectorVTable, via, connector_via),
        STAND_IN(ports_trait, PortsVTable, limit, ports_limit),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (slot == trait_slot(known[i].trait, known[i].offset / sizeof(void *)))
            return (StandIn){known[i].name, (uintptr_t)known[i].function};
    return (StandIn){0};
}

SlotFacts slot_facts(const AnyVTable *vtable, const Slot *slot) {
    SlotFacts facts = {.word = vtable_read(vtable, slot)};
    facts.is_default = slot->kind == SLOT_DEFAULTED && facts.word == 0;
    if (facts.is_default) {
        const StandIn stand_in = slot_stand_in(slot);
        facts.origin = *origin_of(stand_in.address);
        facts.origin.symbol = stand_in.name;
    } else if (slot->kind != SLOT_NUMBER) {
        facts.origin = *origin_of(facts.word);
    }
    return facts;
}

const char *slot_meaning(const Slot *slot, uintptr_t word) {
    if (slot->kind == SLOT_NUMBER)
        return NULL;
    if (word == 0)
        return slot->kind == SLOT_DESTRUCTOR   ? "nothing to drop"
               : slot->kind == SLOT_SUPERTRAIT ? "not implemented"
                                               : "default";
    return origin_of(word)->symbol;
}

const char *span_name(const Span *span) {
    return span->property ? span->property->name : span->is_padding ? "padding" : "unlisted";
}

/* Cuts a run that no property covers down to its first member, or to the padding before that. */
static Span gap_among(const GArray *members, Span gap) {
    for (guint i = 0; i < members->len; i++) {
        const Member *member = &g_array_index(members, Member, i);
        const size_t end = member->offset + member->size;
        if (member->offset > gap.offset) {
            gap.size = MIN(gap.size, member->offset - gap.offset);
        } else if (end > gap.offset && !gap.member) {
            gap.size = MIN(gap.size, end - gap.offset);
            gap.member = member->name;
        }
    }
    gap.is_padding = !gap.member;
    return gap;
}

static Span explained_gap(const ObjectType *type, Span gap) {
    const GArray *members = members_of(type);
    if (members)
        return gap_among(members, gap);
    /* Padding is shorter than the alignment of what follows it, but so is a small member. */
    const size_t end = gap.offset + gap.size;
    gap.may_be_padding = gap.size < MIN(end & -end, type->type.align);
    return gap;
}

GArray *spans_of(const ObjectType *type) {
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    for (size_t offset = 0; offset < type->type.size;) {
        Span span = {.offset = offset, .size = type->type.size - offset};
        for (const Property *property = type->properties; property->name && !span.property;
             property++)
            if (property->offset == offset)
                span = (Span){.property = property, .offset = offset, .size = property->size};
            else if (property->offset > offset)
                span.size = MIN(span.size, property->offset - offset);
        if (!span.property)
            span = explained_gap(type, span);
        offset += span.size;
        g_array_append_val(spans, span);
    }
    return spans;
}

char *property_describe(const Property *property, DynDraw object, Rect box) {
    if (property_is_secret(property, object.data))
        return g_strdup("(secret)");
    g_autoptr(GString) json = g_string_new(NULL);
    json_put_value(json, NULL, property, property_get(property, object.data), box);
    return g_utf8_substring(json->str, 0, MIN(g_utf8_strlen(json->str, -1), DESCRIBED_CHARACTERS));
}

Hex property_raw(const Property *property, DynDraw object) {
    Hex raw = {""};
    if (property_is_secret(property, object.data))
        return raw;
    const Value value = property_get(property, object.data);
    switch (property->kind) {
    case PROPERTY_FLAG:
        g_snprintf(raw.text, sizeof raw.text, "%d", value.flag);
        break;
    case PROPERTY_INDEX:
    case PROPERTY_CHOICE:
        g_snprintf(raw.text, sizeof raw.text, "%d", value.index);
        break;
    case PROPERTY_ID:
        g_snprintf(raw.text, sizeof raw.text, "%" PRIu32, value.id);
        break;
    case PROPERTY_COLOR:
        g_snprintf(raw.text, sizeof raw.text, "0x%08" PRIx32, value.color);
        break;
    case PROPERTY_NUMBER: {
        uint64_t bits = 0;
        memcpy(&bits, &value.number, sizeof bits);
        g_snprintf(raw.text, sizeof raw.text, "0x%016" PRIx64, bits);
        break;
    }
    default: {
        uintptr_t address = 0;
        memcpy(&address, (const char *)object.data + property->offset, sizeof address);
        raw = address ? hex(address) : (Hex){"NULL"};
    }
    }
    return raw;
}
