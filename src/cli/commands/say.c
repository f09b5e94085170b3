#include "cli/support/command.h"
#include "core/base/outfile.h"
#include "core/base/utf8.h"
#include "output/codec/wav.h"
#include "sound/mix/soundtrack.h"

#include <stdlib.h>

static Status run(Session *session, Error *error) {
    const Options *options = &session->options;
    if (!outfile_check(options->output, error))
        return STATUS_ERROR;
    size_t count;
    float *samples = sound_say(utf8_nfc(session->arena, options->operand), &count, error);
    if (!samples)
        return STATUS_ERROR;
    Wav *wav = wav_create(options->output, (SoundFormat){SAMPLE_RATE, 1}, (int64_t)count, error);
    bool written = wav && wav_write(wav, samples, (int)count, error);
    free(samples);
    if (!written)
        wav_discard(wav);
    if (!written || !wav_finish(wav, error))
        return STATUS_ERROR;
    session_note_files(session, &options->output, 1);
    return STATUS_DONE;
}

const Command say_command = {
    .name = "say",
    .synopsis = "TEXT -o F.wav",
    .summary = "speak one line to a WAV file",
    .details = "Speaks English text in the default voice, as 48 kHz 16-bit mono. Text that\n"
               "starts with a dash goes last, after --.\n",
    .example = "dowel say \"Mind the step.\" -o step.wav",
    .operand = OPERAND_TEXT,
    .options = OPTIONS_MACHINE | OPTION_JSON,
    .required = OPTION_OUTPUT,
    .run = run,
};
