#include "client/view/widgets/table.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "common/base/numbers.h"
#include "common/base/problem.h"
#include "common/base/text.h"

/* printf pads by bytes, which is wrong for all but ASCII. */
static void print_padded(Buffer *out, const char *text, int columns)
{
    buffer_printf(out, "%s%*s", text, columns - text_columns(text) + 2, "");
}

static void write_rooms(const RoomList *list, Buffer *out)
{
    if (list->count == 0) {
        buffer_printf(out, "No rooms are open.\n");
        return;
    }
    int name_columns = (int)strlen("ROOM");
    for (int i = 0; i < list->count; i++)
        name_columns = max_int(name_columns, text_columns(list->rooms[i].name));
    print_padded(out, "ROOM", name_columns);
    buffer_printf(
        out, "PLAYERS  BOTS  WATCHING  PHASE      LEVEL    SCORE  MODE      DIFFICULTY  MAZE\n");
    for (int i = 0; i < list->count; i++) {
        const RoomSummary *room = &list->rooms[i];
        print_padded(out, room->name, name_columns);
        buffer_printf(out, "%5d/%d  %4d  %8d  %-9s  %5d  %7d  %-8s  %-10s  %s\n", room->players,
                      MAX_PLAYERS, room->bots, room->spectators, phase_names[room->phase],
                      room->level, room->score, modes[room->mode].name,
                      difficulty_names[room->difficulty],
                      modes[room->mode].takes_maze ? room->maze : "-");
    }
    if (list->total > list->count)
        buffer_printf(out, "and %d more\n", list->total - list->count);
}

ScoreWords table_score_words(const ScoreEntry *entry)
{
    ScoreWords words = {.day = "?"};
    Phrase file = phrase_format(" (file %.7s)", entry->maze_id);
    snprintf(words.maze, sizeof words.maze, "%s%.15s%s", entry->maze,
             entry->maze_id[0] ? file.text : "",
             entry->edition < mode_edition(entry->mode) ? " (old rules)" : "");
    struct tm local;
    if (localtime_r(&(time_t){entry->ended_at}, &local))
        strftime(words.day, sizeof words.day, "%F", &local);
    for (int i = 0; i < entry->name_count; i++) {
        size_t used = strlen(words.names);
        snprintf(words.names + used, sizeof words.names - used, "%s%s", i ? ", " : "",
                 entry->names[i]);
    }
    if (entry->name_count == 0)
        TEXT_COPY(words.names, "(an unlisted room)");
    return words;
}

static void write_score(const ScoreEntry *entry, int maze_columns, Buffer *out)
{
    ScoreWords words = table_score_words(entry);
    Phrase lives =
        modes[entry->mode].clock_ticks ? (Phrase){"-"} : phrase_format("%d", entry->lives);
    buffer_printf(out, "%-8s  ", modes[entry->mode].name);
    print_padded(out, words.maze, maze_columns);
    buffer_printf(out, "%-10s  %4d  %4d  %5s  %4d  %7d  %5d  %-10s  %s\n",
                  difficulty_names[entry->difficulty], entry->team_size, entry->team_bots,
                  lives.text, entry->rank, entry->score, entry->level, words.day, words.names);
}

static void write_scores(const ScoreList *list, Buffer *out)
{
    if (list->count == 0) {
        buffer_printf(out, "No scores yet.\n");
        return;
    }
    int maze_columns = (int)strlen("MAZE");
    for (int i = 0; i < list->count; i++)
        maze_columns =
            max_int(maze_columns, text_columns(table_score_words(&list->scores[i]).maze));
    buffer_printf(out, "MODE      ");
    print_padded(out, "MAZE", maze_columns);
    buffer_printf(out, "DIFFICULTY  TEAM  BOTS  LIVES  RANK    SCORE  LEVEL  DATE        NAMES\n");
    for (int i = 0; i < list->count; i++)
        write_score(&list->scores[i], maze_columns, out);
}

static void write_status(const ServerStatus *status, Buffer *out)
{
    buffer_printf(out, "version     %s\n", status->version);
    buffer_printf(out, "uptime      %" PRId64 " s\n", status->uptime_s);
    buffer_printf(out, "rooms       %d\n", status->rooms);
    buffer_printf(out, "players     %d\n", status->players);
    buffer_printf(out, "spectators  %d\n", status->spectators);
    buffer_printf(out, "clients     %d\n", status->clients);
    buffer_printf(out, "ticks       %" PRId64 "\n", status->ticks);
    buffer_printf(out, "late ticks  %" PRId64 "\n", status->late_ticks);
    buffer_printf(out, "tick time   %d us mean, %d us longest\n", status->tick_us,
                  status->tick_max_us);
    buffer_printf(out, "storage     %s\n",
                  status->storage_problem[0] ? status->storage_problem : "ok");
}

void table_write(const ServerMessage *reply, Buffer *out)
{
    if (reply->type == SERVER_ROOMS)
        write_rooms(&reply->rooms, out);
    else if (reply->type == SERVER_SCORES)
        write_scores(&reply->scores, out);
    else
        write_status(&reply->status, out);
}
