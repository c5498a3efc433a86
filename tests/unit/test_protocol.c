#include <cJSON.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "common/base/array.h"
#include "common/base/problem.h"
#include "common/base/rng.h"
#include "protocol/client_message.h"
#include "protocol/server_message.h"
#include "tests/support/check.h"

#define LINE(literal) ((Line){literal, sizeof(literal) - 1})

static void read_lines(LineReader *reader, const char *bytes, size_t length, Buffer *seen)
{
    line_reader_feed(reader, bytes, length);
    for (Line line; line_reader_next(reader, &line) == LINE_READY;) {
        assert_int_equal(strlen(line.text), line.length);
        buffer_append_text(seen, line.text);
        buffer_append_text(seen, "|");
    }
}

TEST(sorted_scores_keep_the_editions_of_a_table_apart)
{
    ScoreEntry rows[] = {{.rank = 2, .edition = 0},
                         {.rank = 1, .edition = 2},
                         {.rank = 1, .edition = 0},
                         {.rank = 2, .edition = 2}};
    score_list_sort(&(ScoreList){.count = COUNT_OF(rows), .scores = rows});
    for (int i = 0; i < COUNT_OF(rows); i++) {
        assert_int_equal(rows[i].edition, i < 2 ? 2 : 0);
        assert_int_equal(rows[i].rank, i % 2 + 1);
    }
}

TEST(every_callout_comes_back_and_has_a_kind_that_release_1_0_0_knows)
{
    for (Callout kind = 0; kind < CALLOUT_COUNT; kind++) {
        Buffer line = {0};
        ServerMessage message = {.type = SERVER_CALLOUT, .callout.kind = kind};
        server_message_encode(&message, &line);
        const char *old_kind = callout_names[kind <= CALLOUT_WAIT ? kind : CALLOUT_HELP];
        assert_contains(line.bytes, phrase_format("\"kind\":\"%s\"", old_kind).text);
        line.bytes[--line.length] = '\0';
        assert_true(
            server_message_decode((Line){line.bytes, line.length}, &message, &(Problem){0}));
        assert_int_equal(message.callout.kind, kind);
        buffer_free(&line);
    }
}

TEST(lines_are_the_same_however_they_are_split_or_merged)
{
    const char stream[] = "{\"a\":1}\n\n\xed\x95\x9c\r\n12345678\nrest";
    size_t length = strlen(stream);
    for (size_t first = 0; first <= length; first++) {
        for (size_t second = first; second <= length; second++) {
            LineReader reader = {.max_line_bytes = 8};
            Buffer seen = {0};
            read_lines(&reader, stream, first, &seen);
            read_lines(&reader, stream + first, second - first, &seen);
            read_lines(&reader, stream + second, length - second, &seen);
            assert_string_equal(seen.bytes, "{\"a\":1}||\xed\x95\x9c\r|12345678|");
            buffer_free(&seen);
            line_reader_free(&reader);
        }
    }
}

TEST(a_line_over_the_limit_is_refused_with_or_without_its_end)
{
    for (size_t length = 9; length <= 10; length++) {
        LineReader reader = {.max_line_bytes = 8};
        line_reader_feed(&reader, "123456789\n", length);
        assert_int_equal(line_reader_next(&reader, &(Line){0}), LINE_TOO_LONG);
        assert_int_equal(line_reader_next(&reader, &(Line){0}), LINE_TOO_LONG);
        line_reader_free(&reader);
    }
}

TEST(what_cjson_would_let_through_is_refused)
{
    const struct {
        Line line;
        const char *reason;
    } cases[] = {
        {LINE("{\"type\":\"ready\"} x"), "not valid JSON"},
        {LINE("{\"type\":\"ready\"}\0x"), "control character"},
        {LINE("{\"type\\u0000x\":\"ready\"}"), "NUL"},
        {LINE("{\"type\":\"ready\\uZZZZ\"}"), "broken"},
        {LINE("{\"type\":\"ready\\u12"), "broken"},
        {LINE("{\"type\":\"ready\\"), "not valid JSON"},
        {LINE("{\"Type\":\"ready\"}"), "\"type\" must be a string"},
        {LINE("{\"type\":\"ready\",\"x\":\"\xff\"}"), "UTF-8"},
        {LINE("{\"type\":\"ready\",\"x\":[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]}"), "nests"},
        {LINE("{\"type\":\"ack\",\"tick\":1.5}"), "whole number"},
        {LINE("{\"type\":\"ack\",\"tick\":1e999}"), "whole number"},
        {LINE("{\"type\":\"ack\",\"tick\":\"1\"}"), "whole number"},
        {LINE("{\"type\":\"ack\"}"), "\"tick\" must be"},
        {LINE("{\"type\":\"input\",\"dir\":\"none\"}"), "up, right, down or left"},
        {LINE("{\"type\":\"kick\",\"id\":4}"), "from 0 to 3"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Problem problem;
        assert_false(client_message_decode(cases[i].line, &(ClientMessage){0}, &problem));
        assert_contains(problem.text, cases[i].reason);
    }
}

/* The name as the server would take it, or why it would not. */
static const char *judge_name(const char *name)
{
    static ClientMessage message;
    static Problem problem;
    char text[2048];
    int length =
        snprintf(text, sizeof text, "{\"type\":\"hello\",\"protocol\":1,\"name\":\"%s\"}", name);
    return client_message_decode((Line){text, length}, &message, &problem) ? message.greeting.name
                                                                           : problem.text;
}

TEST(names_are_printable_text_in_nfc)
{
    assert_string_equal(judge_name("Zoe\\u0308"), "Zo\xc3\xab");
    assert_string_equal(judge_name("\\u1112\\u1161\\u11ab"), "\xed\x95\x9c");
    assert_string_equal(judge_name("a \\\"[[b\\\\u0000"), "a \"[[b\\u0000");
    assert_string_equal(judge_name("\\ud83d\\ude00"), "\xf0\x9f\x98\x80");
    static const char *const unprintable[] = {"a\\u001b", "a\\n",     "a\\u007f", "a\\u009b",
                                              "a\\u202e", "a\\u2066", "a\\u200b", "\\u3164",
                                              "a\\u2028", "\\u0301a", "a\\ufeff", "a\\uffff"};
    for (int i = 0; i < COUNT_OF(unprintable); i++)
        assert_contains(judge_name(unprintable[i]), "must be printable");
    assert_contains(judge_name(""), "not blank");
    assert_contains(judge_name(" \\u00a0"), "not blank");
    assert_string_equal(judge_name("12345678901234567890123456789012"),
                        "12345678901234567890123456789012");
    assert_contains(judge_name("1234567890123456789012345678901\\ud55c"), "at most 32 columns");
}

TEST(chat_is_limited_in_length)
{
    for (int columns = CHAT_COLUMNS; columns <= CHAT_COLUMNS + 1; columns++) {
        char text[1024];
        int length =
            snprintf(text, sizeof text, "{\"type\":\"chat\",\"text\":\"%0*d\"}", columns, 0);
        assert_int_equal(
            client_message_decode((Line){text, length}, &(ClientMessage){0}, &(Problem){""}),
            columns == CHAT_COLUMNS);
    }
}

TEST(readers_ignore_what_they_do_not_know)
{
    ServerMessage message;
    assert_true(server_message_decode(
        LINE("{\"type\":\"tick\",\"tick\":91,\"score\":10,\"new\":{},\"ghosts\":[],"
             "\"players\":[[0,28,16,\"left\",\"down\",5,\"more\"]],"
             "\"events\":[[\"confetti\",-1,[1,1],0]]}"),
        &message, &(Problem){""}));
    assert_int_equal(message.tick.players[0].down_ticks, 5);
    assert_int_equal(message.tick.events[0].kind, EVENT_UNKNOWN);
    assert_true(server_message_decode(LINE("{\"type\":\"weather\"}"), &message, &(Problem){""}));
    assert_int_equal(message.type, SERVER_UNKNOWN);
}

TEST(words_and_tiles_of_a_later_release_have_a_fallback)
{
    ServerMessage message;
    assert_true(server_message_decode(
        LINE("{\"type\":\"snapshot\",\"tick\":1,\"score\":0,\"phase\":\"finale\",\"level\":1,"
             "\"lives\":3,\"sight\":8,\"maze\":[\"%*.\"],\"roster\":[],"
             "\"players\":[[0,16,0,\"left\",\"flying\"]],\"ghosts\":[[0,32,0,\"up\",\"dazed\"]]}"),
        &message, &(Problem){""}));
    assert_int_equal(message.snapshot.phase, PHASE_PLAYING);
    assert_int_equal(message.snapshot.state.players[0].state, WIRE_ALIVE);
    assert_int_equal(message.snapshot.state.ghosts[0].state, GHOST_WANDER);
    assert_memory_equal(message.snapshot.maze.tiles, "% .", 3);
    server_message_release(&message);
}

static WireActor random_actor(Rng *rng, int id, int states)
{
    int limit = MAX_PLAY_SIDE_TILES * MAX_UNIT;
    return (WireActor){.id = id,
                       .x = rng_below(rng, limit),
                       .y = rng_below(rng, limit),
                       .dir = rng_below(rng, DIRECTION_COUNT),
                       .state = rng_below(rng, states)};
}

static void randomise(Rng *rng, WireState *state)
{
    Point far = {MAX_PLAY_SIDE_TILES - 1, rng_below(rng, MAX_PLAY_SIDE_TILES)};
    state->tick = rng_below(rng, INT_MAX);
    state->score = rng_below(rng, 2) * INT_MAX;
    state->timer_ticks = rng_below(rng, 3);
    state->hunted_ticks = rng_below(rng, 3);
    if ((state->fruit_points = rng_below(rng, 2) * INT_MAX))
        state->fruit = far;
    for (int left = rng_below(rng, MAX_PLAYERS + 1); state->player_count < left;) {
        state->players[state->player_count] = random_actor(rng, state->player_count, WIRE_AWAY + 1);
        state->players[state->player_count++].down_ticks = rng_below(rng, 2) * 300;
    }
    for (int left = rng_below(rng, MAX_GHOSTS + 1); state->ghost_count < left; state->ghost_count++)
        state->ghosts[state->ghost_count] =
            random_actor(rng, state->ghost_count, GHOST_RETURNING + 1);
    for (int left = rng_below(rng, MAX_EATEN_PER_TICK + 1); state->eaten_count < left;)
        state->eaten[state->eaten_count++] = far;
    for (int left = rng_below(rng, MAX_EVENTS_PER_TICK + 1); state->event_count < left;)
        state->events[state->event_count++] =
            (GameEvent){rng_below(rng, EVENT_UNKNOWN), NOBODY, far, INT_MAX, NOBODY};
}

TEST(the_fast_tick_line_is_cjsons_to_the_byte_and_reads_back)
{
    Rng rng = {1};
    for (int round = 0; round < 500; round++) {
        ServerMessage sent;
        ServerMessage read;
        memset(&sent, 0, sizeof sent);
        randomise(&rng, &sent.tick);
        Buffer fast = {0};
        tick_line_encode(&sent.tick, &fast);
        cJSON *tree = cJSON_Parse(fast.bytes);
        char *plain = cJSON_PrintUnformatted(tree);
        assert_int_equal(strlen(plain) + 1, fast.length);
        assert_memory_equal(fast.bytes, plain, fast.length - 1);
        assert_true(server_message_decode((Line){fast.bytes, fast.length}, &read, &(Problem){""}));
        assert_memory_equal(&read.tick, &sent.tick, sizeof sent.tick);
        buffer_free(&fast);
        cJSON_free(plain);
        cJSON_Delete(tree);
    }
}
