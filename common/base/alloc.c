#include "common/base/alloc.h"

#include <stdio.h>
#include <stdlib.h>

void *alloc_checked(void *memory)
{
    if (!memory) {
        fputs("pacmates: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *alloc_zeroed(size_t count, size_t size)
{
    return alloc_checked(calloc(count ? count : 1, size));
}

void *alloc_resize(void *memory, size_t size)
{
    return alloc_checked(realloc(memory, size ? size : 1));
}
