/* The linker sends the rooms' calls of game_init and game_step through here. A second game gets
 * the same setup and inputs and nothing else, so it strays if a room changes its game otherwise. */
#include "server/rooms/saves/saved_game.h"
#include "tests/rooms/guests.h"

static Game replay;
static int inputs_seen[INPUT_NEXT_LEVEL + 1];

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void __real_game_init(Game *game, Board *board, GameSetup setup);
void __real_game_step(Game *game, const GameInput *input, Search *search, GameEvents *events);

void __wrap_game_init(Game *game, Board *board, GameSetup setup)
{
    __real_game_init(game, board, setup);
    game_free(&replay);
    __real_game_init(&replay, board, setup);
}

void __wrap_game_step(Game *game, const GameInput *input, Search *search, GameEvents *events)
{
    __real_game_step(game, input, search, events);
    __real_game_step(&replay, input, search, &(GameEvents){0});
    inputs_seen[input->kind]++;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void game_format(Json *json, void *game)
{
    saved_game_format(json, game, NULL);
}

static void assert_replayed(Game *game)
{
    Buffer played = {0};
    Buffer replayed = {0};
    json_write(game_format, game, &played);
    json_write(game_format, &replay, &replayed);
    assert_string_equal(played.bytes, replayed.bytes);
    assert_memory_equal(&game->rules, &replay.rules, sizeof replay.rules);
    buffer_free(&played);
    buffer_free(&replayed);
}

TEST(a_seed_and_the_inputs_replay_a_whole_room)
{
    HubConfig config = memory_server_defaults();
    config.lives = 5;
    MemoryServer *server = open_server(&config);
    Rng rng = {1};
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    say(ann, "{'type':'settings','bots':3}");
    for (int round = 0; server->score_count == 0 || round < 400; round++) {
        assert_true(round < 2000);
        int choice = rng_below(&rng, 30);
        if (choice == 0) {
            hang_up(bob);
            pass_ms(rng_below(&rng, 4000));
            bob = rejoin(bob);
        } else if (choice == 1) {
            say(bob, "{'type':'leave'}");
            bob = join("bob");
        } else if (choice == 2) {
            say(ann, "{'type':'pause'}");
            say(bob, "{'type':'resume'}");
        }
        say(ann, "{'type':'ready'}");
        say(bob, "{'type':'input','dir':'%s'}", direction_names[choice % DIRECTION_COUNT]);
        pass_ms(900);
        forget_heard(ann);
        forget_heard(bob);
        assert_replayed(&room_named("lobby")->match.game);
    }
    for (int kind = 0; kind < COUNT_OF(inputs_seen); kind++)
        assert_true(inputs_seen[kind] > 0 || kind == INPUT_STOP /* only in lockstep */);
    game_free(&replay);
}

AFTER_ALL(close_server);
