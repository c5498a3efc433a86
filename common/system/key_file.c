#include "common/system/key_file.h"

#include <string.h>

#include "common/base/text.h"
#include "common/system/file.h"

enum { MAX_FILE_BYTES = 64 * 1024 };

static const char blanks[] = " \t\r\n";

static bool take_word(Buffer *text, char *key, size_t key_size)
{
    char *word = text->bytes + file_bom_length(text->bytes, text->length);
    word += strspn(word, blanks);
    size_t length = 0;
    while (word[length] > ' ' && word[length] <= '~' && word[length] != '@')
        length++;
    if (length == 0 || length >= key_size ||
        word + length + strspn(word + length, blanks) != text->bytes + text->length)
        return false;
    word[length] = '\0';
    text_copy(key, key_size, word);
    return true;
}

bool key_file_read(const char *path, char *key, size_t key_size, Problem *problem)
{
    Buffer text = {0};
    int error = file_read(path, MAX_FILE_BYTES, &text);
    bool taken = !error && take_word(&text, key, key_size);
    buffer_free(&text);
    if (error)
        return problem_set(problem, "The key file %s can't be read: %s.", path, strerror(error));
    return taken ||
           problem_set(problem,
                       "The key file %s must hold one word of at most %zu ASCII characters, "
                       "with no @.",
                       path, key_size - 1);
}
