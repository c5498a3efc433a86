#include "client/model/play/maze_list.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"

static void drop_preview(MazeList *list)
{
    grid_free(&list->preview.drawing);
    list->problem.text[0] = '\0';
    list->asked = false;
}

static void take_preview(MazeList *list, NamedDrawing *maze)
{
    drop_preview(list);
    list->preview = *maze;
    *maze = (NamedDrawing){0};
}

void maze_list_close(MazeList *list)
{
    drop_preview(list);
    for (int i = 0; i < list->own.count; i++)
        free(list->own.names[i]);
    free(list->own.names);
    *list = (MazeList){0};
}

static int count_team_mazes(const MazeList *list, const Welcome *welcome)
{
    return list->with_team_mazes ? welcome->team_maze_count : 0;
}

int maze_list_offered(const MazeList *list, const Welcome *welcome)
{
    return count_team_mazes(list, welcome) + welcome->maze_count;
}

static const char *offered_name(const MazeList *list, const Welcome *welcome, int row)
{
    int first = count_team_mazes(list, welcome);
    return row < first ? welcome->team_mazes[row] : welcome->mazes[row - first];
}

int maze_list_count(const MazeList *list, const Welcome *welcome)
{
    return maze_list_offered(list, welcome) + list->own.count;
}

/* NULL for one of the server's rows. A reconnect may have brought another welcome. */
static const char *own_file(const MazeList *list, const Welcome *welcome, int row)
{
    int index = row - maze_list_offered(list, welcome);
    return index >= 0 && index < list->own.count ? list->own.names[index] : NULL;
}

void maze_list_name(const MazeList *list, const Welcome *welcome, int row, char name[NAME_SIZE])
{
    const char *file = own_file(list, welcome, row);
    text_sanitize(file                                     ? file
                  : row < maze_list_offered(list, welcome) ? offered_name(list, welcome, row)
                                                           : "",
                  name, NAME_SIZE);
}

static void go_to(MazeList *list, const Welcome *welcome, int row)
{
    drop_preview(list);
    list->row = row;
    const char *file = own_file(list, welcome, row);
    NamedDrawing maze;
    if (file && list->folder->load(file, &maze, &list->problem))
        take_preview(list, &maze);
}

void maze_list_open(MazeList *list, const RoomState *room, const MazeFolder *folder)
{
    maze_list_close(list);
    list->folder = folder;
    list->with_team_mazes = modes[room->snapshot.settings.mode].teamwork;
    list->own = folder ? folder->list() : (FileNames){0};
    int row = 0;
    for (int i = maze_list_count(list, &room->welcome) - 1; i >= 0; i--) {
        char name[NAME_SIZE];
        maze_list_name(list, &room->welcome, i, name);
        if (strcmp(name, room->snapshot.settings.maze) == 0)
            row = i;
    }
    go_to(list, &room->welcome, row);
}

void maze_list_move(MazeList *list, const Welcome *welcome, int rows)
{
    int count = maze_list_count(list, welcome);
    if (rows != 0 && count > 0)
        go_to(list, welcome, wrap_once(min_int(list->row, count - 1) + rows, count));
}

void maze_list_advance(MazeList *list, Client *client)
{
    const Welcome *welcome = &client->room_state.welcome;
    if (list->row >= maze_list_offered(list, welcome) || list->preview.drawing.tiles)
        return;
    const char *name = offered_name(list, welcome, list->row);
    if (client->fetched.drawing.tiles && strcmp(client->fetched.name, name) == 0)
        take_preview(list, &client->fetched);
    else if (!list->asked)
        list->asked = client_fetch_maze(client, name);
}

bool maze_list_choose(const MazeList *list, Client *client, int64_t now_ms)
{
    const Welcome *welcome = &client->room_state.welcome;
    if (list->row >= maze_list_offered(list, welcome))
        return list->preview.drawing.tiles && client_bring_maze(client, &list->preview, now_ms);
    ClientMessage message = {.type = CLIENT_SETTINGS};
    TEXT_COPY(message.settings.values.maze, offered_name(list, welcome, list->row));
    return client_request(client, &message, now_ms);
}
