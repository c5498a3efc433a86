/* A server gives back all that it allocated. The sanitized run checks that too, but takes far
 * longer. The linker sends our own calls here, and not those that libraries make. */
#include "server/game/world/step.h"
#include "tests/rooms/guests.h"

enum { MAX_BLOCKS = 4096 };

static void *blocks[MAX_BLOCKS];
static int block_count;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

static void *remember(void *block)
{
    assert_true(block_count < MAX_BLOCKS);
    return blocks[block_count++] = block;
}

static void forget(const void *block)
{
    for (int i = block_count - 1; i >= 0; i--)
        if (blocks[i] == block)
            blocks[i] = blocks[--block_count];
}

void *__wrap_calloc(size_t count, size_t size)
{
    return remember(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    forget(block);
    return remember(__real_realloc(block, size));
}

void __wrap_free(void *block)
{
    forget(block);
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void bring_maze(Guest *leader, int height, const char *row)
{
    say(leader, "{'type':'maze','name':'attic','height':%d,'rows':['%s']}", height, row);
}

static void use_a_server(ModeId mode, const char *maze)
{
    HubConfig config = memory_server_defaults();
    config.maze = maze;
    open_server(&config);
    Guest *ann = join_with("ann", "'feed':'courses'");
    Guest *bob = join("bob");
    bring_maze(ann, 2, "%P.G%");
    bring_maze(ann, 1, "%P%.G%");
    bring_maze(ann, 1, "%P^=.G%");
    bring_maze(ann, 1, "%P.G%");
    say(ann, "{'type':'settings','mode':'%s','stage':2,'bots':2,'maze':'tour'}", modes[mode].name);
    say(ann, "{'type':'fetch_maze','name':'random'}");
    say(ann, "{'type':'overlay','on':true}");
    bring_maze(join_with("cat", "'room':'den'"), 1, "%P.G%");
    bring_maze(join_with("dan", "'room':'cellar'"), 2, "%P.G%");
    say(connect_from("far"), "{'type':'query','protocol':1,'topic':'rooms'}");
    start_playing(ann, bob);
    say(ann, "{'type':'kick','id':1}");
    Game *game = &room_named("lobby")->match.game;
    if (modes[mode].refills)
        game->rush.bare[0] = true;
    else
        game_stop_play(game, GAME_CLEARED);
    pass_ms(30000);
    assert_true(game->level > 1);
    crash_and_restart();
    assert_heard(rejoin(ann), "welcome");
    close_server(NULL);
}

TEST(a_server_that_was_used_in_any_mode_leaves_nothing_allocated)
{
    int before = block_count;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        use_a_server((ModeId)mode, NULL);
        assert_int_equal(block_count, before);
    }
    use_a_server(MODE_CLASSIC, CORRIDOR);
    assert_int_equal(block_count, before);
}
