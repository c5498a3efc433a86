/* Mazes in other people's symbols: what is read unasked, and what takes a legend. */
#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

#include "common/base/array.h"
#include "common/base/buffer.h"
#include "common/maze/files/open.h"

typedef struct {
    const char *text, *legend;
    const char *result; /* the rows with a bar after each, or a part of the refusal */
} Case;

static void assert_all_read(const Case *cases, int count)
{
    for (const Case *at = cases; at < cases + count; at++) {
        Maze maze;
        Problem problem;
        if (!maze_parse_with_legend(at->text, strlen(at->text), "m", at->legend, &maze, &problem))
            fail_msg("%s in:\n%s", problem.text, at->text);
        Grid rows = maze_to_rows(&maze);
        char found[256] = "";
        for (int y = 0, used = 0; y < rows.height; y++)
            used += sprintf(found + used, "%.*s|", rows.width, rows.tiles + y * rows.width);
        if (strcmp(found, at->result) != 0)
            fail_msg("read \"%s\" and not \"%s\" from:\n%s", found, at->result, at->text);
        grid_free(&rows);
        maze_free(&maze);
    }
}

static void assert_all_refused(const Case *cases, int count, const char *also)
{
    for (const Case *at = cases; at < cases + count; at++) {
        Maze maze;
        Problem problem;
        if (maze_parse_with_legend(at->text, strlen(at->text), "m", at->legend, &maze, &problem))
            fail_msg("accepted:\n%s", at->text);
        assert_contains(problem.text, at->result);
        assert_contains(problem.text, also);
    }
}

TEST(the_usual_letters_are_the_start_and_the_goal)
{
    static const Case cases[] = {
        {"#S E#", NULL, "%P E%|"},
        {"#S G#", NULL, "%P E%|"},
        {"#F S#", NULL, "%E P%|"},
        {"#s e#", NULL, "%P E%|"},
        {"#A B#", NULL, "%P E%|"},
        {"#P E#", NULL, "%P E%|"},
        {"#S..#", NULL, "%P..%|"},
        {"#SGE#", NULL, "%PGE%|"},
        {"#SGG#", NULL, "%PGG%|"},
        {"#S1.#", NULL, "%PG.%|"},
        {"S,0,1\n1,0,G", NULL, "P %|% E|"},
        {"S01\n10E", NULL, "P %|% E|"},
        {"grid = [['S', '0', '1'],\n['1', '0', 'E']]", NULL, "P %|% E|"},
        {"#S G#", "start=S", "%P E%|"},
        {"#S G#", "ghost=G", "%P G%|"},
    };
    assert_all_read(cases, COUNT_OF(cases));
}

TEST(one_kind_of_wall_needs_no_legend_and_no_row_of_it_is_a_title)
{
    static const Case cases[] = {
        {"XXXX\nXP.X\nXXXX", NULL, "%%%%|%P.%|%%%%|"},
        {"++++\n+P.+\n++++", NULL, "%%%%|%P.%|%%%%|"},
        {"////\n/P./\n////", NULL, "%%%%|%P.%|%%%%|"},
        {"████\n█P.█\n████", NULL, "%%%%|%P.%|%%%%|"},
        {"My maze\n████\n█P.█\n████", NULL, "%%%%|%P.%|%%%%|"},
        {"SXXX\n...E", NULL, "P%%%|...E|"},
        {"Level one\nS.X.E\n.....", NULL, "P.%.E|.....|"},
        {"XXSXX\nX   X\nXXEXX", NULL, "%%P%%|%   %|%%E%%|"},
    };
    assert_all_read(cases, COUNT_OF(cases));
}

TEST(symbols_that_could_mean_two_things_are_refused_with_the_way_out)
{
    static const Case cases[] = {
        {"S__.\n_._E", NULL, "m:1:2: '_' is not a cell"},
        {"S***\n***E", NULL, "m:1:2: '*' is not a cell"},
        {"XXXX\nXP_X\nX..X", NULL, "m:2:3: '_' is not a cell"},
        {"WWWW\nWS_W\nWnnW\nWWWW", "floor=_", "m:3:2: 'n' is not a cell"},
        {"wcwcw\nw P.w\nwwwww", NULL, "m:1:2: 'c' is not a cell"},
        {"#P.X#", NULL, "m:1:4: 'X' is not a cell"},
        {"#P.S#", NULL, "m:1:4: 'S' is not a cell"},
        {"#S.S#", NULL, "m:1:2: 'S' is not a cell"},
        {"#A..#", NULL, "m:1:2: 'A' is not a cell"},
        {"#PE.E#", NULL, "m:1:3: 'E' is one of several goals"},
        {"A,0,1\nB,0,0", NULL, "m:1:1: 'A' is not a cell"},
        {"0,0,0\n0,2,0", NULL, "m:2:3: '2' has no known meaning"},
        {"S,0,0\n0,3,E", NULL, "m:2:3: '3' has no known meaning"},
        {"2,0,3\n1,1,1", "start=2", "m:1:5: '3' has no known meaning"},
        {"2,0,9\n1,1,1", "goal=9", "m:1:1: '2' has no known meaning"},
        {"0,255,0\n0,0,0", NULL, "m:1:3: a cell is one digit"},
        {"XXXX\nXP.X", "wall=x", "m:1:1: 'X' is not a cell"},
    };
    assert_all_refused(cases, COUNT_OF(cases), "--legend");
}

TEST(a_legend_works_in_every_form)
{
    static const Case cases[] = {
        {"XXXXX\nXa_bX", "wall=X,floor=_,start=a,goal=b", "%%%%%|%P E%|"},
        {"Level one\nwcadg\nwkaww", "wall=w,cookie=c,dot=a,door=d,ghost=g,start=k", "%o.-G|%P.%%|"},
        {"+--+\n|P.|", "wall=+, wall=-, WALL=|", "%%%%|%P.%|"},
        {"=,,=\n=P.=", "wall==,floor=,", "%  %|%P.%|"},
        {"🟥🟥🟥\n🟥🙂⬜", "wall=🟥,start=🙂,floor=⬜", "%%%|%P |"},
        {"P## \n  #.", "wall= ,floor=#", "P  %|%% .|"},
        {"1111\n1P 1", "wall=1", "%%%%|%P %|"},
        {"2,2,2\n2,0,1", "wall=2", "%%%|% %|"},
        {"222\n202", "wall=2", "%%%|% %|"},
        {"1 1 0\n0 1 1", "wall=0,floor=1", "  %|%  |"},
        {"1 1 0\n0 1 1", "wall=0", "  %|%  |"},
        {"1 1 0\n0 1 1", "dot=1", "..%|%..|"},
        {"0 0 1\n9 3 2", "dot=0,floor=2", "..%|Po |"},
        {"0,-1,255.0\n10,0,0", "wall=-1,wall=255,start=10", " %%|P  |"},
        {"#\t#\t#\n#\tS\tE", "wall=#", "%%%|%PE|"},
        {"W,W,W\nW,S,f", "wall=W,floor=f", "%%%|%P |"},
        {"m = [['#', ' ', '#'], # top\n['#', 'S', ' ']]", "wall=#", "% %|%P |"},
        {"type octile\nheight 1\nwidth 4\nmap\nSW.T", "floor=W,start=S", "P  %|"},
    };
    assert_all_read(cases, COUNT_OF(cases));
}

TEST(an_implausible_reading_is_refused_until_the_legend_names_its_symbol)
{
    static const struct {
        const char *text, *refusal, *legend, *rows;
    } cases[] = {
        {"222222\n......\n.o..2.", "m:1:1: '2' would be 7 starts", "wall=2",
         "%%%%%%|......|.o..%.|"},
        {"P.1\n1..", "m:1:3: '1' would be 2 starts", "ghost=1", "P.G|G..|"},
        {"9,9,9\n9,0,9", "m:1:1: '9' would be 5 starts", "wall=9", "%%%|% %|"},
        {"#   #   #\n#   P   .", "4 columns apart", "floor= ", "%   %   %|%   P   .|"},
        {"#     #     #\n#     P     .", "6 columns apart", NULL, NULL},
        {"0,1\n0,0\n\n1,0\n0,0", "m:4:1: a second grid", "floor= ", " %|  |% |  |"},
        {"0,1\n0,0\n,\n1,0\n0,0", "m:4:1: a second grid", "wall= ", " %|  |%%|% |  |"},
        {"[[0,1],\n[0,0]]\n[[1,0],\n[0,0]]", "m:3:1: a second grid", "floor= ", " %|  |% |  |"},
        {"01\n00\n\n100\n000", "m:4:1: a second grid", NULL, NULL},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_all_refused(&(Case){cases[i].text, NULL, cases[i].refusal}, 1, "--legend");
        if (cases[i].rows)
            assert_all_read(&(Case){cases[i].text, cases[i].legend, cases[i].rows}, 1);
    }
    static const Case plausible[] = {
        {"0,1\n\n0,0\n\n1,0\n\n0,0", NULL, " %|  |% |  |"},
        {"0,1\n\n0,0\n1,0\n0,0", NULL, " %|  |% |  |"},
        {"[[0,1],\n[0,0],\n\n[1,0],\n[0,0]]", NULL, " %|  |% |  |"},
        {"%P11.%", NULL, "%PGG.%|"},
        {"%   %   %\n%   P   .\n", NULL, "%   %   %|%   P   .|"}, /* as the editor saves it */
        {"PPPPPP\nP....P\n", NULL, "PPPPPP|P....P|"},
    };
    assert_all_read(plausible, COUNT_OF(plausible));
}

TEST(a_legend_that_names_the_blank_fills_a_sheets_empty_cells)
{
    static const Case cases[] = {
        {"#,,#,\n,S,,E\n,,,\n", "wall=#,floor= ", "% % | P E|    |"},
        {"#;\"\";#;\r\n;S; ;E\r\n", "wall=#,floor= ", "% % | P E|"},
        {"#\t\t#\t\n\tS\t\tE\n\t\t\t\n", "wall=#,floor= ", "% % | P E|    |"},
        {"(,,(\n),;,'", "wall=(,floor= ,dot=),start=;,goal='", "% %|.PE|"},
        {",,,,\n,#,#,#,\n,#,S,,\n,#,#,#,\n,,,,", "wall=#,floor= ", "%%%|%P |%%%|"},
        {"0,,0\n1,,", "wall= ,wall=1", " % |%%%|"},
        {"[1, ' ', 0,],\n[' ', 1, 0,],", "dot= ", "%. |.% |"},
    };
    assert_all_read(cases, COUNT_OF(cases));
    assert_all_refused(&(Case){"1,,1\n1,0,1", NULL, "an empty cell"}, 1, "--legend 'floor= '");
}

TEST(any_symbol_can_have_any_role)
{
    static const char *const roles[] = {"wall", "floor", "dot",   "cookie", "door",
                                        "gate", "plate", "start", "ghost",  "goal"};
    static const char cells[] = "% .o-=^PGE", rows[] = "%%%%%%%|%P .o %|% -=^ %|%G..E %|%%%%%%%|";
    for (int role = 0; role < COUNT_OF(roles); role++) {
        for (int code = ' '; code <= '~'; code++) {
            char symbol = (char)code;
            /* It swaps places with the role's usual symbol. */
            char text[sizeof rows], legend[32];
            for (size_t i = 0; i < sizeof rows; i++) {
                text[i] = rows[i];
                if (rows[i] == '|')
                    text[i] = '\n';
                else if (rows[i] == cells[role])
                    text[i] = symbol;
                else if (rows[i] == symbol)
                    text[i] = cells[role];
            }
            const char *taken = strchr(cells, symbol);
            snprintf(legend, sizeof legend, taken ? "%s=%c,%s=%c" : "%s=%c", roles[role], symbol,
                     roles[taken ? taken - cells : 0], cells[role]);
            assert_all_read(&(Case){text, legend, rows}, 1);
        }
    }
}

TEST(gates_and_plates_are_read_but_never_in_place_of_a_wall_or_a_rule)
{
    static const Case read[] = {
        {"#P^=.#", NULL, "%P^=.%|"},
        {"XXXXXX\nXP^=.X\nXXXXXX", NULL, "%%%%%%|%P^=.%|%%%%%%|"},
        {"#P_|.#", "plate=_,gate=|", "%P^=.%|"},
        {"9,10,11,2", "plate=10,gate=11", "P^=.|"},
        {"====\n=P.=\n====", NULL, "%%%%|%P.%|%%%%|"},
        {"^^^^\n^P.^\n^^^^", NULL, "%%%%|%P.%|%%%%|"},
        {"===\nP^.", "gate==,plate=^", "===|P^.|"},
        {"P^=.", NULL, "P^=.|"},
    };
    assert_all_read(read, COUNT_OF(read));
    static const Case refused[] = {
        {"My maze\n=======\n%%%%\n%P.%\n%%%%", NULL, "m:2:1: this line of '='"},
        {"====\n|P.|\n====", "wall=|", "m:1:1: this line of '='"},
        {"P==\n..E", NULL, "m:1:2: '=' is not a cell"},
        {"=====\n=P^.=\n=====", NULL, "m:1:1: '=' is not a cell"},
    };
    assert_all_refused(refused, COUNT_OF(refused), "--legend");
}

TEST(a_maze_with_gates_needs_a_plate_that_one_of_two_players_can_reach)
{
    static const Case cases[] = {
        {"%P^=.%", NULL, NULL},
        {"%P=.P^%", NULL, NULL},
        {"%P^.%", NULL, NULL},
        {"%P=.%", NULL, "no plate (^) to open it"},
        {"%P=^.%", NULL, "no plate can be reached from the player start"},
        {"%PP=P^.%", NULL, "from the first two player starts"},
        {"%P^=%.%", NULL, "the dot at 5,0 is unreachable"},
    };
    for (const Case *at = cases; at < cases + COUNT_OF(cases); at++) {
        Maze maze;
        Problem problem;
        assert_true(maze_parse(at->text, strlen(at->text), "m", &maze, &problem));
        assert_int_equal(maze_is_playable(&maze, &problem), !at->result);
        if (at->result)
            assert_contains(problem.text, at->result);
        maze_free(&maze);
    }
}

TEST(a_mistake_in_the_legend_is_named)
{
    static const Case cases[] = {
        {"P.", "", "write ROLE=SYMBOL"},
        {"P.", "wall=X,exit=E", "at \"exit=E\": write ROLE=SYMBOL"},
        {"P.", "wall", "write ROLE=SYMBOL"},
        {"P.", "wall=", "one character or one number"},
        {"P.", "wall=+-|", "repeat the role"},
        {"P.", "wall=123456789", "one character or one number"},
        {"P.", "wall=\033", "at \"wall=?\""},
        {"P.", "wall=X,floor=X", "another role already"},
    };
    assert_all_refused(cases, COUNT_OF(cases), "--legend");

    Buffer endless = {0};
    for (int i = 0; i < 33; i++)
        buffer_append_text(&endless, "wall=X,");
    assert_all_refused(&(Case){"P.", endless.bytes, "limit of 32 symbols"}, 1, "--legend");
    buffer_free(&endless);
}

TEST(a_built_in_maze_says_so_and_takes_no_legend)
{
    Maze maze;
    Problem problem;
    bool built_in = false;
    assert_true(maze_open("pocket", NULL, &maze, &built_in, &problem));
    assert_true(built_in);
    maze_free(&maze);
    assert_true(maze_open("tests/fuzz/samples/maze/tunnel.lay", NULL, &maze, &built_in, &problem));
    assert_false(built_in);
    maze_free(&maze);
    assert_false(maze_open("pocket", "wall=X", &maze, NULL, &problem));
    assert_contains(problem.text, "--legend is for a file");
}
