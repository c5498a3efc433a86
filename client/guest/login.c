#include "client/guest/login.h"

#include <errno.h>
#include <fcntl.h>
#include <libssh/callbacks.h>
#include <libssh/server.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pty.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/rate_limiter.h"
#include "common/system/handover.h"
#include "common/system/platform.h"

enum {
    LOST_MS = 30000,       /* for which bytes may wait for the guest */
    KEEP_ALIVE_MS = 15000, /* less than a proxy's or a router's patience */
    STILL_LIMIT_MS = 30 * 60 * 1000,
    UNSENT_BYTES = 4096, /* beyond these, the socket counts as full, and frames are left out */
    READ_BYTES = 16 * 1024,
};

/* Far more reads than keys and answers need. A flood then waits in the guest's own socket. */
#define READ_RATE ((Rate){.burst = 100, .refill_ms = 5})

struct Login {
    int socket, terminal; /* the terminal's far side */
    ssh_key host_key;
    ssh_session session;
    ssh_channel channel;
    ssh_event event;
    struct ssh_server_callbacks_struct session_callbacks;
    struct ssh_channel_callbacks_struct channel_callbacks;
    RateLimiter reads;
    Wishes wishes;
    Problem refusal;
    bool has_terminal, has_begun, has_left;

    uv_thread_t thread;
    uv_sem_t logged_in, finished;
    Phrase farewell;
    int exit_status;
};

Login *login_open(int socket, Problem *problem)
{
    Login *login = alloc_zeroed(1, sizeof *login);
    login->socket = socket;
    int near;
    struct termios settings;
    if (openpty(&login->terminal, &near, NULL, NULL, NULL) != 0 ||
        tcgetattr(near, &settings) != 0) {
        problem_set(problem, "A guest's process can't open a terminal: %s.", strerror(errno));
        free(login);
        return NULL;
    }
    cfmakeraw(&settings); /* or keys that are typed ahead would be echoed */
    tcsetattr(near, TCSANOW, &settings);
    fcntl(login->terminal, F_SETFL, O_NONBLOCK);
    if (socket >= 0) {
        dup2(near, STDIN_FILENO);
        dup2(near, STDOUT_FILENO);
        setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){LOST_MS}, sizeof(int));
        setsockopt(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_BYTES}, sizeof(int));
    }
    close(near);
    return login;
}

bool login_take_host_key(Login *login, const char *text, Problem *problem)
{
    if (text[0])
        return ssh_pki_import_privkey_base64(text, NULL, NULL, NULL, &login->host_key) == SSH_OK ||
               problem_set(problem, "The data folder's ssh_host_key holds no key. Delete it for "
                                    "a new one.");
    char *made = NULL;
    if (ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &login->host_key) != SSH_OK ||
        ssh_pki_export_privkey_base64(login->host_key, NULL, NULL, NULL, &made) != SSH_OK)
        return problem_set(problem, "libssh can't make an Ed25519 key here.");
    printf("%s\n", made);
    ssh_string_free_char(made);
    return true;
}

void login_print_fingerprint(const Login *login)
{
    unsigned char *hash = NULL;
    size_t length = 0;
    ssh_get_publickey_hash(login->host_key, SSH_PUBLICKEY_HASH_SHA256, &hash, &length);
    char *text = alloc_checked(ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, length));
    puts(text);
    ssh_string_free_char(text);
    ssh_clean_pubkey_hash(&hash);
}

/* libssh refuses each kind of request that has no callback here: subsystems, forwarding and X11.
 * It says yes to an agent, but only a server can open the channel to one. */

static int on_window(ssh_session session, ssh_channel channel, int columns, int rows, int width,
                     int height, void *self)
{
    (void)session, (void)channel;
    const Login *login = self;
    struct winsize size = {.ws_col = (uint16_t)clamp_int(columns, 0, UINT16_MAX),
                           .ws_row = (uint16_t)clamp_int(rows, 0, UINT16_MAX),
                           .ws_xpixel = (uint16_t)clamp_int(width, 0, UINT16_MAX),
                           .ws_ypixel = (uint16_t)clamp_int(height, 0, UINT16_MAX)};
    ioctl(login->terminal, TIOCSWINSZ, &size);
    return kill(getpid(), SIGWINCH);
}

static int on_terminal(ssh_session session, ssh_channel channel, const char *type, int columns,
                       int rows, int width, int height, void *self)
{
    Login *login = self;
    login->has_terminal = true;
    wishes_take_terminal(&login->wishes, type);
    return on_window(session, channel, columns, rows, width, height, self);
}

static int on_variable(ssh_session session, ssh_channel channel, const char *name,
                       const char *value, void *self)
{
    (void)session, (void)channel;
    return wishes_take_variable(&((Login *)self)->wishes, name, value) ? SSH_OK : 1;
}

static int on_command(ssh_session session, ssh_channel channel, const char *command, void *self)
{
    (void)session, (void)channel;
    Login *login = self;
    if (login->has_begun)
        return 1;
    login->has_begun = true;
    if (!login->has_terminal)
        problem_set(&login->refusal, "The game needs a terminal, and runs no commands: add -t.");
    else
        wishes_take_command(&login->wishes, command, &login->refusal);
    return SSH_OK;
}

static int on_shell(ssh_session session, ssh_channel channel, void *self)
{
    return on_command(session, channel, "", self);
}

/* The terminal holds about 64 kB for the game. Keys beyond that are dropped. */
static int on_keys(ssh_session session, ssh_channel channel, void *bytes, uint32_t length,
                   int is_error_stream, void *self)
{
    (void)session, (void)channel;
    const Login *login = self;
    for (ssize_t done = 0, more = 1; !is_error_stream && done < length && more > 0; done += more)
        more = write(login->terminal, (char *)bytes + done, (size_t)(length - done));
    return (int)length;
}

static void on_close(ssh_session session, ssh_channel channel, void *self)
{
    (void)session, (void)channel;
    ((Login *)self)->has_left = true;
}

static ssh_channel on_channel(ssh_session session, void *self)
{
    Login *login = self;
    if (login->channel)
        return NULL;
    login->channel = alloc_checked(ssh_channel_new(session));
    login->channel_callbacks =
        (struct ssh_channel_callbacks_struct){.size = sizeof login->channel_callbacks,
                                              .userdata = login,
                                              .channel_pty_request_function = on_terminal,
                                              .channel_pty_window_change_function = on_window,
                                              .channel_env_request_function = on_variable,
                                              .channel_shell_request_function = on_shell,
                                              .channel_exec_request_function = on_command,
                                              .channel_data_function = on_keys,
                                              .channel_close_function = on_close};
    ssh_set_channel_callbacks(login->channel, &login->channel_callbacks);
    return login->channel;
}

/* The hub judges the key later. A refusal from here could say nothing, and would make ssh ask for a
 * password. */
static int on_user(ssh_session session, const char *user, void *self)
{
    (void)session;
    wishes_take_user(&((Login *)self)->wishes, user);
    return SSH_AUTH_SUCCESS;
}

/* Some programs for phones go straight to a password. Any will do. */
static int on_password(ssh_session session, const char *user, const char *password, void *self)
{
    (void)password;
    return on_user(session, user, self);
}

static int64_t now_ms(void)
{
    return platform_now_us() / 1000;
}

/* Waits for that long, or for ever with -1, and acts on what has come. */
static bool listen_to_guest(Login *login, int wait_ms)
{
    while (!rate_limiter_take(&login->reads, READ_RATE, now_ms()))
        poll(NULL, 0, READ_RATE.refill_ms);
    bool is_sound = ssh_event_dopoll(login->event, wait_ms) != SSH_ERROR || errno == EINTR;
    return is_sound && !login->has_left &&
           !(ssh_get_status(login->session) & (SSH_CLOSED | SSH_CLOSED_ERROR));
}

static bool begin_handshake(Login *login)
{
    ssh_bind bind = alloc_checked(ssh_bind_new());
    login->session = alloc_checked(ssh_new());
    login->event = alloc_checked(ssh_event_new());
    login->session_callbacks =
        (struct ssh_server_callbacks_struct){.size = sizeof login->session_callbacks,
                                             .userdata = login,
                                             .auth_none_function = on_user,
                                             .auth_password_function = on_password,
                                             .channel_open_request_session_function = on_channel};
    ssh_set_server_callbacks(login->session, &login->session_callbacks);
    ssh_set_auth_methods(login->session, SSH_AUTH_METHOD_PASSWORD);
    ssh_bind_options_set(bind, SSH_BIND_OPTIONS_PROCESS_CONFIG, &(bool){false});
    ssh_bind_options_set(bind, SSH_BIND_OPTIONS_IMPORT_KEY, login->host_key);
    /* The other exchanges let a stranger choose a hundred times the work. */
    ssh_bind_options_set(bind, SSH_BIND_OPTIONS_KEY_EXCHANGE,
                         "curve25519-sha256,curve25519-sha256@libssh.org,ecdh-sha2-nistp256");
    /* The server limits the login's time, and the socket that of each write. */
    ssh_options_set(login->session, SSH_OPTIONS_TIMEOUT, &(long){STILL_LIMIT_MS / 1000});
    bool accepted = ssh_bind_accept_fd(bind, login->session, login->socket) == SSH_OK;
    ssh_bind_free(bind);
    /* This only begins the exchange. If libssh waits for its end, it misses that when the login
     * follows at once, as Dropbear's does, and then waits for ever. */
    ssh_set_blocking(login->session, false);
    accepted = accepted && ssh_handle_key_exchange(login->session) != SSH_ERROR &&
               ssh_event_add_session(login->event, login->session) == SSH_OK;
    ssh_set_blocking(login->session, true);
    return accepted;
}

bool login_await(Login *login, Wishes *wishes, Problem *problem)
{
    bool is_there = begin_handshake(login);
    while (is_there && !login->has_begun)
        is_there = listen_to_guest(login, -1);
    if (!is_there)
        _exit(EXIT_SUCCESS);
    *wishes = login->wishes;
    *problem = login->refusal;
    uv_sem_post(&login->logged_in);
    return !problem->text[0];
}

/* Returns true once the game has closed the terminal, and false if the guest is gone before. While
 * a write waits for a slow guest, libssh still takes keys in. */
static bool carry(Login *login)
{
    char bytes[READ_BYTES];
    for (int64_t drawn_ms = now_ms(); now_ms() - drawn_ms < STILL_LIMIT_MS;) {
        struct pollfd ends[] = {{login->socket, POLLIN, 0}, {login->terminal, POLLIN, 0}};
        if (poll(ends, 2, KEEP_ALIVE_MS) == 0)
            ssh_send_ignore(login->session, "");
        if (login->has_left || (ends[0].revents && !listen_to_guest(login, 0)))
            return false;
        if (!ends[1].revents)
            continue;
        ssize_t length = read(login->terminal, bytes, sizeof bytes);
        if (length == 0 || (length < 0 && errno != EAGAIN))
            return true;
        if (length > 0 && ssh_channel_write(login->channel, bytes, (uint32_t)length) != length)
            return false;
        drawn_ms = now_ms();
    }
    return false;
}

/* Closing a socket with unread input would reset it, and the guest might lose the last bytes. So
 * the guest hangs up first, unless the alarm comes before. */
static void say_goodbye(Login *login)
{
    uv_sem_wait(&login->finished);
    const char *text = login->farewell.text;
    if (text[0])
        (login->has_terminal ? ssh_channel_write : ssh_channel_write_stderr)(
            login->channel, text, (uint32_t)strlen(text));
    ssh_channel_request_send_exit_status(login->channel, login->exit_status);
    ssh_channel_send_eof(login->channel);
    ssh_channel_close(login->channel);
    while (listen_to_guest(login, -1))
        continue;
}

/* The game must not be left waiting to write its last frame. */
static void end_game(Login *login)
{
    /* libssh tells a goodbye from a lost connection only in the text of its error. */
    bool has_left = login->has_left || strstr(ssh_get_error(login->session), "MSG_DISCONNECT");
    alarm(GOODBYE_SECONDS);
    kill(getpid(), has_left ? SIGINT : SIGHUP);
    char bytes[READ_BYTES];
    fcntl(login->terminal, F_SETFL, 0);
    while (read(login->terminal, bytes, sizeof bytes) > 0)
        continue;
}

static void serve(void *self)
{
    Login *login = self;
    uv_sem_wait(&login->logged_in);
    (carry(login) ? say_goodbye : end_game)(login);
    _exit(EXIT_SUCCESS);
}

bool login_start_thread(Login *login, Problem *problem)
{
    uv_sem_init(&login->logged_in, 0);
    uv_sem_init(&login->finished, 0);
    int error = uv_thread_create(&login->thread, serve, login);
    return !error || problem_set(problem, "Can't start a thread: %s.", uv_strerror(error));
}

void login_finish(Login *login, const char *sentence, int exit_status)
{
    alarm(GOODBYE_SECONDS);
    if (sentence[0])
        login->farewell = phrase_format("%.500s\r\n", sentence);
    login->exit_status = exit_status;
    uv_sem_post(&login->finished);
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    uv_thread_join(&login->thread);
    _exit(EXIT_SUCCESS);
}
