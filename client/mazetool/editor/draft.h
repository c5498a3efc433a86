/* A draft keeps unsaved changes aside, so that they outlive the editor. Each editor writes its own,
 * and holds a lock on it for as long as it runs. No other editor sees a draft that is held. */
#pragma once

#include <dirent.h>
#include <stdio.h>

#include "client/mazetool/editor/document.h"

typedef struct {
    Path path;                              /* It is empty while there is no draft. */
    char base_digest[DOCUMENT_DIGEST_SIZE]; /* This is the Document's, as draft_find read it. */
    FILE *lock;
} Draft;

bool draft_keep(Draft *draft, const Document *document, const Grid *rows, Problem *problem);
/* Deletes it. */
void draft_drop(Draft *draft);
/* Leaves it to the next editor. */
void draft_release(Draft *draft);
/* Returns the rows of the newest draft of the file at this absolute path, or a grid with no tiles.
 * `draft` starts zeroed, and then holds that draft. */
Grid draft_find(const char *document_path, Draft *draft);

/* A scan goes through the drafts that no editor holds. Zero it. */
typedef struct {
    DIR *folder;
    Draft draft;
    Buffer contents; /* They start with the path of the draft's file, and a NUL. */
} DraftScan;

/* Lets go of one draft and takes the next. After the last, it frees the scan and returns false. */
bool draft_scan(DraftScan *scan);
