/* The editor's drawing, the files that it writes, and the mouse. */
#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

#include "client/input/mouse.h"
#include "client/mazetool/editor/sketch.h"
#include "common/base/rng.h"

/* `expected` has a bar after each row. */
static void assert_rows(const Sketch *sketch, const char *expected)
{
    const Grid *rows = &sketch->rows;
    char found[256] = "";
    for (int y = 0, used = 0; y < rows->height; y++)
        used += sprintf(found + used, "%.*s|", rows->width, rows->tiles + y * rows->width);
    assert_string_equal(found, expected);
}

static void put(Sketch *sketch, int x, int y, char cell)
{
    sketch_draw(sketch, MIRROR_OFF, (Point){x, y}, (Point){x, y}, cell);
    sketch_commit(sketch);
}

TEST(a_line_is_mirrored_and_has_no_diagonal_step)
{
    Sketch sketch = sketch_new(grid_new(8, 5, TILE_WALL));
    sketch_draw(&sketch, MIRROR_FOUR_WAYS, (Point){0, 0}, (Point){2, 1}, TILE_DOT);
    assert_rows(&sketch, "..%%%%..|%..%%..%|%%%%%%%%|%..%%..%|..%%%%..|");
    sketch_free(&sketch);
}

TEST(a_change_after_undo_ends_redo_and_no_change_is_no_step)
{
    Sketch sketch = sketch_new(grid_new(3, 1, TILE_FLOOR));
    put(&sketch, 0, 0, TILE_DOT);
    put(&sketch, 1, 0, TILE_DOT);
    assert_true(sketch_undo(&sketch));
    put(&sketch, 0, 0, TILE_DOT);
    assert_true(sketch_redo(&sketch));
    assert_rows(&sketch, ".. |");
    assert_true(sketch_undo(&sketch));
    put(&sketch, 2, 0, TILE_COOKIE);
    assert_false(sketch_redo(&sketch));
    assert_true(sketch_undo(&sketch) && sketch_undo(&sketch));
    assert_rows(&sketch, "   |");
    assert_false(sketch_undo(&sketch));
    sketch_free(&sketch);
}

TEST(the_last_thousand_steps_can_be_undone)
{
    Sketch sketch = sketch_new(grid_new(1200, 1, TILE_FLOOR));
    for (int x = 0; x < 1200; x++)
        put(&sketch, x, 0, TILE_DOT);
    while (sketch_undo(&sketch))
        continue;
    assert_int_equal(grid_count(&sketch.rows, TILE_DOT), 200);
    sketch_free(&sketch);
}

TEST(fill_goes_through_gates_but_not_into_the_box)
{
    Sketch sketch = sketch_new(sketch_blank(13, 7));
    assert_true(sketch_draw(&sketch, MIRROR_OFF, (Point){0, 0}, (Point){0, 0}, BRUSH_BOX));
    assert_int_equal(sketch_fill(&sketch), 0);
    sketch_draw(&sketch, MIRROR_OFF, (Point){10, 1}, (Point){10, 5}, TILE_GATE);
    put(&sketch, 1, 1, CELL_PLAYER);
    assert_int_equal(sketch_fill(&sketch), 28);
    assert_rows(&sketch, "%%%%%%%%%%%%%|%P........=.%|%.%%%-%%%.=.%|%.%GG GG%.=.%|"
                         "%.%%%%%%%.=.%|%.........=.%|%%%%%%%%%%%%%|");
    sketch_free(&sketch);
}

TEST(resizing_keeps_the_outer_wall_and_its_tunnels)
{
    Sketch sketch = sketch_new(sketch_blank(4, 3));
    sketch_draw(&sketch, MIRROR_OFF, (Point){0, 1}, (Point){3, 1}, TILE_DOT);
    sketch_resize(&sketch, 6, 4);
    assert_rows(&sketch, "%%%%%%|...  .|%    %|%%%%%%|");
    sketch_resize(&sketch, 3, 3);
    assert_rows(&sketch, "%%%|...|%%%|");
    sketch_free(&sketch);
}

TEST(whatever_is_drawn_reads_back_the_same)
{
    static const char cells[] = "% =.^o-PG";
    Rng rng = {1};
    int headed = 0;
    enum { ROUNDS = 5000 };
    for (int round = 0; round < ROUNDS; round++) {
        int width = 1 + rng_below(&rng, 6), kinds = 1 + rng_below(&rng, 8),
            first = rng_below(&rng, 2);
        Grid rows = grid_new(width, 1 + rng_below(&rng, 4), TILE_FLOOR);
        for (int i = 0; i < grid_area(&rows); i++)
            rows.tiles[i] = cells[first + rng_below(&rng, kinds)];
        Buffer text = {0};
        maze_format(&rows, &text);
        headed += text.bytes[0] == 'p';
        Maze maze;
        assert_true(maze_parse(text.bytes, text.length, "m", &maze, &(Problem){""}));
        Grid read = maze_to_rows(&maze);
        assert_true(maze_rows_equal(&read, &rows));
        grid_free(&read);
        maze_free(&maze);
        buffer_free(&text);
        grid_free(&rows);
    }
    assert_in_range(headed, 1, ROUNDS / 2);
}

TEST(rows_that_outgrow_their_heading_are_refused)
{
    static const char text[] = "pacmates maze 2x1\nP..\n";
    Problem problem;
    assert_false(maze_parse(text, strlen(text), "m", &(Maze){0}, &problem));
    assert_contains(problem.text, "m:2:3: this is outside the 2x1 tiles");
}

TEST(a_legend_leaves_the_margin_under_a_heading)
{
    static const char text[] = "pacmates maze 6x3\n\n █P.%\n";
    Maze maze;
    assert_true(maze_parse_with_legend(text, strlen(text), "m", "wall=█", &maze, &(Problem){""}));
    assert_true(maze.grid.width == 6 && maze.grid.height == 3);
    assert_memory_equal(maze.grid.tiles, "       % .%       ", 18);
    maze_free(&maze);
}

TEST(mouse_reports_are_told_from_other_replies)
{
    Mouse mouse;
    assert_true(mouse_parse("[<34;12;5M", &mouse));
    assert_true(mouse.action == MOUSE_DRAG && mouse.right &&
                point_equal(mouse.cell, (Point){11, 4}));
    assert_true(mouse_parse("[<65;1;1M", &mouse) && mouse.action == MOUSE_WHEEL &&
                mouse.wheel == DIR_DOWN);
    assert_true(mouse_parse("[<0;1;1m", &mouse) && mouse.action == MOUSE_RELEASE);
    assert_false(mouse_parse("[<1;1;1M", &mouse));
    assert_false(mouse_parse("[<0;1M", &mouse));
    assert_false(mouse_parse("[<0;99999999999;1M", &mouse));
    assert_false(mouse_parse("[0n", &mouse));
}
