/* Comments in a maze file, for this folder only. */
#pragma once

#include "common/base/buffer.h"
#include "common/maze/files/legend.h"
#include "common/maze/files/source.h"

/* Copies the rest of the source into `text`, an empty buffer, without its comments, and points the
 * source at the copy. All that is left keeps its line and column. With no comment mark in it, the
 * source stays as it is. The caller frees the buffer. */
void comments_remove(Source *source, const Legend *legend, Buffer *text);
