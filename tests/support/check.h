/* cmocka, with the headers that it needs first. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* A test registers itself before main, and runs in the order of its file. */
#define TEST_BETWEEN(set_up, tear_down, name)                                                      \
    static void name(void **cmocka_state);                                                         \
    __attribute__((constructor(1000 + __LINE__))) static void register_##name(void)                \
    {                                                                                              \
        register_test(                                                                             \
            (struct CMUnitTest)cmocka_unit_test_setup_teardown(name, set_up, tear_down));          \
    }                                                                                              \
    static void name(void **cmocka_state __attribute__((unused)))
#define TEST(name) TEST_BETWEEN(NULL, NULL, name)

/* Each may stand once in a test program. */
extern CMFixtureFunction before_all, after_all;
#define BEFORE_ALL(function) CMFixtureFunction before_all = function
#define AFTER_ALL(function) CMFixtureFunction after_all = function

void register_test(struct CMUnitTest test);
/* Only a test program that takes arguments needs a main of its own, to call this. */
int run_all_tests(void);

void assert_text_contains(const char *text, const char *part, const char *file, int line);
#define assert_contains(text, part) assert_text_contains(text, part, __FILE__, __LINE__)
