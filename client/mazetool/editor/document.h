/* A document is the file that is being edited. */
#pragma once

#include "common/maze/maze.h"
#include "common/system/path.h"

enum { DOCUMENT_DIGEST_SIZE = 27 };

typedef struct {
    Path path;               /* It is absolute, with every symlink followed. */
    char name[NAME_MAX + 1]; /* It is safe to print. */
    Buffer contents;         /* They are as last read or written, and empty for a new file. */
    Grid rows;               /* These are what the contents hold. A new file has no tiles. */
    const char *line_end;    /* Saving keeps the file's own. */
    bool other_form;         /* Saving those rows would give other contents. */
    /* This names the contents that the changes were made to. It is empty if there was no file. */
    char base_digest[DOCUMENT_DIGEST_SIZE];
} Document;

/* A file that is missing or empty is new. On failure there is nothing to free. */
bool document_open(Document *document, const char *path, const char *legend, Problem *problem);
/* Does the same for a file that is to be replaced, which therefore need not hold a maze. */
bool document_name(Document *document, const char *path, Problem *problem);
void document_free(Document *document);
/* Reads a maze that is small enough to edit. */
bool document_read_rows(const char *text, size_t length, const char *name, const char *legend,
                        Grid *rows, Problem *problem);

bool document_holds(const Document *document, const Grid *rows);
/* Returns whether another program has written the file since the changes began. */
bool document_is_stale(const Document *document);
/* Writes aside and renames. The file keeps its permissions. */
bool document_save(Document *document, const Grid *rows, Problem *problem);
