/* The database's format. */
#pragma once

enum { APPLICATION_ID = 0x5041434d /* "PACM" */, SCHEMA_VERSION = 3 };

/* Step N takes a file from version N to the next. A new file goes through all of them, so a step
 * that was released never changes. */
extern const char *const schema_steps[SCHEMA_VERSION];
