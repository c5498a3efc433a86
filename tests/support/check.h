/* cmocka, with the headers that it needs first. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(void **cmocka_state __attribute__((unused)))

void assert_text_contains(const char *text, const char *part, const char *file, int line);
#define assert_contains(text, part) assert_text_contains(text, part, __FILE__, __LINE__)
