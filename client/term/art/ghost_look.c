#include "client/term/art/ghost_look.h"

#include <assert.h>
#include <stddef.h>

#include "common/base/array.h"

/* The rows have no designators, so that a missing one fails the build. */
const GhostLook ghost_looks[] = {
    {EYES_DROWSY, OWN_INK, false, u"━ ━", INK_DARK, u"_ _", OWN_INK},       /* in the box */
    {EYES_ROUND, OWN_INK, false, u"● ●", INK_BRIGHT, u"/ \\", OWN_INK},     /* wandering */
    {EYES_FROWNING, OWN_INK, false, u"■ ■", INK_BRIGHT, u"! !", OWN_INK},   /* chasing */
    {EYES_AFRAID, INK_HUNTED, true, u"•~•", INK_DOT, u"~w~", INK_BRIGHT},   /* hunted */
    {EYES_SQUARE, NO_BODY, false, u"■ ■", INK_BRIGHT, NULL, INK_BRIGHT},    /* returning */
    {EYES_CROSSED, OWN_INK, false, u"@ @", INK_DARK, u"*@*", OWN_INK},      /* stunned */
    {EYES_AFRAID, INK_BRIGHT, false, u"•!•", INK_ALERT, u"~!~", INK_ALERT}, /* flashing */
};

static_assert(COUNT_OF(ghost_looks) == LOOK_COUNT, "Each state of a ghost needs a look.");
