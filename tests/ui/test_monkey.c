/* Random input to the whole app; see monkey.h.
 *
 *     MONKEY_SEED    of the first episode; each later one takes the next
 *     MONKEY_EVENTS  how many input events to send in all
 *     MONKEY_LOG     if set, every event is printed */
#include "editor/files/document.h"
#include "support/confinement.h"
#include "support/monkey/monkey.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* Leaks are found when a process ends, and a fault ends it early, so none runs for long. */
enum { EPISODE_EVENTS = 2000, EPISODES_PER_PROCESS = 20, USUAL_EVENTS = 16000 };

static uint32_t first_seed, episodes, processes;
static Whereabouts *whereabouts; /* of each process, which shares it with the first */

/* It is made for this run, and removed even after a crash. */
static const char *suite_folder(void) {
    return g_getenv("XDG_CACHE_HOME");
}

static char *home;
static bool is_caged;

/* Before the app starts, since threads that are already running would stay free. */
static void move_into_cage(void) {
    g_autofree char *cage = g_build_filename(suite_folder(), "cage", NULL);
    home = g_build_filename(cage, "home", NULL);
    g_autofree char *data = g_build_filename(home, ".data", NULL);
    ck_assert(g_mkdir_with_parents(home, 0700) == 0 && chdir(home) == 0);
    g_setenv("HOME", home, TRUE);
    g_setenv("XDG_DATA_HOME", data, TRUE);
    g_setenv("TMPDIR", cage, TRUE);
    ck_assert_str_eq(g_get_home_dir(), home);
    is_caged = confine_to(cage);
    if (!is_caged)
        skip("the kernel has no Landlock to confine it with");
}

START_TEST(the_monkey_cannot_write_outside_its_folder_or_run_programs)
{
    g_autofree char *outside = g_build_filename(suite_folder(), "outside", NULL);
    if (!is_caged)
        return;
    ck_assert(g_file_set_contents("inside", "", 0, NULL));
    ck_assert(!document_write(app.editor, outside));
    ck_assert(!document_write(app.editor, "../../beside"));
    ck_assert(g_unlink(outside) != 0 && errno == EACCES);
    ck_assert(!g_spawn_command_line_sync("true", NULL, NULL, NULL, NULL));
    g_autofree char *text = read_text(outside);
    ck_assert_str_eq(text, "kept");
}
END_TEST

START_TEST(random_input_breaks_nothing)
{
    const uint32_t first = (uint32_t)_i * EPISODES_PER_PROCESS;
    if (!is_caged)
        return;
    for (uint32_t i = first; i < MIN(first + EPISODES_PER_PROCESS, episodes); i++)
        monkey_run_episode(home, first_seed + i, EPISODE_EVENTS, &whereabouts[_i]);
}
END_TEST

static void prepare(void) {
    monkey_prepare(suite_folder());
    g_free(write_text(suite_folder(), "outside", "kept"));
}

static void report(void) {
    uint64_t events = 0, moves = 0;
    for (const Whereabouts *at = whereabouts; at < whereabouts + processes; at++) {
        events += at->events;
        moves += at->moves;
        if (at->is_under_way)
            printf("Stopped at event %u. To replay: MONKEY_SEED=%u MONKEY_EVENTS=%d\n", at->event,
                   at->seed, EPISODE_EVENTS);
    }
    printf("From seed %u: %" PRIu64 " input events, of which %" PRIu64 " were pointer moves.\n",
           first_seed, events, moves);
}

static uint64_t number_from_environment(const char *name, uint64_t otherwise) {
    guint64 number = otherwise;
    if (g_getenv(name) &&
        !g_ascii_string_to_unsigned(g_getenv(name), 10, 1, G_MAXUINT32, &number, NULL)) {
        fprintf(stderr, "%s must be a whole number from 1 to %u.\n", name, G_MAXUINT32);
        exit(EXIT_FAILURE);
    }
    return number;
}

Suite *suite(void) {
    const uint64_t events = number_from_environment("MONKEY_EVENTS", USUAL_EVENTS);
    first_seed = (uint32_t)number_from_environment("MONKEY_SEED", 1);
    episodes = (uint32_t)((events + EPISODE_EVENTS - 1) / EPISODE_EVENTS);
    processes = (episodes + EPISODES_PER_PROCESS - 1) / EPISODES_PER_PROCESS;
    whereabouts = mmap(NULL, processes * sizeof *whereabouts, PROT_READ | PROT_WRITE,
                       MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    TCase *tests = NULL;
    Suite *made = suite_with_case("monkey", &tests);
    tcase_add_checked_fixture(tests, move_into_cage, NULL);
    tcase_add_checked_fixture(tests, start_app, stop_app);
    tcase_add_unchecked_fixture(tests, prepare, report);
    tcase_add_test(tests, the_monkey_cannot_write_outside_its_folder_or_run_programs);
    tcase_add_loop_test(tests, random_input_breaks_nothing, 0, (int)processes);
    return made;
}
