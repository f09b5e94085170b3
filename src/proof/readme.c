#include "proof/readme.h"

#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

static const char *const INTRODUCTIONS[TOPIC_COUNT] = {
    [TOPIC_TIMING] =
        "Each onset is found in the id pass or the projected rig points, by the film's own rule.\n"
        "Every frame's signals are in `trace.json`, and the verdicts in `timing.json`.\n\n"
        "![Each beat before, at and after its onset](choices_crop.jpg)\n\n"
        "[choices_full.jpg](choices_full.jpg) has the whole frames.",
    [TOPIC_KINEMATICS] =
        "The largest error in any joint and frame. T3 changes one angle, and holds view anchors "
        "where\n"
        "they are. The figures are in `fk_tests.json` and `errors_by_joint.json`.\n\n"
        "![The joint graph, and what each change moves](joint_overlay.jpg)",
    [TOPIC_FEET] = "A foot is planted when the lowest point of its drawn part is within 3 mm of "
                   "the ground. Slip is\n"
                   "the sole's level movement between two planted frames, and drift its distance "
                   "from where it\n"
                   "landed. Every stance and touchdown is in `footfalls.json`.",
    [TOPIC_GAIT] =
        "A planted foot must sweep along the body against the way that the body travels.",
    [TOPIC_OVERLAP] = "Points 1 cm apart along each part's edges are tried against every other "
                      "part. Parts of one\n"
                      "figure are excused when their joints are neighbours, or they touch at rest.",
    [TOPIC_SOUND] =
        "Speech is found in the voice's stem, and knocks by their clicks in the whole mix; only\n"
        "then are they matched to lines and touchdowns. Every level is of the whole mix, before\n"
        "AAC. The figures are in `sound.json`.\n\n"
        "![The mix, with its lines, touchdowns and beats](spectrogram.jpg)",
    [TOPIC_UNMEASURED] = "This run tested none of these.",
};

// As plain text, whatever it holds. An underscore inside a word means nothing to Markdown.
static void write_text(FILE *stream, const char *text) {
    for (const char *next = text; *next;) {
        const unsigned char *at = (const unsigned char *)next;
        bool in_word = *at == '_' && next > text && isalnum(at[-1]) && isalnum(at[1]);
        if (!in_word && strchr("\\`*_[]<>|&~#$", *at))
            fputc('\\', stream);
        if (utf8_is_control(utf8_next(&next)))
            fputc(' ', stream);
        else
            fwrite(at, 1, (size_t)(next - (const char *)at), stream);
    }
}

static void write_cell(FILE *stream, const char *text) {
    fputs("| ", stream);
    write_text(stream, text ? text : "");
    fputc(' ', stream);
}

static void write_row(FILE *stream, const Claim *claim) {
    write_cell(stream, claim->what);
    write_cell(stream, claim->found);
    write_cell(stream, claim->limit);
    if (claim->frame >= 0)
        fprintf(stream, "| %d ", claim->frame);
    else
        write_cell(stream, NULL);
    fprintf(stream, "| %s | %s |\n", basis_name(claim->basis),
            claim->fails   ? "**FAILS**"
            : claim->limit ? "holds"
                           : "");
}

static void write_table_head(FILE *stream) {
    fputs("| claim | found | limit | frame | basis | verdict |\n|---|---|---|---|---|---|\n",
          stream);
}

void proof_write_readme(FILE *stream, const Proof *proof) {
    const Film *film = proof->film;
    const Claim *end = proof->claims + proof->claim_count;
    fputs(PROOF_README_MARK "# Proof", stream);
    fputs(*film->title ? " of " : "", stream);
    write_text(stream, film->title);
    fprintf(stream, "\n\nOver all %d frames, %d of %d checks hold.\n", film->frame_count,
            proof->check_count - proof->failure_count, proof->check_count);
    if (proof->failure_count) {
        fputs("\n## Failures\n\n", stream);
        write_table_head(stream);
    }
    for (const Claim *claim = proof->claims; claim < end; claim++)
        if (claim->fails)
            write_row(stream, claim);
    for (const Claim *claim = proof->claims; claim < end; claim++) {
        if (claim == proof->claims || claim->topic != claim[-1].topic) {
            fprintf(stream, "\n## %s\n\n%s\n\n", topic_name(claim->topic),
                    INTRODUCTIONS[claim->topic]);
            write_table_head(stream);
        }
        write_row(stream, claim);
    }
}
