/* A maze that a room's leader brings. It comes in pieces, since lines are short, and is checked
 * like any other input. Only that room gets it. */
#pragma once

#include "protocol/client_message.h"
#include "server/rooms/match/catalog.h"

/* A maze whose pieces are still arriving. It starts zeroed. */
typedef struct {
    Grid drawing; /* owned */
    int rows_taken;
} MazeUpload;

/* A piece that is refused empties the upload. */
bool upload_take_piece(MazeUpload *upload, const MazePiece *piece, Problem *problem);
/* Empties a complete upload. After success, the caller holds a reference to the choice's board. */
bool upload_finish(MazeUpload *upload, const char *name, const char *address, Catalog *catalog,
                   MazeChoice *choice, Problem *problem);
void upload_free(MazeUpload *upload);
