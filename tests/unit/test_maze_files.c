#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/array.h"
#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "common/base/problem.h"
#include "common/maze/files/open.h"
#include "common/maze/survey.h"
#include "common/terms/limits.h"

static Maze parsed(const char *text)
{
    Maze maze;
    Problem problem;
    if (!maze_parse(text, strlen(text), "m", &maze, &problem))
        fail_msg("%s in:\n%s", problem.text, text);
    return maze;
}

/* `rows` is the maze in the character form, with a bar after each row. */
static void assert_reads_as(const char *text, const char *rows)
{
    Maze maze = parsed(text);
    Grid drawing = maze_to_drawing(&maze);
    char found[256] = "";
    for (int y = 0, used = 0; y < drawing.height; y++)
        used += sprintf(found + used, "%.*s|", drawing.width, drawing.tiles + y * drawing.width);
    if (strcmp(found, rows) != 0)
        fail_msg("read \"%s\" and not \"%s\" from:\n%s", found, rows, text);
    grid_free(&drawing);
    maze_free(&maze);
}

static void assert_refused(const char *text, const char *message)
{
    Maze maze;
    Problem problem;
    if (maze_parse(text, strlen(text), "m", &maze, &problem))
        fail_msg("accepted:\n%s", text);
    assert_contains(problem.text, message);
}

static void assert_unplayable(const char *text, const char *message)
{
    Maze maze = parsed(text);
    Problem problem;
    assert_false(maze_is_playable(&maze, &problem));
    assert_contains(problem.text, message);
    maze_free(&maze);
}

static void assert_playable(const char *text)
{
    Maze maze = parsed(text);
    Problem problem;
    assert_true(maze_is_playable(&maze, &problem));
    maze_free(&maze);
}

/* The caller frees. */
static char *repeated(const char *head, const char *part, int count)
{
    Buffer text = {0};
    buffer_append_text(&text, head);
    for (int i = 0; i < count; i++)
        buffer_append_text(&text, part);
    return text.bytes;
}

TEST(characters_read_the_same_however_they_were_saved)
{
    static const char *const savings[] = {
        "%%-%%\n P.o \n%%G%%\n",
        "##-##\n P.o \n##G##",
        "\xef\xbb\xbf%%-%%\r\n P.o \r\n%%G%%\r\n",
        "%%-%%\r P.o \r%%G%%\r",
        "\n \n%%-%%\n P.o\n%%G%%\n\n      \n",
        "    %%-%%\n     P.o\n    %%G%%\n",
        "\t%%-%%\t\n\t P.o    \n\t%%G%%  \n",
        "%%-%%\r\r\n P.o\r\r\n%%G%%\r\r\n",
        "Level 1: the pond\n\n%%-%%\n P.o\n%%G%%\n",
        "# my first maze\n##-##\n P.o\n##G##\n",
        "3 5\n%%-%%\n P.o\n%%G%%\n",
        "5x3\n\n  %%-%%\n   P.o\n  %%G%%\n",
        "The pond\n3\n5\n%%-%%\n P.o\n%%G%%\n",
        "% % - % %\n  P . o\n% % G % %\n",
        "3 5\n#  #  -  #  #\n   P  .  o   \n#  #  G  #  #\n",
        "%%-%%  // the door\n# the tunnel:\n P.o\n%%G%% # one ghost\n\n# made on a train\n",
        "/* %%%\n   %P% */\n%%-%%\n P.o\n%%G%%\n",
        "```text\n%%-%%\n P.o\n%%G%%\n```\n",
    };
    for (int i = 0; i < COUNT_OF(savings); i++)
        assert_reads_as(savings[i], "%%-%%| P.o |%%G%%|");
}

TEST(numbers_read_the_same_however_they_were_saved)
{
    static const char *const savings[] = {
        "0,1,0\n0,0,1\n",
        "0 1 0\n0 0 1",
        "0\t1\t0\r\n0\t0\t1\r\n",
        "\357\273\277sep=;\r\n0;1;0;\r\n;;;\r\n0;0;1;\r\n",
        "\"0\", \"1\", \"0\"\n\"0\", \"0\", \"1\"\n",
        ",,,\n,0,1,0\n,0,0,1\n",
        "A,B,C\n0,1,0\n0,0,1\n",
        "010\n001\n",
        "010\n001\n7\n",
        "2 3\n0 1 0\n0 0 1\n",
        "0 1 0\n0 0 1\n12\n\n",
        "0.0,1.0,0.0\n0.000e+00,0E+00,1.\n",
        "[[0,1,0],[0,0,1]]",
        "[0, 1, 0],\n[0, 0, 1]\n",
        "maze = [\n    [0, 1, 0],\n    [0, 0, 1],\n]\n",
        "int maze[2][3] = {{0, 1, 0},\n{0, 0, 1}};\n",
        "int maze[2][3] = {\n{0, 1, 0},\n{0, 0, 1}\n};\n",
        "array([[0, 1,\n        0],\n       [0, 0,\n        1]])\n",
        "[[0. 1. 0.]\n [0. 0. 1.]]\n",
        "[0 1 0; 0 0 1]",
        "# 0 floor, 1 wall, 2 dot\n0 1 0\n0 0 1\n",
        "2\n3\n0 1 0\n0 0 1\n",
        "maze = [[0 1 0]\n[0 0 1]]",
        "maze = ['010',\n'001']",
        "char maze[2][3] = {{'0','1','0'},\n{'0','0','1'}};",
        "# 1 = wall, 0 = floor\nm = [  # 2 rows\n[0, 1, 0],  # 0\n# [1, 1, 1],\n[0, 0, 1]]#end",
        "int m[2][3] = { // [y][x]\n/* y=0 */ {0, 1, 0},\n{0, 0, 1} // 1\n}; /* the\nend */",
        "m = [0 1 0; % first row\n0 0 1]; % 2",
        "0 1 0  # the top\n// and then\n0 0 1\n# 끝났다\n",
        "[\"010\",\n \"001\"]",
        "type octile\nheight 2\nwidth 3\nmap\n.@G\nS.T\n",
        "type octile\r\nwidth 3\r\nheight 2\r\nmap\r\n.O.\r\n..W\r\n\r\n",
    };
    for (int i = 0; i < COUNT_OF(savings); i++)
        assert_reads_as(savings[i], " % |  %|");
}

TEST(a_first_row_on_a_line_of_code_is_no_title)
{
    assert_reads_as("array([[0., 1.],\n       [1., 0.]])", " %|% |");
    assert_reads_as("array([['0', '1', '0'],\n       ['1', '0', '0']])", " % |%  |");
    assert_reads_as("maze = [0 1;\n1 0]", " %|% |");
    assert_reads_as("List.of(\"010\",\n\"100\");", " % |%  |");
    assert_refused("maze = \"\"\"010\n100\"\"\"", "m:1:1:");
    assert_reads_as("size = (2, 3)\n0,1,0\n1,0,0", " % |%  |");
    assert_reads_as("rows = new int[2][3] {\n{0,1,0},\n{1,0,0}}", " % |%  |");
}

TEST(every_number_has_its_meaning)
{
    assert_reads_as("0 1 2 3 4\n5 6 7 8 9\n1\n", " %.o-|GGGGP|");
    assert_reads_as("5 2 0\n1 9 1\n", "G. |%P%|");
    assert_reads_as("9 3\n2 1\n", "Po|.%|");
    assert_reads_as("0\n1\n0\n", " |%| |");
    assert_reads_as("0 1\n0 0\n", " %|  |");
}

TEST(digits_are_ghosts_beside_a_p_and_players_without_one)
{
    Maze maze = parsed("%G2.1P%");
    assert_int_equal(maze.player_start_count, 1);
    assert_int_equal(maze.ghost_start_count, 3);
    assert_memory_equal(maze.ghost_starts, ((Point[]){{4, 0}, {2, 0}, {1, 0}}), 3 * sizeof(Point));
    maze_free(&maze);

    maze = parsed("%G2.1.%");
    assert_int_equal(maze.player_start_count, 2);
    assert_int_equal(maze.ghost_start_count, 1);
    assert_memory_equal(maze.player_starts, ((Point[]){{4, 0}, {2, 0}}), 2 * sizeof(Point));
    maze_free(&maze);
}

TEST(blanks_that_belong_to_the_maze_stay)
{
    assert_reads_as(" P. ", " P. |");
    assert_reads_as("%%%%\n    \n%P.%", "%%%%|    |%P.%|");
    assert_reads_as("%%%%%\n P\n .\n .\n%%%%%", "%%%%%| P   | .   | .   |%%%%%|");
    assert_reads_as(" %% \n%P.%\n%..%\n %%", " %% |%P.%|%..%| %% |");
}

TEST(rows_may_overshoot_by_a_wall)
{
    assert_reads_as("%%%%%\n%P.%\n%..%\n%%%%%%\n", "%%%%|%P.%|%..%|%%%%|");
    assert_reads_as("%%%%\n%P.%\n%%%%%\n", "%%%%|%P.%|%%%%|");
}

TEST(ragged_rows_are_refused_at_the_odd_one)
{
    assert_refused("%%%%%\n%P.%\n%%%%%", "m:2:5: this row is 4 tiles long, but the maze is 5 wide");
    assert_refused("%%%%\n%P..%\n%%%%", "m:2:5: this row is 5 tiles long, but the maze is 4 wide");
    assert_refused("%%%%\n%P.%\n%...%\n%...%\n%%%%",
                   "m:3:5: this row is 5 tiles long, but the maze is 4");
    assert_refused("# # # #\n# P #\n# # # #", "m:2:6: this row is 3 tiles long, but the maze is 4");
    assert_refused("%%%%\n%P.%\n\n%%%%", "m:3:1: an empty line inside the maze");
    assert_refused("0,1,0\n0,1\n0,0,0",
                   "m:2:4: this row has 2 cells, but the first (line 1) has 3");
    assert_refused("0110\n0000\n011", "m:3:4: this row has 3 cells");
    assert_refused("type octile\nheight 2\nwidth 2\nmap\n..\n.", "m:6:2: this row is 1 tiles long");
    assert_refused("type octile\nheight 2\nwidth 2\nmap\n..\n", "m:6:1: the map ends after 1 rows");
    assert_refused("type octile\nheight 1\nwidth 2\nmap\n..\n..", "m:6:1: more rows");
}

TEST(a_cell_of_no_meaning_is_named_with_its_place)
{
    assert_refused("\n  %%%%\n  %PD%\n  %%%%", "m:3:5: 'D' is not a cell");
    assert_refused("%abc%\n%P..%", "m:1:2: 'a'");
    assert_refused("XXXX\nXP.X\nXXYX", "m:3:3: 'Y'");
    assert_refused("%P\t.%", "m:1:3: a tab");
    assert_refused("%P0.%", "m:1:3: '0'");
    assert_refused("%P\xe2\x96\x88.%", "m:1:3: '\xe2\x96\x88' (U+2588)");
    assert_refused("%P\033[2J%", "m:1:3: U+001B is not");
    assert_refused("%P\xff%", "m:1:3: the byte 0xFF");
    assert_refused("0,1\n0,x", "m:2:3: 'x'");
    assert_refused("wall,0,1\n0,0,0", "m:1:1: 'w'");
    assert_refused("start 0 1 0\n0 0 0 0", "m:1:1: 's'");
    assert_refused("0,1\n0,-1", "m:2:3: '-'");
    assert_refused("0,1\n0,0.5", "m:2:4: '.'");
    assert_refused("type octile\nheight 1\nwidth 2\nmap\n.x", "m:5:2: 'x'");
    assert_refused("just some words", "m:1:1: 'j'");
}

TEST(tables_that_could_be_misread_are_refused)
{
    assert_refused("0,1,0\n0,,1,0", "m:2:4: an empty cell");
    assert_refused("0,1,\n,1,0", "m:2:2: an empty cell");
    assert_refused("0,10,1\n0,0,0,0", "m:1:3: a cell is one digit");
    assert_refused("10,0,1\n0,0,0,0", "m:1:4: a cell is one digit");
    assert_refused("0,0;1,0\n0,0;0,0", "m:1:4: this row has both commas and semicolons");
    assert_refused("0,0\t1,0\n0,0\t0,0", "m:1:5: this row has both commas and blanks");
    assert_refused("\"0,0\",\"1,0\"",
                   "m:1:6: this row has both separators inside quotes and outside");
    assert_refused("0,1,2,3\n0,1,1,0\n0,0,0,0", "m:1:1: this row looks like column numbers");
    assert_refused("1,0,1\n2,0,0\n3,1,0", "m:1:1: the first column looks like row numbers");
    assert_refused("5 5\n0 1 0\n0 0 1", "m:1:1: this line is neither a row nor the size");
}

TEST(what_is_no_maze_at_all_says_so)
{
    assert_refused("", "m: the file is empty");
    assert_refused(" \r\n\n", "m: the file is empty");
    assert_refused("type octile\nheight 2\n", "ends before the line \"map\"");
    assert_refused("type octile\nheight -2\n", "m:2:1: the size must be");

    Maze maze;
    Problem problem;
    assert_false(maze_parse("\xff\xfe%\0%\0", 6, "m", &maze, &problem));
    assert_contains(problem.text, "UTF-16");
    assert_false(maze_open("no/such\033[2Jfile", NULL, &maze, NULL, &problem));
    assert_string_equal(problem.text, "no/such?[2Jfile: No such file or directory");
    assert_false(maze_open(".", NULL, &maze, NULL, &problem));
    assert_string_equal(problem.text, ".: Is a directory");
    assert_false(maze_open("/dev/zero", NULL, &maze, NULL, &problem));
    assert_contains(problem.text, "over the limit of 32 MiB");
}

TEST(a_long_name_leaves_room_for_the_reason)
{
    char *name = repeated("", "folder/", 200);
    Maze maze;
    Problem problem;
    assert_false(maze_parse("%D%", 3, name, &maze, &problem));
    assert_contains(problem.text, "folder/:1:2: 'D' is not a cell");
    free(name);
}

TEST(each_form_reads_up_to_the_size_limit_and_no_further)
{
    static const char *const parts[] = {"%", "%\n", "0", "0,", "0,0\n"};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        char *text = repeated("", parts[i], MAZE_MAX_SIDE_TILES);
        Maze maze = parsed(text);
        assert_int_equal(max_int(maze.grid.width, maze.grid.height), MAZE_MAX_SIDE_TILES);
        maze_free(&maze);
        free(text);
        text = repeated("", parts[i], MAZE_MAX_SIDE_TILES + 1);
        assert_refused(text, "over the limit of 2048x2048");
        free(text);
    }
    assert_refused("type octile\nheight 2049\nwidth 1\nmap\n", "m:2:1: the maze is over the limit");
}

TEST(a_maze_is_playable_when_all_food_and_starts_can_be_reached)
{
    assert_playable("P.");
    assert_playable("%Po%G% %");
    assert_playable("%%%%%\n P%. \n%%%%%");
    assert_playable("%P%\n%%%\n%.%");
    assert_unplayable("%G..%", "no player start");
    assert_unplayable("%P G%", "no dot or cookie");
    assert_unplayable("%P.-.%", "the dot at 4,0 is unreachable from the player start at 1,0");
    assert_unplayable("%P.%o.%", "the cookie at 4,0 and 1 more are unreachable");
    assert_unplayable("%P.%P%", "the player start at 4,0 is unreachable");
    assert_unplayable("%%%%%\n P%.%\n%%%%%", "the dot at 3,1");
}

TEST(play_has_its_own_limits)
{
    char *texts[] = {repeated("P", ".", MAX_PLAY_SIDE_TILES - 1), repeated("P.", "G", MAX_GHOSTS),
                     repeated("P", ".", MAX_PLAY_SIDE_TILES), repeated("P.", "G", MAX_GHOSTS + 1)};
    assert_playable(texts[0]);
    assert_playable(texts[1]);
    assert_unplayable(texts[2], "the limit for play is 250x250");
    assert_unplayable(texts[3], "65 ghost starts, and the limit is 64");
    for (int i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
}

TEST(the_survey_lists_what_is_out_of_reach)
{
    Maze maze = parsed("%P.o% .Po%");
    MazeSurvey survey = maze_survey(&maze);
    assert_int_equal(survey.dots, 2);
    assert_int_equal(survey.cookies, 2);
    assert_int_equal(survey.unreachable_count, 3);
    assert_memory_equal(survey.unreachable, ((Point[]){{6, 0}, {7, 0}, {8, 0}}), 3 * sizeof(Point));
    maze_survey_free(&survey);
    maze_free(&maze);
}

TEST(numbers_around_a_drawing_never_become_ghosts)
{
    assert_reads_as("3\n###\n#P.\n###", "%%%|%P.|%%%|");
    assert_refused("3 6\n#####\n#P..#\n#####", "m:1:1: this line is neither a row nor the size");
    assert_refused("4\n#####\n#P..#\n#####", "m:1:1: this line of numbers is outside the walls");
    assert_refused("#####\n#P..#\n#####\n1 1\n3 1", "m:5:1: this line of numbers is outside");
    assert_reads_as("1    3\n.%%...\n......", "P    P|.%%...|......|");
}

TEST(a_row_is_never_taken_for_a_comment_or_for_spacing)
{
    assert_reads_as("#####\n# Po\n#####", "%%%%%|% Po |%%%%%|");
    assert_reads_as("% P %\n% . %\n% G %", "% P %|% . %|% G %|");
    assert_reads_as("P   .\n  %  \n.   .", "P   .|  %  |.   .|");
    assert_refused("######\n# key#\n#P...#", "m:2:3: 'k'");
    assert_refused("######\n# P.   exit\n######", "m:2:8: 'e'");
    assert_refused("######\n P.. # east gate\n######", "m:2:8: 'e'");
    assert_refused("0 0 #\n0 1 #", "m:1:5: '#'");
    assert_refused("0,1\n#N/A,0\n0,0", "m:2:1: '#'");
    assert_refused("0,1\n# a note\n0,x", "m:3:3: 'x'");
}
