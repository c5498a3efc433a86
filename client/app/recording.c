#include "client/app/screens.h"

#include <signal.h>

#include "client/app/core/client_session.h"
#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

static const int stopping_signals[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct {
    App *app;
    ClientSession session;
    uv_timer_t timer;
    uv_signal_t signals[COUNT_OF(stopping_signals)];
} Watcher;

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    client_leave(handle->data, (int64_t)uv_now(handle->loop));
    uv_stop(handle->loop);
}

static void on_timer(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

/* Writing holds up the reading, which is right here: nobody is looking, and no line is lost. */
static void write_recording(App *app, Client *client)
{
    if (!recorder_write(&app->recorder, &app->recording))
        client_fail(client, "");
    buffer_clear(&app->recording);
}

static void watch(Watcher *watcher)
{
    App *app = watcher->app;
    Client *client = &watcher->session.client;
    for (;;) {
        int64_t now_ms = (int64_t)uv_now(&app->loop);
        write_recording(app, client);
        /* Nobody is there to give up on a server that stays away. */
        if (client->connection == CONNECTION_WAITING && now_ms - SEAT_HOLD_MS > client->lost_at_ms)
            client_fail(client, "The server went away before the game had ended.");
        int64_t next_ms = client_session_advance(&watcher->session, true, now_ms);
        if (client->connection == CONNECTION_ENDED)
            return;
        uv_timer_start(&watcher->timer, on_timer, max_int64(next_ms - now_ms, 0), 0);
        uv_run(&app->loop, UV_RUN_ONCE);
    }
}

bool recording_run(App *app, const Address *address)
{
    Watcher watcher = {.app = app};
    Client *client = &watcher.session.client;
    Greeting greeting = {.spectator = true, .unlisted = app->options->unlisted};
    TEXT_COPY(greeting.name, app->name);
    client_session_start(&watcher.session, &app->loop,
                         &(SessionConfig){.address = *address, .remembers_pin = true}, greeting);
    client->recording = &app->recording;
    client->takes_one_game = true;
    uv_timer_init(&app->loop, &watcher.timer);
    for (int i = 0; i < COUNT_OF(stopping_signals); i++) {
        uv_signal_init(&app->loop, &watcher.signals[i]);
        watcher.signals[i].data = client;
        uv_signal_start(&watcher.signals[i], on_signal, stopping_signals[i]);
    }

    watch(&watcher);

    app->problem = client->failure;
    client_session_end(&watcher.session);
    buffer_free(&app->recording);
    uv_close((uv_handle_t *)&watcher.timer, NULL);
    for (int i = 0; i < COUNT_OF(stopping_signals); i++)
        uv_close((uv_handle_t *)&watcher.signals[i], NULL);
    uv_run(&app->loop, UV_RUN_NOWAIT); /* the handles must be closed before they go out of scope */
    return !app->problem.text[0];
}
