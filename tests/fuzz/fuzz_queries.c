/* Any bytes are either a list of queries, in the order of their lines, or a printable reason. */
#include <assert.h>
#include <string.h>

#include "client/mazetool/solver/queries.h"
#include "common/base/problem.h"
#include "common/base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    QueryList list;
    Problem problem = {0};
    if (!queries_parse((const char *)data, size, "fuzz", &list, &problem)) {
        char printable[sizeof problem.text];
        text_sanitize(problem.text, printable, sizeof printable);
        assert(*printable && strcmp(printable, problem.text) == 0);
        return 0;
    }
    assert(list.count > 0);
    for (int i = 1; i < list.count; i++)
        assert(list.rows[i].line > list.rows[i - 1].line);
    queries_free(&list);
    return 0;
}
