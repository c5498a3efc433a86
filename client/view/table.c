#include "client/view/table.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "common/base/numbers.h"
#include "common/base/problem.h"
#include "common/base/text.h"

enum { LABEL_SIZE = MAZE_NAME_SIZE + 16 };

PRINTF_LIKE(2) static void print(Buffer *out, const char *format, ...)
{
    char text[2 * SENTENCE_SIZE];
    va_list items;
    va_start(items, format);
    vsnprintf(text, sizeof text, format, items);
    va_end(items);
    buffer_append_text(out, text);
}

/* printf pads by bytes, which is wrong for all but ASCII. */
static void print_padded(Buffer *out, const char *text, int columns)
{
    print(out, "%s%*s", text, columns - text_columns(text) + 2, "");
}

static void write_rooms(const RoomList *list, Buffer *out)
{
    if (list->count == 0) {
        print(out, "No rooms are open.\n");
        return;
    }
    int name_columns = (int)strlen("ROOM");
    for (int i = 0; i < list->count; i++)
        name_columns = max_int(name_columns, text_columns(list->rooms[i].name));
    print_padded(out, "ROOM", name_columns);
    print(out, "PLAYERS  BOTS  WATCHING  PHASE      LEVEL    SCORE  DIFFICULTY  MAZE\n");
    for (int i = 0; i < list->count; i++) {
        const RoomSummary *room = &list->rooms[i];
        print_padded(out, room->name, name_columns);
        print(out, "%5d/%d  %4d  %8d  %-9s  %5d  %7d  %-10s  %s\n", room->players, MAX_PLAYERS,
              room->bots, room->spectators, phase_names[room->phase], room->level, room->score,
              difficulty_names[room->difficulty], room->maze);
    }
    if (list->total > list->count)
        print(out, "and %d more\n", list->total - list->count);
}

/* A file's name is followed by the start of its digest, so that none can pass for another maze. */
static const char *maze_label(const ScoreEntry *entry, char label[LABEL_SIZE])
{
    snprintf(label, LABEL_SIZE, entry->maze_id[0] ? "%s (file %.7s)" : "%s", entry->maze,
             entry->maze_id);
    return label;
}

static void write_score(const ScoreEntry *entry, int maze_columns, Buffer *out)
{
    char day[32] = "?";
    struct tm local;
    if (localtime_r(&(time_t){entry->ended_at}, &local))
        strftime(day, sizeof day, "%F", &local);
    print_padded(out, maze_label(entry, (char[LABEL_SIZE]){0}), maze_columns);
    print(out, "%-10s  %4d  %5d  %4d  %7d  %5d  %-10s  ", difficulty_names[entry->difficulty],
          entry->team_size, entry->lives, entry->rank, entry->score, entry->level, day);
    for (int i = 0; i < entry->name_count; i++)
        print(out, "%s%s", i ? ", " : "", entry->names[i]);
    print(out, entry->name_count ? "\n" : "(an unlisted room)\n");
}

static void write_scores(const ScoreList *list, Buffer *out)
{
    if (list->count == 0) {
        print(out, "No scores yet.\n");
        return;
    }
    int maze_columns = (int)strlen("MAZE");
    for (int i = 0; i < list->count; i++)
        maze_columns = max_int(maze_columns,
                               text_columns(maze_label(&list->scores[i], (char[LABEL_SIZE]){0})));
    print_padded(out, "MAZE", maze_columns);
    print(out, "DIFFICULTY  TEAM  LIVES  RANK    SCORE  LEVEL  DATE        NAMES\n");
    for (int i = 0; i < list->count; i++)
        write_score(&list->scores[i], maze_columns, out);
}

static void write_status(const ServerStatus *status, Buffer *out)
{
    print(out, "version     %s\n", status->version);
    print(out, "uptime      %" PRId64 " s\n", status->uptime_s);
    print(out, "rooms       %d\n", status->rooms);
    print(out, "players     %d\n", status->players);
    print(out, "spectators  %d\n", status->spectators);
    print(out, "clients     %d\n", status->clients);
    print(out, "ticks       %" PRId64 "\n", status->ticks);
    print(out, "late ticks  %" PRId64 "\n", status->late_ticks);
    print(out, "tick time   %d us mean, %d us longest\n", status->tick_us, status->tick_max_us);
    print(out, "storage     %s\n", status->storage_problem[0] ? status->storage_problem : "ok");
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
