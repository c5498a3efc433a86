/* The daily's dates and medals. A day is a UTC date, counted from 1970-01-01. */
#pragma once

#include "common/base/problem.h"

enum { SECONDS_PER_DAY = 24 * 60 * 60, NO_DAY = -1 };

/* As YYYY-MM-DD, which is the name of that day's maze. */
Phrase daily_date(int day);
/* Returns NO_DAY unless the text is such a date. */
int daily_day(const char *date);

enum { MEDAL_COUNT = 3 };
extern const char *const medal_words[MEDAL_COUNT];

/* The score that wins each medal, from bronze up. All are 0 until they are known. */
typedef struct {
    int scores[MEDAL_COUNT];
} Medals;

/* How many of them a score wins. */
int medals_won(const Medals *medals, int score);
