#include "client/input/layout.h"

#include <utf8proc.h>

#include "common/base/array.h"

/* Input methods for Chinese and Japanese type wide forms of the ASCII characters. */
enum { FIRST_WIDE_FORM = 0xff01, LAST_WIDE_FORM = 0xff5e };

#define LETTER_KEYS "qwertyuiopasdfghjklzxcvbnm"

/* What a layout types, in lower case, and what a US keyboard has on the same keys. Where layouts of
 * one script disagree, the most widely used one wins. Scripts that run from right to left or that
 * combine are written as numbers, which an editor shows in their true order. */
static const struct {
    const uint_least32_t *typed;
    const char *latin;
} layouts[] = {
    /* Russian, whose letters most Cyrillic layouts keep in place */
    {U"йцукенгшщзфывапролдячсмить", LETTER_KEYS},
    /* Ukrainian and Belarusian */
    {U"іў", "so"},
    /* Greek, which has a semicolon on Q */
    {U"ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"},
    /* Georgian */
    {U"ქწერტყუიოპასდფგჰჯკლზხცვბნმ", LETTER_KEYS},
    /* Korean */
    {U"ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", LETTER_KEYS},
    /* Hebrew, which has a slash on Q, and an apostrophe or a geresh on W */
    {U"'\u05f3\u05e7\u05e8\u05d0\u05d8\u05d5\u05df\u05dd\u05e4\u05e9\u05d3\u05d2\u05db"
     U"\u05e2\u05d9\u05d7\u05dc\u05da\u05d6\u05e1\u05d1\u05d4\u05e0\u05de\u05e6",
     "wwertyuiopasdfghjklzxcvbnm"},
    /* Arabic */
    {U"\u0636\u0635\u062b\u0642\u0641\u063a\u0639\u0647\u062e\u062d\u0634\u0633\u064a\u0628"
     U"\u0644\u0627\u062a\u0646\u0645\u0626\u0621\u0624\u0631\ufefb\u0649\u0629",
     LETTER_KEYS},
    /* Persian, where it differs from Arabic */
    {U"\u06cc\u0638\u0637\u0632\u0630\u062f\u067e", "dzxcbnm"},
    /* The question mark of both, and their digits */
    {U"\u061f\u0660\u0661\u0662\u0663\u0664\u0665\u0666\u0667\u0668\u0669\u06f0\u06f1\u06f2"
     U"\u06f3\u06f4\u06f5\u06f6\u06f7\u06f8\u06f9",
     "?01234567890123456789"},
    /* Thai */
    {U"\u0e46\u0e44\u0e33\u0e1e\u0e30\u0e31\u0e35\u0e23\u0e19\u0e22\u0e1f\u0e2b\u0e01\u0e14"
     U"\u0e40\u0e49\u0e48\u0e32\u0e2a\u0e1c\u0e1b\u0e41\u0e2d\u0e34\u0e37\u0e17",
     LETTER_KEYS},
    /* Devanagari (InScript) */
    {U"\u094c\u0948\u093e\u0940\u0942\u092c\u0939\u0917\u0926\u091c\u094b\u0947\u094d\u093f"
     U"\u0941\u092a\u0930\u0915\u0924\u0946\u0902\u092e\u0928\u0935\u0932\u0938",
     LETTER_KEYS},
};

Key layout_latin_key(Key key)
{
    if (key >= FIRST_WIDE_FORM && key <= LAST_WIDE_FORM)
        key += '!' - FIRST_WIDE_FORM;
    if (utf8proc_codepoint_valid(key))
        key = utf8proc_tolower(key);
    for (int row = 0; row < COUNT_OF(layouts); row++)
        for (int i = 0; layouts[row].typed[i]; i++)
            if ((Key)layouts[row].typed[i] == key)
                return layouts[row].latin[i];
    return key;
}
