/* The images that reach a terminal. Each kind is read back by a model of a terminal, which
 * after any run of changes must show what a fresh picture would. */
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "client/term/device/probe.h"
#include "client/term/pixels/kitty.h"
#include "client/term/pixels/sixel.h"
#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/rng.h"
#include "tests/unit/client_rig.h"
#include "tests/unit/screen_text.h"

enum { COLUMNS = 80, ROWS = 24, WIDE = 7, HIGH = 15, WIDTH = COLUMNS * WIDE, HEIGHT = ROWS * HIGH };
enum { FRAMES = 40, MAX_IMAGES = 1024, MAX_PLACEMENTS = 2048, TEXT_RGB = 0x123456 };

typedef uint32_t Screen[HEIGHT][WIDTH];

static const Display rich = {GLYPHS_UNICODE, true};

/* Everybody jumps about, and now and then something lies over the maze or the walls change. */
static void draw_next_frame(ClientRig *rig, Rng *rng)
{
    WireState *state = &rig->room.state;
    for (WireActor **actor =
             (WireActor *[]){state->players, state->players + 1, state->ghosts, NULL};
         *actor; actor++) {
        (*actor)->x = rng_below(rng, 9 * 16);
        (*actor)->y = rng_below(rng, 5 * 16);
        (*actor)->dir = rng_below(rng, DIRECTION_COUNT);
    }
    state->players[1].state = rng_below(rng, WIRE_AWAY + 1);
    state->ghosts[0].state = rng_below(rng, GHOST_STUNNED + 1);
    state->eaten[0] = (Point){1 + rng_below(rng, 7), 1};
    state->eaten_count = 1;
    state->events[0] = (GameEvent){EVENT_GHOST, 0, {4, 3}, 400, NOBODY};
    state->event_count = rng_below(rng, 4) == 0;
    rig->now_ms += 500;
    rig->controls.dialog = rng_below(rng, 8) == 0 ? DIALOG_QUIT : DIALOG_NONE;
    if (rng_below(rng, 10) == 0) {
        rig->room.level++;
        rig_send_room(rig);
    } else {
        rig_send_tick(rig);
    }
    rig_screen(rig, COLUMNS, ROWS);
}

static void blend_into(uint32_t *rgb, Pixel pixel)
{
    const int parts[] = {pixel.blue, pixel.green, pixel.red};
    uint32_t mixed = 0;
    for (int i = 0; i < 3; i++)
        mixed |= (parts[i] * pixel.alpha + (*rgb >> 8 * i & 0xff) * (255 - pixel.alpha)) / 255
                 << 8 * i;
    *rgb = mixed;
}

/* The canvas as it should look, from a compositor with no past. No image may touch a cell of text.
 */
static void paint_afresh(const Canvas *canvas, bool few_colours, Screen screen)
{
    CellGrid grid = {.display = rich};
    Compositor compositor = {.few_colours = few_colours};
    render_cells(canvas, &grid);
    compositor_compose(&compositor, canvas, &grid);
    assert_true(compositor.now.count > 20);
    memset(screen, 0, sizeof(Screen));
    for (const Patch *patch = compositor.now.patches;
         patch < compositor.now.patches + compositor.now.count; patch++) {
        for (int y = patch->shown.y; y < patch->shown.y + patch->shown.height; y++) {
            for (int x = patch->shown.x; x < patch->shown.x + patch->shown.width; x++) {
                Pixel pixel =
                    sprite_pixel(patch->sprite, (Point){x - patch->middle.x, y - patch->middle.y});
                if (!grid.cells[y / HIGH * COLUMNS + x / WIDE].pictured)
                    fail_msg("an image lies over text at %d,%d", x / WIDE, y / HIGH);
                if (few_colours && pixel.alpha)
                    screen[y][x] = 0;
                blend_into(&screen[y][x], pixel);
            }
        }
    }
    compositor_free(&compositor);
    cells_free(&grid);
}

static int take_number(const char **at)
{
    return (int)strtol(*at + (**at == ';'), (char **)at, 10);
}

/* Steps over a move of the cursor, if one comes next. */
static bool take_move(const char **at, Point *pixel)
{
    if (strncmp(*at, "\033[", 2) != 0)
        return false;
    *at += 2;
    pixel->y = (take_number(at) - 1) * HIGH;
    pixel->x = (take_number(at) - 1) * WIDE;
    assert_int_equal(*(*at)++, 'H');
    return true;
}

typedef struct {
    int image, id, z;
    Point at;
    Rect part;
} Placement;

typedef struct {
    struct {
        int id, width, height;
        Pixel *pixels;
    } images[MAX_IMAGES];
    int image_count;
    Placement placements[MAX_PLACEMENTS];
    int placement_count;
    Buffer packed;
} KittyModel;

static int find_image(const KittyModel *model, int id)
{
    int index = 0;
    while (index < model->image_count && model->images[index].id != id)
        index++;
    assert_true(index < model->image_count && model->images[index].pixels);
    return index;
}

/* `id` 0 stands for all of the image's. Returns how many there were. */
static int remove_placements(KittyModel *model, int image, int id)
{
    int before = model->placement_count;
    for (int i = before - 1; i >= 0; i--)
        if (model->placements[i].image == image && (!id || model->placements[i].id == id))
            model->placements[i] = model->placements[--model->placement_count];
    return before - model->placement_count;
}

static void take_chunk(KittyModel *model, const int *keys, const char *payload, size_t length)
{
    assert_true(length <= 4096);
    if (keys['a'] == 't') {
        assert_true(model->image_count < MAX_IMAGES);
        model->images[model->image_count].id = keys['i'];
        model->images[model->image_count].width = keys['s'];
        model->images[model->image_count++].height = keys['v'];
    }
    buffer_commit(&model->packed, EVP_DecodeBlock((uint8_t *)buffer_reserve(&model->packed, length),
                                                  (const uint8_t *)payload, (int)length));
    if (keys['m'])
        return;
    int last = model->image_count - 1;
    uLongf whole = sizeof(Pixel) * model->images[last].width * model->images[last].height,
           got = whole;
    model->images[last].pixels = alloc_zeroed(whole, 1);
    assert_int_equal(uncompress((Bytef *)model->images[last].pixels, &got,
                                (Bytef *)model->packed.bytes, model->packed.length),
                     Z_OK);
    assert_int_equal(got, whole);
    buffer_clear(&model->packed);
}

static void take_command(KittyModel *model, const int *keys, Point cursor)
{
    int image = find_image(model, keys['i']);
    int removed = remove_placements(model, image, keys['p']);
    if (keys['a'] == 'p') {
        assert_true(keys['X'] < WIDE && keys['Y'] < HIGH && keys['C'] == 1);
        assert_true(model->placement_count < MAX_PLACEMENTS);
        model->placements[model->placement_count++] =
            (Placement){image,
                        keys['p'],
                        keys['z'],
                        {cursor.x + keys['X'], cursor.y + keys['Y']},
                        {keys['x'], keys['y'], keys['w'] ? keys['w'] : model->images[image].width,
                         keys['h'] ? keys['h'] : model->images[image].height}};
    } else if (keys['d'] == 'I') {
        free(model->images[image].pixels);
        model->images[image].pixels = NULL;
    } else {
        assert_int_equal(removed, 1);
    }
}

static void kitty_model_read(KittyModel *model, const char *at)
{
    for (Point cursor = {0, 0}; *at;) {
        if (take_move(&at, &cursor))
            continue;
        assert_memory_equal(at, "\033_G", 3);
        int keys[128] = {0};
        for (at += 2; *at == 'G' || *at == ',';) {
            int key = (unsigned char)at[1];
            at += 3;
            keys[key] = *at > '9' ? *at++ : take_number(&at);
        }
        assert_int_equal(keys['q'], 2);
        const char *end = strstr(at, "\033\\");
        if (*at == ';')
            take_chunk(model, keys, at + 1, end - at - 1);
        else
            take_command(model, keys, cursor);
        at = end + 2;
    }
}

static int by_depth(const void *a, const void *b)
{
    return ((const Placement *)a)->z - ((const Placement *)b)->z;
}

static void kitty_model_show(KittyModel *model, Screen screen)
{
    memset(screen, 0, sizeof(Screen));
    qsort(model->placements, model->placement_count, sizeof(Placement), by_depth);
    for (const Placement *one = model->placements; one < model->placements + model->placement_count;
         one++)
        for (int y = 0; y < one->part.height; y++)
            for (int x = 0; x < one->part.width; x++)
                blend_into(&screen[one->at.y + y][one->at.x + x],
                           model->images[one->image]
                               .pixels[(one->part.y + y) * model->images[one->image].width +
                                       one->part.x + x]);
}

/* Sixel needs a tolerance, since it gives colours in percents. */
static int count_differences(Screen a, Screen b, int tolerance)
{
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int shift = 0; shift < 24 && a[y][x] != b[y][x] && a[y][x] != TEXT_RGB; shift += 8)
                count += abs((int)(a[y][x] >> shift & 0xff) - (int)(b[y][x] >> shift & 0xff)) >
                         tolerance;
    return count;
}

static Screen shown, wanted;

RIG_TEST(kitty_shows_each_frame_and_keeps_nothing_afterwards)
{
    static KittyModel model;
    Rng rng = {1};
    Kitty kitty = {0};
    Compositor compositor = {0};
    CellGrid grid = {.display = rich};
    Buffer out = {0};
    rig->canvas.cell_pixels = (Point){WIDE, HIGH};
    rig_seat(rig, 0);
    for (int frame = 0; frame < FRAMES; frame++) {
        draw_next_frame(rig, &rng);
        render_cells(&rig->canvas, &grid);
        assert_true(compositor_compose(&compositor, &rig->canvas, &grid));
        kitty_draw(&kitty, &compositor, &out);
        kitty_model_read(&model, out.bytes);
        buffer_clear(&out);
        kitty_model_show(&model, shown);
        paint_afresh(&rig->canvas, false, wanted);
        assert_int_equal(count_differences(shown, wanted, 0), 0);
    }
    render_cells(&rig->canvas, &grid);
    assert_false(compositor_compose(&compositor, &rig->canvas, &grid));
    kitty_forget(&kitty, &out);
    kitty_model_read(&model, out.bytes);
    assert_int_equal(model.placement_count, 0);
    for (int i = 0; i < model.image_count; i++)
        assert_null(model.images[i].pixels);
    buffer_free(&model.packed);
    buffer_free(&out);
    compositor_free(&compositor);
    cells_free(&grid);
}

static void take_colour(const char **at, uint32_t registers[16], int *chosen)
{
    *chosen = take_number(at);
    assert_in_range(*chosen, 0, 15);
    if (**at != ';')
        return;
    assert_int_equal(take_number(at), 2);
    registers[*chosen] = 0;
    for (int i = 0; i < 3; i++)
        registers[*chosen] = registers[*chosen] << 8 | take_number(at) * 255 / 100;
}

static void put_sixel(int bits, uint32_t colour, Point pen, Point corner, Point size, Screen screen)
{
    for (int bit = 0; bit < 6; bit++) {
        if (!(bits >> bit & 1))
            continue;
        if (pen.x >= size.x || pen.y + bit >= size.y)
            fail_msg("a pixel lies outside its image");
        screen[corner.y + pen.y + bit][corner.x + pen.x] = colour;
    }
}

static void take_sixels(const char **at, Point corner, Screen screen)
{
    Point size = {take_number(at), take_number(at)}, pen = {0, 0};
    assert_true(size.x % WIDE == 0 && size.y % HIGH == 0 && corner.y + size.y < HEIGHT);
    uint32_t registers[16] = {0};
    for (int chosen = 0; **at != '\033';) {
        int run = 1;
        if (**at == '!') {
            ++*at;
            run = take_number(at);
        }
        char code = *(*at)++;
        if (code == '#')
            take_colour(at, registers, &chosen);
        else if (code == '$' || code == '-')
            pen = (Point){0, pen.y + (code == '-' ? 6 : 0)};
        for (; code >= '?' && run > 0; run--, pen.x++)
            put_sixel(code - '?', registers[chosen], pen, corner, size, screen);
    }
    *at += 2;
}

static void sixel_model_read(const char *at, Screen screen)
{
    static const char opening[] = "\033P;1q\"1;1";
    for (Point cursor; take_move(&at, &cursor);) {
        assert_memory_equal(at, opening, strlen(opening));
        at += strlen(opening);
        take_sixels(&at, cursor, screen);
    }
    assert_string_equal(at, "");
}

/* As the writer does, this writes over each cell that is text, or has just ceased to be. */
static void write_text(const CellGrid *grid, bool *pictured, bool *stale)
{
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        stale[i] = grid->cells[i].pictured && !pictured[i];
        pictured[i] = grid->cells[i].pictured;
        for (int dot = 0; dot < WIDE * HIGH && (stale[i] || !pictured[i]); dot++)
            shown[i / COLUMNS * HIGH + dot / WIDE][i % COLUMNS * WIDE + dot % WIDE] =
                stale[i] ? 0xff00ff : TEXT_RGB;
    }
}

RIG_TEST(sixel_shows_each_frame_in_sixteen_colours_and_spares_the_text)
{
    Rng rng = {2};
    Compositor compositor = {.few_colours = true};
    CellGrid grid = {.display = rich};
    Buffer out = {0};
    bool pictured[COLUMNS * ROWS] = {0}, stale[COLUMNS * ROWS];
    rig->canvas.cell_pixels = (Point){WIDE, HIGH};
    rig_seat(rig, 0);
    for (int frame = 0; frame < FRAMES; frame++) {
        draw_next_frame(rig, &rng);
        render_cells(&rig->canvas, &grid);
        compositor_compose(&compositor, &rig->canvas, &grid);
        write_text(&grid, pictured, stale);
        sixel_draw(&compositor, &grid, stale, &out);
        sixel_model_read(out.bytes, shown);
        buffer_clear(&out);
        paint_afresh(&rig->canvas, true, wanted);
        assert_int_equal(count_differences(shown, wanted, 3), 0);
        for (int i = 0; i < COLUMNS * ROWS; i++)
            assert_int_equal(shown[i / COLUMNS * HIGH][i % COLUMNS * WIDE] != TEXT_RGB,
                             pictured[i]);
    }
    buffer_free(&out);
    compositor_free(&compositor);
    cells_free(&grid);
}

RIG_TEST(images_move_by_the_pixel)
{
    rig->canvas.cell_pixels = (Point){WIDE, HIGH};
    rig_seat(rig, 0);
    int last_x = 0;
    for (int x = 16; x <= 32; x++) {
        rig->room.state.ghosts[0].x = x;
        rig_send_tick(rig);
        rig_screen(rig, COLUMNS, ROWS);
        const DrawItem *item = rig->canvas.items;
        while (item->kind != DRAW_GHOST)
            item++;
        assert_true(place_pixel(item->place).x > last_x);
        last_x = place_pixel(item->place).x;
    }
}

#define KITTY "_Gi=1;OK", "[?62;c"
#define BOTH "_Gi=1;OK", "[?62;4c"

TEST(the_terminals_answers_choose_the_protocol)
{
    static const struct {
        const char *replies[4];
        Graphics wish;
        Point window; /* in pixels, by the system */
        ImageSupport verdict;
    } cases[] = {
        {{NULL}, GRAPHICS_AUTO, {800, 480}, {IMAGES_NONE, {0, 0}}},
        {{"[?64;1;2;14;44c"}, GRAPHICS_AUTO, {800, 480}, {IMAGES_NONE, {0, 0}}},
        {{"[?4;6c"}, GRAPHICS_AUTO, {800, 480}, {IMAGES_NONE, {0, 0}}},
        {{"_Gi=1;ENOTSUPPORTED"}, GRAPHICS_AUTO, {800, 480}, {IMAGES_NONE, {0, 0}}},
        {{"[?62;4c"}, GRAPHICS_AUTO, {800, 480}, {IMAGES_SIXEL, {10, 20}}},
        {{"[6;17;8t", "[?62;4;22c"}, GRAPHICS_AUTO, {800, 480}, {IMAGES_SIXEL, {8, 17}}},
        {{"_Gi=1;OK"}, GRAPHICS_AUTO, {800, 480}, {IMAGES_NONE, {0, 0}}},
        {{KITTY}, GRAPHICS_AUTO, {800, 480}, {IMAGES_KITTY, {10, 20}}},
        {{BOTH}, GRAPHICS_AUTO, {800, 480}, {IMAGES_SIXEL, {10, 20}}},
        {{"P>|xterm.js(6.0.0)", BOTH}, GRAPHICS_AUTO, {800, 480}, {IMAGES_SIXEL, {10, 20}}},
        {{"P>|WezTerm 20240203", BOTH}, GRAPHICS_PIXELS, {800, 480}, {IMAGES_SIXEL, {10, 20}}},
        {{"P>|Konsole 23.08.4", BOTH}, GRAPHICS_AUTO, {800, 480}, {IMAGES_KITTY, {10, 20}}},
        {{"P>|Konsole 23.08.4", BOTH}, GRAPHICS_SIXEL, {800, 480}, {IMAGES_SIXEL, {10, 20}}},
        {{BOTH}, GRAPHICS_KITTY, {800, 480}, {IMAGES_KITTY, {10, 20}}},
        {{NULL}, GRAPHICS_KITTY, {0, 0}, {IMAGES_KITTY, {10, 20}}},
        {{KITTY}, GRAPHICS_AUTO, {0, 0}, {IMAGES_NONE, {0, 0}}},
        {{KITTY, "[6;99999999999;-3t"}, GRAPHICS_AUTO, {0, 0}, {IMAGES_NONE, {0, 0}}},
        {{KITTY}, GRAPHICS_AUTO, {65535, 65535}, {IMAGES_NONE, {0, 0}}},
        {{NULL}, GRAPHICS_PIXELS, {0, 0}, {IMAGES_SIXEL, {10, 20}}},
        {{BOTH}, GRAPHICS_CELLS, {800, 480}, {IMAGES_NONE, {0, 0}}},
    };
    setenv("TERM", "xterm", true);
    for (const char *const *name = (const char *[]){"TMUX", "STY", "ZELLIJ", NULL}; *name; name++)
        unsetenv(*name);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Probe probe = {.wish = cases[i].wish};
        Buffer out = {0};
        probe_ask(&probe, &out);
        assert_int_equal(out.length > 0, cases[i].wish != GRAPHICS_CELLS);
        buffer_free(&out);
        for (const char *const *reply = cases[i].replies; *reply; reply++)
            probe_take_reply(&probe, *reply);
        ImageSupport verdict = probe_verdict(&probe, (Point){COLUMNS, ROWS}, cases[i].window);
        assert_memory_equal(&verdict, &cases[i].verdict, sizeof verdict);
    }
    setenv("TERM", "tmux-256color", true);
    Buffer out = {0};
    probe_ask(&(Probe){.wish = GRAPHICS_AUTO}, &out);
    assert_int_equal(out.length, 0);
}
