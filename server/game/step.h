/* The parts of one step, private to the rules. */
#pragma once

#include "server/game/game.h"

typedef struct {
    Game *game;
    Search *search;
    GameEvents *events;
} Step;

/* prizes.c */
void step_report(const Step *step, GameEventKind kind, int player_id, Point tile, int points);
void prizes_award(const Step *step, GameEventKind kind, int player_id, Point tile, int points);
void prizes_collect(const Step *step, int player_id, Point tile);
void prizes_age(const Step *step);

/* player.c */
void player_place(Player *player, Point tile, PlayerState state);
void player_obey(const Step *step, int id, Command command);
void player_move(const Step *step, int id);

/* late_turn.c */
void late_turn_try(const Game *game, Player *player, Command command);

/* fates.c */
void fates_meet_ghosts(const Step *step);
void fates_revive(const Step *step);
void fates_spend_lives(const Step *step);
