/* The courses feed, against the full lines that a spectator in the same room reads. */
#include <string.h>

#include "client/model/sync/feed.h"
#include "protocol/dead_reckoning.h"
#include "tests/rooms/guests.h"

typedef struct {
    Guest *guest;
    LineReader reader;
    RoomState room_state;
    Buffer ticks; /* each as a full line, with the food that is left in place of the score */
    int lines, longest_gap, line_tick;
    int scores[RUSH_TICKS], sent_scores[RUSH_TICKS]; /* by tick; the second as lines gave them */
    int sent_score;
} Reader;

static void take(Reader *reader, ServerMessage *message)
{
    assert_true(room_state_apply(&reader->room_state, message, 0, &(Problem){""}));
    if (message->type != SERVER_TICK && message->type != SERVER_SNAPSHOT)
        return;
    WireState state = reader->room_state.snapshot.state;
    reader->scores[state.tick] = state.score;
    reader->sent_scores[state.tick] = reader->sent_score;
    state.score = reader->room_state.food_left;
    tick_line_encode(&state, &reader->ticks);
}

static void read_lines(Reader *reader)
{
    static ServerMessage message, tick;
    Buffer *unread = &reader->guest->connection.unread;
    line_reader_feed(&reader->reader, unread->bytes, unread->length);
    buffer_clear(unread);
    for (Line line; line_reader_next(&reader->reader, &line) == LINE_READY;) {
        assert_true(server_message_decode(line, &message, &(Problem){""}));
        assert_true(message.type != SERVER_DELTA ||
                    feed_can_take(&reader->room_state, &message.delta));
        while (feed_next_tick(&reader->room_state, &message, &tick))
            take(reader, &tick);
        take(reader, &message);
        if (message.type == SERVER_SNAPSHOT ||
            (message.type == SERVER_DELTA && message.delta.has_score)) {
            const WireState *state = &reader->room_state.snapshot.state;
            reader->sent_scores[state->tick] = reader->sent_score = state->score;
        }
        if (message.type == SERVER_DELTA || message.type == SERVER_SNAPSHOT) {
            int gap = reader->room_state.snapshot.state.tick - reader->line_tick;
            reader->longest_gap = max_int(reader->longest_gap, gap);
            reader->line_tick += gap;
            reader->lines++;
        }
        server_message_release(&message);
    }
}

static void free_reader(Reader *reader)
{
    line_reader_free(&reader->reader);
    room_state_free(&reader->room_state);
    buffer_free(&reader->ticks);
}

/* Returns the bytes a second of the courses feed. With a stage, it stops when that is over. */
static size_t compare_feeds(ModeId mode, int stage)
{
    HubConfig config = memory_server_defaults();
    config.lives = 99;
    open_server(&config);
    Rng rng = {1};
    Guest *ann = join("ann");
    say(ann, "{'type':'settings','bots':3,'mode':'%s','stage':%d}", modes[mode].name,
        max_int(stage, 1));
    static Reader full, courses;
    full = (Reader){join_with("eve", "'role':'spectator'"),
                    .reader.max_line_bytes = MAX_SERVER_LINE_BYTES};
    courses = (Reader){join_with("eve", "'role':'spectator','feed':'courses'"),
                       .reader.max_line_bytes = MAX_SERVER_LINE_BYTES};
    read_lines(&full);
    read_lines(&courses);
    buffer_clear(&full.ticks);
    buffer_clear(&courses.ticks);
    say(ann, "{'type':'ready'}");
    size_t bytes = 0;
    int thirds = 0;
    for (; thirds < 3 * (stage ? 90 : 230) && !(stage && full.room_state.snapshot.stars);
         thirds++) {
        say(ann, "{'type':'input','dir':'%s','tick':%d}",
            direction_names[rng_below(&rng, DIRECTION_COUNT)],
            full.room_state.snapshot.state.tick - rng_below(&rng, 5));
        say(full.guest, "{'type':'wake'}");
        say(courses.guest, "{'type':'wake'}");
        pass_ms(333);
        forget_heard(ann);
        bytes += courses.guest->connection.unread.length;
        read_lines(&full);
        read_lines(&courses);
    }
    print_message("%.1f lines and %zu bytes a second\n", 3.0 * courses.lines / thirds,
                  3 * bytes / thirds);
    assert_true(stage ? full.room_state.snapshot.level == stage
                      : full.room_state.snapshot.level > 1);
    assert_in_range(full.ticks.length - courses.ticks.length, 0, DELTA_EVERY_TICKS * 500);
    assert_memory_equal(full.ticks.bytes, courses.ticks.bytes, courses.ticks.length);
    for (int tick = 20; tick <= courses.line_tick; tick++) {
        assert_int_equal(courses.scores[tick], full.scores[tick]);
        assert_in_range(courses.sent_scores[tick], full.scores[tick - 20], full.scores[tick]);
    }
    assert_in_range(courses.longest_gap, 1, DELTA_EVERY_TICKS);
    free_reader(&full);
    free_reader(&courses);
    return 3 * bytes / thirds;
}

TEST(both_feeds_give_the_same_state_at_every_tick_in_every_mode)
{
    for (ModeId mode = 0; mode < MODE_COUNT; mode++)
        assert_in_range(compare_feeds(mode, 0), 1, 900);
    for (int stage = 1; stage <= JOURNEY_STAGES; stage++)
        assert_in_range(compare_feeds(MODE_JOURNEY, stage), 1, 900);
}

TEST(a_card_brings_no_news_though_two_stand_in_line_and_a_third_is_down)
{
    open_server(NULL);
    Guest *ann = join_with("ann", "'feed':'courses','cards':true");
    say(ann, "{'type':'settings','bots':2,'mode':'journey','stage':17}");
    start_playing(ann, ann);
    Game *game = &room_named("lobby")->match.game;
    for (int id = 0; id < 3; id++) {
        game->players[id].body = body_at((Point){1 + 3 * id, 1}, DIR_LEFT);
        game->players[id].steering.running = true;
    }
    game->players[2].state = PLAYER_DOWN;
    game->players[2].timer_ticks = REVIVE_TICKS;
    game->teamwork.moves[GOAL_CROWNS] = game->stage.goal_count;
    grid_replace(&game->grid, TILE_DOT, TILE_FLOOR);
    game->food_left = 0;
    pass_ms(100);
    assert_heard(ann, "'phase':'cleared'");
    forget_heard(ann);
    pass_ms(4000);
    assert_int_equal(times_heard(ann, "'news'"), 4 * TICKS_PER_SECOND / DELTA_EVERY_TICKS);
}

TEST(a_key_waits_for_its_tick_but_not_for_long_and_gains_nothing)
{
    open_server(NULL);
    Guest *ann = join_with("ann", "'feed':'courses'");
    start_playing(ann, ann);
    const Game *game = &room_named("lobby")->match.game;
    const Player *player = &game->players[0];
    static const int waits[][2] = {{5, 5}, {-100, 0}, {100000, TICKS_PER_SECOND}};
    for (int i = 0; i < COUNT_OF(waits); i++) {
        int sent_tick = game->tick;
        Direction dir = direction_opposite(player->body.dir);
        say(ann, "{'type':'input','dir':'%s','at':%d,'key':%d}", direction_names[dir],
            max_int(sent_tick + waits[i][0], 0), 40 + i);
        for (int ms = 0; player->body.dir != dir; ms++) {
            assert_true(ms < 2000);
            pass_ms(1);
        }
        assert_int_equal(game->tick, sent_tick + waits[i][1] + 1);
        assert_heard(ann, ((const char *[]){",40]", ",41]", ",42]"})[i]);
    }
}

AFTER_ALL(close_server);
