#include "tests/support/check.h"

#include <string.h>

#include "common/base/alloc.h"

__attribute__((weak)) CMFixtureFunction before_all, after_all;
static struct CMUnitTest *tests;
static size_t test_count;

void register_test(struct CMUnitTest test)
{
    tests = alloc_resize(tests, (test_count + 1) * sizeof *tests);
    tests[test_count++] = test;
}

int run_all_tests(void)
{
    return _cmocka_run_group_tests("tests", tests, test_count, before_all, after_all);
}

__attribute__((weak)) int main(void)
{
    return run_all_tests();
}

void assert_text_contains(const char *text, const char *part, const char *file, int line)
{
    if (strstr(text, part))
        return;
    print_error("\"%s\" is not in:\n%s\n", part, text);
    _fail(file, line);
}
