// The shape of the sky's gradient. For use inside shade/ only.
#pragma once

// At a height h, the sine of the elevation, the sky is |h| (1 + bend) / (|h| + bend) of the way
// from the horizon's colour to the top's or the ground's. A small bend keeps the horizon narrow.
#define SKY_BEND_UP 0.3F
#define SKY_BEND_DOWN 0.05F
