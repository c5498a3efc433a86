#include "common/key_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "common/text.h"

static const char byte_order_mark[] = "\xef\xbb\xbf";
static const char blanks[] = " \t\r\n";

bool key_file_read(const char *path, char *key, size_t key_size, Problem *problem)
{
    char text[1024];
    FILE *file = fopen(path, "r");
    if (!file)
        return problem_set(problem, "The key file %s can't be read: %s.", path, strerror(errno));
    size_t size = fread(text, 1, sizeof text - 1, file);
    fclose(file);
    text[size] = '\0';

    char *word = text + (strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0);
    word += strspn(word, blanks);
    size_t length = 0;
    while (word[length] > ' ' && word[length] <= '~' && word[length] != '@')
        length++;
    if (length == 0 || length >= key_size ||
        word + length + strspn(word + length, blanks) != text + size)
        return problem_set(problem,
                           "The key file %s must hold one word of at most %zu ASCII characters, "
                           "with no @.",
                           path, key_size - 1);
    word[length] = '\0';
    text_copy(key, key_size, word);
    return true;
}
