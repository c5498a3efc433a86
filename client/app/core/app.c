#include "client/app/core/app.h"

#include <stdlib.h>

#include "client/input/keymap.h"
#include "common/base/text.h"

static Looks looks_of(const Settings *settings)
{
    static const Graphics graphics[] = {[WORD_AUTO] = GRAPHICS_AUTO,
                                        [WORD_PIXELS] = GRAPHICS_PIXELS,
                                        [WORD_CELLS] = GRAPHICS_CELLS,
                                        [WORD_KITTY] = GRAPHICS_KITTY,
                                        [WORD_SIXEL] = GRAPHICS_SIXEL};
    return (Looks){graphics[settings->words[SETTING_GRAPHICS]],
                   settings->words[SETTING_EFFECTS] == WORD_CALM,
                   settings->words[SETTING_COLOURS] == WORD_COLOUR_BLIND};
}

void app_apply_settings(App *app)
{
    Settings settings = client_options_apply(app->options, app->settings);
    TEXT_COPY(app->name, settings.name[0] ? settings.name : app->options->login_name);
    keymap_choose(&settings.keys);
    /* Over ssh, the speakers are in another room than the player. */
    int sound = settings.words[SETTING_SOUND];
    app->audio.on = sound == WORD_SOUND_ON || (sound == WORD_AUTO && !getenv("SSH_CONNECTION"));
    app->audio.forbidden = app->is_guest;
    app->audio.volume = settings.words[SETTING_VOLUME] + 1;
    ui_loop_restyle(&app->ui, looks_of(&settings));
}

void app_prepare_console(App *app)
{
    const ClientOptions *options = app->options;
    app->ui = (UiLoop){.loop = &app->loop, .ascii = options->ascii, .is_distant = app->is_guest};
    Settings settings = client_options_apply(options, app->settings);
    ui_loop_restyle(&app->ui, looks_of(&settings));
}

bool app_run_screen(App *app, const Activity *activity, void *screen)
{
    bool shown = ui_loop_run(&app->ui, activity, screen, &app->problem);
    audio_stop(&app->audio);
    return shown;
}

bool app_start_server(App *app, const ChildOptions *child)
{
    ClientOptions chosen = *app->options;
    chosen.internet = child->internet;
    if (child->own_mazes)
        chosen.maze = chosen.legend = NULL;
    const char *arguments[1 + MAX_SERVER_FLAGS] = {SERVER_PROGRAM};
    client_options_for_server(&chosen, child->command, arguments + 1);
    return child_start(&app->child, &app->loop, arguments, &app->problem);
}
