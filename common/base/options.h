/* Command lines. A program describes its own in constant tables, from which come both the parser
 * and the help. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "common/base/problem.h"

enum { MAX_OPTIONS = 32, MAX_OPERAND_WORDS = 256 };

/* A command's bit in a set of commands. */
#define COMMAND_BIT(index) (1U << (index))

typedef struct {
    const char *name;
    const char *operand; /* such as "FILE", or "[FILE]" if it can be left out, or NULL */
    const char *help;    /* NULL keeps it out of the help */
} CommandSpec;

typedef struct {
    const char *name;  /* with its dashes */
    const char *value; /* such as "N", or NULL if it takes none */
    const char *help;
    unsigned commands;   /* the set that takes it, or 0 for all */
    int64_t low, high;   /* the range of a number, or both 0 for text */
    const char *heading; /* starts a new group in the help, and may be empty */
} OptionSpec;

typedef struct {
    const char *opening, *closing; /* the help's first and last lines */
    const char *version;           /* the line that --version prints */
    const CommandSpec *commands;
    int command_count;
    bool needs_command;      /* otherwise the first is the default */
    unsigned wordy_commands; /* the set whose operand may come as several words */
    const OptionSpec *options;
    int option_count;
} CommandLineSpec;

/* Strings point into argv. The arrays follow the table of options. */
typedef struct {
    int command;
    const char *operand; /* its first word, or NULL */
    char *words[MAX_OPERAND_WORDS];
    int word_count;
    const char *texts[MAX_OPTIONS]; /* NULL if not given, and "" if it takes no value */
    int64_t numbers[MAX_OPTIONS];
} CommandLine;

/* OPTIONS_DONE means that the help or the version was printed. */
typedef enum { OPTIONS_RUN, OPTIONS_DONE, OPTIONS_WRONG } OptionsOutcome;

OptionsOutcome options_parse(const CommandLineSpec *spec, int argc, char **argv, CommandLine *line,
                             Problem *problem);
void options_print_help(const CommandLineSpec *spec, FILE *out);

/* Sets `choice` to the index of the option's value among `words`, unless the option was not given.
 */
bool options_choice(const CommandLineSpec *spec, const CommandLine *line, int option,
                    const char *const *words, int word_count, int *choice, Problem *problem);

static inline int64_t options_number(const CommandLine *line, int option, int64_t otherwise)
{
    return line->texts[option] ? line->numbers[option] : otherwise;
}
