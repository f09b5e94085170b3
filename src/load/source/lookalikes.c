#include "load/source/source.h"

#include "core/base/memory.h"
#include "core/base/utf8.h"

static const char STRAIGHTEN[] = "type a straight one, \", or none",
                  RESPACE[] = "type a plain space, or delete it", DELETE[] = "delete it",
                  HYPHEN[] = "type a plain hyphen, -";

// The joiners U+200C and U+200D are not here: several scripts spell words with them.
static const struct {
    uint32_t first, last;
    LookalikeKinds kind;
    const char *name, *fix;
} LOOKALIKES[] = {
    {0x00a0, 0x00a0, LOOKALIKE_SPACE, "a non-breaking space", RESPACE},
    {0x00ab, 0x00ab, LOOKALIKE_QUOTE, "an angled quote", STRAIGHTEN},
    {0x00ad, 0x00ad, LOOKALIKE_SPACE, "an unseen soft hyphen", DELETE},
    {0x00bb, 0x00bb, LOOKALIKE_QUOTE, "an angled quote", STRAIGHTEN},
    {0x2000, 0x200a, LOOKALIKE_SPACE, "a typesetter's space", RESPACE},
    {0x200b, 0x200b, LOOKALIKE_SPACE, "a zero-width space", DELETE},
    {0x200e, 0x200f, LOOKALIKE_SPACE, "an unseen mark of direction", DELETE},
    {0x2010, 0x2015, LOOKALIKE_DASH, "a typesetter's dash", HYPHEN},
    {0x2018, 0x201f, LOOKALIKE_QUOTE, "a curly quote", STRAIGHTEN},
    {0x202f, 0x202f, LOOKALIKE_SPACE, "a non-breaking space", RESPACE},
    {0x2060, 0x2060, LOOKALIKE_SPACE, "a zero-width space", DELETE},
    {0x2212, 0x2212, LOOKALIKE_DASH, "a Unicode minus", HYPHEN},
    {0x3000, 0x3000, LOOKALIKE_SPACE, "a full-width space", RESPACE},
    {0xfeff, 0xfeff, LOOKALIKE_SPACE, "an unseen byte-order mark", DELETE},
    {0xff0c, 0xff0c, LOOKALIKE_STOP, "a full-width comma", "type a plain comma and a space"},
    {0xff0d, 0xff0d, LOOKALIKE_DASH, "a full-width dash", HYPHEN},
    {0xff1a, 0xff1a, LOOKALIKE_STOP, "a full-width colon", "type a plain colon and a space"},
};

const char *lookalike_at(Arena *arena, const char *text, unsigned kinds) {
    uint32_t character = *text ? utf8_next(&text) : 0;
    for (int i = 0; i < COUNT_OF(LOOKALIKES) && character >= LOOKALIKES[i].first; i++)
        if (character <= LOOKALIKES[i].last && kinds & LOOKALIKES[i].kind)
            return arena_format(arena, "there is %s (U+%04X) here; %s", LOOKALIKES[i].name,
                                (unsigned)character, LOOKALIKES[i].fix);
    return NULL;
}

const char *lookalike_in(Arena *arena, const char *text, unsigned kinds) {
    const char *found = NULL;
    for (; *text && !found; utf8_next(&text))
        found = lookalike_at(arena, text, kinds);
    return found;
}

const char *lookalike_in_name(Arena *arena, const char *name) {
    const char *quote = lookalike_at(arena, name, LOOKALIKE_QUOTE);
    return quote ? quote : lookalike_in(arena, name, LOOKALIKE_SPACE);
}
