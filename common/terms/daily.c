#include "common/terms/daily.h"

#include <string.h>
#include <time.h>

const char *const medal_words[] = {"bronze", "silver", "gold"};

Phrase daily_date(int day)
{
    Phrase date = {""};
    time_t start = (time_t)day * SECONDS_PER_DAY;
    strftime(date.text, sizeof date.text, "%Y-%m-%d", gmtime_r(&start, &(struct tm){0}));
    return date;
}

int daily_day(const char *date)
{
    struct tm fields = {0};
    if (!strptime(date, "%Y-%m-%d", &fields))
        return NO_DAY;
    int day = (int)(timegm(&fields) / SECONDS_PER_DAY);
    return day >= 0 && strcmp(daily_date(day).text, date) == 0 ? day : NO_DAY;
}

int medals_won(const Medals *medals, int score)
{
    int won = 0;
    while (won < MEDAL_COUNT && medals->scores[won] > 0 && score >= medals->scores[won])
        won++;
    return won;
}
