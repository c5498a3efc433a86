/* pacmates-guest: the game for one ssh guest. The server starts it, and it confines itself before
 * it reads a byte of the guest's. See common/system/handover.h. */
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/app/screens.h"
#include "client/guest/login.h"
#include "client/net/channel.h"
#include "common/base/text.h"
#include "common/system/confine.h"
#include "common/system/handover.h"
#include "common/system/program.h"

#define SERVER_GONE "The server has stopped."

static int control;
static volatile sig_atomic_t server_is_gone;

/* If the game can't put the terminal back in time, the alarm ends the process. */
static void on_server_gone(int number)
{
    (void)number;
    server_is_gone = true;
    alarm(GOODBYE_SECONDS);
    kill(getpid(), SIGTERM);
}

static int dial(void)
{
    char byte = REQUEST_DIAL;
    int socket = -1;
    if (write(control, &byte, 1) == 1)
        handover_receive(control, &byte, 1, &socket);
    return socket;
}

static void stay(void)
{
    static bool has_asked;
    has_asked = has_asked || write(control, &(char){REQUEST_STAY}, 1) == 1;
}

/* Tries the key before the guest is asked anything. A room's key opens no query, so with that it
 * looks into the room for a moment. */
static bool check_key(const Address *server, Problem *problem)
{
    ClientMessage question = {.type = address_is_private(server) ? CLIENT_HELLO : CLIENT_QUERY,
                              .greeting = {.protocol = PROTOCOL_VERSION, .spectator = true}};
    TEXT_COPY(question.greeting.key, server->key);
    Buffer text = {0};
    client_message_encode(&question, &text);
    int socket = dial();
    ssize_t length = write(socket, text.bytes, text.length);
    buffer_free(&text);
    LineReader reader = {.max_line_bytes = MAX_SERVER_LINE_BYTES};
    Line line;
    char bytes[BUFSIZ];
    while (length > 0 && line_reader_next(&reader, &line) != LINE_READY)
        if ((length = read(socket, bytes, sizeof bytes)) > 0)
            line_reader_feed(&reader, bytes, (size_t)length);
    close(socket);
    ServerMessage answer;
    problem_set(problem, SERVER_GONE);
    if (length > 0 && server_message_decode(line, &answer, problem)) {
        bool is_refused = answer.type == SERVER_ERROR && answer.error.code != ERROR_ROOM_FULL;
        TEXT_COPY(problem->text, is_refused ? answer.error.message : "");
        server_message_release(&answer);
    }
    line_reader_free(&reader);
    return !problem->text[0];
}

/* The page of rooms asks for the name, and comes back after each game. */
static void run_menu(App *app, const Address *server, const char *name)
{
    Menu menu;
    menu_init(&menu, name, server, (int64_t)uv_now(&app->loop));
    if (app->changes_room)
        menu_show_rooms(&menu);
    while (menu_screen_run(app, &menu) && menu.choice != CHOICE_QUIT) {
        Command command = menu.choice == CHOICE_WATCH ? COMMAND_WATCH : COMMAND_JOIN;
        game_screen_run(app, &(PlayRequest){command, menu.address, .name = menu.name});
        if (app->ui.interrupted || address_is_private(server))
            break;
        menu_return(&menu, "");
        if (app->changes_room)
            menu_show_rooms(&menu);
        menu.problem = app->problem;
        app->problem.text[0] = '\0';
    }
    menu_free(&menu);
}

static void play(App *app, const Wishes *wishes, Address server)
{
    TEXT_COPY(server.key, wishes->key);
    TEXT_COPY(server.room, wishes->room);
    PlayRequest request = {COMMAND_JOIN, server, wishes->name, .token = wishes->seat_code};
    if (wishes->seat_code[0]) {
        if (!game_screen_run(app, &request) && app->key_refused)
            problem_set(&app->problem, "That seat is no longer held. Join with the invite again.");
        return;
    }
    if (!check_key(&server, &app->problem))
        return;
    stay();
    if (wishes->name[0])
        game_screen_run(app, &request);
    if (!wishes->name[0] || app->changes_room)
        run_menu(app, &server, wishes->name);
}

/* ssh does not say by which name it came, so a private room's invite has a word in its place. */
static Address address_of(int socket)
{
    union {
        struct sockaddr any;
        struct sockaddr_in6 in; /* the port lies where it does for IPv4 */
    } own = {0};
    getsockname(socket, &own.any, &(socklen_t){sizeof own});
    return (Address){.host = "HOST", .port = ntohs(own.in.sin6_port)};
}

/* Signals are taken only by this thread, and only while the game runs. One that came later would
 * end the process before the terminal's last bytes were sent. */
static void take_signals(bool takes)
{
    sigset_t set;
    sigfillset(&set);
    sigdelset(&set, SIGALRM);
    pthread_sigmask(takes ? SIG_UNBLOCK : SIG_BLOCK, &set, NULL);
}

static bool prepare(App *app, Login *login, const char *host_key)
{
    Problem *problem = &app->problem;
    sigaction(SERVER_GONE_SIGNAL,
              &(struct sigaction){.sa_handler = on_server_gone, .sa_flags = SA_RESTART}, NULL);
    setpgid(0, 0); /* keys in the server's terminal are not meant for us */
    if (!confine(SERVER_GONE_SIGNAL, problem))
        return false;
    if (poll(&(struct pollfd){.fd = control}, 1, 0) != 0) /* It died before we had asked. */
        return problem_set(problem, SERVER_GONE);
    /* The loop comes after confine, or libuv would keep an io_uring, which no filter sees into. */
    int error = uv_loop_init(&app->loop);
    if (error)
        return problem_set(problem, "Can't start: %s.", uv_strerror(error));
    app_prepare_console(app);
    take_signals(false);
    return ui_loop_start_thread(&app->ui, problem) && login_start_thread(login, problem) &&
           confine_threads(problem) && login_take_host_key(login, host_key, problem);
}

int main(void)
{
    static const ClientOptions options = {.command = COMMAND_JOIN, .mode = MODE_COUNT};
    static App app = {.options = &options, .is_guest = true, .on_seated = stay};
    program_start(GUEST_PROGRAM);
    setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGPIPE, SIG_IGN);
    char host_key[HOST_KEY_SIZE + 1] = "";
    int socket = -1;
    Login *login = NULL;
    if (confine_close_inherited(&app.problem)) {
        control = dup(STDIN_FILENO);
        if (handover_receive(control, host_key, HOST_KEY_SIZE, &socket))
            login = login_open(socket, &app.problem);
        else
            problem_set(&app.problem, "Only pacmates-server runs this, for its ssh guests.");
    }
    Address server = address_of(socket);
    if (!login || !prepare(&app, login, host_key)) {
        program_complain("%s", app.problem.text);
        _exit(EXIT_FAILURE);
    }
    if (socket < 0) {
        login_print_fingerprint(login);
        _exit(fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    }

    Wishes wishes;
    take_signals(true);
    if (login_await(login, &wishes, &app.problem)) {
        setenv("TERM", wishes.terminal_type, true);
        setenv("NO_COLOR", wishes.no_colour ? "1" : "", true);
        app.ui.ascii = wishes.ascii;
        app.settings = settings_usual();
        app_apply_settings(&app);
        channel_dial_with(dial);
        play(&app, &wishes, server);
    }
    take_signals(false);
    ui_loop_close(&app.ui);
    bool is_stopped = server_is_gone || app.ui.end_signal == SIGTERM;
    if (is_stopped && app.held_token[0])
        problem_set(&app.problem,
                    SERVER_GONE " If it restarts, ssh in as " SEAT_USER_PREFIX "%.*s to go on.",
                    SEAT_CODE_SIZE - 1, app.held_token);
    else if (is_stopped)
        problem_set(&app.problem, SERVER_GONE);
    bool failed = app.problem.text[0];
    login_finish(login, failed ? app.problem.text : app.daily_result.text, failed);
}
