// Every limit on a film, each well above real use.
#pragma once

enum {
    LIMIT_FILE_BYTES = 256 << 20,
    LIMIT_NESTING = 64,     // of YAML values, and of includes
    LIMIT_NODES = 20000000, // YAML values in a film, with aliases expanded
    LIMIT_JOINTS = 4096,    // in one rig
    LIMIT_PIECES = 65535,   // drawn parts in a film: an id fits 16 bits, with 0 for none
    LIMIT_FACETS = 64,      // round a carved part
    LIMIT_CELLS = 20000000, // in CSV files
    LIMIT_MARKS = 64,       // on one part
    LIMIT_LIGHTS = 16,
    LIMIT_PICTURE_SIDE = 8192, // pixels
    LIMIT_FRAMES = 10000000,
    LIMIT_SECONDS = 86400,
    LIMIT_MAGNITUDE = 1000000, // of any number in a film
    LIMIT_CARD_BYTES = 20000,  // in a card's heading, and in its lines
    LIMIT_THREADS = 1024,
    LIMIT_SHARES = 10000,
};
