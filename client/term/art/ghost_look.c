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
    {EYES_CROSSED, OWN_INK, u"@ @", INK_DARK, u"*@*", OWN_INK, false},      /* stunned */
    {EYES_AFRAID, INK_BRIGHT, u"•!•", INK_ALERT, u"~!~", INK_ALERT, false}, /* flashing */
};

static_assert(COUNT_OF(ghost_looks) == LOOK_COUNT, "Each state of a ghost needs a look.");
