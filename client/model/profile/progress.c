#include "client/model/profile/progress.h"

#include <string.h>

#include "common/base/numbers.h"

static const char *const star_words[STARS_PER_STAGE] = {"cleared", "no-life-lost", "under-par"};

bool progress_merge(Progress *progress, const Progress *more)
{
    int before = progress_count_stars(progress);
    for (int i = 0; i < JOURNEY_STAGES; i++)
        progress->stars[i] |= more->stars[i];
    return progress_count_stars(progress) > before;
}

int progress_count_stars(const Progress *progress)
{
    int count = 0;
    for (int i = 0; i < JOURNEY_STAGES; i++)
        for (int star = 0; star < STARS_PER_STAGE; star++)
            count += progress->stars[i] >> star & 1;
    return count;
}

int progress_reached(const Progress *progress)
{
    int cleared = JOURNEY_STAGES;
    while (cleared > 0 && !(progress->stars[cleared - 1] & STAR_CLEARED))
        cleared--;
    return min_int(cleared + 1, JOURNEY_STAGES);
}

int progress_next_stage(const Progress *progress)
{
    for (int i = 0; i < JOURNEY_STAGES; i++)
        if (!(progress->stars[i] & STAR_CLEARED))
            return i + 1;
    return 1;
}

int progress_step_on_map(const Progress *progress, int stage, Action action)
{
    int wanted = stage + action_columns_right(action) + STAGES_PER_WORLD * action_rows_down(action);
    return clamp_int(wanted, 1, progress_reached(progress));
}

static Phrase line_of_star(int stage, int star)
{
    return phrase_format("stage %d %s", stage, star_words[star]);
}

static void read_line(const char *line, size_t length, Progress *progress)
{
    while (length > 0 && (line[length - 1] == '\r' || line[length - 1] == ' '))
        length--;
    for (int i = 0; i < JOURNEY_STAGES; i++) {
        for (int star = 0; star < STARS_PER_STAGE; star++) {
            Phrase known = line_of_star(i + 1, star);
            if (strlen(known.text) == length && memcmp(known.text, line, length) == 0)
                progress->stars[i] |= 1 << star;
        }
    }
}

Progress progress_read(const Buffer *text)
{
    Progress progress = {0};
    for (size_t start = 0, end = 0; start < text->length; start = ++end) {
        while (end < text->length && text->bytes[end] != '\n')
            end++;
        read_line(text->bytes + start, end - start, &progress);
    }
    return progress;
}

void progress_add_to_text(const Progress *progress, Buffer *text)
{
    Progress written = progress_read(text);
    if (text->length == 0)
        buffer_append_text(text, "pacmates journey 1\n");
    if (text->bytes[text->length - 1] != '\n')
        buffer_append_text(text, "\n");
    for (int i = 0; i < JOURNEY_STAGES; i++)
        for (int star = 0; star < STARS_PER_STAGE; star++)
            if ((progress->stars[i] & ~written.stars[i]) >> star & 1)
                buffer_printf(text, "%s\n", line_of_star(i + 1, star).text);
}
