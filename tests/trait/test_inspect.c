/* The inspection report, against what the compiler says of the same types. */
#include "support/support.h"

#include "base/json.h"
#include "catalog/catalog.h"
#include "inspect/facts.h"
#include "inspect/members.h"
#include "inspect/report.h"
#include "object/connector.h"
#include "object/croppable.h"
#include "object/ports.h"
#include "object/sequenced.h"
#include "object/sizes.h"
#include "object/widget.h"

#include <string.h>

typedef struct {
    const char *type, *folder, *structure;
    const char *base;       /* the member that holds shared fields */
    const char *own_fields; /* those that are not in it */
} Source;

static const Source SOURCES[] = {
    {"button", "widgets", "Button", "", ""},
    {"textbox", "widgets", "TextBox", "", ""},
    {"checkbox", "widgets", "Checkbox", "", ""},
    {"switch", "widgets", "Switch", "", ""},
    {"radio", "widgets", "Radio", "", ""},
    {"select", "widgets", "Select", "choices.", "radius"},
    {"slider", "widgets", "Slider", "ranged.", "step"},
    {"progress", "widgets", "Progress", "ranged.", "follows"},
    {"tabs", "widgets", "Tabs", "", ""},
    {"list", "widgets", "List", "choices.", "radius"},
    {"table", "widgets", "Table", "choices.", "radius"},
    {"rect", "shapes", "Rectangle", "shape.", "radius"},
    {"ellipse", "shapes", "Shape", "", ""},
    {"stencil", "shapes/stencils", "Stencil", "shape.", ""},
    {"icon", "shapes/stencils", "Icon", "shape.", "tile"},
    {"diamond", "shapes", "Diamond", "shape.", "radius"},
    {"triangle", "shapes", "Triangle", "shape.", "radius"},
    {"polygon", "shapes", "Polygon", "shape.", "radius sides"},
    {"star", "shapes", "Star", "shape.", "radius tips"},
    {"cylinder", "shapes", "Shape", "", ""},
    {"cloud", "shapes", "Shape", "", ""},
    {"note", "shapes", "OwnedShape", "shape.", "owner"},
    {"entity", "shapes", "Entity", "", ""},
    {"lifeline", "shapes/sequence", "Lifeline", "shape.", "figure"},
    {"activation", "shapes/sequence", "Activation", "", ""},
    {"fragment", "shapes/sequence", "Fragment", "owned.shape.", "kind"},
    {"divider", "shapes/sequence", "OwnedShape", "shape.", "owner"},
    {"line", "shapes", "Line", "line.", "fill fill_style fill_gap closed curved taut"},
    {"arrow", "shapes", "Arrow", "line.",
     "message label spans font font_size label_position from_x from_y to_x to_y from to route "
     "start_head from_label to_label label_width label_dx label_dy label_pinned "
     "end_head head_size taut line_height label_color bold from_port to_port avoid via hops"},
    {"ink", "shapes", "Ink", "line.", "tapered widths"},
    {"highlighter", "shapes", "Polyline", "", ""},
    {"text", "shapes", "Text", "", ""},
    {"step", "shapes", "StepMarker", "", ""},
    {"image", "shapes", "PlacedImage", "cutout.", "radius label spans font_size"},
    {"zone", "shapes", "Zone", "", ""},
    {"lanes", "shapes", "Lanes", "", ""},
    {"frame", "shapes/layout", "Frame", "plate.", "scrolls"},
    {"stack", "shapes/layout", "Stack", "", ""},
    {"component", "shapes/layout", "Component", "", ""},
    {"instance", "shapes/layout", "Instance", "plate.", "master"},
    {"variable", "shapes", "Variable", "", ""},
    {"group", "shapes", "Unit", "", ""},
};

static size_t number_in(const Json *object, const char *key) {
    ck_assert_msg(json_member(object, key), "no %s", key);
    return (size_t)json_member(object, key)->number;
}

static const char *text_in(const Json *object, const char *key) {
    return json_member(object, key) ? json_member(object, key)->text : "";
}

static uintptr_t address_in(const Json *object, const char *key) {
    return g_ascii_strtoull(text_in(object, key), NULL, 16);
}

typedef struct {
    void (*check)(const Json *vtable, DynDraw object, const Source *source);
    const Scene *scene;
    const Source *source;
} Checking;

static bool check_root(void *context, const Json *root, GError **error) {
    const Checking *checking = context;
    const Vec *vector = scene_vector(checking->scene);
    (void)error;
    ck_assert_uint_eq(address_in(json_member(root, "vector"), "address"), (uintptr_t)vector->items);
    ck_assert_uint_eq(number_in(json_member(root, "vector"), "capacity"), vector->capacity);
    checking->check(json_member(root, "vtables")->first, scene_object(checking->scene, 0),
                    checking->source);
    return true;
}

/* Reports on a scene with one object of the type. */
static void check_report(const ObjectType *type, Checking checking) {
    g_autoptr(Scene) scene = scene_new(&theme_document);
    scene_insert_one(scene, 0, (Entry){node_new(symbol_intern("a"), (Rect){0}), object_new(type)});
    g_autofree char *json = inspection_json(scene);
    g_autoptr(GBytes) bytes = g_bytes_new(json, strlen(json));
    checking.scene = scene;
    const JsonHandler handler = {
        .streamed_key = "none", .on_root = check_root, .context = &checking};
    ck_assert(json_read(bytes, "report", &handler, NULL));
}

static char *member_for(const Source *source, const char *field) {
    g_auto(GStrv) own = g_strsplit(source->own_fields, " ", -1);
    if (strcmp(field, "owner") == 0 && g_str_has_prefix(source->base, "owned."))
        return g_strdup("owned.owner");
    if (strcmp(field, "definition") == 0)
        return g_strdup("reference.definition");
    if (strcmp(field, "stencil") == 0 || strcmp(field, "icon") == 0)
        return g_strdup("reference.name");
    if (g_str_has_suffix(source->folder, "layout") &&
        !g_strv_contains(
            (const char *const[]){"master", "scrolls", "fill", "stroke", "radius", NULL}, field))
        return g_strconcat(source->base, "flow.", field, NULL);
    const bool is_options = strcmp(field, "rows") == 0 && *source->base;
    return g_strconcat(g_strv_contains((const char *const *)own, field) ? "" : source->base,
                       g_str_has_prefix(field, "flip_") ? "flip." : "",
                       is_options ? "options" : field, NULL);
}

/* The structs are private, so the type's own file is compiled with the report as assertions. */
static void check_layout(const Json *vtable, DynDraw object, const Source *source) {
    (void)object;
    g_autoptr(GString) code = g_string_new(NULL);
    g_string_printf(code,
                    "#include \"%s/%s.c\"\ntypedef %s T;\n"
                    "_Static_assert(sizeof(T) == %zu && _Alignof(T) == %zu, \"\");\n",
                    source->folder,
                    strcmp(source->type, "step") == 0 ? "step_marker" : source->type,
                    source->structure, number_in(vtable, "size"), number_in(vtable, "align"));
    size_t covered = 0;
    JSON_EACH (field, json_member(vtable, "fields")) {
        g_autofree char *member = member_for(source, text_in(field, "name"));
        g_string_append_printf(
            code, "_Static_assert(offsetof(T, %s) == %zu && sizeof(((T *)0)->%s) == %zu, \"\");\n",
            member, number_in(field, "offset"), member, number_in(field, "size"));
        covered += number_in(field, "size");
    }
    JSON_EACH (gap, json_member(vtable, "gaps")) {
        covered += number_in(gap, "size");
    }
    ck_assert_uint_eq(covered, number_in(vtable, "size"));
    ck_assert_msg(compiles(code->str), "the compiler disagrees with the layout of %s",
                  source->type);
}

START_TEST(sizes_and_offsets_are_the_compilers)
{
    ck_assert_uint_eq(G_N_ELEMENTS(SOURCES), catalog_count());
    check_report(catalog_find(SOURCES[_i].type), (Checking){check_layout, .source = &SOURCES[_i]});
}
END_TEST

typedef struct {
    const char *name;
    size_t offset;
    uintptr_t word;
    uintptr_t stand_in;
} Wanted;

static const Json *check_slot(const Json *slot, Wanted wanted) {
    ck_assert_msg(slot, "%s is not reported", wanted.name);
    ck_assert_str_eq(text_in(slot, "name"), wanted.name);
    ck_assert_uint_eq(number_in(slot, "offset"), wanted.offset);
    ck_assert_uint_eq(address_in(slot, "value"), wanted.word);
    const bool is_default = !wanted.word && wanted.stand_in;
    ck_assert_uint_eq(number_in(slot, "default"), is_default);
    if (json_member(slot, "module_offset")) {
        const uintptr_t base = (uintptr_t)check_slot - origin_of((uintptr_t)check_slot)->offset;
        ck_assert_uint_eq(base + address_in(slot, "module_offset"),
                          is_default ? wanted.stand_in : wanted.word);
    }
    ck_assert(!is_default || *text_in(slot, "symbol"));
    return slot->next;
}

/* Reads the member as compiled code does, with no descriptor. */
#define CHECK(table, member, stand_in)                                                             \
    slot = check_slot(slot, (Wanted){#member, offsetof(__typeof__(*(table)), member),              \
                                     (uintptr_t)(table)->member, (uintptr_t)(stand_in)})

static const Json *check_any(const Json *slot, const AnyVTable *table) {
    CHECK(table, drop, 0);
    CHECK(table, size, 0);
    CHECK(table, align, 0);
    CHECK(table, type, 0);
    return slot;
}

static const Json *check_draw(const Json *slot, const DrawVTable *table) {
    slot = check_any(slot, &table->any);
    CHECK(table, draw, 0);
    CHECK(table, hit, draw_hit);
    CHECK(table, bounds, draw_bounds);
    CHECK(table, outline, draw_outline);
    CHECK(table, measure, draw_measure);
    return slot;
}

static const Json *check_widget(const Json *slot, const WidgetVTable *table) {
    slot = check_draw(slot, &table->draw);
    CHECK(table, label, 0);
    CHECK(table, role, 0);
    CHECK(table, event, widget_event);
    CHECK(table, value, widget_value);
    CHECK(table, set_value, widget_set_value);
    CHECK(table, options, widget_options);
    CHECK(table, selected, widget_selected);
    CHECK(table, option_box, widget_option_box);
    CHECK(table, range, widget_range);
    CHECK(table, follows, widget_follows);
    CHECK(table, is_disabled, widget_is_disabled);
    CHECK(table, track, widget_track);
    return slot;
}

static const Json *check_label(const Json *slot, const LabelVTable *table) {
    slot = check_any(slot, &table->any);
    CHECK(table, layout, 0);
    CHECK(table, set_text, 0);
    CHECK(table, set_spans, label_set_rich_text);
    CHECK(table, set_placeholder, label_set_placeholder);
    CHECK(table, next, label_next);
    return slot;
}

static const Json *check_sizes(const Json *slot, const SizesVTable *table) {
    slot = check_any(slot, &table->any);
    CHECK(table, list, 0);
    return slot;
}

static const Json *check_ports(const Json *slot, const PortsVTable *table) {
    slot = check_any(slot, &table->any);
    CHECK(table, list, 0);
    CHECK(table, limit, ports_limit);
    return slot;
}

static const Json *check_container(const Json *slot, const ContainerVTable *table) {
    slot = check_any(slot, &table->any);
    CHECK(table, flags, 0);
    CHECK(table, arrange, container_arrange);
    CHECK(table, drop_index, container_drop_index);
    CHECK(table, insets, container_insets);
    CHECK(table, band, container_band);
    CHECK(table, set_band, container_set_band);
    CHECK(table, flow, container_flow);
    return slot;
}

static const Json *check_croppable(const Json *slot, const CroppableVTable *table) {
    slot = check_any(slot, &table->any);
    CHECK(table, cutout, 0);
    CHECK(table, set_cutout, 0);
    return slot;
}

static const Json *check_connector(const Json *slot, const ConnectorVTable *table) {
    slot = check_any(slot, &table->any);
    CHECK(table, attachment, 0);
    CHECK(table, attach, 0);
    CHECK(table, routing, connector_routing);
    CHECK(table, label_position, connector_label_position);
    CHECK(table, slide_label, connector_set_label_position);
    CHECK(table, avoids, connector_avoids);
    CHECK(table, via, connector_via);
    return slot;
}

static const Json *check_sequenced(const Json *slot, const SequencedVTable *table) {
    slot = check_any(slot, &table->any);
    CHECK(table, part, 0);
    CHECK(table, heading, sequenced_heading);
    CHECK(table, owner, sequenced_owner);
    CHECK(table, set_owner, sequenced_set_owner);
    return slot;
}

static void check_table(const Json *report, const void *table, size_t size, const Json *left_over) {
    ck_assert_uint_eq(address_in(report, "address"), (uintptr_t)table);
    ck_assert_uint_eq(json_member(report, "slots")->count * sizeof(void *), size);
    ck_assert_ptr_null(left_over);
}

#define CHECK_TABLE(report, table, check)                                                          \
    check_table((report), (table), sizeof *(table),                                                \
                check(json_member((report), "slots")->first, (table)))

/* Checks the report of that trait's table, if the object has one, and counts it. */
#define CHECK_TRAIT(Name, trait, check)                                                            \
    do {                                                                                           \
        const Name##VTable *table = (const void *)dyn_query(object.any, &(trait)).vtable;          \
        count += table != NULL;                                                                    \
        if (table)                                                                                 \
            CHECK_TABLE(report_of(others, #Name), table, check);                                   \
    } while (0)

static const Json *report_of(const Json *others, const char *trait) {
    JSON_EACH (other, others) {
        if (strcmp(text_in(other, "trait"), trait) != 0)
            continue;
        ck_assert_uint_eq(number_in(other, "keeps_pointer"), strcmp(trait, "Widget") == 0);
        return other;
    }
    ck_abort_msg("%s is not reported", trait);
}

static void check_tables(const Json *vtable, DynDraw object, const Source *source) {
    (void)source;
    const Json *others = json_member(vtable, "other_traits");
    size_t count = 0;
    CHECK_TABLE(vtable, object.vtable, check_draw);
    ck_assert_str_eq(text_in(vtable, "permissions"), "r--p");
    CHECK_TRAIT(Widget, widget_trait, check_widget);
    CHECK_TRAIT(Label, label_trait, check_label);
    CHECK_TRAIT(Ports, ports_trait, check_ports);
    CHECK_TRAIT(Sizes, sizes_trait, check_sizes);
    CHECK_TRAIT(Container, container_trait, check_container);
    CHECK_TRAIT(Croppable, croppable_trait, check_croppable);
    CHECK_TRAIT(Sequenced, sequenced_trait, check_sequenced);
    CHECK_TRAIT(Connector, connector_trait, check_connector);
    ck_assert_uint_eq(others->count, count);
}

START_TEST(every_slot_is_the_compilers)
{
    for (size_t i = 0; i < catalog_count(); i++)
        check_report(catalog_at(i), (Checking){.check = check_tables});
}
END_TEST

typedef struct {
    bool flag;
    double number;
    double hidden;
    alignas(64) bool late;
} Probe;

enum { PROBE_DRAW_LINE = __LINE__ + 1 };
static void probe_draw(const void *self, const DrawContext *context, DynPainter painter) {
    (void)self, (void)context, (void)painter;
}

static const ObjectType probe_type;
static const DrawVTable probe_vtable = {.any = VTABLE_HEAD(Probe, NULL, &probe_type.type),
                                        .draw = probe_draw};
static const ObjectType probe_type = {
    .type = TYPE("probe", Probe, {&draw_trait, &probe_vtable.any}),
    .properties = (const Property[]){{FLAG(Probe, flag)}, {NUMBER(Probe, number, 0, 0, 1)}, {0}},
};

static void check_probe(const Json *vtable, DynDraw object, const Source *source) {
    (void)object, (void)source;
    const Json *slot = check_any(json_member(vtable, "slots")->first, &probe_vtable.any);
    ck_assert_uint_eq(address_in(slot, "value"), (uintptr_t)probe_draw);
    ck_assert_str_eq(text_in(slot->next, "symbol"), "draw_hit");
    ck_assert_uint_eq(number_in(vtable, "align"), alignof(Probe));
    const Json *gap = json_member(vtable, "gaps")->first;
    ck_assert_str_eq(text_in(gap, "name"), members_of(&probe_type) ? "padding" : "unlisted");
    ck_assert_uint_eq(number_in(gap, "size"), offsetof(Probe, number) - sizeof(bool));
    ck_assert_str_eq(text_in(gap->next, "name"), "unlisted");
    ck_assert_uint_eq(number_in(gap->next, "offset"), offsetof(Probe, hidden));
#ifdef HAVE_LIBDW
    ck_assert_str_eq(text_in(slot, "symbol"), "probe_draw");
    if (!json_member(slot, "file")) {
        skip("the tests were built without debug information");
        return;
    }
    ck_assert_str_eq(text_in(slot, "file"), "test_inspect.c");
    ck_assert_uint_eq(number_in(slot, "line"), PROBE_DRAW_LINE);
#endif
}

START_TEST(a_function_is_named_and_private_fields_are_not_padding)
{ check_report(&probe_type, (Checking){.check = check_probe}); }
END_TEST

#ifdef HAVE_LIBDW
#include <dlfcn.h>

static void build_library(const char *folder, const char *path, const char *code) {
    g_autofree char *source = write_text(folder, "late.c", code);
    g_autofree char *command =
        g_strdup_printf("cc -g -shared -fPIC -Wl,--build-id -o '%s' '%s'", path, source);
    int status = 1;
    ck_assert(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL) && status == 0);
}

START_TEST(a_library_loaded_late_is_named_unless_its_file_was_rebuilt)
{
    ck_assert_ptr_nonnull(origin_of((uintptr_t)probe_draw)->symbol);
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = g_build_filename(folder, "late.so", NULL);
    build_library(folder, path, "\nint late(void) { return 1; }\n");
    void *library = dlopen(path, RTLD_NOW);
    ck_assert_ptr_nonnull(library);
    const bool is_rebuilt = _i;
    if (is_rebuilt)
        build_library(folder, path, "int other(void) { return 2; }\n");
    const Origin *origin = origin_of((uintptr_t)dlsym(library, "late"));
    ck_assert_str_eq(origin->module, "late.so");
    ck_assert_pstr_eq(origin->symbol, is_rebuilt ? NULL : "late");
    ck_assert_int_eq(origin->line, is_rebuilt ? 0 : 2);
}
END_TEST
#endif

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_case("inspect", &tests);
    tcase_add_loop_test(tests, sizes_and_offsets_are_the_compilers, 0, G_N_ELEMENTS(SOURCES));
    tcase_add_test(tests, every_slot_is_the_compilers);
    tcase_add_test(tests, a_function_is_named_and_private_fields_are_not_padding);
#ifdef HAVE_LIBDW
    tcase_add_loop_test(tests, a_library_loaded_late_is_named_unless_its_file_was_rebuilt, 0, 2);
#endif
    return made;
}
