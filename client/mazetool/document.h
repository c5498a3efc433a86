/* The file that is being edited, and the draft that keeps its unsaved changes. */
#pragma once

#include <limits.h>

#include "common/maze/maze.h"

typedef struct {
    char path[PATH_MAX];     /* absolute, with every link followed */
    char name[NAME_MAX + 1]; /* printable */
    Buffer contents;         /* as last read or written; empty for a new file */
    Grid rows;               /* what they hold; with no tiles for a new file */
    bool other_form;         /* saving those rows would give other contents */
} Document;

/* A file that is missing or empty is new. On failure there is nothing to free. */
bool document_open(Document *document, const char *path, const char *legend, Problem *problem);
/* The same for a file that is to be replaced, which therefore need not hold a maze. */
bool document_name(Document *document, const char *path, Problem *problem);
void document_free(Document *document);

bool document_holds(const Document *document, const Grid *rows);
/* Whether another program has written the file since. */
bool document_is_stale(const Document *document);
/* Writes aside and renames. The file keeps its permissions. */
bool document_save(Document *document, const Grid *rows, Problem *problem);

/* Keeps `rows` as the draft. NULL drops the draft. */
bool document_keep_draft(const Document *document, const Grid *rows, Problem *problem);
/* The draft of the file at this absolute path, or a grid with no tiles. */
Grid document_read_draft(const char *path);
/* Calls `found` with the path of each file that has a draft. */
void document_list_drafts(void (*found)(void *self, const char *path), void *self);
