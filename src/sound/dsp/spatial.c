#include "sound/dsp/spatial.h"

#include "core/base/memory.h"
#include "sound/dsp/dsp.h"

#include <stdlib.h>

// The share of a sound's power that can move from one channel to the other.
static const double STEREO_WIDTH = 0.6;
// Distance counts for half the decibels that it does in life, and only so far: a cut to a close
// shot should not be a jump in level.
static const double FAINTEST = 0.4, STRONGEST = 1.3;

Placing placing_of(const Pose *pose, Vec3 point) {
    const Film *film = pose->film;
    Vec3 offset = vec_sub(point, pose->view.eye);
    double across = vec_dot(offset, pose->view.right), distance = vec_length(offset);
    double half_width =
        fabs(vec_dot(offset, pose->view.forward)) / pose->view.focal * film->width / film->height;
    double focus = lens_of_shot(&film->shots[pose->shot], pose->time).focus;
    return (Placing){.side = across == 0 ? 0 : across / fmax(half_width, fabs(across)),
                     .gain = distance == 0 ? STRONGEST
                                           : clamp(sqrt(focus / distance), FAINTEST, STRONGEST)};
}

double placing_gain(Placing placing, int channel) {
    return placing.gain * sqrt(1 + STEREO_WIDTH * (channel ? placing.side : -placing.side));
}

// Reverb by a feedback delay network: eight paths, the end of each of which feeds all of them.

enum { PATHS = 8 };

// Against the shortest. No two have a simple ratio, so that their echoes do not pile up.
static const double PATH_LENGTHS[PATHS] = {1, 1.187, 1.409, 1.631, 1.933, 2.239, 2.647, 3.089};
// Each path's sign where the sound enters it, and in the left and right channels.
static const double ENTRY[PATHS] = {1, -1, 1, 1, -1, 1, -1, -1};
static const double EXITS[CHANNEL_COUNT][PATHS] = {{1, 1, -1, 1, -1, -1, 1, -1},
                                                   {1, -1, -1, -1, 1, 1, 1, -1}};
static const double SPEED_OF_SOUND = 343; // m/s
static const double DULLING = 2400;       // Hz: walls send back little that is higher

typedef struct {
    double *samples;
    int length, place;
    double kept; // the share of the amplitude that comes out at its end
} EchoPath;

int reflection_tail(Acoustics acoustics) {
    double first_echoes = acoustics.size * PATH_LENGTHS[PATHS - 1] / SPEED_OF_SOUND;
    return acoustics.reflection > 0 ? (int)((first_echoes + acoustics.decay) * SAMPLE_RATE) : 0;
}

// Returns the energy that comes out in each channel, for a unit of it that goes in.
static double lay_paths(EchoPath *paths, Acoustics acoustics) {
    double kept_energy = 0;
    for (int p = 0; p < PATHS; p++) {
        double seconds = acoustics.size * PATH_LENGTHS[p] / SPEED_OF_SOUND;
        int length = (int)(seconds * SAMPLE_RATE);
        paths[p] = (EchoPath){.samples = memory_alloc((size_t)length, sizeof(double)),
                              .length = length,
                              .kept = gain_of_decibels(-60 * seconds / acoustics.decay)};
        kept_energy += paths[p].kept * paths[p].kept;
    }
    return kept_energy / (1 - kept_energy / PATHS);
}

void reflection_add(Stereo sound, Clip dry, Acoustics acoustics, double gain) {
    if (acoustics.reflection == 0)
        return;
    EchoPath paths[PATHS];
    gain *= acoustics.reflection / sqrt(lay_paths(paths, acoustics));
    Resonator dulling = {0};
    resonator_tune(&dulling, 0.7 * DULLING / SAMPLE_RATE, 1.4 * DULLING / SAMPLE_RATE);
    int count = dry.count + reflection_tail(acoustics), fade = SAMPLE_RATE / 20;
    for (int i = 0; i < count; i++) {
        double input = resonator_step(&dulling, i < dry.count ? dry.samples[i] : 0);
        double ends[PATHS], sum = 0, left = 0, right = 0;
        for (int p = 0; p < PATHS; p++) {
            ends[p] = paths[p].samples[paths[p].place] * paths[p].kept;
            sum += ends[p];
            left += ends[p] * EXITS[0][p];
            right += ends[p] * EXITS[1][p];
        }
        // A Householder reflection, which neither adds energy nor takes it.
        for (int p = 0; p < PATHS; p++) {
            EchoPath *path = &paths[p];
            path->samples[path->place] =
                ends[(p + 3) % PATHS] - sum * (2.0 / PATHS) + input * ENTRY[p];
            path->place = path->place + 1 < path->length ? path->place + 1 : 0;
        }
        double level = count - i < fade ? gain * (count - i) / fade : gain;
        sound.samples[i][0] += (float)(left * level);
        sound.samples[i][1] += (float)(right * level);
    }
    for (int p = 0; p < PATHS; p++)
        free(paths[p].samples);
}
