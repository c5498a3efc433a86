/* Command lines. A program describes its own in constant tables, from which come both the parser
 * and the help. Each option names the variables that it sets. */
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
    unsigned commands; /* the set that takes it, or 0 for all */
    /* If the option is given, the parser stores through each of these that is not NULL. */
    bool *given;
    const char **text;
    int *number;
    uint64_t *seed;
    int64_t low, high;   /* the range of a number or a seed, or both 0 for text */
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

/* Strings point into argv. */
typedef struct {
    int command;
    const char *operand; /* its first word, or NULL */
    char *words[MAX_OPERAND_WORDS];
    int word_count;
    bool given[MAX_OPTIONS]; /* by the table of options */
} CommandLine;

/* OPTIONS_DONE means that the help or the version was printed. */
typedef enum { OPTIONS_RUN, OPTIONS_DONE, OPTIONS_WRONG } OptionsOutcome;

OptionsOutcome options_parse(const CommandLineSpec *spec, int argc, char **argv, CommandLine *line,
                             Problem *problem);
void options_print_help(const CommandLineSpec *spec, FILE *out);

/* Sets `choice` to the index of `text` among `words`, in any case. With no text, it does nothing.
 * `called` is what a problem calls the option. */
bool options_choose(const char *called, const char *text, const char *const *words, int word_count,
                    int *choice, Problem *problem);
