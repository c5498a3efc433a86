/* The file that is being edited. */
#pragma once

#include <limits.h>

#include "common/maze/maze.h"

enum { DOCUMENT_DIGEST_SIZE = 27 };

typedef struct {
    char path[PATH_MAX];     /* absolute, with every symlink followed */
    char name[NAME_MAX + 1]; /* printable */
    Buffer contents;         /* as last read or written; empty for a new file */
    Grid rows;               /* what they hold; with no tiles for a new file */
    const char *line_end;    /* the file's own, which saving keeps */
    bool other_form;         /* saving those rows would give other contents */
    /* Of the contents that the changes were made to; empty if there was no file. */
    char base_digest[DOCUMENT_DIGEST_SIZE];
} Document;

/* A file that is missing or empty is new. On failure there is nothing to free. */
bool document_open(Document *document, const char *path, const char *legend, Problem *problem);
/* The same for a file that is to be replaced, which therefore need not hold a maze. */
bool document_name(Document *document, const char *path, Problem *problem);
void document_free(Document *document);
/* Reads a maze that is small enough to edit. */
bool document_read_rows(const char *text, size_t length, const char *name, const char *legend,
                        Grid *rows, Problem *problem);

bool document_holds(const Document *document, const Grid *rows);
/* Whether another program has written the file since the changes began. */
bool document_is_stale(const Document *document);
/* Writes aside and renames. The file keeps its permissions. */
bool document_save(Document *document, const Grid *rows, Problem *problem);
