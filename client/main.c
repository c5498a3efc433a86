/* pacmates: from the command line to the screens, and back to the shell. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/app/screens.h"
#include "client/files/data_folder.h"
#include "client/files/disk_queue.h"
#include "client/files/settings_file.h"
#include "client/model/address/address_finder.h"
#include "client/net/query.h"
#include "client/sound/playback.h"
#include "client/view/widgets/table.h"
#include "common/base/text.h"
#include "common/system/file.h"
#include "common/system/program.h"

/* Waits for the reply to the zeroed `query`, which the caller closes. With no address, it starts a
 * server on this machine's data and asks that. */
static bool ask(App *app, const Address *address, QueryTopic topic, Query *query)
{
    if (!address && !app_start_server(app, &(ChildOptions){.command = COMMAND_SCORES}))
        return false;
    query_start(query, &app->loop, address ? address : &app->child.address, true, topic);
    while (query->channel)
        uv_run(&app->loop, UV_RUN_ONCE);
    app->problem = query->problem;
    return !app->problem.text[0];
}

static void keep_mode(ScoreList *list, ModeId mode)
{
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (list->scores[i].mode == mode)
            list->scores[kept++] = list->scores[i];
    list->count = kept;
}

static bool print_reply(App *app, ServerMessage *reply)
{
    if (reply->type == SERVER_SCORES && app->options->mode != MODE_COUNT)
        keep_mode(&reply->scores, app->options->mode);
    Buffer text = {0};
    if (app->options->json)
        server_message_encode(reply, &text);
    else
        table_write(reply, &text);
    bool printed = (fputs(text.bytes, stdout) >= 0 && fflush(stdout) == 0) || errno == EPIPE ||
                   problem_set(&app->problem, "Can't write the output: %s.", strerror(errno));
    buffer_free(&text);
    return printed;
}

static bool ask_and_print(App *app, const Address *address, QueryTopic topic)
{
    Query query = {0};
    bool printed = ask(app, address, topic, &query) && print_reply(app, &query.reply);
    query_close(&query);
    return printed;
}

/* Settles the address's room, if a pasted invite has left that in doubt. */
static bool ask_which_room(App *app, Address *address)
{
    Query query = {0};
    bool settled =
        !address->room_text[0] || (ask(app, address, QUERY_ROOMS, &query) &&
                                   address_room_settle(address, &query.reply.rooms, &app->problem));
    query_close(&query);
    return settled;
}

/* Whoever names a mode or a maze gets just that, and a newcomer gets a partner. */
static bool names_no_game(const ClientOptions *options)
{
    return options->mode == MODE_COUNT && !options->maze;
}

/* What the command line asks for. The maze is left out, since a server of our own reads that from
 * its own command line. */
static PlayRequest request_of(const App *app, const Address *address)
{
    const ClientOptions *options = app->options;
    bool has_mode = options->mode != MODE_COUNT;
    return (PlayRequest){.command = options->command,
                         .address = *address,
                         .name = app->name,
                         .second_name = options->second_name,
                         .preset = {.has_mode = has_mode,
                                    .mode = has_mode ? options->mode : MODE_CLASSIC,
                                    .stage = options->stage,
                                    .wants_partner = options->command == COMMAND_SOLO &&
                                                     !options->second_name[0] &&
                                                     names_no_game(options)},
                         .own_room = options->on,
                         .internet = options->internet};
}

static bool play_choice(App *app, const Menu *menu)
{
    static const Command commands[] = {[CHOICE_SOLO] = COMMAND_SOLO,
                                       [CHOICE_HOST] = COMMAND_HOST,
                                       [CHOICE_HOST_ON] = COMMAND_JOIN,
                                       [CHOICE_JOIN] = COMMAND_JOIN,
                                       [CHOICE_WATCH] = COMMAND_WATCH};
    Command command = commands[menu->choice];
    bool own_server = command == COMMAND_SOLO || command == COMMAND_HOST;
    PlayRequest request = request_of(app, own_server ? &app->options->address : &menu->address);
    request.command = command;
    request.name = menu->name;
    request.second_name = menu->second_name;
    request.own_room = menu->choice == CHOICE_HOST_ON;
    request.internet = menu->internet;
    request.announced = !own_server && menu->announced;
    if (menu->mode != MODE_COUNT && (own_server || request.own_room))
        request.preset = (LobbyPreset){.has_mode = true, .mode = menu->mode, .stage = menu->stage};
    /* The journey brings a partner by itself. */
    request.preset.wants_partner =
        command == COMMAND_SOLO && !menu->second_name[0] &&
        (menu->mode == MODE_DAILY || (menu->mode == MODE_COUNT && names_no_game(app->options)));
    return game_screen_run(app, &request);
}

/* Returns false if the choice failed before it showed anything. */
static bool run_choice(App *app, Menu *menu)
{
    if (menu->choice == CHOICE_EDIT) {
        editor_run(app);
        return true;
    }
    if (menu->choice != CHOICE_SCORES)
        return play_choice(app, menu);
    Query query = {0};
    bool answered = ask(app, NULL, QUERY_SCORES, &query);
    if (answered)
        menu_take_scores(menu, &query.reply.scores);
    query_close(&query);
    return answered;
}

/* Runs the choice, and then returns to the menu with a line that says how it ended. */
static void follow_choice(App *app, Menu *menu)
{
    static const char *const messages[CHOICE_QUIT] = {
        [CHOICE_SOLO] = "You have left the game.",
        [CHOICE_HOST] = "You have ended the game.",
        [CHOICE_JOIN] = "You have left the game.",
        [CHOICE_WATCH] = "You have left the room.",
        [CHOICE_HOST_ON] = "You have left the room. Join lists it, and its invite still works.",
    };
    const char *message = messages[menu->choice];
    bool happened = run_choice(app, menu);
    if (app->ui.interrupted)
        return;
    bool router_refused = menu->choice == CHOICE_HOST && app->child.invites.router.text[0];
    child_stop(&app->child);
    progress_file_load(&app->progress, &app->progress_fault);
    menu->progress = app->progress;
    if (happened)
        menu_return(menu, message ? message : "");
    else
        menu_refuse(menu, "");
    if (app->changes_room)
        menu_show_rooms(menu);
    else if (happened && router_refused)
        menu_offer_server(menu);
    app->changes_room = false;
    menu->problem = app->problem.text[0] ? app->problem : app->child.complaint;
    app->problem.text[0] = app->child.complaint.text[0] = '\0';
}

static bool run_menu(App *app, const Address *only_server)
{
    Menu menu;
    menu_init(&menu, app->name, only_server, (int64_t)uv_now(&app->loop));
    TEXT_COPY(menu.typed_second_name.text, app->options->second_name);
    menu.internet = app->options->internet;
    menu.progress = app->progress;
    menu.problem = app->progress_fault.text[0] ? app->progress_fault : app->settings_fault;
    app->settings_fault.text[0] = '\0';
    if (app->changes_room)
        menu_show_rooms(&menu);
    app->changes_room = false;
    while (!app->ui.interrupted && menu_screen_run(app, &menu) && menu.choice != CHOICE_QUIT)
        follow_choice(app, &menu);
    menu_free(&menu);
    return !app->problem.text[0];
}

/* Somebody who leaves for another room goes on in a menu of that server's rooms. */
static void play_and_go_on(App *app, const PlayRequest *request)
{
    game_screen_run(app, request);
    if (app->changes_room)
        run_menu(app, &request->address);
}

static bool run_game(App *app, const Address *address)
{
    const ClientOptions *options = app->options;
    PlayRequest request = request_of(app, address);
    const char *brought = options->command == COMMAND_JOIN ? options->maze : NULL;
    if (ask_which_room(app, &request.address) &&
        (!brought || own_mazes_open(brought, options->legend, &request.preset.maze, &app->problem)))
        play_and_go_on(app, &request);
    grid_free(&request.preset.maze.drawing);
    return !app->problem.text[0];
}

static bool load_progress(App *app)
{
    progress_file_load(&app->progress, &app->progress_fault);
    JourneyPlan plan = {0};
    journey_plan_fill(&plan);
    int reached = progress_reached(&app->progress, &plan);
    return !app->options->stage || progress_is_open(&app->progress, &plan, app->options->stage) ||
           problem_set(
               &app->problem,
               "You have reached stage %d of the journey, so it can't start at stage %d yet.",
               reached, app->options->stage);
}

static void load_settings(App *app)
{
    app->settings = settings_file_load(&app->settings_fault);
    app->saved_settings = app->settings;
    app_apply_settings(app);
}

static bool run_on_terminal(App *app, const Address *address)
{
    const ClientOptions *options = app->options;
    const char *record_path = options->record;
    if (options->command == COMMAND_WATCH && record_path && !terminal_check(&(Problem){0})) {
        Address room = *address;
        return ask_which_room(app, &room) &&
               recorder_open(&app->recorder, record_path, &app->problem) &&
               recording_run(app, &room);
    }
    if (!terminal_check(&app->problem) || !load_progress(app) ||
        (record_path && !recorder_open(&app->recorder, record_path, &app->problem)))
        return false;
    return options->command == COMMAND_MENU ? run_menu(app, NULL) : run_game(app, address);
}

static bool run_command(App *app)
{
    const ClientOptions *options = app->options;
    Address address = options->address;
    const char *key_path = options->key_file;
    if (key_path && options->operand &&
        !file_read_key(key_path, address.key, SECRET_SIZE, &app->problem))
        return false;
    const Address *asked = options->operand ? &address : NULL;
    switch (options->command) {
    case COMMAND_ROOMS:
        return ask_and_print(app, asked, QUERY_ROOMS);
    case COMMAND_SCORES:
        return ask_and_print(app, asked, QUERY_SCORES);
    case COMMAND_STATUS:
        return ask_and_print(app, asked, QUERY_STATUS);
    case COMMAND_REPLAY:
        load_settings(app);
        return replay_screen_run(app, options->operand);
    default:
        load_settings(app);
        return run_on_terminal(app, &address);
    }
}

/* A window that closes sends SIGHUP more than once, and that must not cut the writing short. */
static void finish_saving(App *app)
{
    signal(SIGHUP, SIG_IGN);
    disk_queue_finish(&app->loop);
    const char *unreported = app->disk_failure.text;
    if (app->progress_fault.text[0])
        program_complain("%s", app->progress_fault.text);
    if (unreported[0] && strcmp(unreported, app->progress_fault.text) != 0 &&
        strcmp(unreported, app->recorder.failure.text) != 0)
        program_complain("%s", unreported);
}

/* Reports any failure on standard error, and returns the exit status. */
static int run_client(const ClientOptions *options)
{
    App app = {.options = options};
    int status = uv_loop_init(&app.loop);
    if (status < 0)
        return PROGRAM_FAIL(EXIT_FAILURE, "%s", uv_strerror(status));
    app_prepare_console(&app);
    bool succeeded = run_command(&app);

    /* The terminal comes back first: saving may take a moment, and may print errors. */
    ui_loop_close(&app.ui);
    if (app.daily_result.text[0])
        puts(app.daily_result.text);
    finish_saving(&app);
    if (app.problem.text[0])
        program_complain("%s", app.problem.text);
    if (!recorder_close(&app.recorder, &app.problem)) {
        program_complain("%s", app.problem.text);
        succeeded = false;
    }
    child_stop(&app.child);
    if (app.child.complaint.text[0] && strcmp(app.child.complaint.text, app.problem.text) != 0)
        program_complain("%s", app.child.complaint.text);
    status = succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
    if (app.ui.end_signal)
        status = EXIT_SIGNAL_BASE + app.ui.end_signal;

    /* One turn of the loop finishes closing everything, except for a look-up of a host's name.
     * That can't be cancelled, and both the loop and exit() would wait for a silent resolver. */
    uv_run(&app.loop, UV_RUN_NOWAIT);
    if (uv_loop_close(&app.loop) == UV_EBUSY) {
        fflush(NULL);
        _Exit(status);
    }
    return status;
}

int main(int argc, char **argv)
{
    program_start("pacmates");
    program_adopt_locale();
    signal(SIGPIPE, SIG_IGN);
    if (argc == 2 && strcmp(argv[1], SPEAKER_ARGUMENT) == 0)
        return playback_serve();

    ClientOptions options;
    Problem problem;
    OptionsOutcome outcome = client_options_parse(argc, argv, &options, &problem);
    if (outcome == OPTIONS_WRONG)
        return PROGRAM_FAIL(EXIT_WRONG_CALL, "%s See pacmates --help.", problem.text);
    return outcome == OPTIONS_DONE ? EXIT_SUCCESS : run_client(&options);
}
