#include "check/warnings.h"

#include "speech/speech.h"

void check_lines(const Film *film, Report *report) {
    double end = film_time(film, film->frame_count);
    for (int i = 0; i < film->audio.line_count; i++) {
        const Line *line = &film->audio.lines[i];
        if (!line->text[0] && report->error_count) // its text may be the mistake
            continue;
        Error error;
        Speech *speech = speech_create(line, &error);
        if (!speech) {
            report_error(report, line->origin, "%s", error.message);
            continue;
        }
        double over = line->time + speech->duration - speech->onset - end;
        if (line->time < end && over > 0.01)
            report_warning(report, line->origin,
                           "line '%s' runs %.2f s past the film's end; start it earlier, or "
                           "lengthen `duration`",
                           line->name, over);
        speech_destroy(speech);
    }
}
