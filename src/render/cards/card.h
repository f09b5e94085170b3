// The picture of a card. Its lettering and figure are drawn once, and each frame only colours it.
#pragma once

#include "core/base/hash.h"
#include "film/model/card.h"

#include <stdint.h>

// Any number of threads may draw from one picture.
typedef struct CardPicture CardPicture;

CardPicture *card_picture_create(const Card *card, int width, int height);
// `picture` may be NULL.
void card_picture_destroy(CardPicture *picture);

// The share of its light that the card has in its `frame`th frame, from 0 to 1.
double card_light(const Card *card, int frame);
// Writes sRGB, four bytes a pixel: red, green, blue and 255. `deep`, unless it is NULL, gets the
// same with 16 bits a value.
void card_draw(const CardPicture *picture, double light, uint8_t *rgba, uint16_t *deep);

// Of every frame of a card, with its length and fades.
Fingerprint card_fingerprint(const Card *card, int width, int height);
