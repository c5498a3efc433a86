#include "server/rooms/match/brought_maze.h"

#include <string.h>

#include "common/base/digest.h"
#include "common/maze/maze.h"

void upload_free(MazeUpload *upload)
{
    grid_free(&upload->drawing);
    upload->rows_taken = 0;
}

static bool piece_fits(const MazeUpload *upload, const MazePiece *piece, Problem *problem)
{
    if (piece->width > MAX_BROUGHT_SIDE_TILES || piece->height > MAX_BROUGHT_SIDE_TILES)
        return problem_set(problem, "it is %dx%d tiles, and a server takes at most %dx%d",
                           piece->width, piece->height, MAX_BROUGHT_SIDE_TILES,
                           MAX_BROUGHT_SIDE_TILES);
    bool follows = piece->first_row == 0 || (piece->first_row == upload->rows_taken &&
                                             piece->width == upload->drawing.width &&
                                             piece->height == upload->drawing.height);
    return (follows && piece->first_row + piece->row_count <= piece->height) ||
           problem_set(problem, "its rows did not come in order");
}

bool upload_take_piece(MazeUpload *upload, const MazePiece *piece, Problem *problem)
{
    bool fits = piece_fits(upload, piece, problem);
    if (!fits || piece->first_row == 0)
        upload_free(upload);
    if (!fits)
        return false;
    if (piece->first_row == 0)
        upload->drawing = grid_new(piece->width, piece->height, TILE_WALL);
    memcpy(upload->drawing.tiles + piece->first_row * piece->width, piece->tiles,
           (size_t)piece->row_count * piece->width);
    upload->rows_taken += piece->row_count;
    return true;
}

/* Reduces an address to one of 32,768 numbers. Scores keep the number for ever, so it must be too
 * short to reveal the address. */
static int bringer_of(const char *address)
{
    char digest[4];
    digest_text(address, strlen(address), digest, sizeof digest);
    return digest[0] << 16 | digest[1] << 8 | digest[2];
}

bool upload_finish(MazeUpload *upload, const char *name, const char *address, Catalog *catalog,
                   MazeChoice *choice, Problem *problem)
{
    Maze maze = maze_from_drawing(upload->drawing, DIGITS_ARE_GHOSTS);
    *upload = (MazeUpload){0};
    /* Each ghost start takes a search of the whole maze, and a field to keep. */
    bool usable =
        maze.ghost_start_count <= MAX_BROUGHT_GHOSTS
            ? maze_is_playable(&maze, problem)
            : problem_set(problem, "it has %d ghost starts, and a server takes at most %d",
                          maze.ghost_start_count, MAX_BROUGHT_GHOSTS);
    if (!usable) {
        maze_free(&maze);
        return false;
    }
    *choice = catalog_name_file(catalog, name, &maze);
    choice->bringer = bringer_of(address);
    choice->board = catalog_adopt(catalog, maze);
    return true;
}
