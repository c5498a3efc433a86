/* The mazes that a server offers, and the edges of what a leader may bring. */
#include <stdio.h>
#include <string.h>

#include "common/maze/files/open.h"
#include "tests/rooms/guests.h"

static Guest *ann;

static Room *open_room(void)
{
    open_server(NULL);
    ann = join("ann");
    return room_named("lobby");
}

static void send_piece(int height, int first_row, const char *rows)
{
    forget_heard(ann);
    say(ann, "{'type':'maze','name':'attic','height':%d,'first_row':%d,'rows':[%s]}", height,
        first_row, rows);
}

static void offer_corridor(const char *path)
{
    Maze maze;
    assert_true(maze_open(CORRIDOR, NULL, &maze, NULL, &(Problem){""}));
    hub_offer_maze(the_server()->hub, path, maze);
}

TEST(files_are_offered_after_the_games_own_mazes_under_names_that_pass_for_no_other)
{
    char paths[][16] = {"a/attic", "b/attic", "c/Random", "CLASSIC"};
    static const char *const names[] = {"attic", "custom", "custom 2", "custom 3"};
    HubConfig config = memory_server_defaults();
    open_server(&config);
    for (int i = 0; i < COUNT_OF(paths); i++)
        offer_corridor(paths[i]);
    ann = join("ann");
    assert_heard(ann, "'random','attic','custom','custom 2','custom 3']");
    for (int i = 0; i < COUNT_OF(names); i++) {
        forget_heard(ann);
        say(ann, "{'type':'fetch_maze','name':'%s'}", names[i]);
        assert_heard(ann, names[i]);
        assert_heard(ann, "'%P..     .G%'");
    }
}

TEST(a_server_may_be_held_to_one_built_in_maze)
{
    HubConfig config = memory_server_defaults();
    config.maze = "classic";
    open_server(&config);
    assert_heard(join("ann"), "'mazes':['classic']");
}

TEST(a_piece_that_does_not_continue_the_last_ends_the_upload)
{
    static const struct {
        int height, first_row;
        const char *rows;
    } wrong[] = {
        {3, 2, "'%%%%%'"}, {4, 1, "'%%%%%'"}, {3, 1, "'%%%%'"}, {3, 1, "'%%%%%','%%%%%','%%%%%'"}};
    for (int i = 0; i < COUNT_OF(wrong); i++) {
        Room *room = open_room();
        send_piece(3, 0, "'%P.G%'");
        send_piece(wrong[i].height, wrong[i].first_row, wrong[i].rows);
        assert_heard(ann, "did not come in order");
        send_piece(3, 1, "'%%%%%','%%%%%'");
        assert_string_equal(heard(ann), "");
        assert_null(room->brought.board);
    }
}

TEST(a_maze_may_have_128_tiles_each_way_and_16_ghosts)
{
    for (int over = 0; over <= 1; over++) {
        char row[140] = "'P.";
        open_room();
        send_piece(128 + over, 0, "'%P.G%'");
        assert_int_equal(times_heard(ann, "bad_maze"), over);
        memset(row + 3, '%', 126 + over);
        row[129 + over] = '\'';
        send_piece(1, 0, row);
        assert_heard(ann, over ? "at most 128x128" : "'brought':true");
        send_piece(1, 0, over ? "'P.GGGGGGGGGGGGGGGGG'" : "'P.GGGGGGGGGGGGGGGG'");
        assert_heard(ann, over ? "at most 16" : "'brought':true");
    }
}

TEST(no_maze_arrives_during_a_game_and_choosing_another_drops_the_brought_one)
{
    Room *room = open_room();
    send_piece(1, 0, "'%P.G%'");
    say(ann, "{'type':'settings','bots':1}");
    assert_non_null(room->brought.board);
    say(ann, "{'type':'settings','maze':'tour'}");
    assert_null(room->brought.board);
    send_piece(2, 0, "'%P.G%'");
    start_playing(ann, ann);
    send_piece(2, 1, "'%%%%%'");
    assert_null(room->brought.board);
    send_piece(1, 0, "'%P.G%'");
    assert_heard(ann, "only change between games");
}

TEST(a_score_tells_one_bringers_address_from_anothers_also_after_a_restart)
{
    static const char *const names[] = {"ann", "bob", "ann"};
    int bringers[COUNT_OF(names)];
    for (int i = 0; i < COUNT_OF(names); i++) {
        MemoryServer *server = open_server(NULL);
        ann = join(names[i]);
        send_piece(1, 0, "'%P..%G%'");
        if (i == 2) {
            pass_ms(1600);
            crash_and_restart();
            ann = rejoin(ann);
        }
        start_playing(ann, ann);
        pass_ms(1600);
        crash_and_restart();
        bringers[i] = server->looked_up.bringer;
    }
    assert_true(bringers[0] != bringers[1] && bringers[0] == bringers[2] && bringers[0] != 0);
}

TEST(a_restored_lobby_gives_up_what_its_new_server_does_not_offer)
{
    open_room();
    send_piece(1, 0, "'%P.G%'");
    say(ann, "{'type':'settings','mode':'rush'}");
    pass_ms(1600);
    the_server()->config.maze = CORRIDOR;
    crash_and_restart();
    ann = rejoin(ann);
    assert_heard(ann, "'maze':'corridor.lay','difficulty':'normal','bots':0,'mode':'classic'");
    assert_int_equal(times_heard(ann, "brought"), 0);
}

TEST(two_hundred_addresses_hardly_ever_share_a_bringers_number)
{
    open_room();
    int bringers[200], shared = 0;
    for (int i = 0; i < COUNT_OF(bringers); i++) {
        char address[32];
        snprintf(address, sizeof address, "address %d", i);
        say(ann, "{'type':'leave'}");
        ann = join_from(address, "ann", "");
        send_piece(1, 0, "'%P.G%'");
        bringers[i] = room_named("lobby")->brought.bringer;
        for (int earlier = 0; earlier < i; earlier++)
            shared += bringers[earlier] == bringers[i];
        pass_ms(50);
    }
    assert_in_range(shared, 0, 3); /* 0.6 are to be expected among 32,768 numbers */
}

TEST(no_file_takes_the_name_of_a_built_in_maze_even_on_a_server_that_offers_none)
{
    Maze maze;
    assert_true(maze_open(CORRIDOR, NULL, &maze, NULL, &(Problem){""}));
    HubConfig config = memory_server_defaults();
    config.maze = CORRIDOR;
    const Catalog *catalog = &open_server(&config)->hub->catalog;
    static const char *const others[] = {"Tour", "random", "corridor.LAY", " "};
    for (int i = 0; i < maze_builtin_count() + COUNT_OF(others); i++) {
        const char *name =
            i < COUNT_OF(others) ? others[i] : maze_builtin_name(i - COUNT_OF(others));
        assert_string_equal(catalog_name_file(catalog, name, &maze).name, "custom");
    }
    maze_free(&maze);
}

TEST(a_file_that_is_offered_later_can_be_chosen_in_a_room_that_is_open)
{
    open_room();
    offer_corridor("new/attic");
    say(ann, "{'type':'settings','maze':'attic'}");
    assert_heard(ann, "'maze_name':'attic'");
}

TEST(a_maze_that_is_not_on_offer_is_refused_however_short_its_name)
{
    open_room();
    say(ann, "{'type':'settings','maze':'x'}");
    assert_heard(ann, "has no maze");
}

AFTER_ALL(close_server);
