#include "tests/support/check.h"

#include <limits.h>
#include <string.h>

#include "client/mazetool/solver/queries.h"
#include "common/base/array.h"
#include "common/base/problem.h"

static QueryList parsed(const char *text)
{
    QueryList list;
    Problem problem;
    if (!queries_parse(text, strlen(text), "q", &list, &problem))
        fail_msg("%s in:\n%s", problem.text, text);
    return list;
}

static void assert_refused(const char *text, const char *message)
{
    QueryList list;
    Problem problem;
    if (queries_parse(text, strlen(text), "q", &list, &problem))
        fail_msg("accepted:\n%s", text);
    assert_contains(problem.text, message);
}

TEST(queries_read_the_same_however_they_were_saved)
{
    static const char *const savings[] = {
        "1 2 3 4\n5 6 7 8",
        "  1   2   3   4\n\n  5   6   7   8\n\n",
        "sx\tsy\tgx\tgy\tcost\n1\t2\t3\t4\t40\n5\t6\t7\t8\t\n",
        "\357\273\277sx,sy,gx,gy\r\n1,2,3,4\r\n5, 6, 7, 8\r\n,,,\r\n",
        "```\n\"1\",\"2\",\"3\",\"4\"\n\"5\",\"6\",\"7\",\"8\"\n```\n",
        "Routes for week 2\nx1;y1;x2;y2;length\n1;2;3;4;2,83\n5;6;7;8;2,83\n",
        "# from, to\n(1,2) (3,4)\n# 9 9 9 9\n(5,6) (7,8)\n",
        ",sx,sy,gx,gy\n0,1.0,2.0,3.0,4.0\n1,5.0,6.0,7.0,8.0\n",
        "name gx gy sx sy\nfirst 3 4 1 2\nsecond 7 8 5 6\n",
        "name,sx,sy,gx,gy\ntrip 9,1,2,3,4\nthe 2 way # b,5,6,7,8\n",
        "name\tsx\tsy\tgx\tgy\ntrip 9, again; 0\t1\t2\t3\t4\n\t5\t6\t7\t8\n",
        "name,sx,sy,gx,gy\n\"a, 9; \"\"b\"\",0\",1,2,3,4\n\"0\t0\",5,6,7,8\n",
        "name sx sy gx gy\n\"trip 9\" 1 2 3 4 # short\n\"0, 0\" 5 6 7 8\n",
        "length;sx;sy;gx;gy\n2,83;1;2;3;4\n2,83;5;6;7;8\n",
        "length\tsx\tsy\tgx\tgy\n2,83\t1\t2\t3\t4\n2,83\t5\t6\t7\t8\n",
        "id,Start X,Start Y,Goal X,Goal Y\n9,1,2,3,4\n9,5,6,7,8\n",
        "Routes; week 2\n1,2,3,4,a; b\n5,6,7,8 # 9, 9\n",
        "name,sx,sy,gx,gy\n\"two\r\n9,9,9,9\",1,2,3,4\n5\" wide,5,6,7,8\n",
        "1,2 3,4\n5,6 7,8\n",
        "\"(1, 2)\",\"(3, 4)\"\n\"(5, 6)\",\"(7, 8)\"\n",
        "[((1, 2), (3, 4)),\n ((5, 6), (7, 8))]\n",
        "version 1\n0\ta.map\t9\t9\t1\t2\t3\t4\t2.83\n0\ta.map\t9\t9\t5\t6\t7\t8\t4\n\n",
        "version 1.0\r\n0 my 2 maps/a.map 9 9 1 2 3 4 2.83\r\n0 a.map 9 9 5 6 7 8 2.83\r\n",
        "0 a.map 9 9 1 2 3 4 2.83\n0 a.map 9 9 5 6 7 8 2.83\n",
    };
    for (int i = 0; i < COUNT_OF(savings); i++) {
        QueryList list = parsed(savings[i]);
        assert_int_equal(list.count, 2);
        for (int row = 0, n = 0; row < 2; row++, n += 4) {
            assert_true(point_equal(list.rows[row].from, (Point){n + 1, n + 2}));
            assert_true(point_equal(list.rows[row].to, (Point){n + 3, n + 4}));
        }
        assert_int_equal(list.map_width, strstr(savings[i], ".map") ? 9 : 0);
        queries_free(&list);
    }
}

TEST(a_place_far_off_the_map_is_still_a_query)
{
    QueryList list = parsed("\n-1 0 4294967297 0\n");
    assert_int_equal(list.rows[0].from.x, -1);
    assert_int_equal(list.rows[0].to.x, INT_MAX);
    assert_int_equal(list.rows[0].line, 2);
    queries_free(&list);
}

TEST(a_broken_row_is_named_and_never_skipped)
{
    assert_refused("1 2 3\n", "q:1:6: gy is missing");
    assert_refused("1,,3,4,5\n", "q:1:3: sy must be a whole number, not ''");
    assert_refused("1\t\t3\t4\t5\n", "q:1:3: sy must be a whole number");
    assert_refused("1 2 3.5 4\n", "q:1:5: gx must be a whole number, not '3.5'");
    assert_refused("#N/A,2,3,4\n1,2,3,4\n", "q:1:1: sx must be a whole number, not '#N/A'");
    assert_refused("nan 2 3 4\n", "not 'nan'");
    assert_refused("1 2 3 4\nthe end\n", "q:2:1: sx must be");
    assert_refused("1 2 \033c 4\n", "not '?c'");
    assert_refused("version 1\n0 a.map 9 9 1 2 3\n", "q:2:1: a scenario's row is");
    assert_refused("0 a.map 9 9 1 2 3 4 2\n0 b.map 8 9 1 2 3 4 2\n",
                   "q:2:9: this row is for a map of 8x9");
    assert_refused("name sx sy gx gy\ntrip 1 2 3 4 5\n",
                   "q:2:1: split by blanks, this row has 6 fields");
    assert_refused("name,sx,sy,gx,gy\ntrip,a,b,3,4\nb,1,2,3,4", "q:2:6: sx must be");
    assert_refused("name,sx,sy,gx,gy\n\"trip,1,2,3,4\n\"b\",5,6,7,8",
                   "q:2:1: this quote is not closed");
    assert_refused(
        "1,2,3,4\n5 6 7 8\n",
        "q:2:1: sx must be a whole number, not '5 6 7 8'; this table is split by commas");
    assert_refused("name\tsx\tsy\tgx\tgy\ntrip 1\t2\t3\t4\n", "gy is missing");
    assert_refused("1;2;3,5\n", "q:1:5: gx must be");
    assert_refused("sx sy gx gy\n", "q: no queries");
}
