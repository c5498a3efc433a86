/* libvterm reads what the writer sends. After any run of frames it must show the last grid. */
#include <locale.h>
#include <string.h>
#include <vterm.h>

#include "client/term/device/palette.h"
#include "client/term/writer.h"
#include "common/base/array.h"
#include "common/base/rng.h"
#include "tests/support/check.h"

enum { COLUMNS = 24, ROWS = 12, FRAMES = 400 };

static const Terminfo xterm = {.display = {GLYPHS_UNICODE, true},
                               .has_256_colours = true,
                               .erases_in_colour = true,
                               .clear = "\033[H\033[2J"};

typedef struct {
    Writer writer;
    CellGrid grid;
} Bench;

static Bench bench_open(Terminfo info, bool has_images)
{
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    Bench bench = {.writer.info = info, .grid.display = info.display};
    writer_reset(&bench.writer, COLUMNS, ROWS, has_images);
    cells_begin(&bench.grid, COLUMNS, ROWS);
    return bench;
}

static void bench_close(Bench *bench)
{
    writer_free(&bench->writer);
    cells_free(&bench->grid);
}

/* Returns the bytes of the frame. */
static const char *send(Bench *bench)
{
    buffer_clear(&bench->writer.out);
    cells_finish(&bench->grid);
    writer_draw(&bench->writer, &bench->grid);
    assert_false(writer_has_changes(&bench->writer, &bench->grid));
    return bench->writer.out.bytes;
}

static void scribble(CellGrid *grid, Rng *rng)
{
    static const char *const texts[] = {"a", "two words", "한글", "e\u0308x", "   ", "─"};
    static const int inks[] = {INK_DARK, INK_DARK, INK_TEXT, INK_PLAYER, INK_GHOST};
    Point at = {rng_below(rng, COLUMNS), rng_below(rng, ROWS)};
    Rect area = {at.x, at.y, 1 + rng_below(rng, 8), 1 + rng_below(rng, 3)};
    Style style = style_on(inks[rng_below(rng, 5)], inks[rng_below(rng, 5)]);
    style.bold = rng_below(rng, 3) == 0;
    int kind = rng_below(rng, 8);
    grid->picturing = kind < 4;
    if (kind == 0)
        cells_give_to_picture(grid, area);
    else if (kind < 4)
        cells_fill(grid, area, u" ▄·x"[rng_below(rng, 4)], style);
    else if (kind == 4)
        cells_fill(grid, (Rect){at.x, at.y, COLUMNS, 1}, ' ', style_plain(INK_TEXT));
    else
        cells_text(grid, at, texts[rng_below(rng, COUNT_OF(texts))], style);
}

static void assert_shown(VTermScreen *screen, const Terminfo *info, int index, const Cell *cell)
{
    VTermScreenCell seen;
    vterm_screen_get_cell(screen, (VTermPos){index / COLUMNS, index % COLUMNS}, &seen);
    assert_int_equal(seen.chars[0] ? seen.chars[0] : ' ', cell->glyph);
    assert_int_equal(seen.chars[0] ? seen.chars[1] : 0, cell->marks[0]);
    if (!info->display.colour) {
        assert_true(VTERM_COLOR_IS_DEFAULT_FG(&seen.fg) && VTERM_COLOR_IS_DEFAULT_BG(&seen.bg));
        assert_int_equal(seen.attrs.reverse, cell->style.paper != INK_DARK);
        assert_true(cell->glyph == ' ' || seen.attrs.bold == cell->style.bold);
        return;
    }
    VTermColor paper = seen.attrs.reverse ? seen.fg : seen.bg;
    assert_true(VTERM_COLOR_IS_INDEXED(&paper));
    assert_int_equal(paper.indexed.idx, palette_number(cell->style.paper, info->has_256_colours));
    if (cell->glyph != ' ')
        assert_int_equal((seen.attrs.reverse ? seen.bg : seen.fg).indexed.idx,
                         palette_number(cell->style.ink, info->has_256_colours));
}

TEST(every_kind_of_terminal_shows_the_last_grid)
{
    Terminfo kinds[] = {xterm, xterm, xterm, xterm, xterm};
    kinds[1].erases_in_colour = false;
    kinds[2].has_256_colours = false;
    kinds[3].display.colour = false;
    kinds[4].display = (Display){GLYPHS_ASCII, false};
    for (int kind = 0; kind < COUNT_OF(kinds); kind++) {
        VTerm *vterm = vterm_new(ROWS, COLUMNS);
        vterm_set_utf8(vterm, true);
        vterm_screen_reset(vterm_obtain_screen(vterm), true);
        Bench bench = bench_open(kinds[kind], false);
        Rng rng = {3};
        for (int frame = 0; frame < FRAMES; frame++) {
            for (int i = rng_below(&rng, 8); i >= 0; i--)
                scribble(&bench.grid, &rng);
            const char *bytes = send(&bench);
            vterm_input_write(vterm, bytes, strlen(bytes));
            for (int i = 0; i < COLUMNS * ROWS; i++)
                if (bench.grid.cells[i].glyph != GLYPH_COVERED)
                    assert_shown(vterm_obtain_screen(vterm), &kinds[kind], i, &bench.grid.cells[i]);
        }
        bench_close(&bench);
        vterm_free(vterm);
    }
}

TEST(it_takes_the_shortest_move_and_repeats_no_colour)
{
    Bench bench = bench_open(xterm, false);
    send(&bench);
    assert_string_equal(send(&bench), "");
    cells_text(&bench.grid, (Point){10, 2}, "a b", style_plain(INK_PLAYER));
    cells_text(&bench.grid, (Point){12, 3}, "c", style_plain(INK_PLAYER));
    assert_string_equal(send(&bench), "\033[3;11H\033[38;5;226ma b\n\bc");
    cells_text(&bench.grid, (Point){0, 0}, "   ", style_bold(INK_GHOST));
    cells_text(&bench.grid, (Point){20, 3}, "d", style_plain(INK_PLAYER));
    assert_string_equal(send(&bench), "\033[7Cd");
    bench_close(&bench);
}

TEST(images_are_wiped_when_they_go_and_never_written_over)
{
    Bench bench = bench_open(xterm, true);
    cells_give_to_picture(&bench.grid, (Rect){1, 0, 1, 1});
    send(&bench);
    assert_true(bench.writer.stale[1]);
    cells_put(&bench.grid, (Point){0, 0}, 'a', style_plain(INK_TEXT));
    cells_put(&bench.grid, (Point){2, 0}, 'b', style_plain(INK_TEXT));
    assert_string_equal(send(&bench), "\033[1;1H\033[38;5;251ma\033[Cb");
    cells_put(&bench.grid, (Point){1, 0}, ' ', style_plain(INK_TEXT));
    assert_string_equal(send(&bench), "\b\b ");
    assert_false(bench.writer.stale[1]);
    bench_close(&bench);
}

TEST(the_last_cell_is_left_out_where_it_would_scroll)
{
    Terminfo info = xterm;
    info.scrolls_at_corner = true;
    Bench bench = bench_open(info, false);
    cells_text(&bench.grid, (Point){COLUMNS - 2, ROWS - 1}, "yz", style_plain(INK_TEXT));
    assert_string_equal(strchr(send(&bench), 'y'), "y");
    bench_close(&bench);
}
