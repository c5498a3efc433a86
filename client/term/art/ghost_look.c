#include "client/term/art/ghost_look.h"

#include <assert.h>
#include <stddef.h>

#include "common/base/array.h"

/* The rows have no designators, so that a missing one fails the build. */
const GhostLook ghost_looks[] = {
    {EYES_DROWSY, OWN_INK, u"━ ━", INK_DARK, u"_ _", OWN_INK, false},       /* in the box */
    {EYES_ROUND, OWN_INK, u"● ●", INK_BRIGHT, u"/ \\", OWN_INK, false},     /* wandering */
    {EYES_FROWNING, OWN_INK, u"■ ■", INK_BRIGHT, u"! !", OWN_INK, false},   /* chasing */
    {EYES_AFRAID, INK_HUNTED, u"•~•", INK_DOT, u"~w~", INK_BRIGHT, true},   /* hunted */
    {EYES_SQUARE, NO_BODY, u"■ ■", INK_BRIGHT, NULL, INK_BRIGHT, false},    /* returning */
    {EYES_CROSSED, INK_FAINT, u"@ @", INK_DARK, u"*@*", OWN_INK, false},    /* stunned */
    {EYES_DROWSY, OWN_INK, u"━ ━", INK_DARK, u"-_-", OWN_INK, false},       /* waking */
    {EYES_FROWNING, OWN_INK, u"■ ■", INK_BRIGHT, u">_<", OWN_INK, false},   /* stalking */
    {EYES_AFRAID, OWN_INK, u"▼!▼", INK_BRIGHT, u">!<", OWN_INK, false},     /* warning */
    {EYES_FROWNING, INK_BRIGHT, u"▼O▼", INK_DARK, u">O<", INK_DARK, false}, /* striking */
    {EYES_AFRAID, INK_HUNTED, u"•~•", INK_DOT, u"o~o", INK_BRIGHT, true},   /* exposed */
    {EYES_CROSSED, INK_KEY, u"@~@", INK_DARK, u"@~@", INK_DARK, false},     /* pinned */
    {EYES_CROSSED, INK_FAINT, u"X X", INK_DARK, u"XoX", INK_DARK, false},   /* reeling */
    {EYES_CROSSED, INK_SHADOW, u"X_X", INK_DARK, u"X_X", INK_DARK, false},  /* beaten */
    {EYES_AFRAID, INK_BRIGHT, u"•!•", INK_ALERT, u"~!~", INK_ALERT, false}, /* flashing */
};

static_assert(COUNT_OF(ghost_looks) == LOOK_COUNT, "Each state of a ghost needs a look.");
