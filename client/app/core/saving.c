#include "client/app/core/saving.h"

#include <string.h>

#include "client/files/data_folder.h"
#include "client/files/disk_queue.h"
#include "client/files/settings_file.h"
#include "client/files/state_folder.h"
#include "common/base/text.h"

/* The work is done on a copy, since the app goes on changing meanwhile. */
typedef struct {
    App *app;
    Problem failure;
    union {
        Progress progress;
        Streak streak;
        struct {
            Settings before, after;
        } settings;
        Buffer recording;
        struct {
            NamedDrawing drawing;
            Problem place;
        } maze;
        struct {
            Address address;
            bool forget;
        } recent;
    };
} Job;

static void add(DiskStep *work, DiskStep *done, Job job)
{
    disk_queue_add(&job.app->loop, work, done, &job, sizeof job);
}

static void report_failure(void *self)
{
    const Job *job = self;
    Problem *shown = &job->app->disk_failure;
    if (job->failure.text[0])
        text_sanitize(job->failure.text, shown->text, sizeof shown->text);
}

bool saving_take(Problem *waiting, Problem *shown)
{
    if (!waiting->text[0])
        return false;
    *shown = *waiting;
    waiting->text[0] = '\0';
    return true;
}

static void store_progress(void *self)
{
    Job *job = self;
    progress_file_store(&job->progress, &job->failure);
}

static void on_progress_stored(void *self)
{
    Job *job = self;
    job->app->progress_fault = job->failure;
    report_failure(job);
}

void saving_store_progress(App *app)
{
    add(store_progress, on_progress_stored, (Job){app, .progress = app->progress});
}

static void update_streak(void *self)
{
    Job *job = self;
    streak_folder_update(&job->streak, &job->failure);
}

static void on_streak_updated(void *self)
{
    Job *job = self;
    Streak *shown = &job->app->streak;
    job->streak.played |= shown->played;
    if (job->streak.day == shown->day)
        *shown = job->streak;
    report_failure(job);
}

void saving_update_streak(App *app)
{
    add(update_streak, on_streak_updated, (Job){app, .streak = app->streak});
}

static void store_settings(void *self)
{
    Job *job = self;
    settings_file_save(&job->settings.before, &job->settings.after, &job->failure);
}

static void on_settings_stored(void *self)
{
    Job *job = self;
    App *app = job->app;
    app->storing_settings = false;
    if (!job->failure.text[0])
        app->saved_settings = job->settings.after;
    report_failure(job);
    if (settings_differ(&job->settings.after, &app->settings, 0, SETTING_COUNT - 1))
        saving_store_settings(app);
}

/* All that changes during one write goes into the next, so a held key builds up no backlog. */
void saving_store_settings(App *app)
{
    if (app->storing_settings)
        return;
    app->storing_settings = true;
    add(store_settings, on_settings_stored,
        (Job){app, .settings = {app->saved_settings, app->settings}});
}

static void store_recording(void *self)
{
    Job *job = self;
    if (!recorder_write(&job->app->recorder, &job->recording))
        job->failure = job->app->recorder.failure;
    buffer_free(&job->recording);
}

static void on_recording_stored(void *self)
{
    Job *job = self;
    job->app->storing_recording = false;
    report_failure(job);
    saving_store_recording(job->app);
}

void saving_store_recording(App *app)
{
    if (app->storing_recording || app->recording.length == 0)
        return;
    app->storing_recording = true;
    add(store_recording, on_recording_stored, (Job){app, .recording = app->recording});
    app->recording = (Buffer){0};
}

static void keep_maze(void *self)
{
    Job *job = self;
    if (!own_mazes_keep(&job->maze.drawing, &job->maze.place))
        saving_take(&job->maze.place, &job->failure);
    grid_free(&job->maze.drawing.drawing);
}

static void on_maze_kept(void *self)
{
    Job *job = self;
    text_sanitize(job->maze.place.text, job->app->disk_notice.text, sizeof job->maze.place.text);
    report_failure(job);
}

void saving_keep_maze(App *app, NamedDrawing *maze)
{
    add(keep_maze, on_maze_kept, (Job){app, .maze.drawing = *maze});
    *maze = (NamedDrawing){0};
}

/* It reads the file afresh, since another client may have changed it. */
static void change_recent(void *self)
{
    Job *job = self;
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

static void add_own_room(void *self)
{
    Job *job = self;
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
    add(add_own_room, report_failure, (Job){app, .recent.address = *address});
}

void saving_add_recent(App *app, const Address *address)
{
    add(change_recent, NULL, (Job){app, .recent = {*address, false}});
}

void saving_forget_recent(App *app, const Address *address)
{
    add(change_recent, report_failure, (Job){app, .recent = {*address, true}});
}
