#include "formats/native/schema.h"

#include "catalog/catalog.h"
#include "formats/drawing.h"
#include "object/json_writer.h"

/* Here ' stands for ". */
static const char *const kind_rules[] = {
    [PROPERTY_FLAG] = "'type':'boolean'",
    [PROPERTY_INDEX] = "'type':'integer'",
    [PROPERTY_CHOICE] = "'type':'string'",
    [PROPERTY_NUMBER] = "'type':'number'",
    [PROPERTY_COLOR] = "'$ref':'#/$defs/color'",
    [PROPERTY_ID] = "'type':'string'",
    [PROPERTY_IMAGE] = "'type':'string'",
    [PROPERTY_TEXT] = "'type':'string'",
    [PROPERTY_TEXTS] = "'type':'array','items':{'type':'string'}",
    [PROPERTY_POINTS] = ("'type':'array','items':{'$ref':'#/$defs/numbers','minItems':2,"
                         "'maxItems':2}"),
    [PROPERTY_RECT] = "'$ref':'#/$defs/area'",
    [PROPERTY_RECTS] = "'type':'array','items':{'$ref':'#/$defs/area'}",
    [PROPERTY_SPANS] = "'type':'array','items':{'$ref':'#/$defs/span'}",
    [PROPERTY_STEPS] = "'type':'array','items':{'$ref':'#/$defs/step'}",
    [PROPERTY_PAIRS] = "'type':'object','additionalProperties':{'type':'string'}",
    [PROPERTY_LITERAL] = "'$ref':'#/$defs/scalar'",
};
G_STATIC_ASSERT(G_N_ELEMENTS(kind_rules) == PROPERTY_KINDS);

static void put_rule(GString *out, const char *key, const char *rule) {
    g_autofree char *json = g_strdelimit(g_strdup(rule), "'", '"');
    json_put_raw(out, key, json);
}

static void put_property(GString *out, const Property *property) {
    json_new_line(out);
    json_put_raw(out, property->name, "{");
    put_rule(out, NULL, kind_rules[property->kind]);
    if (property->choices)
        json_put_names(out, "examples", property->choices);
    if (property_kinds[property->kind].has_range) {
        json_put_number(out, "minimum", property->min);
        json_put_number(out, "maximum", property->max);
    }
    /* Where a box lacks a side, it is the type that gives it. */
    const bool is_side =
        property == &node_properties[NODE_W] || property == &node_properties[NODE_H];
    if (!is_side && property_kinds[property->kind].has_default)
        json_put_value(out, "default", property, property->initial, RECT_NOWHERE);
    json_close(out, '}');
}

/* Leaves the member open, for keys that are in no table. */
static void open_properties(GString *out, const Property *table) {
    json_put_raw(out, "properties", "{");
    for (; table->name; table++)
        put_property(out, table);
}

static void put_type(GString *out, const ObjectType *type) {
    json_new_line(out);
    put_rule(out, NULL, "{'if':{'properties':{'type':{");
    json_put_string(out, "const", type->type.name);
    g_string_append(out, "}}}");
    json_put_raw(out, "then", "{");
    open_properties(out, type->properties);
    g_string_append(out, "}}}");
}

/* Any type, key and choice are allowed, as unknown ones survive loading. */
static void put_object(GString *out) {
    json_new_line(out);
    put_rule(out, "object", "{'type':'object','required':['type']");
    open_properties(out, node_properties);
    json_new_line(out);
    put_rule(out, "type", "{'type':'string','examples':[");
    for (size_t i = 0; i < catalog_count(); i++)
        json_put_string(out, NULL, catalog_at(i)->type.name);
    g_string_append(out, "]}}");
    json_put_raw(out, "allOf", "[");
    for (size_t i = 0; i < catalog_count(); i++)
        put_type(out, catalog_at(i));
    g_string_append(out, "]}");
}

/* Any verb and any test are allowed too, but only a known verb's value must be a scalar. */
static void put_step(GString *out) {
    json_new_line(out);
    put_rule(out, "step", "{'type':'object','required':['do'],'if':{'properties':{'do':{");
    json_put_names(out, "enum", step_verb_names);
    g_string_append(out, "}}}");
    put_rule(out, NULL,
             "'then':{'properties':{'value':{'$ref':'#/$defs/scalar'},'to':{'type':'string'}}},"
             "'properties':{'target':{'type':'string'},'else':{'type':'boolean'},"
             "'on':{'type':'string','minLength':1");
    json_put_names(out, "examples", step_trigger_names);
    json_close(out, '}');
    put_rule(out, NULL, "'do':{'type':'string','minLength':1");
    json_put_names(out, "examples", step_verb_names);
    json_close(out, '}');
    put_rule(out, "if",
             "{'type':['object','string'],'required':['name'],'minProperties':2,"
             "'not':{'type':'object','required':['is','equals']},"
             "'properties':{'name':{'type':'string'},'equals':{'$ref':'#/$defs/scalar'},"
             "'is':{'type':'string','minLength':1");
    json_put_names(out, "examples", step_test_names);
    g_string_append(out, "}}}}}");
}

static void put_definitions(GString *out) {
    json_new_line(out);
    put_rule(out, "$defs",
             "{\n'color':{'type':'string','pattern':'^(none|#([0-9a-fA-F]{3}){1,2}|"
             "#[0-9a-fA-F]{8})$'},\n"
             "'scalar':{'type':['string','number','boolean']},\n"
             "'numbers':{'type':'array','items':{'type':'number'}},\n"
             "'area':{'$ref':'#/$defs/numbers','minItems':4,'maxItems':4},\n"
             "'span':{'type':'object','required':['end'],'properties':{"
             "'start':{'type':'integer','minimum':0},'end':{'type':'integer','minimum':1},"
             "'bold':{'type':'boolean'},'italic':{'type':'boolean'},"
             "'scale':{'type':'number','minimum':" G_STRINGIFY(
                 LEAST_SPAN_SCALE) ",'maximum':" G_STRINGIFY(MOST_SPAN_SCALE) "},"
                                                                              "'color':{'$ref':'#/"
                                                                              "$defs/color'}}}");
    put_step(out);
    put_object(out);
    json_close(out, '}');
}

char *drawing_schema(void) {
    GString *out = g_string_new(NULL);
    put_rule(out, NULL,
             "{'$schema':'https://json-schema.org/draft/2020-12/schema',\n"
             "'title':'A dyndraw drawing','type':'object',"
             "'required':['format','version','objects']");
    open_properties(out, drawing_properties);
    json_new_line(out);
    put_rule(out, NULL,
             "'objects':{'type':'array','items':{'$ref':'#/$defs/object'}},\n"
             "'assets':{'type':'object','additionalProperties':{'type':'string'}},\n"
             "'format':{'const':'dyndraw'},'version':{");
    json_put_raw(out, "enum", "[");
    for (int version = FORMAT_VERSION; version <= NEWEST_VERSION_READ; version++)
        json_put_number(out, NULL, version);
    json_close(out, ']');
    json_close(out, '}');
    put_rule(out, "view", "{'type':'object'");
    open_properties(out, saved_view_properties);
    g_string_append(out, "}}}");
    put_definitions(out);
    return g_string_free(g_string_append(out, "}\n"), FALSE);
}
