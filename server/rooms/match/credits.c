#include "server/rooms/match/credits.h"

#include <string.h>

#include "common/base/text.h"

/* A player counts as one of the team with a fifth of the longest play, with a twentieth of the
 * score that is at least a ghost's points, or with a rescue. Any real help passes that test, and
 * dropping in for a moment does not. */
enum { TICKS_DIVISOR = 5, SCORE_DIVISOR = 20, LEAST_SCORE = 200 };

static int longest_ticks(const Credits *credits)
{
    int longest = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        longest = max_int(longest, credits->seats[id].ticks);
    return longest;
}

static bool counts(const Credits *credits, const Game *game, DepartedEntry share)
{
    int enough_ticks = clamp_int(longest_ticks(credits) / TICKS_DIVISOR, 1, FULL_SHARE_TICKS);
    return share.ticks >= enough_ticks || share.stats.revives > 0 ||
           share.stats.score >= max_int(game->score / SCORE_DIVISOR, LEAST_SCORE);
}

void credits_count_tick(Credits *credits, const Game *game, const bool is_bot[MAX_PLAYERS])
{
    for (int id = 0; id < MAX_PLAYERS && game->phase == GAME_PLAYING; id++) {
        if (game->players[id].state == PLAYER_ABSENT || game->players[id].away)
            continue;
        credits->seats[id].ticks++;
        credits->seats[id].own_ticks++;
        credits->seats[id].bot_ticks += is_bot[id];
    }
}

static DepartedEntry share_of_player(const Credits *credits, const Game *game, int id,
                                     const char *name)
{
    DepartedEntry share = {"", game->players[id].stats, credits->seats[id].own_ticks};
    TEXT_COPY(share.name, name);
    return share;
}

static void add_up(DepartedEntry *sum, const DepartedEntry *more)
{
    sum->stats.score += more->stats.score;
    sum->stats.dots += more->stats.dots;
    sum->stats.ghosts += more->stats.ghosts;
    sum->stats.revives += more->stats.revives;
    sum->stats.moves += more->stats.moves;
    sum->ticks += more->ticks;
}

/* Adds to the row of that name, which is made if need be. A row with no name comes first. */
static void add_row(DepartedEntry *rows, int *count, const DepartedEntry *share)
{
    int row = 0;
    while (row < *count && strcmp(rows[row].name, share->name) != 0)
        row++;
    if (row < *count) {
        add_up(&rows[row], share);
        return;
    }
    row = share->name[0] ? *count : 0;
    memmove(rows + row + 1, rows + row, (size_t)((*count)++ - row) * sizeof *rows);
    rows[row] = *share;
}

/* Takes out the named row with the fewest points. */
static DepartedEntry take_least(DepartedEntry *rows, int *count)
{
    int least = *count - 1;
    for (int row = least; row >= 0; row--)
        if (rows[row].name[0] &&
            (!rows[least].name[0] || rows[row].stats.score < rows[least].stats.score))
            least = row;
    DepartedEntry taken = rows[least];
    memmove(rows + least, rows + least + 1, (size_t)(--*count - least) * sizeof *rows);
    return taken;
}

void credits_note_departure(Credits *credits, const Game *game, int id, const char *name)
{
    DepartedEntry share = share_of_player(credits, game, id, name);
    SeatShare *seat = &credits->seats[id];
    seat->own_ticks = 0;
    seat->earlier_score += share.stats.score;
    seat->earlier_revives += share.stats.revives;
    if (share.stats.score == 0 && !counts(credits, game, share))
        return;
    DepartedEntry rows[MAX_DEPARTED + 1];
    memcpy(rows, credits->departed, sizeof credits->departed);
    add_row(rows, &credits->departed_count, &share);
    /* Those who did least are summed up in a row with no name. */
    while (credits->departed_count > MAX_DEPARTED) {
        DepartedEntry least = take_least(rows, &credits->departed_count);
        least.name[0] = '\0';
        add_row(rows, &credits->departed_count, &least);
    }
    memcpy(credits->departed, rows, sizeof credits->departed);
}

static void name_members(const Credits *credits, const Game *game, const Seat seats[MAX_PLAYERS],
                         Team *team)
{
    DepartedEntry rows[MAX_PLAYERS + MAX_DEPARTED];
    int count = 0;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        DepartedEntry share = share_of_player(credits, game, id, seats[id].name);
        add_row(rows, &count, &share);
    }
    for (int i = 0; i < credits->departed_count; i++)
        add_row(rows, &count, &credits->departed[i]);
    int kept = 0;
    for (int row = 0; row < count; row++)
        if (rows[row].name[0] && counts(credits, game, rows[row]))
            rows[kept++] = rows[row];
    while (kept > MAX_PLAYERS)
        take_least(rows, &kept);
    for (int i = 0; i < kept; i++)
        TEXT_COPY(team->names[i], rows[i].name);
}

void credits_name_team(const Credits *credits, const Game *game, const Seat seats[MAX_PLAYERS],
                       Team *team)
{
    /* Before play begins, the team is whoever is seated, or was when the last person left. */
    if (longest_ticks(credits) == 0) {
        for (int id = 0; id < MAX_PLAYERS && seats_count(seats, SEAT_PERSON) > 0; id++) {
            team->size = game_team_size(game);
            team->bots = seats_count(seats, SEAT_BOT);
            TEXT_COPY(team->names[id], seats[id].name);
        }
        return;
    }
    *team = (Team){0};
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const SeatShare *seat = &credits->seats[id];
        const PlayerStats *stats = &game->players[id].stats;
        team->size +=
            counts(credits, game,
                   (DepartedEntry){.stats.score = seat->earlier_score + stats->score,
                                   .stats.revives = seat->earlier_revives + stats->revives,
                                   .ticks = seat->ticks});
        team->bots += counts(credits, game, (DepartedEntry){.ticks = seat->bot_ticks});
    }
    name_members(credits, game, seats, team);
}
