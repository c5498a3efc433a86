#include "client/model/menus/settings_page.h"

#include "client/input/keymap.h"
#include "common/base/text.h"
#include "common/grid/grid.h"

static void type_name(SettingsPage *page, Key key)
{
    if (keymap_action(KEYS_FORM, key) == ACTION_ACCEPT)
        page->editing = !settings_set(&page->settings, SETTING_NAME, page->typed_name.text, "Name",
                                      &page->problem);
    else
        field_press(&page->typed_name, key, NAME_COLUMNS);
}

static void take_key(SettingsPage *page, Key pressed)
{
    KeyChoices *keys = &page->settings.keys;
    Key key = key_choice_of_press(pressed);
    if (!key) {
        problem_set(&page->problem, "Press a letter, a digit, a sign, Space or an arrow.");
        return;
    }
    page->editing = false;
    KeyBind other = key_choices_set(keys, setting_job(page->row), key);
    if (other != BIND_COUNT)
        problem_set(&page->notice, "\"%s\" had that key, so it now has %s.", key_binds[other].label,
                    keymap_name_of_key(key_choices_get(keys, other)).text);
}

static void change_row(SettingsPage *page, Action action)
{
    if (page->row < SETTING_COUNT && setting_spec(page->row).words) {
        settings_turn(&page->settings, page->row, action == ACTION_LEFT ? -1 : 1);
    } else if (action == ACTION_ACCEPT && page->row == SETTINGS_RESET_ROW) {
        page->settings.keys = (KeyChoices){0};
        problem_set(&page->notice, "Every key is the usual one again.");
    } else if (action == ACTION_ACCEPT) {
        page->editing = true;
        TEXT_COPY(page->typed_name.text, page->settings.name);
    }
}

bool settings_page_press(SettingsPage *page, Key key)
{
    if (key == PRESS_SUSPEND || key == PRESS_CONTINUE || (page->editing && key_is_wheel(key)))
        return true;
    page->problem.text[0] = page->notice.text[0] = '\0';
    if (!page->editing) {
        Action action = keymap_action(KEYS_LIST, key);
        page->row = wrap_once(page->row + action_rows_down(action), SETTINGS_ROW_COUNT);
        if (action == ACTION_ACCEPT || action_columns_right(action))
            change_row(page, action);
        return action != ACTION_BACK && action != ACTION_QUIT;
    }
    if (keymap_action(KEYS_FORM, key) == ACTION_BACK)
        page->editing = false;
    else if (page->row == SETTING_NAME)
        type_name(page, key);
    else
        take_key(page, key);
    return true;
}
