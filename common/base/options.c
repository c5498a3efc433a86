#include "common/base/options.h"

#include <assert.h>
#include <getopt.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "common/base/buffer.h"
#include "common/base/numbers.h"

/* What getopt_long returns. Ours lie past every character, so none passes for a short option. */
enum { CODE_WORD = 1, CODE_HELP = 256, CODE_VERSION, CODE_FIRST_OPTION };

enum { HELP_COLUMN = 20 };

static void print_row(FILE *out, const char *name, const char *value, const char *help)
{
    int used = fprintf(out, "  %s%s%s", name, value ? " " : "", value ? value : "");
    fprintf(out, "%*s%s\n", max_int(HELP_COLUMN - used, 2), "", help);
}

void options_print_help(const CommandLineSpec *spec, FILE *out)
{
    fprintf(out, "%s\n", spec->opening);
    for (int i = 0; i < spec->command_count; i++) {
        const CommandSpec *command = &spec->commands[i];
        if (command->help)
            print_row(out, command->name, command->operand, command->help);
    }
    for (int i = 0; i < spec->option_count; i++) {
        const OptionSpec *option = &spec->options[i];
        if (option->heading)
            fprintf(out, "\n%s%s", option->heading, option->heading[0] ? "\n" : "");
        print_row(out, option->name, option->value, option->help);
    }
    fputc('\n', out);
    print_row(out, "-h, --help", NULL, "show this text");
    print_row(out, "--version", NULL, "show the version");
    fprintf(out, "\n%s", spec->closing);
}

static bool take_word(const CommandLineSpec *spec, char *word, int position, CommandLine *line,
                      Problem *problem)
{
    if (spec->command_count == 0)
        return problem_set(problem, "\"%.80s\" is not an option.", word);
    const CommandSpec *command = &spec->commands[line->command];
    int most = spec->wordy_commands & COMMAND_BIT(line->command) ? MAX_OPERAND_WORDS : 1;
    if (position > 0 && position <= most && command->operand) {
        line->words[line->word_count++] = word;
        line->operand = line->words[0];
        return true;
    }
    if (position > 0) /* not quoted, since it may hold a key */
        return problem_set(problem, "Too many arguments for %s.", command->name);
    for (line->command = 0; line->command < spec->command_count; line->command++)
        if (strcasecmp(word, spec->commands[line->command].name) == 0)
            return true;
    return problem_set(problem, "There is no command \"%.80s\".", word);
}

static bool take_option(const CommandLineSpec *spec, int index, CommandLine *line, Problem *problem)
{
    const OptionSpec *option = &spec->options[index];
    int64_t number = 0;
    if (option->high && !parse_integer(optarg, option->low, option->high, &number))
        return problem_set(problem,
                           "%s takes a number from %" PRId64 " to %" PRId64 ", not \"%.80s\".",
                           option->name, option->low, option->high, optarg);
    line->given[index] = true;
    if (option->given)
        *option->given = true;
    if (option->text)
        *option->text = optarg;
    if (option->number)
        *option->number = (int)number;
    if (option->seed)
        *option->seed = (uint64_t)number;
    return !option->value || *optarg || problem_set(problem, "%s can't be empty.", option->name);
}

static bool refuse_option(int code, const char *word, Problem *problem)
{
    if (code == ':')
        return problem_set(problem, "%.80s needs a value.", word);
    if (optopt > 0 && optopt < CODE_HELP)
        return problem_set(problem, "There is no option -%c.", optopt);
    return problem_set(problem, "There is no option %.80s.", word);
}

static bool fits_command(const CommandLineSpec *spec, const CommandLine *line, int words,
                         Problem *problem)
{
    if (spec->command_count == 0)
        return true;
    if (words == 0 && spec->needs_command)
        return problem_set(problem, "Name a command.");
    const CommandSpec *command = &spec->commands[line->command];
    for (int i = 0; i < spec->option_count; i++) {
        const OptionSpec *option = &spec->options[i];
        if (line->given[i] && option->commands && !(option->commands & COMMAND_BIT(line->command)))
            return problem_set(problem, "%s does not go with %s.", option->name, command->name);
    }
    if (command->operand && command->operand[0] != '[' && !line->operand)
        return problem_set(problem, "%s needs %s %s.", command->name,
                           strchr("AEIOU", command->operand[0]) ? "an" : "a", command->operand);
    return true;
}

OptionsOutcome options_parse(const CommandLineSpec *spec, int argc, char **argv, CommandLine *line,
                             Problem *problem)
{
    assert(spec->option_count <= MAX_OPTIONS);
    struct option known[MAX_OPTIONS + 3] = {{"help", no_argument, NULL, CODE_HELP},
                                            {"version", no_argument, NULL, CODE_VERSION}};
    for (int i = 0; i < spec->option_count; i++)
        known[i + 2] = (struct option){spec->options[i].name + strlen("--"),
                                       spec->options[i].value ? required_argument : no_argument,
                                       NULL, CODE_FIRST_OPTION + i};
    *line = (CommandLine){0};
    int words = 0;
    bool good = true;
    optind = 0;
    for (int code; good && (code = getopt_long(argc, argv, "-:h", known, NULL)) != -1;) {
        if (code == CODE_HELP || code == 'h') {
            options_print_help(spec, stdout);
            return OPTIONS_DONE;
        }
        if (code == CODE_VERSION) {
            puts(spec->version);
            return OPTIONS_DONE;
        }
        if (code == CODE_WORD)
            good = take_word(spec, optarg, words++, line, problem);
        else if (code >= CODE_FIRST_OPTION)
            good = take_option(spec, code - CODE_FIRST_OPTION, line, problem);
        else
            good = refuse_option(code, argv[optind - 1], problem);
    }
    for (; good && optind < argc; optind++) /* those after "--" */
        good = take_word(spec, argv[optind], words++, line, problem);
    return good && fits_command(spec, line, words, problem) ? OPTIONS_RUN : OPTIONS_WRONG;
}

bool options_choose(const char *called, const char *text, const char *const *words, int word_count,
                    int *choice, Problem *problem)
{
    if (!text)
        return true;
    for (int i = 0; i < word_count; i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *choice = i;
            return true;
        }
    }
    Buffer list = {0};
    buffer_append_choices(&list, words, word_count);
    problem_set(problem, "%s takes %s.", called, list.bytes);
    buffer_free(&list);
    return false;
}
