/* Memory. Every size is capped before it gets here, so running out ends the program. None of these
 * returns NULL, and the caller frees. */
#pragma once

#include <stddef.h>

void *alloc_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *alloc_resize(void *memory, size_t size) __attribute__((returns_nonnull));
/* For memory that a library allocated. */
void *alloc_checked(void *memory) __attribute__((returns_nonnull));
