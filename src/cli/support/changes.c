
#include "cli/support/console.h"
#include "cli/support/session.h"

#include <string.h>

enum { MOST_RANGES_SHOWN = 12 };

static void print_frames(const Comparison *comparison) {
    if (!comparison->changed_count) {
        printf("No frame changed, of the %d compared.\n", comparison->compared_frames);
        return;
    }
    printf("%d of %d frames changed: ", comparison->changed_frames, comparison->compared_frames);
    for (int i = 0; i < comparison->changed_count && i < MOST_RANGES_SHOWN; i++) {
        FrameRange range = comparison->changed[i];
        printf("%s%df", i ? ", " : "", range.first);
        if (range.end > range.first + 1)
            printf(" to %df", range.end - 1);
    }
    int unshown = comparison->changed_count - MOST_RANGES_SHOWN;
    if (unshown > 0)
        printf(", and %d more range%s that --json lists", unshown, plural(unshown));
    putchar('\n');
}

static const char *verdict_of(const BeatNote *beat) {
    return !beat                          ? "absent"
           : beat->ok                     ? "ok"
           : beat->frame < 0              ? "NOT SEEN"
           : beat->measured > beat->score ? "LATE"
                                          : "EARLY";
}

static void print_seconds(double seconds, bool with_sign) {
    if (isnan(seconds))
        printf("%8s  ", "-");
    else
        printf(with_sign ? "%+8.3f  " : "%8.3f  ", seconds);
}

// The name comes last, so that no name can put the columns out of line.
static void print_beat(Arena *arena, const BeatMove *move) {
    const char *was = verdict_of(move->before), *is = verdict_of(move->after);
    print_seconds(move->before ? move->before->measured : NAN, false);
    print_seconds(move->after ? move->after->measured : NAN, false);
    print_seconds(beat_move_seconds(move), true);
    printf("%s: %s", terminal_plain(arena, move->name), is);
    if (strcmp(was, is) != 0)
        printf(", was %s", was);
    if (move->before && move->after && move->before->score != move->after->score)
        printf("; scored at %.3f, was %.3f", move->after->score, move->before->score);
    putchar('\n');
}

static bool is_unchanged(const BeatMove *move) {
    return move->before && move->after && move->before->score == move->after->score &&
           move->before->ok == move->after->ok &&
           (beat_move_seconds(move) == 0 || (move->before->frame < 0 && move->after->frame < 0));
}

static void print_beats(Arena *arena, const Comparison *comparison) {
    int changed = 0;
    for (int i = 0; i < comparison->beat_count; i++) {
        if (is_unchanged(&comparison->beats[i]))
            continue;
        if (!changed++)
            printf("%8s  %8s  %8s  beat\n", "before", "now", "moved");
        print_beat(arena, &comparison->beats[i]);
    }
    if (changed < comparison->beat_count)
        puts(changed ? "No other beat moved." : "No beat moved.");
}

void changes_print(Arena *arena, const Comparison *comparison, const char *earlier_folder) {
    printf("\nAgainst %s:\n", terminal_plain(arena, earlier_folder));
    for (int i = 0; i < comparison->note_count; i++)
        puts(comparison->notes[i]);
    if (comparison->changed)
        print_frames(comparison);
    print_beats(arena, comparison);
}
