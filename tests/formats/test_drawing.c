/* The native format. */
#include "support/support.h"

#include <locale.h>
#include <string.h>

#define HEAD "{'format':'dyndraw','version':1,'objects':[\n"

static const char example[] =
    HEAD "{'id':'f1','type':'frame','name':'Sign in','x':0,'y':0,'w':360,'h':500},\n"
         "{'id':'t1','type':'textbox','parent':'f1','name':'email','x':24,'y':24,'w':312,'h':40,"
         "'placeholder':'Email'},\n"
         "{'id':'b1','type':'button','parent':'f1','x':24,'y':88,'w':312,'h':42,'label':'Sign in',"
         "'on_click':[{'do':'goto','target':'f2','if':{'name':'email','is':'filled'}}]},\n"
         "{'id':'f2','type':'frame','name':'Home','x':440,'y':0,'w':360,'h':500},\n"
         "{'id':'x1','type':'text','parent':'f2','x':464,'y':24,'text':'Hello, {email}'}\n"
         "]}\n";

static const char plain[] =
    HEAD "{'id':'a','type':'rect','x':100,'y':-0.125,'w':160,'h':80,'fill':'#aabbcc'}\n]}\n";

static void assert_saved_as(const char *json, const char *expected_json) {
    g_autoptr(Drawing) drawing = parse_drawing(json);
    g_autofree char *saved = saved_text(drawing);
    g_autofree char *expected = double_quoted(expected_json);
    ck_assert_str_eq(saved, expected);
}

START_TEST(the_example_round_trips)
{ assert_saved_as(example, example); }
END_TEST

START_TEST(what_is_unknown_survives)
{
    static const char future[] =
        "{'format':'dyndraw','version':1,'background':'#102030',"
        "'view':{'x':1,'y':2,'zoom':3,'tilt':4},'grid':{'step':1.00001e3},'objects':[\n"
        "{'id':'a','type':'gauge','x':1,'y':2,'w':3,'h':4,'face':'dial','marks':[1,null,{'a':[]}]},"
        "\n"
        "{'id':'b','type':'rect','x':0,'y':0,'w':9,'h':9,'on_click':[{'do':'back',"
        "'if':{'name':'n','equals':2,'loosely':true},'delay':5}],'glow':'\\n'}\n"
        "],'assets':{\n'dial':'data:model/gltf;base64,AAAA'\n}}\n";
    assert_saved_as(future, future);
}
END_TEST

static const char *const spellings_of_plain[] = {
    plain,
    "\xef\xbb\xbf" HEAD "{'id':'a','type':'rect','x':100,'y':-0.125,'fill':'#abc'}]}",
    "{\r\n  'objects': [\r\n    {\r\n      'fill': '#AABBCC',\r\n      'y': -0.125, 'x': 100,\r\n"
    "\t'type': 'rect', 'id': 'a'\r\n    }\r\n  ],\r\n  'version': 1,\r\n  'format': "
    "'dyndraw'\r\n}\r\n",
    HEAD "{'id':'\\u0061','type':'rect','x':1e2,'y':-125E-3,'fill':'#AaBbCcFf','opacity':1.0}]}",
    HEAD "{'id':'a','type':'rect','x':100.0001,'y':-0.125,'fill':'#abc','w':null,'label':null,"
         "'parent':null,'on_click':null}],'view':null,'assets':null,'background':null}",
};

START_TEST(any_spelling_reads_the_same)
{ assert_saved_as(spellings_of_plain[_i], plain); }
END_TEST

START_TEST(missing_ids_are_made_the_same_each_time)
{
    assert_saved_as(HEAD "{'type':'group'},{'id':'o1','type':'group'},{'type':'group'}]}",
                    HEAD "{'id':'o1-2','type':'group'},\n{'id':'o1','type':'group'},\n"
                         "{'id':'o3','type':'group'}\n]}\n");
}
END_TEST

/* Each of these is put on line 3. */
static const char *const bad_objects[][2] = {
    {"{'type':'rect',}", "not valid JSON"},
    {"{'type':'rect','x':NaN}", "not valid JSON"},
    {"<<<<<<< HEAD", "merge conflict"},
    {"7", "expected an object"},
    {"{'x':1}", "needs a \"type\""},
    {"{'type':3}", "\"type\" must be a string"},
    {"{'type':'rect','x':'1'}", "\"x\" must be a number"},
    {"{'type':'rect','x':1e999}", "\"x\" must be from"},
    {"{'type':'rect','w':-1}", "\"w\" must be from 0"},
    {"{'type':'rect','fill':'red'}", "\"fill\" is \"red\""},
    {"{'type':'rect','fill':'a\\nb'}", "\"fill\" is"},
    {"{'type':'rect','fill':'好好好好好好好好好好好好好好好'}", "is \"好好"},
    {"{'type':'rect','dash':2}", "\"dash\" must be a string"},
    {"{'type':'rect','label':'\xff'}", "UTF-8"},
    {"{'type':'rect','label':'\\u0000'}", "NUL"},
    {"{'type':'rect','id':'first'}", "also has the id"},
    {"{'type':'rect','parent':'nobody'}", "does not exist"},
    {"{'type':'group','id':'g','parent':'g'}", "loop"},
    {"{'type':'line','points':[[1,2],[3]]}", "[x,y]"},
    {"{'type':'select','selected':0.5}", "must be whole"},
    {"{'type':'select','options':['a',1]}", "expected a string"},
    {"{'type':'image','asset':'gone'}", "no asset \"gone\""},
    {"{'type':'image','crop':[1,2,3]}", "[x,y,w,h]"},
    {"{'type':'button','on_click':[{'do':''}]}", "not one of goto"},
    {"{'type':'button','on_click':[{'do':7}]}", "\"do\" must be a string"},
    {"{'type':'button','on_click':[{'do':'back','if':{'name':'a','is':''}}]}", "not one of filled"},
    {"{'type':'button','on_click':[{}]}", "needs \"do\""},
    {"{'type':'button','on_click':[{'do':'back','if':{'name':'a'}}]}", "one of \"is\""},
};

static void assert_refused(const char *json, const char *place, const char *cause) {
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_parse(json, &error));
    ck_assert_msg(g_str_has_prefix(error->message, place), "not at %s%s", place, error->message);
    ASSERT_CONTAINS(error->message, cause);
    ck_assert(g_utf8_validate(error->message, -1, NULL));
    ck_assert_msg(!strchr(error->message, '\n'), "not one line: %s", error->message);
}

START_TEST(a_bad_object_gets_its_line_and_cause)
{
    g_autofree char *json = g_strdup_printf(
        HEAD "{'id':'first','type':'rect'},\n%s\n,{'type':'rect'}\n]}\n", bad_objects[_i][0]);
    assert_refused(json, "test:3: ", bad_objects[_i][1]);
}
END_TEST

static const char *const bad_files[][3] = {
    {"", "test: ", "empty"},
    {"\xff\xfe{", "test: ", "UTF-16"},
    {"<html/>", "test: ", "not supported"},
    {"[1]", "test:1: ", "not a dyndraw drawing"},
    {"7", "test: ", "not supported"},
    {"{'format':'dyndraw','objects':[]}", "test:1: ", "no \"version\""},
    {"{'format':'dyndraw','version':1}", "test:1: ", "no list of \"objects\""},
    {HEAD "{'type':'rect'},\n{'type':", "test:3: ", "ends too soon"},
    {HEAD "]}\nmore", "test:3: ", "not valid JSON"},
    {HEAD "],\n'view':{'zoom':0}}", "test:3: ", "\"zoom\" must be from"},
    {HEAD "{'type':'image','asset':'a'}],\n'assets':{'a':'picture.png'}}", "test:3: ", "data: URI"},
    {HEAD "{'type':'image','asset':'a'}],\n'assets':{'a':'data:;base64,'}}",
     "test:3: ", "not a PNG"},
    {"{'format':'dyndraw','objects':[{'type':7}],\n'version':3}", "test:2: ", "a newer one"},
};

START_TEST(a_bad_file_gets_its_line_and_cause)
{ assert_refused(bad_files[_i][0], bad_files[_i][1], bad_files[_i][2]); }
END_TEST

START_TEST(deep_nesting_is_refused)
{
    g_autofree char *brackets = g_strnfill(100000, '[');
    assert_refused(brackets, "test:1: ", "nested more than");
}
END_TEST

START_TEST(a_drawing_cut_anywhere_is_refused)
{
    for (size_t length = 1; length < strlen(example) - 1; length++) {
        g_autofree char *start = g_strndup(example, length);
        assert_refused(start, "test:", "ends too soon");
    }
}
END_TEST

START_TEST(a_password_is_never_saved)
{
    g_autoptr(Drawing) drawing =
        parse_objects("{'type':'textbox','text':'hunter2','password':true},"
                      "{'type':'textbox','text':'public'}");
    g_autofree char *saved = saved_text(drawing);
    ASSERT_CONTAINS(saved, "public");
    ck_assert_ptr_null(strstr(saved, "hunter2"));
}
END_TEST

/* Compiles one, since few machines have one installed. */
static bool use_comma_locale(const char *folder) {
    if (setlocale(LC_NUMERIC, "de_DE.UTF-8"))
        return true;
    g_autofree char *command =
        g_strdup_printf("localedef -i de_DE -f ISO-8859-1 '%s/comma'", folder);
    g_spawn_command_line_sync(command, NULL, NULL, NULL, NULL);
    g_setenv("LOCPATH", folder, TRUE);
    const bool is_set = setlocale(LC_NUMERIC, "comma") != NULL;
    g_unsetenv("LOCPATH");
    return is_set;
}

START_TEST(a_comma_locale_changes_nothing)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    if (!use_comma_locale(folder)) {
        skip("there is no locale with a decimal comma");
        return;
    }
    ck_assert_str_eq(localeconv()->decimal_point, ",");
    assert_saved_as(HEAD "{'id':'a','type':'rect','x':1.0e2,'y':-0.125,'fill':'#abc'}]}", plain);
    setlocale(LC_NUMERIC, "C");
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("drawing", &tests);
    tcase_add_test(tests, the_example_round_trips);
    tcase_add_test(tests, what_is_unknown_survives);
    tcase_add_loop_test(tests, any_spelling_reads_the_same, 0, G_N_ELEMENTS(spellings_of_plain));
    tcase_add_test(tests, missing_ids_are_made_the_same_each_time);
    tcase_add_loop_test(tests, a_bad_object_gets_its_line_and_cause, 0, G_N_ELEMENTS(bad_objects));
    tcase_add_loop_test(tests, a_bad_file_gets_its_line_and_cause, 0, G_N_ELEMENTS(bad_files));
    tcase_add_test(tests, deep_nesting_is_refused);
    tcase_add_test(tests, a_drawing_cut_anywhere_is_refused);
    tcase_add_test(tests, a_password_is_never_saved);
    tcase_add_test(tests, a_comma_locale_changes_nothing);
    return made;
}
