/* A leader's own maze on somebody else's server. */
#include <string.h>

#include "tests/rooms/guests.h"

static void bring(Guest *guest, const char *name, const Grid *drawing)
{
    Buffer lines = {0};
    for (int row = 0; row < drawing->height;) {
        ClientMessage piece = client_message_maze_piece(name, drawing, row);
        client_message_encode(&piece, &lines);
        row += piece.maze.row_count;
    }
    memory_connection_send(&guest->connection, the_server(), lines.bytes, lines.length);
    buffer_free(&lines);
}

static void bring_generated(Guest *guest, const char *name, int side)
{
    Maze maze;
    assert_true(maze_generate(side, side, 1, &maze, &(Problem){""}));
    Grid drawing = maze_to_drawing(&maze);
    bring(guest, name, &drawing);
    grid_free(&drawing);
    maze_free(&maze);
}

#define SMALL "'height':1,'rows':['%%P..  G%%']}"

TEST(only_its_room_gets_it_and_a_teammate_can_fetch_a_copy)
{
    open_server(NULL);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    Guest *cat = join_with("cat", "'room':'elsewhere'");
    say(bob, "{'type':'maze','name':'his.lay'," SMALL);
    assert_heard(bob, "not_allowed");
    say(ann, "{'type':'maze','name':'mine.lay'," SMALL);
    assert_heard(bob, "'maze':['% ..   %'],'maze_name':'mine.lay'");
    assert_heard(bob, "'brought':true");
    say(bob, "{'type':'fetch_maze','name':'mine.lay'}");
    assert_heard(bob, "{'type':'maze','name':'mine.lay','rows':['%P..  G%']}");
    say(cat, "{'type':'fetch_maze','name':'mine.lay'}");
    say(cat, "{'type':'settings','maze':'mine.lay'}");
    assert_int_equal(times_heard(cat, "not_allowed"), 2);

    say(ann, "{'type':'settings','maze':'pocket'}");
    assert_null(room_named("lobby")->brought.board);
}

TEST(it_can_not_pass_for_another_and_its_score_goes_by_its_content)
{
    MemoryServer *server = open_server(NULL);
    static const char *const names[] = {"Classic", "../mine"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Guest *ann = join("ann");
        say(ann, "{'type':'maze','name':'%s'," SMALL, names[i]);
        assert_heard(ann, i == 0 ? "'maze_name':'custom'" : "'maze_name':'mine'");
        start_playing(ann, ann);
        say(ann, "{'type':'input','dir':'right'}");
        pass_ms(400);
        say(ann, "{'type':'leave'}");
    }
    assert_true(score_is_of_content(&server->scores[0].entry));
    assert_true(scores_share_table(&server->scores[0].entry, &server->scores[1].entry));
}

TEST(an_unlisted_room_keeps_its_name_out_of_the_scores)
{
    MemoryServer *server = open_server(NULL);
    Guest *ann = join_with("ann", "'unlisted':true");
    say(ann, "{'type':'maze','name':'surprise'," SMALL);
    start_playing(ann, ann);
    say(ann, "{'type':'input','dir':'right'}");
    pass_ms(400);
    say(ann, "{'type':'leave'}");
    assert_string_equal(server->scores[0].entry.maze, "custom");
}

TEST(the_largest_arrives_in_pieces_and_survives_a_restart)
{
    open_server(NULL);
    Guest *ann = join("ann");
    bring_generated(ann, "large", MAX_BROUGHT_SIDE_TILES);
    say(ann, "{'type':'settings','mode':'rush'}"); /* whose own maze is shown meanwhile */
    pass_ms(2000);
    crash_and_restart();
    ann = rejoin(ann);
    say(ann, "{'type':'settings','mode':'classic'}");
    start_playing(ann, ann);
    assert_int_equal(room_named("lobby")->match.game.grid.width, MAX_BROUGHT_SIDE_TILES);
    assert_string_equal(room_named("lobby")->match.maze.name, "large");
}

TEST(a_bad_one_gets_one_error_with_the_reason_and_changes_nothing)
{
    open_server(NULL);
    Guest *ann = join("ann");
    bring_generated(ann, "huge", MAX_BROUGHT_SIDE_TILES + 1);
    assert_heard(ann, "huge can't be played: it is 129x129 tiles");
    say(ann, "{'type':'maze','name':'a','height':1,'rows':['%%P%%.%%']}");
    assert_heard(ann, "unreachable");
    say(ann, "{'type':'maze','name':'a','height':1,'rows':['P.GGGGGGGGGGGGGGGGG']}");
    assert_heard(ann, "17 ghost starts");
    say(ann, "{'type':'maze','name':'a','height':3,'rows':['P.']}");
    say(ann, "{'type':'maze','name':'a','height':3,'first_row':1,'rows':['...','...']}");
    assert_heard(ann, "not come in order");
    assert_int_equal(times_heard(ann, "'code':'bad_maze'"), 4);
    assert_string_equal(room_named("lobby")->settings.maze, "tour");
    for (int i = 0; i < COSTLY_CHANGE_RATE.burst; i++)
        say(ann, "{'type':'maze','name':'a'," SMALL);
    assert_heard(ann, "too_fast");
    assert_false(ann->connection.closed);
}

TEST(a_server_with_one_maze_takes_no_other)
{
    HubConfig config = memory_server_defaults();
    config.maze = "pocket";
    open_server(&config);
    Guest *ann = join("ann");
    bring_generated(ann, "mine", 100);
    assert_int_equal(times_heard(ann, "plays only its own maze"), 1);
}

AFTER_ALL(close_server);
