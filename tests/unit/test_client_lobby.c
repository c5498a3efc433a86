/* The lobby's lists and wishes, and the files behind them: the journey's and the mazes'. */
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/files/data_folder.h"
#include "client/model/menus/score_book.h"
#include "common/base/alloc.h"
#include "common/base/text.h"
#include "common/system/file.h"
#include "tests/unit/client_rig.h"

static char folder[] = "/tmp/pacmates-test-XXXXXX";

static int set_up(void **state)
{
    (void)state;
    return !mkdtemp(folder) || chdir(folder) || setenv("XDG_DATA_HOME", folder, true) ||
           file_make_folders("pacmates/mazes/") != 0;
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk)
{
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

static int tear_down(void **state)
{
    (void)state;
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void assert_file(const char *path, const char *expected)
{
    Buffer text = {0};
    assert_int_equal(file_read(path, 4096, &text), 0);
    assert_string_equal(text.bytes, expected);
    buffer_free(&text);
}

static void enter_lobby(ClientRig *rig, int id)
{
    rig->room.phase = PHASE_LOBBY;
    rig->controls.lobby.folder = &own_mazes;
    rig_seat(rig, id);
}

static const char *sent_for(ClientRig *rig, const char *keys)
{
    rig_sent(rig);
    rig_type(rig, keys);
    return rig_sent(rig);
}

static void send_maze(ClientRig *rig, const char *name, const char *row)
{
    char tiles[32];
    TEXT_COPY(tiles, row);
    ServerMessage message = {.type = SERVER_MAZE, .maze.drawing = {(int)strlen(row), 1, tiles}};
    TEXT_COPY(message.maze.name, name);
    rig_send(rig, message);
}

RIG_TEST(a_journey_starts_at_the_next_stage_or_any_that_was_reached)
{
    rig->controls.lobby.progress = (Progress){.stars = {STAR_CLEARED, ALL_STARS}};
    enter_lobby(rig, 0);
    rig_type(rig, "g");
    assert_contains(rig_screen(rig, 80, 24), modes[MODE_RUSH].summary);
    assert_contains(sent_for(rig, "s\n"), "\"mode\":\"journey\",\"stage\":3}");
    assert_contains(sent_for(rig, "mddsd\n"), "\"stage\":3}");
    rig_type(rig, "ma");
    assert_contains(rig_screen(rig, 80, 24), "2 ★★★");
    assert_contains(sent_for(rig, "\n"), "\"stage\":2}");
}

RIG_TEST(a_fixed_maze_is_said_and_leaves_two_modes)
{
    enter_lobby(rig, 0);
    rig->client.room_state.welcome.fixed_maze = true;
    assert_lacks(sent_for(rig, "m"), "maze");
    assert_contains(rig_screen(rig, 80, 24), "The maze is fixed");
    rig_type(rig, "gg");
    assert_int_equal(rig_count(rig_screen(rig, 80, 24), "Not here"), 3);
    assert_contains(sent_for(rig, "\n"), "\"mode\":\"teamwork\"}");
}

RIG_TEST(a_list_closes_when_the_game_starts)
{
    enter_lobby(rig, 0);
    rig_type(rig, "m");
    rig->room.phase = PHASE_PLAYING;
    rig_send_room(rig);
    assert_contains(sent_for(rig, "s"), "\"dir\":\"down\"");
}

RIG_TEST(wishes_are_asked_for_once_and_only_by_the_leader)
{
    const LobbyPreset preset = {.has_mode = true, .mode = MODE_RUSH};
    rig->controls.lobby.preset = &preset;
    enter_lobby(rig, 0);
    rig_send_room(rig);
    assert_int_equal(rig_count(rig_sent(rig), "{\"type\":\"settings\",\"mode\":\"rush\"}"), 1);
    rig->room.leader = 1;
    rig->controls.lobby.preset = &preset;
    rig_send_room(rig);
    assert_lacks(rig_sent(rig), "settings");
    assert_contains(rig_screen(rig, 80, 24), "up to bob");
}

RIG_TEST(the_preview_is_of_the_marked_maze_however_late_the_answers_come)
{
    enter_lobby(rig, 0);
    assert_int_equal(rig_count(sent_for(rig, "ms"), "fetch_maze"), 1);
    send_maze(rig, "tour", "%P.G%");
    assert_lacks(rig_screen(rig, 80, 24), "tiles");
    assert_contains(rig_sent(rig), "{\"type\":\"fetch_maze\",\"name\":\"orbit\"}");
    send_maze(rig, "orbit", "%P...G%");
    assert_contains(rig_screen(rig, 80, 24), "7x1 tiles");
}

RIG_TEST(own_files_are_listed_and_brought_or_else_explained)
{
    write_file("pacmates/mazes/a\x1b[2J.txt", "#####\r\n#P.G#\r\n#####\r\n");
    write_file("pacmates/mazes/bad.txt", "%%%%\n%P?%\n%%%%\n");
    write_file("pacmates/mazes/.draft", "");
    assert_int_equal(mkfifo("pacmates/mazes/pipe", 0600), 0);
    enter_lobby(rig, 0);
    assert_lacks(sent_for(rig, "mw\n"), "\"type\":\"maze\"");
    assert_contains(rig_screen(rig, 80, 24), "bad.txt:2:3: ");
    assert_lacks(rig->text.bytes, "draft");
    assert_lacks(rig->text.bytes, "pipe");
    assert_contains(sent_for(rig, "w\n"),
                    "\"name\":\"a?[2J.txt\",\"height\":3,\"rows\":[\"%%%%%\",\"%P.G%\",");

    rig->controls.lobby.folder = NULL; /* as for a guest */
    rig_type(rig, "m");
    assert_lacks(rig_screen(rig, 80, 24), "bad.txt");
}

static const char *keep(ClientRig *rig, const char *name, const char *row)
{
    rig->room.brought = true;
    TEXT_COPY(rig->room.settings.maze, name);
    rig_send_room(rig);
    assert_contains(sent_for(rig, "v"), "fetch_maze");
    send_maze(rig, name, row);
    static Problem report;
    NamedDrawing *maze = &rig->controls.lobby.to_keep;
    assert_true(own_mazes_keep(maze, &report));
    grid_free(&maze->drawing);
    return report.text;
}

RIG_TEST(a_kept_maze_overwrites_nothing_and_stays_in_its_folder)
{
    write_file("pacmates/mazes/den.txt", "mine");
    enter_lobby(rig, 1);
    assert_contains(keep(rig, "den.lay", " P.G "), "Kept as den-2.txt");
    assert_contains(keep(rig, "den.lay", " P.G "), "already, as den-2.txt");
    assert_contains(keep(rig, "den.lay", "%P.G%"), "Kept as den-3.txt");
    assert_file("pacmates/mazes/den.txt", "mine");
    assert_contains(keep(rig, "../../$(x) y.sh", "%P.G%"), "Kept as ______x__y.txt");
    assert_contains(keep(rig, "St. Louis v1.2", "%P.G%"), "Kept as St__Louis_v1_2.txt");
    assert_contains(keep(rig, "..", "%P.G%"), "Kept as maze.txt");
    send_maze(rig, "..", "%P..G%"); /* which nobody asked for */
    assert_null(rig->controls.lobby.to_keep.drawing.tiles);
}

TEST(progress_adds_to_a_newer_releases_file_and_drops_none_of_it)
{
    write_file("pacmates/journey",
               "pacmates journey 2\r\nstop 2 cleared\r\nstop 333 cleared\r\nhat gold");
    Progress progress = {{STAR_CLEARED | STAR_UNDER_PAR}, .bests = {{{4000000000, 900}}}};
    Problem problem;
    assert_true(progress_file_store(&progress, &problem) &&
                progress_file_store(&progress, &problem));
    assert_file("pacmates/journey", "pacmates journey 2\r\nstop 2 cleared\r\nstop 333 "
                                    "cleared\r\nhat gold\nstop 1 cleared\nstop 1 under-par\n"
                                    "stop 1 team 4000000000 ticks 900\n");
    progress = (Progress){0};
    assert_true(progress_file_load(&progress, &problem));
    assert_int_equal(progress.stars[1], STAR_CLEARED);
    assert_int_equal(progress_best_ticks(&progress, 1, 4000000000), 900);
}

TEST(clients_that_store_at_once_lose_no_star)
{
    unlink("pacmates/journey");
    for (int i = 0; i < JOURNEY_STAGES; i++) {
        Progress own = {0};
        own.stars[i] = ALL_STARS;
        if (fork() == 0)
            _exit(!progress_file_store(&own, &(Problem){0}));
    }
    for (int status; wait(&status) > 0;)
        assert_int_equal(status, 0);
    Progress all = {0};
    assert_true(progress_file_load(&all, &(Problem){0}));
    for (int i = 0; i < JOURNEY_STAGES; i++)
        assert_int_equal(all.stars[i], ALL_STARS);
}

TEST(a_progress_file_that_can_not_be_read_is_left_alone)
{
    const off_t too_large = 2 << 20;
    write_file("pacmates/journey", "");
    assert_int_equal(truncate("pacmates/journey", too_large), 0);
    Problem problem;
    struct stat status;
    assert_false(progress_file_store(&(Progress){.stars = {ALL_STARS}}, &problem));
    assert_contains(problem.text, "pacmates/journey");
    assert_true(stat("pacmates/journey", &status) == 0 && status.st_size == too_large);
}

TEST(the_scores_open_at_the_table_that_was_played_last)
{
    const ScoreEntry entries[] = {
        {.mode = MODE_CLASSIC, .maze = "tour", .ended_at = 1},
        {.mode = MODE_DAILY, .maze = "2027-01-01", .ended_at = 2},
        {.mode = MODE_DAILY, .maze = "2027-01-02", .ended_at = 4},
        {.mode = MODE_DAILY, .maze = "2027-01-02", .ended_at = 3},
    };
    ScoreList list = {COUNT_OF(entries),
                      memcpy(alloc_zeroed(1, sizeof entries), entries, sizeof entries), false};
    ScoreBook book = {0};
    score_book_take(&book, &list);
    ScorePage page = score_book_page(&book);
    assert_true(page.row_count == 2 && page.page_count == 2 && page.rows->ended_at == 4);
    score_book_turn(&book, ACTION_DOWN);
    assert_string_equal(score_book_page(&book).rows->maze, "2027-01-01");
    score_book_turn(&book, ACTION_LEFT);
    score_book_turn(&book, ACTION_UP);
    assert_int_equal(score_book_page(&book).row_count, 0);
    score_book_free(&book);
}

BEFORE_ALL(set_up);
AFTER_ALL(tear_down);
