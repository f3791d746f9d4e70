/* The lessons say what is true of the source and of the running program, and cues work. */
#include "editor/files/document.h"
#include "editor/viewing.h"
#include "formats/html/html.h"
#include "interact/cues.h"
#include "paint/cairo/painter.h"
#include "scene/query.h"
#include "support/driver.h"
#include "ui/overlay/tags.h"

#include <string.h>

static const char *const LESSONS[] = {"pointers", "table",     "head",   "sizes", "defaults",
                                      "upcasts",  "downcasts", "states", "cost",  "limits"};

static const char *screen(void) {
    return symbol_text(play_screen(app.editor->play));
}

static size_t index_for(const char *id) {
    return scene_find(app.editor->scene, node_of(id)->id);
}

static const char *id_at(size_t index) {
    return symbol_text(scene_node(app.editor->scene, index)->id);
}

static DynDraw object_of(const char *id) {
    return scene_object(app.editor->scene, index_for(id));
}

static const char *part(const char *lesson, const char *name) {
    g_autofree char *id = g_strdup_printf("%s-%s", lesson, name);
    return g_intern_string(id);
}

static void open_lessons(void) {
    document_open_lessons(app.editor);
    move_to(center_of("contents-title"));
}

static void assert_cue_was_followed(size_t index) {
    const Scene *scene = app.editor->scene;
    const Inspector *inspector = &app.editor->inspector;
    ck_assert(inspector->is_open);
    ck_assert_str_eq(symbol_text(inspector->found_place),
                     symbol_text(cue_of(scene, index).inspect));
    ck_assert_uint_ne(cue_exhibit(scene, index), SCENE_NONE);
    ck_assert_uint_eq(editor_inspected(app.editor), cue_exhibit(scene, index));
}

static void assert_arrived_at(const char *lesson) {
    ck_assert_str_eq(screen(), lesson);
    const size_t first = first_inspect_cue(app.editor->scene, index_for(lesson));
    ck_assert_uint_ne(first, SCENE_NONE);
    assert_cue_was_followed(first);
}

static void click_afresh(const char *id) {
    app.editor->inspector.found_place = 0;
    click_object(id);
}

START_TEST(a_lesson_opens_its_places_in_the_panel)
{
    open_lessons();
    click_afresh(part("to", LESSONS[_i]));
    assert_arrived_at(LESSONS[_i]);
    const size_t first = index_for(LESSONS[_i]), end = scene_subtree_end(app.editor->scene, first);
    for (size_t i = first; i < end; i++) {
        if (!cue_of(app.editor->scene, i).inspect)
            continue;
        click_afresh(id_at(i));
        assert_cue_was_followed(i);
    }
}
END_TEST

START_TEST(next_and_back_go_through_every_lesson)
{
    open_lessons();
    assert_arrived_at("contents");
    for (size_t i = 0; i < G_N_ELEMENTS(LESSONS); i++) {
        click_afresh(part(screen(), "next"));
        assert_arrived_at(LESSONS[i]);
    }
    for (size_t i = G_N_ELEMENTS(LESSONS); i-- > 0;) {
        click_afresh(part(screen(), "back"));
        assert_arrived_at(i > 0 ? LESSONS[i - 1] : "contents");
    }
    command_run(command_named("play-back"), app.editor);
    move_to(center_of("pointers-title"));
    assert_arrived_at("pointers");
}
END_TEST

START_TEST(only_exhibits_are_tagged_and_no_tag_covers_words)
{
    restart_app(_i ? 800 : 1320, _i ? 600 : 840);
    open_lessons();
    const Scene *scene = app.editor->scene;
    for (size_t lesson = 0; lesson < G_N_ELEMENTS(LESSONS); lesson++) {
        click_object(part(screen(), "next"));
        move_to(center_of(part(screen(), "text")));
        g_autoptr(GArray) tags = overlay_tags(app.editor);
        ck_assert_msg(tags->len > 0, "%s has no tag", screen());
        const size_t first = index_for(screen()), end = scene_subtree_end(scene, first);
        for (guint t = 0; t < tags->len; t++) {
            const Tag tag = g_array_index(tags, Tag, t);
            ck_assert_uint_eq(cue_exhibit(scene, tag.index), tag.index);
            for (size_t i = first; i < end; i++)
                ck_assert_msg(!object_type(scene_object(scene, i))->is_free_text ||
                                  !rect_overlaps(tag.box, footprint_on_screen(app.editor, i)),
                              "a tag covers %s", id_at(i));
        }
    }
}
END_TEST

static char *without_spaces(const char *text) {
    g_auto(GStrv) words = g_strsplit_set(text, " \n", 0);
    return g_strjoinv("", words);
}

/* A quotation may be wrapped afresh, and "…" stands for what it leaves out. */
START_TEST(the_c_is_quoted_from_the_source)
{
    open_lessons();
    g_autofree char *path = source_path(property_of(part(LESSONS[_i], "c-file"), "text").text);
    g_autofree char *file = read_text(path);
    g_autofree char *source = without_spaces(file);
    g_autofree char *quoted = without_spaces(property_of(part(LESSONS[_i], "c"), "text").text);
    g_auto(GStrv) pieces = g_strsplit(quoted, "…", 0);
    ck_assert_uint_gt(strlen(quoted), 40);
    const char *rest = source;
    for (char **piece = pieces; *piece; piece++) {
        rest = strstr(rest, *piece);
        ck_assert_msg(rest, "%s no longer has %s", path, *piece);
        rest += strlen(*piece);
    }
}
END_TEST

/* Checks that the object says this, and crosses it out in `unchecked`. */
G_GNUC_PRINTF(3, 4)
static void says(GHashTable *unchecked, const char *id, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *phrase = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *found = strstr(g_hash_table_lookup(unchecked, id), phrase);
    ck_assert_msg(found, "%s does not say \"%s\"", id, phrase);
    memset(found, ' ', strlen(phrase));
}

static size_t painter_alignment(void) {
    cairo_surface_t *pixel = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1);
    BoxPainter painter = cairo_painter_new(pixel, surface_area(pixel), TRANSFORM_IDENTITY);
    const size_t align = painter.any.vtable->align;
    ck_assert_uint_gt(align, alignof(max_align_t));
    ck_assert_uint_eq((uintptr_t)painter.data % align, 0);
    box_drop(&painter.any);
    cairo_surface_destroy(pixel);
    return align;
}

static void check_numbers(GHashTable *texts) {
    says(texts, "pointers-text", "words of %zu bytes", sizeof(void *));
    says(texts, "pointers-text", "%zu bytes, however", sizeof(BoxDraw));
    says(texts, "pointers-rust", "(&thin), %zu)", sizeof(void *));
    says(texts, "pointers-rust", "(&fat), %zu)", sizeof(BoxDraw));
    for (const char *const *id = (const char *[]){"pointers-1", "pointers-2", "pointers-3", NULL};
         *id; id++)
        says(texts, part(*id, "caption"), "%zu bytes", object_of(*id).any.vtable->size);
    for (size_t i = 0; i < 3; i++) {
        const Slot *slot = trait_slot(&draw_trait, i);
        says(texts, "head-text", "%s at %zu", slot->name, slot->offset);
        says(texts, part(part("head", slot->name), "caption"), "at %zu", slot->offset);
    }
    const AnyVTable *group = object_of("sizes-group").any.vtable;
    says(texts, "sizes-text", "size is %zu", group->size);
    says(texts, "sizes-group-caption", "size %zu, align %zu", group->size, group->align);
    says(texts, "sizes-rust", "size %zu, align %zu", group->size, group->align);
    says(texts, "sizes-text", "multiple of %zu", painter_alignment());
    says(texts, "sizes-painter-caption", "align %zu", painter_alignment());
    says(texts, "sizes-rust", "align(%zu)", painter_alignment());
    says(texts, "downcasts-text", "offset %zu", offsetof(AnyVTable, type));
    for (size_t i = 0; i < G_N_ELEMENTS(LESSONS); i++)
        says(texts, part(LESSONS[i], "count"), "%zu of %zu", i + 1, G_N_ELEMENTS(LESSONS));
}

START_TEST(every_number_is_that_of_the_running_program)
{
    open_lessons();
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (size_t i = 0; i < object_count(); i++)
        if (object_type(object_of(id_at(i)))->is_free_text && !g_str_has_suffix(id_at(i), "-c"))
            g_hash_table_insert(texts, (char *)id_at(i),
                                g_strdup(property_of(id_at(i), "text").text));
    check_numbers(texts);
    for (size_t i = 0; i < object_count(); i++) {
        const char *rest = g_hash_table_lookup(texts, id_at(i));
        ck_assert_msg(!rest || !strpbrk(rest, "0123456789") || strstr(rest, "F5"),
                      "nothing checks the number in %s: %s", id_at(i), rest);
    }
}
END_TEST

START_TEST(the_exhibits_are_what_their_captions_say)
{
    open_lessons();
    ck_assert_ptr_eq(object_of("table-1").vtable, object_of("table-2").vtable);
    ck_assert_ptr_eq(object_of("table-1").vtable, object_of("table-3").vtable);
    ck_assert_ptr_ne(object_of("table-1").vtable, object_of("table-4").vtable);
    ck_assert(object_of("head-exhibit").any.vtable->drop);
    ck_assert(!object_of("head-plain").any.vtable->drop);
    const DynDraw group = object_of("sizes-group");
    ck_assert_uint_eq((uintptr_t)group.data, group.any.vtable->align);
    ck_assert(!object_of("defaults-1").vtable->hit);
    ck_assert(object_of("defaults-2").vtable->hit == widget_hit_box);
    const DynWidget widget = widget_of(object_of("upcasts-exhibit"));
    ck_assert_ptr_eq(widget_as_draw(widget).any.vtable, widget.any.vtable);
    ck_assert_ptr_ne(widget_as_label(widget).any.vtable, widget.any.vtable);
    const Type *button = object_of("downcasts-1").any.vtable->type;
    ck_assert_str_eq(button->name, "button");
    ck_assert_ptr_nonnull(dyn_downcast(object_of("downcasts-2").any, button));
    ck_assert_ptr_null(dyn_downcast(object_of("downcasts-3").any, button));
}
END_TEST

static const char *tool_state(void) {
    return app.editor->state.any.vtable->type->name;
}

START_TEST(the_tool_goes_through_the_states_that_its_lesson_names)
{
    open_lessons();
    click_object("to-states");
    click_object("states-edit");
    ck_assert_ptr_null(app.editor->play);
    const Point from = center_of("states-exhibit"), to = point_add(from, (Point){30, 0});
    const char *before = tool_state();
    press_at(from);
    const char *pressed = tool_state();
    move_to(to);
    const char *moved = tool_state();
    release_at(to);
    g_autofree char *way =
        g_strdup_printf("%s becomes %s, then %s, then %s", before, pressed, moved, tool_state());
    ASSERT_CONTAINS(property_of("states-text", "text").text, way);
    press_keys("F5");
    assert_arrived_at("states");
}
END_TEST

START_TEST(the_lessons_save_as_they_are_shipped)
{
    g_autofree char *path = source_path("assets/examples/lessons.dyndraw");
    g_autofree char *shipped = read_text(path);
    open_lessons();
    press_keys("F5");
    g_autofree char *saved = saved_text(app.editor->document.drawing);
    ck_assert(strcmp(saved, shipped) == 0);
    ASSERT_CONTAINS(saved, "\"version\":1,");
}
END_TEST

START_TEST(the_tour_and_the_lessons_lead_to_each_other)
{
    document_open_tour(app.editor);
    click_object("lessons");
    assert_arrived_at("contents");
    click_object("contents-tour");
    ck_assert_str_eq(screen(), "tour");
    press_keys("Shift+Tab Shift+Tab Enter");
    assert_arrived_at("contents");
}
END_TEST

START_TEST(the_link_asks_before_it_drops_unsaved_work)
{
    open_objects("{'id':'link','type':'button','x':0,'y':0,'opens':'lessons'}");
    click_object("link");
    press_keys("Right F5");
    click_object("link");
    ck_assert_int_eq(app.editor->interface.open_questions, 1);
    press_keys("Esc");
    ck_assert(document_is_unsaved(app.editor));
    ck_assert_double_eq(node_of("link")->x, 1);
}
END_TEST

START_TEST(a_cue_runs_no_other_command_and_a_bad_one_does_nothing)
{
    play_objects(
        "{'id':'quit','type':'button','x':0,'y':0,'opens':'quit'},"
        "{'id':'odd','type':'button','x':0,'y':50,'inspect':7,'other':{'opens':'tour'}},"
        "{'id':'lost','type':'button','x':0,'y':100,'inspect':'object','inspect_name':'x'},"
        "{'id':'nowhere','type':'button','x':0,'y':150,'inspect':'object:no/such'}");
    click_object("quit");
    click_object("odd");
    click_object("lost");
    ck_assert(!app.editor->wants_to_quit && !app.editor->inspector.is_open);
    click_object("nowhere");
    ck_assert_uint_eq(app.editor->inspector.found_place, 0);
}
END_TEST

START_TEST(a_web_page_has_no_control_for_a_cue_nor_what_that_hid)
{
    g_autoptr(Drawing) drawing = parse_objects(
        "{'type':'text','x':10,'y':10,'text':'Hushed'},"
        "{'type':'rect','x':0,'y':0,'fill':'#000','label':'Onward','opens':'lessons'},"
        "{'type':'button','x':0,'y':100,'label':'Peer','inspect':'object','inspect_name':'it'},"
        "{'type':'rect','name':'it','x':0,'y':200,'label':'Exhibit','inspect':'object'}");
    g_autoptr(GBytes) html = export_html(drawing, &(ExportOptions){0}, NULL);
    g_autofree char *page = g_strndup(g_bytes_get_data(html, NULL), g_bytes_get_size(html));
    ASSERT_CONTAINS(page, "Exhibit");
    for (const char *const *word =
             (const char *[]){"Hushed", "Onward", "Peer", "<button class", NULL};
         *word; word++)
        ck_assert_msg(!strstr(page, *word), "the page has %s", *word);
}
END_TEST

START_TEST(no_tag_stays_behind_from_the_last_screen)
{
    restart_app(1900, 1000);
    document_open_tour(app.editor);
    press_keys("F12");
    app.held = MOD_CTRL;
    click_object("order");
    app.held = 0;
    click_object("more");
    ck_assert(!editor_is_pinned(app.editor));
    app.editor->inspector.pinned = node_of("order")->id; /* as the Scene tab can */
    g_autoptr(GArray) tags = overlay_tags(app.editor);
    ck_assert_uint_gt(tags->len, 0);
    for (guint i = 0; i < tags->len; i++)
        ck_assert_uint_eq(screen_of(app.editor->scene, g_array_index(tags, Tag, i).index),
                          index_for("play"));
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("lessons", &tests);
    tcase_add_loop_test(tests, a_lesson_opens_its_places_in_the_panel, 0, G_N_ELEMENTS(LESSONS));
    tcase_add_test(tests, next_and_back_go_through_every_lesson);
    tcase_add_loop_test(tests, only_exhibits_are_tagged_and_no_tag_covers_words, 0, 2);
    tcase_add_loop_test(tests, the_c_is_quoted_from_the_source, 0, G_N_ELEMENTS(LESSONS));
    tcase_add_test(tests, every_number_is_that_of_the_running_program);
    tcase_add_test(tests, the_exhibits_are_what_their_captions_say);
    tcase_add_test(tests, the_tool_goes_through_the_states_that_its_lesson_names);
    tcase_add_test(tests, the_lessons_save_as_they_are_shipped);
    tcase_add_test(tests, the_tour_and_the_lessons_lead_to_each_other);
    tcase_add_test(tests, the_link_asks_before_it_drops_unsaved_work);
    tcase_add_test(tests, a_cue_runs_no_other_command_and_a_bad_one_does_nothing);
    tcase_add_test(tests, a_web_page_has_no_control_for_a_cue_nor_what_that_hid);
    tcase_add_test(tests, no_tag_stays_behind_from_the_last_screen);
    return made;
}
