#include "tests/e2e/tty.h"

#include <fcntl.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utf8proc.h>
#include <utmp.h>

#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "tests/support/check.h"

static int on_property(VTermProp property, VTermValue *value, void *self)
{
    Tty *tty = self;
    if (property == VTERM_PROP_CURSORVISIBLE)
        tty->cursor_visible = value->boolean;
    else if (property == VTERM_PROP_ALTSCREEN)
        tty->on_alternate_screen = value->boolean;
    return 1;
}

static void become(const Tty *tty, const TtySetup *setup, char *const *command)
{
    login_tty(tty->slave);
    setenv("TERM", "xterm-256color", true);
    setenv("LC_ALL", "C.UTF-8", true);
    unsetenv("NO_COLOR");
    unsetenv("TMUX"); /* or a copied invite would reach the clipboard of whoever runs the tests */
    unsetenv("SSH_CONNECTION");
    /* There is no sound device or server, whatever the machine has. */
    setenv("ALSA_CONFIG_PATH", "/dev/null", true);
    setenv("JACK_DEFAULT_SERVER", "none", true);
    signal(SIGTSTP, SIG_DFL); /* whatever runs the tests may have it ignored */
    for (int i = 0; i < COUNT_OF(setup->variables) && setup->variables[i]; i++)
        putenv(strdup(setup->variables[i]));
    execv(command[0], command);
    _exit(127);
}

void tty_open(Tty *tty, const TtySetup *setup, char *const *command)
{
    static const VTermScreenCallbacks callbacks = {.settermprop = on_property};
    *tty = (Tty){.columns = setup->columns ? setup->columns : 80,
                 .rows = setup->rows ? setup->rows : 24};
    struct winsize size = {.ws_row = tty->rows, .ws_col = tty->columns};
    assert_int_equal(openpty(&tty->master, &tty->slave, NULL, NULL, &size), 0);
    fcntl(tty->master, F_SETFD, FD_CLOEXEC);
    fcntl(tty->slave, F_SETFD, FD_CLOEXEC);
    fcntl(tty->master, F_SETFL, O_NONBLOCK);
    tcgetattr(tty->slave, &tty->modes_before);

    tty->vterm = vterm_new(tty->rows, tty->columns);
    vterm_set_utf8(tty->vterm, true);
    VTermScreen *screen = vterm_obtain_screen(tty->vterm);
    vterm_screen_set_callbacks(screen, &callbacks, tty);
    vterm_screen_enable_altscreen(screen, true);
    vterm_screen_reset(screen, true);

    tty->pid = fork();
    assert_true(tty->pid >= 0);
    if (tty->pid == 0)
        become(tty, setup, command);
}

void tty_hang_up(Tty *tty)
{
    if (tty->master >= 0)
        close(tty->master);
    tty->master = -1;
}

void tty_close(Tty *tty)
{
    tty_hang_up(tty);
    close(tty->slave);
    if (tty->pid) {
        kill(tty->pid, SIGKILL);
        waitpid(tty->pid, NULL, 0);
    }
    vterm_free(tty->vterm);
    buffer_free(&tty->output);
    buffer_free(&tty->text);
}

/* libvterm 0.1 garbles a character that is split between two writes, so such a tail waits. */
static size_t whole_characters(const Buffer *output)
{
    size_t start = output->length;
    while (start > 0 && (output->bytes[start - 1] & 0xc0) == 0x80)
        start--;
    bool cut = start > 0 && utf8proc_utf8class[(uint8_t)output->bytes[start - 1]] >
                                (int)(output->length - start + 1);
    return cut ? start - 1 : output->length;
}

void tty_pump(Tty *tty)
{
    int status;
    if (tty->pid && waitpid(tty->pid, &status, WNOHANG) == tty->pid) {
        tty->pid = 0;
        tty->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    size_t fed = whole_characters(&tty->output);
    char bytes[16384];
    for (ssize_t length; tty->master >= 0 && (length = read(tty->master, bytes, sizeof bytes)) > 0;)
        buffer_append(&tty->output, bytes, length);
    size_t whole = whole_characters(&tty->output);
    if (whole > fed)
        vterm_input_write(tty->vterm, tty->output.bytes + fed, whole - fed);
}

void tty_type(Tty *tty, const char *keys)
{
    assert_int_equal(write(tty->master, keys, strlen(keys)), strlen(keys));
}

void tty_resize(Tty *tty, int columns, int rows)
{
    tty->columns = columns;
    tty->rows = rows;
    vterm_set_size(tty->vterm, rows, max_int(columns, 2)); /* it can't hold a wide glyph in one */
    ioctl(tty->master, TIOCSWINSZ, &(struct winsize){.ws_row = rows, .ws_col = columns});
}

VTermScreenCell tty_cell(const Tty *tty, VTermPos at)
{
    VTermScreenCell cell = {0};
    assert_true(vterm_screen_get_cell(vterm_obtain_screen(tty->vterm), at, &cell));
    return cell;
}

const char *tty_text(Tty *tty)
{
    buffer_clear(&tty->text);
    for (int row = 0; row < tty->rows; row++) {
        size_t room = tty->columns * VTERM_MAX_CHARS_PER_CELL * 4;
        buffer_commit(&tty->text,
                      vterm_screen_get_text(vterm_obtain_screen(tty->vterm),
                                            buffer_reserve(&tty->text, room), room,
                                            (VTermRect){row, row + 1, 0, tty->columns}));
        buffer_append_text(&tty->text, "\n");
    }
    return tty->text.bytes;
}

bool tty_shows(Tty *tty, const char *text)
{
    return strstr(tty_text(tty), text) != NULL;
}

VTermPos tty_find(Tty *tty, const char *text)
{
    char *found = strstr(tty_text(tty), text);
    if (!found)
        return (VTermPos){-1, -1};
    *found = '\0';
    VTermPos at = {0, 0};
    const char *line = tty->text.bytes;
    for (const char *newline; (newline = strchr(line, '\n')); at.row++)
        line = newline + 1;
    at.col = text_columns(line);
    return at;
}

int tty_number_after(Tty *tty, const char *label)
{
    const char *found = strstr(tty_text(tty), label);
    return found ? (int)strtol(found + strlen(label), NULL, 10) : -1;
}

bool tty_is_restored(const Tty *tty)
{
    struct termios now;
    const struct termios *before = &tty->modes_before;
    return tcgetattr(tty->slave, &now) == 0 && now.c_iflag == before->c_iflag &&
           now.c_oflag == before->c_oflag && now.c_cflag == before->c_cflag &&
           now.c_lflag == before->c_lflag && memcmp(now.c_cc, before->c_cc, NCCS) == 0 &&
           !(fcntl(tty->slave, F_GETFL) & O_NONBLOCK) && tty->cursor_visible &&
           !tty->on_alternate_screen;
}
