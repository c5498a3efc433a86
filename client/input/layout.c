#include "client/input/layout.h"

Key layout_latin_key(Key key)
{
    return key_lower(key);
}
