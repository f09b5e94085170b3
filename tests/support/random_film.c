#include "support/random_film.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// <1:2> is a number between those, <a|b> is one of those, and <#> is a colour.
static const char *const PLAN[] = {
    "dowel: 1\nfps: 8\nduration: 8\ntitle: <One|Two>\n",
    "materials:\n"
    "  a: {kind: paint, color: <#>, wear: <0:1>, under: <#>, gloss: <0:1>, bevel: <0:0.02>}\n"
    "  b: {kind: <wood|brass|felt|cord>, color: <#>, grain: <0.5:4>, figure: <0:2>}\n"
    "  c: {kind: wood, gouge: <0.02:0.1>}\n"
    "  d: {kind: glow, power: <1:4>}\n"
    "  spare: {color: <#>}\n",
    "lights:\n"
    "  sun: {at: [<-5:5>, <1:5>, <-5:5>], size: <0:20>, color: <#>, shadows: <true|true|false>,\n"
    "        power: [[3, <0.2:1>], [4, <0.2:1>]], bounce: <0:2>}\n"
    "  spot: {kind: spot, at: [[3, [<-3:3>, <0.3:3>, <-3:3>]], [5, [<-3:3>, <0.3:3>, <-3:3>]]],\n"
    "         target: [<-1:1>, 0, <-1:1>], cone: <30:150>, size: <0:0.5>, power: <1:5>}\n"
    "  lamp: {kind: lamp, at: [<-2:2>, <0.1:1.5>, <-2:2>], size: <0:0.3>,\n"
    "         power: [[3, <0|1>, hold], [4, <0|2>]], bounce: [[3.5, <0:2>], [4.5, <0:2>]]}\n",
    "sky: {top: [[4, <#>], [5, <#>]], horizon: <#>, ground: <#>, light: <0.3:1>, glow: <#>,\n"
    "      glow_toward: [<-1:1>, 0, -1], clouds: [[3, <0.3:1>], [4, <0.3:1>]], cloud_color: <#>,\n"
    "      stars: <0.5:1>, moon_size: <20:45>, moon_toward: [<-0.3:0.3>, 0.1, -1],\n"
    "      moon_color: <#>, occlusion: <0|0.1|0.3|0.6>}\n",
    "set:\n"
    "  <floor|boards>: {at: [0, -0.1, 0], size: [<4:9>, 0.1, 4], facets: [4, 1],\n"
    "                   material: <a|b|c>, ground: <true|false>}\n"
    "  wall: {at: [<-3:3>, 0.5, <-3:-1>], size: [1, <0.5:1>, 0.05], turn: [<-90:90>, 0, 0],\n"
    "         facets: [<4|7>, <1|3>], taper: [<0:0.5>, <0:0.5>], material: a,\n"
    "         marks: {spot: {at: [<-0.2:0.2>, 0, 0.05], size: [<0.2:0.5>, <0.2:0.4>], color: <#>,\n"
    "                        ragged: <0:0.5>, soft: <0:0.5>, opacity: <0.5:1>, gloss: <0:1>}}}\n"
    "  post: {at: [-2, 0.3, <-2:1>], size: [0.1, <0.3:1>, 0.1], shape: [<0.1:2>, <0.1:2>],\n"
    "         material: <b|c|d>, row: {count: <2|4>, step: [<0.6:1.5>, 0, 0]}}\n",
    "rigs:\n"
    "  toy:\n"
    "    joints:\n"
    "      root: {}\n"
    "      arm: {parent: root, offset: [0, <0.2:0.5>, 0], anchors: {rear: [<0:0.1>, 0.3, 0]}}\n"
    "    points: {sole: {joint: root}, tip: {joint: arm, at: [<0:2>, 0, 0]}}\n"
    "    parts:\n"
    "      body: {at: [0, 0.1, 0], size: [<0.05:0.2>, 0.1, 0.1], facets: 6, material: <a|b>}\n"
    "      <arm|limb>: {joint: arm, at: [<0.1:0.4>, 0, 0], size: [<0.05:0.3>, 0.04, 0.05],\n"
    "                   material: <a|b|c|d>}\n"
    "      cloth: {joint: arm, size: [<0.02:0.1>, 0.05, 0.05], turn: [<0:90>, 0, 0]}\n"
    "    feet: {one: {part: body, point: sole, lift: <0.02:0.1>}}\n"
    "    controls: {raise: {arm.pitch: <10:60>}}\n"
    "    gaits: {hop: {stride: <0.3:1>, keys: {arm.roll: [0, <10:40>, 0, -20]}}}\n"
    "    waves: {wag: {joints: [arm], axis: yaw, degrees: <5:40>, rate: <0.3:1>}}\n"
    "  door: {parts: {panel: {at: [0.4, 0.6, 0], size: [0.4, 0.6, 0.03], facets: [4, 1]}}}\n",
    "actors:\n"
    "  walker:\n"
    "    rig: toy\n"
    "    scale: <0.5:1.5>\n"
    "    pivot: [<-0.1:0.1>, 0, 0]\n"
    "    keys:\n"
    "      x: [[0, <-2:2>], [2, <-2:2>], [4, <-2:2>], [6, <-2:2>], [7.8, <-2:2>]]\n"
    "      z: [[0, <-2:2>, <smooth|linear|hold>], [3, <-2:2>], [7.8, <-2:2>]]\n"
    "      y: [[0, <0.1:1.5>], [<0.8:1.5>, 0], [5, 0], [6, <0.1:1.5>], [7, 0]]\n"
    "      hop: <0|1>\n"
    "  waver:\n"
    "    rig: toy\n"
    "    at: [<-2:2>, 0, <-2:2>]\n"
    "    keys: {wag: [[0, <0|1>, hold], [6, <0|1>]], raise: [[1, <-1:1>], [2, 0], [7, 0], [7.5, "
    "<-1:1>]]}\n"
    "  door: {at: [<-2:2>, 0, <-2:0>], keys: {yaw: [[3, <0:90>], [4, <0:90>], [5, <0:90>]]}}\n"
    "<|||  a: {rig: toy, at: [1, 0, 1]}\n  b: {rig: toy, at: [2, 0, 1]}\n  c: {rig: toy, at: [3, "
    "0, 0]}\n"
    "  d: {rig: toy, at: [-1, 0, 1]}\n  e: {rig: toy, at: [-3, 0, 0]}\n  f: {rig: toy, at: [0, 0, "
    "-3]}\n>",
    "camera: {shutter: <0:360>, bloom: <0:1>, vignette: <0:1>}\n"
    "shots:\n"
    "  - {from: 0, camera: {at: [<-2:2>, <0.5:2>, <3:6>], target: [<-1:1>, 0.5, 0], fov: <30:60>,\n"
    "                       aperture: <0|0.2|0.4>, focus: <1:3>, exposure: [[1, <-1:1>], [2, "
    "0]]}}\n"
    "  - {from: <3.4:4>, camera: {at: [[4, [<-2:2>, 2, 4]], [4.6, [<-2:2>, 1, 3]]], target: [0, 0, "
    "0]}}\n"
    "  - {from: 4.75, camera: {at: [<-2:2>, <0.2:4>, <-2:3>], target: [<-1:1>, 0, 0], fov: "
    "<40:100>}}\n",
    "voices: {walker: {pitch: <90:200>, tract: <0.8:1.2>}}\n"
    "lines:\n"
    "  <call|cry>: {time: <0:6>, speaker: <walker|waver>, text: <Go on|Go on in>, pace: "
    "<0.8:1.5>,\n"
    "               manner: <call|soft>, pitch: <-3:3>, stress: <go|on>, phonemes: {go: <G OW1|G "
    "UW1>}}\n"
    "acoustics: {reflection: <0.1:0.5>, size: <2:9>, decay: <0.1:0.4>}\n"
    "sounds:\n"
    "  <cloth|silk>: {kind: rustle, parts: <walker|waver>.cloth, level: <-40:-20>, pitch: "
    "<900:2000>}\n"
    "  fall: {kind: clatter, parts: walker.cloth, within: <0.4:0.7>}\n"
    "  hinge: {kind: creak, joint: walker.<arm|root>}\n"
    "  room: {kind: hum, at: <waver.tip|walker.tip|[1, 0, 0]|[-1, 0, 0]>, follows: "
    "waver.<raise|wag>}\n"
    "cards: {title: {duration: <0.2:1>, color: <#>}, end: {duration: <0.2:1>, heading: End}}\n",
};

Throws throws_make(Dice *dice) {
    Throws throws;
    for (int i = 0; i < RANDOM_FILM_THROWS; i++)
        throws.values[i] = dice_between(dice, 0, 1);
    return throws;
}

// `slot` follows a "<".
static void fill_slot(FILE *text, const char *slot, double throw) {
    int choices = 1;
    for (const char *c = slot; *c != '>'; c++)
        choices += *c == '|';
    if (*slot == '#') {
        fprintf(text, "'#%06x'", (unsigned)(throw *0x1000000));
    } else if (choices == 1) {
        char *colon;
        double low = strtod(slot, &colon), high = strtod(colon + 1, NULL);
        fprintf(text, "%.4f", low + throw *(high - low));
    } else {
        for (int skipped = 0; skipped < (int)(throw *choices); skipped++)
            slot += strcspn(slot, "|") + 1;
        fwrite(slot, 1, strcspn(slot, "|>"), text);
    }
}

Project *random_film(const Throws *throws) {
    char *film;
    size_t size;
    FILE *text = open_memstream(&film, &size);
    assert_non_null(text);
    int thrown = 0;
    for (size_t part = 0; part < sizeof PLAN / sizeof *PLAN; part++)
        for (const char *c = PLAN[part]; *c; c++) {
            if (*c != '<') {
                fputc(*c, text);
                continue;
            }
            assert_true(thrown < RANDOM_FILM_THROWS);
            fill_slot(text, c + 1, throws->values[thrown++]);
            c += strcspn(c, ">");
        }
    assert_int_equal(thrown, RANDOM_FILM_THROWS);
    assert_int_equal(fclose(text), 0);
    Project *project = project_from_text(film);
    free(film);
    return project;
}
