// Written forms that flite would misread: sums of money, abbreviations, units and decades.
#pragma once

enum { SHORTHAND_GROWTH = 12 }; // no reading takes more bytes than this for each one written

// If such a form starts at `*at`, a place in the UTF-8 `text`, writes it out in words at `*to` and
// moves both past it.
void shorthand_expand(const char *text, const char **at, char **to);
