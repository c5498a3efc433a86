/* Unsaved changes, kept aside so that they outlive the editor. Each editor writes a draft of its
 * own, so two on one file lose nothing to each other. */
#pragma once

#include "client/mazetool/document.h"

typedef struct {
    char path[PATH_MAX];                    /* empty while there is none */
    char base_digest[DOCUMENT_DIGEST_SIZE]; /* as draft_find read it: see Document */
} Draft;

bool draft_keep(Draft *draft, const Document *document, const Grid *rows, Problem *problem);
void draft_drop(Draft *draft);
/* The rows of the newest draft of the file at this absolute path, or a grid with no tiles. */
Grid draft_find(const char *document_path, Draft *draft);
/* Calls `found` with the path of the file that each draft is of. */
void draft_list(void (*found)(void *self, const char *document_path), void *self);
