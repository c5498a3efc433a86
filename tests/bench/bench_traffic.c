/* Counts the bytes that a player on the plain `courses` feed is sent by the real rooms, in every
 * mode, stage and twist, for each size of team, and adds what TLS would. The player steers as a bot
 * would, and pings as the client does; the others are the server's bots. Usage: bench_traffic
 * [GAMES [FIRST_SEED]] */
#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"
#include "server/game/modes/twists.h"
#include "server/rooms/hub_state.h"
#include "tests/support/memory_server.h"

enum {
    AIM = 900,             /* for the mean of a variant's games, plain */
    TLS_BYTES_A_LINE = 22, /* at the most: lines that are written together share a record */
    MONDAY = 20822,        /* 2027-01-04; a seed counts weeks from it */
};

/* In bytes a second. */
typedef struct {
    int plain, tls;
} Traffic;

typedef struct {
    ModeId mode;
    int stage, twist;
} Variant;

typedef struct {
    MemoryServer server;
    MemoryConnection player;
} Table;

static void say(Table *table, Phrase line)
{
    memory_connection_send(&table->player, &table->server, line.text, strlen(line.text));
}

/* As a person does, it presses a key only to change its course. */
static void steer(Table *table, Bots *mind, const Match *match, int *key)
{
    const Player *player = &match->game.players[0];
    Turn turns[MAX_PLAYERS] = {NO_TURN};
    bots_think(mind, &match->game, match->catalog->search, (bool[MAX_PLAYERS]){true}, turns);
    Direction dir = turns[0].dir;
    if (dir == DIR_NONE || dir == player->steering.wanted ||
        (dir == player->body.dir && player->steering.running &&
         player->steering.wanted == DIR_NONE))
        return;
    *key = (*key + 1) % KEY_NUMBERS;
    say(table, phrase_format("{\"type\":\"input\",\"dir\":\"%s\",\"key\":%d}\n",
                             direction_names[dir], *key));
}

/* From the countdown to the game's end or the next stage, for at most the time of a rush. */
static Traffic measure(Variant variant, int team_size, int seed)
{
    Table table = {0};
    HubConfig config = memory_server_defaults();
    config.seed = seed;
    memory_server_start(&table.server, config);
    table.server.unix_start_s =
        (int64_t)(MONDAY + LAST_TWIST * seed + variant.twist - 1) * SECONDS_PER_DAY;
    memory_connection_open(&table.player, &table.server, "loopback");
    say(&table,
        (Phrase){"{\"type\":\"hello\",\"protocol\":1,\"name\":\"ann\",\"feed\":\"courses\"}\n"});
    say(&table, phrase_format("{\"type\":\"settings\",\"mode\":\"%s\",\"stage\":%d,\"bots\":%d}\n",
                              mode_words[variant.mode], max_int(variant.stage, 1), team_size - 1));
    const Room *room = room_table_find(&table.server.hub->table, DEFAULT_ROOM);
    const Game *game = &room->match.game;
    buffer_clear(&table.player.unread);
    say(&table, (Phrase){"{\"type\":\"ready\"}\n"});
    if (game->mode != variant.mode || game->twist != variant.twist ||
        game_team_size(game) != team_size)
        abort();
    Bots *mind = bots_new(BOTS_COOPERATE);
    const Buffer *sent = &table.player.unread;
    int bytes = 0, lines = 0;
    for (int key = 0; room->status == ROOM_RUNNING && game->tick < RUSH_TICKS;) {
        steer(&table, mind, &room->match, &key);
        if (game->tick % TICKS_PER_SECOND == 0)
            say(&table,
                phrase_format("{\"type\":\"ping\",\"id\":%d}\n", game->tick / TICKS_PER_SECOND));
        for (int tick = game->tick; game->tick == tick && room->status == ROOM_RUNNING;)
            memory_server_step(&table.server, INT64_MAX);
        if (variant.stage && game->level != variant.stage)
            break; /* its first snapshot is the next stage's to count */
        while (bytes < (int)sent->length)
            lines += sent->bytes[bytes++] == '\n';
    }
    Traffic traffic = {bytes * TICKS_PER_SECOND / game->tick,
                       (bytes + lines * TLS_BYTES_A_LINE) * TICKS_PER_SECOND / game->tick};
    bots_free(mind);
    memory_connection_hang_up(&table.player, &table.server);
    buffer_free(&table.player.unread);
    memory_server_free(&table.server);
    return traffic;
}

static Traffic highest(Traffic a, Traffic b)
{
    return (Traffic){max_int(a.plain, b.plain), max_int(a.tls, b.tls)};
}

/* Returns its highest plain mean. */
static int print_row(Variant variant, const char *name, int games, int first_seed)
{
    int worst = 0;
    printf("| %-8s | %-17s |", mode_words[variant.mode], name);
    for (int team_size = 2; team_size <= MAX_PLAYERS; team_size++) {
        Traffic sum = {0}, most = {0};
        for (int seed = first_seed; seed < first_seed + games; seed++) {
            Traffic game = measure(variant, team_size, seed);
            sum = (Traffic){sum.plain + game.plain, sum.tls + game.tls};
            most = highest(most, game);
        }
        printf(" %4d %4d %4d %4d |", sum.plain / games, most.plain, sum.tls / games, most.tls);
        worst = max_int(worst, sum.plain / games);
    }
    puts("");
    fflush(stdout);
    return worst;
}

int main(int argc, char **argv)
{
    int64_t games = 10, seed = 1;
    if (argc > 3 || (argc > 1 && !parse_integer(argv[1], 1, 1000, &games)) ||
        (argc > 2 && !parse_integer(argv[2], 1, 100000, &seed))) {
        fputs("usage: bench_traffic [GAMES [FIRST_SEED]]\n", stderr);
        return 2;
    }
    puts("Bytes a second: the mean and the highest game, plain and then with TLS.\n"
         "| Mode | Stage or twist | Two | Three | Four |");
    int worst = 0;
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        int count = modes[mode].has_stages ? JOURNEY_STAGES : modes[mode].daily ? LAST_TWIST : 1;
        for (int number = 1; number <= count; number++) {
            Variant variant = {mode, number * modes[mode].has_stages, number * modes[mode].daily};
            const char *name =
                variant.stage ? journey_stage(number)->name : twists[variant.twist].name;
            worst = max_int(worst, print_row(variant, name, (int)games, (int)seed));
        }
    }
    printf("The highest plain mean is %d, and the aim is %d.\n", worst, AIM);
    return worst > AIM;
}
