#include "server/rooms/saves/saved_game.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "common/base/alloc.h"
#include "protocol/state.h"
#include "server/game/game.h"
#include "server/game/modes/twists.h"

/* Far beyond any real game, and far enough from INT_MAX to go on counting. */
enum { MAX_COUNT = 2000000000, MAX_GOAL_COUNT = 1000, MAX_WAIT_TICKS = 3600 * TICKS_PER_SECOND };

/* These words are the stored format: they must not follow a renaming in the code. */
static const char *const phases[] = {[GAME_COUNTDOWN] = "countdown",
                                     [GAME_PLAYING] = "playing",
                                     [GAME_CLEARED] = "cleared",
                                     [GAME_OVER] = "over"};
static const char *const player_states[] = {[PLAYER_ABSENT] = "absent",
                                            [PLAYER_ALIVE] = "alive",
                                            [PLAYER_SAFE] = "safe",
                                            [PLAYER_DOWN] = "down"};

void saved_bits_format(Json *json, const char *key, uint64_t *bits)
{
    char text[16 + 1];
    snprintf(text, sizeof text, "%016" PRIx64, *bits);
    json_text(json, key, text, sizeof text);
    json_require(json, strspn(text, "0123456789abcdef") == 16, key, "16 hex digits");
    *bits = strtoull(text, NULL, 16);
}

static void starts_format(Json *json, const char *key, const Grid *grid, Point **starts, int *count,
                          int max_count)
{
    Json items = json_array(json, key, count, max_count);
    if (json_reading(json))
        *starts = alloc_zeroed(*count, sizeof **starts);
    json_require(json, *count > 0, key, "at least one tile");
    for (int i = 0; i < *count; i++) {
        Point *start = &(*starts)[i];
        json_point(&items, key, start);
        json_require(json,
                     grid_contains(grid, *start) && grid_at(grid, *start) != TILE_WALL &&
                         grid_at(grid, *start) != TILE_DOOR,
                     key, "open tiles");
    }
}

static void layout_format(Json *json, Maze *maze)
{
    json_grid(json, "layout", &maze->grid);
    starts_format(json, "player_starts", &maze->grid, &maze->player_starts,
                  &maze->player_start_count, MAX_PLAYERS);
    starts_format(json, "ghost_starts", &maze->grid, &maze->ghost_starts, &maze->ghost_start_count,
                  MAX_GHOSTS);
}

void saved_board_format(Json *json, Board **board, Catalog *catalog)
{
    if (!json_reading(json)) {
        layout_format(json, &(*board)->maze);
        return;
    }
    Maze maze = {0};
    layout_format(json, &maze);
    if (json_failed(json) || !maze_is_playable(&maze, json->problem))
        maze_free(&maze);
    else
        *board = catalog_adopt(catalog, maze);
}

static void body_format(Json *json, Body *body, const Grid *grid)
{
    json_int(json, "x", &body->x, 0, grid->width * UNITS_PER_TILE - 1);
    json_int(json, "y", &body->y, 0, grid->height * UNITS_PER_TILE - 1);
    body->dir = json_word(json, "dir", body->dir, direction_names, DIRECTION_COUNT);
    json_int(json, "effort", &body->effort, -MAX_EFFORT, EFFORT_PER_UNIT);
}

static void player_format(Json *json, Player *player, const Grid *grid)
{
    JSON_WORD(json, "state", player->state, player_states);
    if (player->state == PLAYER_ABSENT)
        return;
    json_int(json, "timer_ticks", &player->timer_ticks, 0, MAX_WAIT_TICKS);
    body_format(json, &player->body, grid);
    json_bool(json, "running", &player->steering.running);
    JSON_WORD(json, "wanted", player->steering.wanted, direction_names);
    json_optional_flag(json, "away", &player->away);
    json_optional_int(json, "away_ticks", &player->away_ticks, MAX_COUNT);
    json_optional_int(json, "next_shelter_tick", &player->next_shelter_tick, INT_MAX);
    json_int(json, "score", &player->stats.score, 0, MAX_SCORE);
    json_int(json, "dots", &player->stats.dots, 0, MAX_COUNT);
    json_int(json, "ghosts", &player->stats.ghosts, 0, MAX_COUNT);
    json_int(json, "revives", &player->stats.revives, 0, MAX_COUNT);
    json_optional_int(json, "moves", &player->stats.moves, MAX_COUNT);
}

static void owed_fall_format(Json *json, Game *game, int id)
{
    OwedFall *fall = &game->owed_falls[id];
    json_optional_int(json, "fall_owed_until_tick", &fall->until_tick, INT_MAX);
    if (fall->until_tick == 0)
        return;
    if (!json_has(json, "fall_tile", true)) { /* older saves tell no more than that */
        *fall = (OwedFall){fall->until_tick, REVIVE_TICKS, board_player_start(game->board, id)};
        return;
    }
    json_point(json, "fall_tile", &fall->tile);
    json_require(json, grid_contains(board_grid(game->board), fall->tile), "fall_tile",
                 "in the maze");
    json_optional_int(json, "fall_ticks", &fall->timer_ticks, MAX_WAIT_TICKS);
}

static void actors_format(Json *json, Game *game)
{
    const Grid *grid = board_grid(game->board);
    Json items = json_tuple(json, "players");
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Json fields = json_object(&items, "players");
        player_format(&fields, &game->players[id], grid);
        owed_fall_format(&fields, game, id);
    }
    items = json_array(json, "ghosts", &game->ghost_count, board_most_ghosts(game->board));
    for (Ghost *ghost = game->ghosts; ghost < game->ghosts + game->ghost_count; ghost++) {
        Json fields = json_object(&items, "ghosts");
        ghost->id = (int)(ghost - game->ghosts);
        JSON_WORD(&fields, "state", ghost->state, ghost_state_words);
        body_format(&fields, &ghost->body, grid);
        json_int(&fields, "wait_ticks", &ghost->wait_ticks, 0, MAX_WAIT_TICKS);
        json_int(&fields, "prey", &ghost->prey, NOBODY, MAX_PLAYERS - 1);
        json_optional_flag(&fields, "eaten_on_cookie", &ghost->eaten_on_cookie);
    }
}

/* The field may be absent, since the game may have been saved before this power-up existed. */
static void effect_format(Json *json, Item item, int *ticks)
{
    bool is_kept = item_facts[item].seconds == KEPT_UNTIL_USED;
    char key[64];
    snprintf(key, sizeof key, is_kept ? "has_%s" : "%s_ticks", item_words[item]);
    if (item_facts[item].seconds == ACTS_AT_ONCE || !json_has(json, key, true))
        return;
    if (is_kept) {
        bool held = *ticks > 0;
        json_bool(json, key, &held);
        *ticks = held;
    } else {
        json_int(json, key, ticks, 0, MAX_WAIT_TICKS);
    }
}

static void fight_format(Json *json, Fight *fight)
{
    if (!json_has(json, "fight", fight->boss)) {
        *fight = (Fight){.mark = NOBODY, .helper = NOBODY};
        return;
    }
    Json fields = json_object(json, "fight");
    JSON_WORD(&fields, "boss", fight->boss, boss_words);
    json_int(&fields, "health", &fight->health, 0, MAX_BOSS_HEALTH);
    json_int(&fields, "ticks", &fight->ticks, 0, MAX_WAIT_TICKS);
    json_int(&fields, "mark", &fight->mark, NOBODY, MAX_PLAYERS - 1);
    json_int(&fields, "helper", &fight->helper, NOBODY, MAX_PLAYERS - 1);
    json_optional_flag(&fields, "cause_is_spent", &fight->cause_is_spent);
    wire_blasts_format(&fields, &fight->blasts);
}

static void journey_format(Json *json, Game *game)
{
    Crown *crown = &game->crown;
    json_optional_int(json, "goal_count", &game->stage.goal_count, MAX_GOAL_COUNT);
    json_optional_int(json, "light_ticks", &game->stage.light_ticks, MAX_WAIT_TICKS);
    fight_format(json, &game->fight);
    if (json_has(json, "carrier", crown->carrier != NOBODY))
        json_int(json, "carrier", &crown->carrier, 0, MAX_PLAYERS - 1);
    json_optional_int(json, "carry_ticks", &crown->carry_ticks, CARRY_TICKS);
    json_optional_int(json, "enthroned_ticks", &crown->enthroned_ticks, MAX_WAIT_TICKS);
    json_optional_int(json, "crowns", &game->teamwork.moves[GOAL_CROWNS], MAX_COUNT);
}

static void teamwork_format(Json *json, Game *game)
{
    Teamwork *teamwork = &game->teamwork;
    json_bool(json, "gates_open", &game->gates_open);
    json_optional_int(json, "twist", &game->twist, LAST_TWIST);
    json_int(json, "multiplier", &game->multiplier, 1, MAX_MULTIPLIER);
    json_int(json, "gate_ticks", &teamwork->gate_ticks, 0, MAX_WAIT_TICKS);
    json_int(json, "link_ticks", &teamwork->link_ticks, 0, MAX_WAIT_TICKS);
    wire_arming_format(json, &teamwork->arming);
    json_int(json, "bonus_dots", &teamwork->bonus_dots, 0, MAX_COUNT);
    json_int(json, "last_eater", &teamwork->last_eater, NOBODY, MAX_PLAYERS - 1);
    json_int(json, "stuns", &teamwork->moves[GOAL_STUNS], 0, MAX_COUNT);
    json_int(json, "pincers", &teamwork->moves[GOAL_PINCERS], 0, MAX_COUNT);
    json_optional_int(json, "relays", &teamwork->moves[GOAL_RELAYS], MAX_COUNT);
    json_int(json, "item_dots", &teamwork->item_dots, 0, MAX_COUNT);
    json_int(json, "item_ticks", &teamwork->item_ticks, 0, MAX_WAIT_TICKS);
    JSON_WORD(json, "item", teamwork->item, item_words);
    json_point(json, "item_tile", &teamwork->item_tile);
    for (int item = ITEM_COUNT - 1; item >= 0; item--)
        effect_format(json, (Item)item, &teamwork->effect_ticks[item]);
    json_optional_int(json, "par_ticks", &game->stage.par_ticks, MAX_WAIT_TICKS);
    json_optional_int(json, "stars", &game->stage.stars, ALL_STARS);
    json_optional_int(json, "goal_seen", &game->stage.goal_seen, MAX_COUNT);
    json_optional_flag(json, "lost_life", &game->stage.lost_life);
    json_optional_flag(json, "overtime", &game->stage.overtime);
    json_optional_int(json, "clock_ticks", &game->rush.clock_ticks, MAX_WAIT_TICKS);
    json_optional_int(json, "lost_multiplier", &game->rush.lost_multiplier, MAX_MULTIPLIER);
}

void saved_totals_format(Json *json, Game *game)
{
    if (json_has(json, "mode", game->mode != MODE_CLASSIC))
        JSON_WORD(json, "mode", game->mode, mode_words);
    json_optional_int(json, "edition", &game->edition, MAX_COUNT);
    JSON_WORD(json, "difficulty", game->difficulty, difficulty_names);
    json_int(json, "level", &game->level, 1, MAX_COUNT);
    json_int(json, "score", &game->score, 0, MAX_SCORE);
    json_int(json, "lives", &game->lives, 0, MAX_COUNT);
}

void saved_game_format(Json *json, Game *game, Catalog *catalog)
{
    Board *board = game->board;
    saved_board_format(json, &board, catalog);
    if (!board)
        return;
    if (json_reading(json)) {
        game_init(game, board, (GameSetup){0});
        board_release(board);
        grid_free(&game->grid);
    }
    json_grid(json, "maze", &game->grid);
    saved_totals_format(json, game);
    saved_bits_format(json, "rng", &game->rng.state);
    json_int(json, "tick", &game->tick, 0, MAX_COUNT);
    json_optional_int(json, "first_tick", &game->first_tick, game->tick);
    JSON_WORD(json, "phase", game->phase, phases);
    json_int(json, "phase_ticks", &game->phase_ticks, 0, MAX_WAIT_TICKS);
    json_int(json, "power_ticks", &game->power_ticks, 0, MAX_WAIT_TICKS);
    json_int(json, "ghosts_on_cookie", &game->ghosts_on_cookie, 0, MAX_GHOST_DOUBLINGS);
    json_int(json, "fruit_ticks", &game->fruit_ticks, 0, MAX_WAIT_TICKS);
    json_optional_int(json, "next_shelter_tick", &game->next_shelter_tick, INT_MAX);
    if (game_mode(game)->teamwork) {
        Json fields = json_object(json, "teamwork");
        teamwork_format(&fields, game);
        if (game_mode(game)->has_stages)
            journey_format(&fields, game);
    }
    actors_format(json, game);
    if (json_reading(json) && !json_failed(json) && game_is_valid(game, json->problem))
        game_derive(game);
}
