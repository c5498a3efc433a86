#include "client/app/core/saving.h"

#include <string.h>

#include "client/files/data_folder.h"
#include "client/files/disk_queue.h"
#include "client/files/settings_file.h"
#include "client/files/state_folder.h"
#include "common/base/text.h"

/* The work is done on a copy, since the app goes on changing meanwhile. */
typedef struct Job {
    App *app;
    void (*work)(struct Job *job);
    void (*done)(struct Job *job); /* optional; it runs on the loop's thread */
    Problem failure, notice;       /* the work may set one of these, for the screen */
    union {
        Progress progress;
        Streak streak;
        struct {
            Settings before, after;
        } settings;
        Buffer recording;
        NamedDrawing maze;
        struct {
            Address address;
            bool forget;
        } recent;
    };
} Job;

static void run(void *job)
{
    ((Job *)job)->work(job);
}

static void finish(void *self)
{
    Job *job = self;
    if (job->failure.text[0])
        text_sanitize(job->failure.text, job->app->disk_failure.text, sizeof job->failure.text);
    else if (job->notice.text[0])
        text_sanitize(job->notice.text, job->app->disk_notice.text, sizeof job->notice.text);
    if (job->done)
        job->done(job);
}

static void add(Job job)
{
    disk_queue_add(&job.app->loop, run, finish, &job, sizeof job);
}

bool saving_take(Problem *waiting, Problem *shown)
{
    if (!waiting->text[0])
        return false;
    *shown = *waiting;
    waiting->text[0] = '\0';
    return true;
}

static void store_progress(Job *job)
{
    progress_file_store(&job->progress, &job->failure);
}

static void on_progress_stored(Job *job)
{
    job->app->progress_fault = job->failure;
}

void saving_store_progress(App *app)
{
    add((Job){app, store_progress, on_progress_stored, .progress = app->progress});
}

static void update_streak(Job *job)
{
    streak_folder_update(&job->streak, &job->failure);
}

static void on_streak_updated(Job *job)
{
    Streak *shown = &job->app->streak;
    job->streak.played |= shown->played;
    if (job->streak.day == shown->day)
        *shown = job->streak;
}

void saving_update_streak(App *app)
{
    add((Job){app, update_streak, on_streak_updated, .streak = app->streak});
}

static void store_settings(Job *job)
{
    settings_file_save(&job->settings.before, &job->settings.after, &job->failure);
}

static void on_settings_stored(Job *job)
{
    App *app = job->app;
    app->storing_settings = false;
    if (!job->failure.text[0])
        app->saved_settings = job->settings.after;
    if (settings_differ(&job->settings.after, &app->settings, 0, SETTING_COUNT - 1))
        saving_store_settings(app);
}

/* All that changes during one write goes into the next, so a held key builds up no backlog. */
void saving_store_settings(App *app)
{
    if (app->storing_settings)
        return;
    app->storing_settings = true;
    add((Job){app, store_settings, on_settings_stored,
              .settings = {app->saved_settings, app->settings}});
}

static void store_recording(Job *job)
{
    if (!recorder_write(&job->app->recorder, &job->recording))
        job->failure = job->app->recorder.failure;
    buffer_free(&job->recording);
}

static void on_recording_stored(Job *job)
{
    job->app->storing_recording = false;
    saving_store_recording(job->app);
}

void saving_store_recording(App *app)
{
    if (app->storing_recording || app->recording.length == 0)
        return;
    app->storing_recording = true;
    add((Job){app, store_recording, on_recording_stored, .recording = app->recording});
    app->recording = (Buffer){0};
}

static void keep_maze(Job *job)
{
    if (!own_mazes_keep(&job->maze, &job->notice))
        job->failure = job->notice;
    grid_free(&job->maze.drawing);
}

void saving_keep_maze(App *app, NamedDrawing *maze)
{
    add((Job){app, keep_maze, .maze = *maze});
    *maze = (NamedDrawing){0};
}

/* It reads the file afresh, since another client may have changed it. */
static void change_recent(Job *job)
{
    AddressList list;
    state_read_addresses(RECENT_FILE, &list);
    (job->recent.forget ? address_list_remove : address_list_add)(&list, &job->recent.address);
    int error = state_write_addresses(RECENT_FILE, &list);
    /* If an address can't be added, nothing is lost but a convenience. */
    if (error && job->recent.forget)
        problem_set(&job->failure, "It can't be forgotten: %s.", strerror(error));

    state_read_addresses(OWN_ROOMS_FILE, &list);
    if (!address_list_update(&list, &job->recent.address))
        return;
    if (job->recent.forget)
        address_list_remove(&list, &job->recent.address);
    state_write_addresses(OWN_ROOMS_FILE, &list);
}

static void add_own_room(Job *job)
{
    AddressList list;
    state_read_addresses(OWN_ROOMS_FILE, &list);
    address_list_add(&list, &job->recent.address);
    int error = state_write_addresses(OWN_ROOMS_FILE, &list);
    if (error)
        problem_set(&job->failure, "This room can't be remembered, so keep its invite: %s.",
                    strerror(error));
}

void saving_add_own_room(App *app, const Address *address)
{
    add((Job){app, add_own_room, .recent.address = *address});
}

static void note_recent_added(Job *job)
{
    job->app->recent_has_grown = true;
}

void saving_add_recent(App *app, const Address *address)
{
    add((Job){app, change_recent, note_recent_added, .recent = {*address, false}});
}

void saving_forget_recent(App *app, const Address *address)
{
    add((Job){app, change_recent, .recent = {*address, true}});
}
