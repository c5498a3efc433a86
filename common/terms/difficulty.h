#pragma once

typedef enum { DIFFICULTY_EASY, DIFFICULTY_NORMAL, DIFFICULTY_HARD } Difficulty;

enum { DIFFICULTY_COUNT = 3 };

extern const char *const difficulty_names[DIFFICULTY_COUNT];
