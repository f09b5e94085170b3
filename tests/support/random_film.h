// Films for property tests. All have one plan, in which every value is chosen by a throw of its
// own.
#pragma once

#include "support/project.h"
#include "support/unit.h"

enum { RANDOM_FILM_THROWS = 171, RANDOM_FILM_FRAMES = 64 };

// Each is from 0 up to 1. Changing one edits one value of the film.
typedef struct {
    double values[RANDOM_FILM_THROWS];
} Throws;

Throws throws_make(Dice *dice);
// Its first and last shots are locked, and the one between them travels. Puppets move throughout;
// the door, the lights and the sky change only between 3 s and 5 s.
Project *random_film(const Throws *throws);
