#include "protocol/reports.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

bool score_is_of_content(const ScoreEntry *entry)
{
    return entry->maze_id[0] && strcmp(entry->maze_id, UNKNOWN_MAZE_ID) != 0;
}

/* The current edition of a table comes before the older ones. */
static int compare_tables(const ScoreEntry *a, const ScoreEntry *b)
{
    const int orders[] = {
        strcmp(modes[a->mode].name, modes[b->mode].name),
        strcmp(score_is_of_content(a) ? "" : a->maze, score_is_of_content(b) ? "" : b->maze),
        strcmp(a->maze_id, b->maze_id),
        (int)a->difficulty - (int)b->difficulty,
        a->team_size - b->team_size,
        a->team_bots - b->team_bots,
        a->lives - b->lives,
        b->edition - a->edition,
    };
    for (int i = 0; i < COUNT_OF(orders); i++)
        if (orders[i] != 0)
            return orders[i];
    return 0;
}

bool scores_share_table(const ScoreEntry *a, const ScoreEntry *b)
{
    return compare_tables(a, b) == 0;
}

static int compare_scores(const void *first, const void *second)
{
    const ScoreEntry *a = first, *b = second;
    int order = scores_share_table(a, b) ? a->rank - b->rank : compare_tables(a, b);
    return order ? order : (a->ended_at > b->ended_at) - (a->ended_at < b->ended_at);
}

void score_list_sort(ScoreList *list)
{
    if (list->count > 0)
        qsort(list->scores, list->count, sizeof(ScoreEntry), compare_scores);
}

void room_list_format(Json *json, RoomList *list)
{
    json_int(json, "total", &list->total, 0, INT_MAX);
    Json items = json_array(json, "rooms", &list->count, MAX_LISTED_ROOMS);
    if (json_reading(json))
        list->rooms = alloc_zeroed(list->count, sizeof *list->rooms);
    for (int i = 0; i < list->count; i++) {
        RoomSummary *room = &list->rooms[i];
        Json fields = json_object(&items, "rooms");
        json_text(&fields, "name", room->name, ROOM_SIZE);
        JSON_WORD_OR(&fields, "phase", room->phase, phase_names, PHASE_PLAYING);
        json_int(&fields, "players", &room->players, 0, MAX_PLAYERS);
        json_int(&fields, "bots", &room->bots, 0, MAX_PLAYERS);
        json_int(&fields, "spectators", &room->spectators, 0, INT_MAX);
        json_int(&fields, "level", &room->level, 0, INT_MAX);
        json_int(&fields, "score", &room->score, 0, INT_MAX);
        json_text(&fields, "maze", room->maze, MAZE_NAME_SIZE);
        JSON_WORD_OR(&fields, "difficulty", room->difficulty, difficulty_names, DIFFICULTY_NORMAL);
        if (json_has(&fields, "mode", room->mode != MODE_CLASSIC))
            JSON_WORD_OR(&fields, "mode", room->mode, mode_words, MODE_CLASSIC);
    }
}

void score_list_format(Json *json, ScoreList *list)
{
    Json items = json_array(json, "scores", &list->count, MAX_LISTED_SCORES);
    if (json_reading(json))
        list->scores = alloc_zeroed(list->count, sizeof *list->scores);
    for (int i = 0; i < list->count; i++) {
        ScoreEntry *entry = &list->scores[i];
        Json fields = json_object(&items, "scores");
        json_int(&fields, "rank", &entry->rank, 1, INT_MAX);
        json_int(&fields, "score", &entry->score, 0, INT_MAX);
        json_int(&fields, "level", &entry->level, 1, INT_MAX);
        json_text(&fields, "maze", entry->maze, MAZE_NAME_SIZE);
        JSON_WORD_OR(&fields, "difficulty", entry->difficulty, difficulty_names, DIFFICULTY_NORMAL);
        json_int(&fields, "team_size", &entry->team_size, 1, MAX_PLAYERS);
        json_optional_int(&fields, "team_bots", &entry->team_bots, MAX_PLAYERS);
        if (json_has(&fields, "mode", true))
            JSON_WORD_OR(&fields, "mode", entry->mode, mode_words, MODE_CLASSIC);
        json_optional_int(&fields, "edition", &entry->edition, INT_MAX);
        json_optional_text(&fields, "maze_id", entry->maze_id, MAZE_ID_SIZE);
        if (json_has(&fields, "lives", true))
            json_int(&fields, "lives", &entry->lives, 1, MAX_LIVES);
        else
            entry->lives = DEFAULT_LIVES;
        Json names = json_array(&fields, "names", &entry->name_count, MAX_PLAYERS);
        for (int n = 0; n < entry->name_count; n++)
            json_text(&names, "names", entry->names[n], NAME_SIZE);
        json_count(&fields, "ended_at", &entry->ended_at);
    }
    json_optional_flag(json, "more", &list->more);
}

void server_status_format(Json *json, ServerStatus *status)
{
    json_text(json, "version", status->version, sizeof status->version);
    json_count(json, "uptime_s", &status->uptime_s);
    json_int(json, "rooms", &status->rooms, 0, INT_MAX);
    json_int(json, "players", &status->players, 0, INT_MAX);
    json_int(json, "spectators", &status->spectators, 0, INT_MAX);
    json_int(json, "clients", &status->clients, 0, INT_MAX);
    json_count(json, "ticks", &status->ticks);
    json_count(json, "late_ticks", &status->late_ticks);
    json_int(json, "tick_us", &status->tick_us, 0, INT_MAX);
    json_int(json, "tick_max_us", &status->tick_max_us, 0, INT_MAX);
    json_optional_text(json, "storage_problem", status->storage_problem, SENTENCE_SIZE);
}
