/* The lobby's list of mazes: the server's, and then the person's own, with a preview of one. */
#pragma once

#include "client/model/sync/client.h"

/* Zeroed, it is closed. */
typedef struct {
    int row;
    FileNames own;
    NamedDrawing preview; /* of the row; it has no tiles until that is read or fetched */
    Problem problem;      /* why the row's file can't be used, or empty */

    /* The rest is private. */
    const MazeFolder *folder;
    bool with_team_mazes;
    bool asked; /* for the row's maze */
} MazeList;

/* `folder` is NULL for somebody who has no files. */
void maze_list_open(MazeList *list, const RoomState *room, const MazeFolder *folder);
void maze_list_close(MazeList *list);

/* How many of the rows are the server's. */
int maze_list_offered(const MazeList *list, const Welcome *welcome);
int maze_list_count(const MazeList *list, const Welcome *welcome);
/* A row's name, which is safe to print. */
void maze_list_name(const MazeList *list, const Welcome *welcome, int row, char name[NAME_SIZE]);
void maze_list_move(MazeList *list, const Welcome *welcome, int rows);
/* Call after lines from the server and after a move: it fetches the preview, and takes it. */
void maze_list_advance(MazeList *list, Client *client);
/* Makes the row's maze the room's. False if that can't be done now. */
bool maze_list_choose(const MazeList *list, Client *client, int64_t now_ms);
