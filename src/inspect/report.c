#include "inspect/report.h"

#include "catalog/catalog.h"
#include "inspect/code/disassembly.h"
#include "inspect/code/source.h"
#include "inspect/facts.h"
#include "inspect/memory.h"
#include "object/json_writer.h"

/* Controls give a terminal orders, and the rest break or reorder the line that they are in. */
static bool acts_on_terminal(gunichar character) {
    return g_unichar_iscntrl(character) || character == 0x61c || character == 0x200e ||
           character == 0x200f || (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

char *terminal_safe_as(const char *text, OutputKind kind) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (!acts_on_terminal(character) || (character == '\n' && kind != OUTPUT_LINE))
            g_string_append_unichar(safe, character);
        else if (character > 0xff || kind == OUTPUT_JSON)
            g_string_append_printf(safe, "\\u%04x", character);
        else
            g_string_append_printf(safe, "\\x%02x", character);
    }
    return g_string_free(safe, FALSE);
}

char *terminal_safe(const char *text) {
    return terminal_safe_as(text, OUTPUT_LINE);
}

static void put_layout(GString *out, size_t size, size_t align) {
    json_put_number(out, "size", (double)size);
    json_put_number(out, "align", (double)align);
}

static void open_line(GString *out) {
    json_new_line(out);
    json_put_raw(out, NULL, "{");
}

static void put_object(GString *out, const Node *node, DynAny object) {
    open_line(out);
    json_put_string(out, "id", symbol_text(node->id));
    json_put_string(out, "type", object.vtable->type->name);
    json_put_string(out, "data", hex((uintptr_t)object.data).text);
    json_put_string(out, "vtable", hex((uintptr_t)object.vtable).text);
    put_layout(out, object.vtable->size, object.vtable->align);
    json_close(out, '}');
}

static void open_member(GString *out, const char *name, size_t offset) {
    json_put_raw(out, NULL, "{");
    json_put_string(out, "name", name);
    json_put_number(out, "offset", (double)offset);
}

static void put_origin(GString *out, const Origin *origin) {
    if (origin->module) {
        json_put_string(out, "module", origin->module);
        json_put_string(out, "module_offset", hex(origin->offset).text);
    }
    if (origin->symbol)
        json_put_string(out, "symbol", origin->symbol);
    if (origin->file) {
        json_put_string(out, "file", origin->file);
        json_put_number(out, "line", origin->line);
    }
}

static void put_code(GString *out, uintptr_t function) {
    g_auto(Excerpt) source = source_of_function(function);
    if (source.lines) {
        json_put_names(out, "source", (const char *const *)source.lines);
        json_put_number(out, "source_line", source.first_line);
    }
    g_autoptr(GArray) code = disassemble(function, FIRST_INSTRUCTIONS);
    if (code->len == 0)
        return;
    json_put_raw(out, "code", "[");
    for (guint i = 0; i < code->len; i++)
        json_put_string(out, NULL, g_array_index(code, Instruction, i).text);
    json_close(out, ']');
}

static void put_slots(GString *out, TraitTable table, bool with_code) {
    json_put_raw(out, "slots", "[");
    for (size_t i = 0; i < trait_slot_count(table.trait); i++) {
        const Slot *slot = trait_slot(table.trait, i);
        const SlotFacts facts = slot_facts(table.vtable, slot);
        open_member(out, slot->name, slot->offset);
        json_put_string(out, "value", hex(facts.word).text);
        json_put_flag(out, "default", facts.is_default);
        put_origin(out, &facts.origin);
        if (with_code)
            put_code(out, facts.origin.address);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void put_other_traits(GString *out, const AnyVTable *vtable, bool with_code) {
    g_autoptr(GArray) tables = tables_of(vtable->type);
    json_put_raw(out, "other_traits", "[");
    for (guint i = 0; i < tables->len; i++) {
        const TraitTable table = g_array_index(tables, TraitTable, i);
        if (table.trait == &draw_trait)
            continue;
        json_put_raw(out, NULL, "{");
        json_put_string(out, "trait", table.trait->name);
        json_put_string(out, "address", hex((uintptr_t)table.vtable).text);
        json_put_flag(out, "keeps_pointer", table.vtable == vtable);
        put_slots(out, table, with_code);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void put_gaps(GString *out, const ObjectType *type) {
    g_autoptr(GArray) spans = spans_of(type);
    json_put_raw(out, "gaps", "[");
    for (guint i = 0; i < spans->len; i++) {
        const Span *span = &g_array_index(spans, Span, i);
        if (span->property)
            continue;
        open_member(out, span_name(span), span->offset);
        json_put_number(out, "size", (double)span->size);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void put_vtable(GString *out, const VTableUse *use, bool with_code) {
    const DynDraw example = use->example;
    const AnyVTable *vtable = example.any.vtable;
    const Mapping mapping = mapping_at((uintptr_t)vtable);
    open_line(out);
    json_put_string(out, "address", hex((uintptr_t)vtable).text);
    json_put_string(out, "type", vtable->type->name);
    json_put_string(out, "trait", draw_trait.name);
    put_layout(out, vtable->size, vtable->align);
    json_put_string(out, "module", mapping.module);
    json_put_string(out, "permissions", mapping.permissions);
    json_put_string(out, "module_offset", hex(origin_of((uintptr_t)vtable)->offset).text);
    json_put_number(out, "count", (double)use->count);
    put_slots(out, (TraitTable){&draw_trait, vtable}, with_code);
    put_other_traits(out, vtable, with_code);
    put_gaps(out, object_type(example));
    json_put_raw(out, "fields", "[");
    for (const Property *property = object_type(example)->properties; property->name; property++) {
        open_member(out, property->name, property->offset);
        json_put_number(out, "size", (double)property->size);
        json_close(out, '}');
    }
    g_string_append(out, "]}");
}

char *inspection_json_of(const Scene *scene, bool with_code) {
    GString *out = g_string_new("{\"objects\":[");
    for (size_t i = 0; i < scene_count(scene); i++)
        put_object(out, scene_node(scene, i), scene_object(scene, i).any);
    g_string_append(out, "\n],\"vtables\":[");
    g_autoptr(GArray) uses = vtables_in(scene);
    for (guint i = 0; i < uses->len; i++)
        put_vtable(out, &g_array_index(uses, VTableUse, i), with_code);
    const Vec *vector = scene_vector(scene);
    g_string_append(out, "\n],\"vector\":{");
    json_put_string(out, "address", hex((uintptr_t)vector->items).text);
    json_put_number(out, "length", (double)vector->length);
    json_put_number(out, "capacity", (double)vector->capacity);
    json_put_number(out, "item_size", sizeof *vector->items);
    return g_string_free(g_string_append(out, "}}\n"), FALSE);
}

char *inspection_json(const Scene *scene) {
    return inspection_json_of(scene, false);
}

static void end_row(GString *out) {
    while (out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

static void print_code(GString *out, uintptr_t function) {
    g_auto(Excerpt) source = source_of_function(function);
    for (int i = 0; source.lines && source.lines[i]; i++) {
        g_string_append_printf(out, "%11d | %s", source.first_line + i, source.lines[i]);
        end_row(out);
    }
    g_autoptr(GArray) code = disassemble(function, FIRST_INSTRUCTIONS);
    for (guint i = 0; i < code->len; i++) {
        const Instruction *each = &g_array_index(code, Instruction, i);
        g_string_append_printf(out, "%+11d : %s\n", (int)each->offset, each->text);
    }
}

static void print_vtable(GString *out, const VTableUse *use, bool with_code) {
    const AnyVTable *vtable = use->example.any.vtable;
    const Mapping mapping = mapping_at((uintptr_t)vtable);
    g_string_append_printf(out, "\nvtable %s: Draw for %s, in %s (%s), shared by %zu\n",
                           hex((uintptr_t)vtable).text, vtable->type->name, mapping.module,
                           mapping.permissions, use->count);
    for (size_t i = 0; i < trait_slot_count(&draw_trait); i++) {
        const Slot *slot = trait_slot(&draw_trait, i);
        const uintptr_t word = vtable_read(vtable, slot);
        const char *meaning = slot_meaning(slot, word);
        g_string_append_printf(out, "  +%-3zu %-8s %-16s %s", slot->offset, slot->name,
                               slot->kind == SLOT_NUMBER ? number_text((double)word).text
                                                         : hex(word).text,
                               meaning ? meaning : "");
        const SlotFacts facts = slot_facts(vtable, slot);
        if (facts.is_default)
            g_string_append_printf(out, ": %s", facts.origin.symbol);
        if (facts.origin.file)
            g_string_append_printf(out, " at %s:%d", facts.origin.file, facts.origin.line);
        end_row(out);
        if (with_code)
            print_code(out, facts.origin.address);
    }
}

char *inspection_table(const Scene *scene, bool with_code) {
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%-12s %-11s %-16s %-16s %5s %5s\n", "id", "type", "data", "vtable",
                    "size", "align");
    for (size_t i = 0; i < scene_count(scene); i++) {
        const DynAny object = scene_object(scene, i).any;
        g_autofree char *id = terminal_safe(symbol_text(scene_node(scene, i)->id));
        g_string_append_printf(out, "%-12s %-11s %-16s %-16s %5zu %5zu\n", id,
                               object.vtable->type->name, hex((uintptr_t)object.data).text,
                               hex((uintptr_t)object.vtable).text, object.vtable->size,
                               object.vtable->align);
    }
    g_autoptr(GArray) uses = vtables_in(scene);
    for (guint i = 0; i < uses->len; i++)
        print_vtable(out, &g_array_index(uses, VTableUse, i), with_code);
    return g_string_free(out, FALSE);
}

static void put_property(GString *out, const Property *property) {
    open_member(out, property->name, property->offset);
    json_put_number(out, "size", (double)property->size);
    json_put_string(out, "kind", property_kind_name(property->kind));
    json_put_value(out, "default", property, property->initial, RECT_NOWHERE);
    if (property_kinds[property->kind].has_range) {
        json_put_number(out, "min", property->min);
        json_put_number(out, "max", property->max);
    }
    if (property->choices)
        json_put_names(out, "choices", property->choices);
    json_close(out, '}');
}

char *types_json(void) {
    GString *out = g_string_new("{\"types\":[");
    for (size_t i = 0; i < catalog_count(); i++) {
        const ObjectType *type = catalog_at(i);
        g_autofree char *joined = trait_names(&type->type, " ");
        g_auto(GStrv) traits = g_strsplit(joined, " ", -1);
        open_line(out);
        json_put_string(out, "name", type->type.name);
        put_layout(out, type->type.size, type->type.align);
        json_put_names(out, "traits", (const char *const *)traits);
        json_put_raw(out, "properties", "[");
        for (const Property *property = type->properties; property->name; property++)
            put_property(out, property);
        g_string_append(out, "]}");
    }
    return g_string_free(g_string_append(out, "\n]}\n"), FALSE);
}

static void print_property(GString *out, const Property *property) {
    g_autoptr(GString) initial = g_string_new(NULL);
    json_put_value(initial, NULL, property, property->initial, RECT_NOWHERE);
    g_autofree char *choices =
        property->choices ? g_strjoinv(", ", (char **)property->choices) : NULL;
    g_string_append_printf(out, "  %-13s %-7s %-10s %s", property->name,
                           property_kind_name(property->kind), initial->str,
                           choices ? choices : "");
    if (property_kinds[property->kind].has_range)
        g_string_append_printf(out, "%s to %s", number_text(property->min).text,
                               number_text(property->max).text);
    end_row(out);
}

char *types_table(void) {
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < catalog_count(); i++) {
        const ObjectType *type = catalog_at(i);
        g_autofree char *traits = trait_names(&type->type, " + ");
        g_string_append_printf(out, "%s%s: %s, size %zu, align %zu\n", i > 0 ? "\n" : "",
                               type->type.name, traits, type->type.size, type->type.align);
        for (const Property *property = type->properties; property->name; property++)
            print_property(out, property);
    }
    return g_string_free(out, FALSE);
}
