#include "load/yaml/syntax.h"

#include "load/yaml/yaml.h"

#include <string.h>

// libyaml often fails a line or more after the slip, so the text before its mark is searched.
typedef struct {
    Arena *arena;
    const char *at;
    const char *failed_at;
    int brackets; // open at `at`; a comment may have hidden their ends
} SlipSearch;

static const char *line_start(const char *text, const char *at) {
    while (at > text && !strchr("\r\n", at[-1]))
        at--;
    return at;
}

// Past the quoted text or the comment at `at`, or the plain text up to a mark of YAML's.
static const char *token_end(const char *at) {
    if (*at == '#')
        return at + strcspn(at, "\r\n");
    if (*at == '"' || *at == '\'') {
        const char *end = at + 1;
        while (*end != *at && !strchr("\r\n", *end))
            end += 1 + (*at == '"' && end[0] == '\\' && end[1]);
        return end + (*end == *at);
    }
    do
        at++;
    while (*at && !strchr("\r\n:,[]{}", *at) && !(at[0] == '#' && at[-1] == ' '));
    return at;
}

// `before` is the last mark of YAML's on its line, or a line feed.
static const char *slip_at_token(const SlipSearch *search, char before) {
    Arena *arena = search->arena;
    const char *at = search->at;
    if (*at == '#') {
        const char *slip = slip_of_color(arena, at, 6);
        return search->brackets <= 0 || before == '\n' ? NULL
               : slip                                  ? slip
                                                       : slip_of_color(arena, at, 3);
    }
    const char *slip = lookalike_at(arena, at, LOOKALIKE_SPACE);
    if (!slip && token_end(at) >= search->failed_at)
        slip = lookalike_at(arena, at, LOOKALIKE_QUOTE);
    if (slip || before == ':')
        return slip;
    slip = slip_of_dash(arena, at);
    return slip || (before == ',' && search->brackets <= 0) ? slip : slip_of_colon(arena, at);
}

// Leaves `search->at` on the slip.
static const char *find_slip(SlipSearch *search) {
    for (char before = '\n'; *search->at && search->at <= search->failed_at;) {
        const char *at = search->at;
        if (*at == ' ' || *at == '\t') {
            search->at++;
        } else if (strchr("\r\n:,[]{}-", *at)) {
            before = (char)(*at == '\r' ? '\n' : *at);
            search->at++;
            search->brackets += (before == '[' || before == '{') - (before == ']' || before == '}');
        } else {
            const char *slip = slip_at_token(search, before);
            if (slip)
                return slip;
            search->at = token_end(at);
        }
    }
    return NULL;
}

// For the slips that libyaml stops right at.
static const char *slip_at_failure(const yaml_parser_t *yaml, const char *at) {
    if (*at == '\t')
        return "YAML cannot be indented with a tab; type spaces";
    if (!strncmp(at, "```", 3))
        return "this is a Markdown fence, not YAML; delete the line";
    if (yaml->context && !strcmp(yaml->context, "while scanning an alias"))
        return "YAML reads * as the start of an alias; put the name in quotes";
    if (strstr(yaml->problem, "invalid Unicode character escape"))
        return "this escape is no character, or half of one; type the character itself";
    return NULL;
}

void syntax_report(const yaml_parser_t *yaml, SourceText source, const char *path, size_t since,
                   Arena *arena, Report *report) {
    if (!encoding_check(source, path, report))
        return;
    TextCursor start = cursor_start(source.bytes, path), failure = start, cause = start;
    if (yaml->error == YAML_READER_ERROR) { // the text is well formed, so it is a character
        cursor_advance(&failure, start.at + yaml->problem_offset);
        report_error(report, failure.origin,
                     "YAML cannot hold the control character U+%04X; delete it",
                     (unsigned)yaml->problem_value);
        return;
    }
    const char *slip = slip_at_failure(yaml, cursor_seek(&failure, yaml->problem_mark.index));
    if (slip) {
        report_error(report, failure.origin, "%s", slip);
        return;
    }
    const char *problem = yaml->problem;
    if (yaml->context)
        problem = arena_format(arena, "%s, %s that starts on line %d", problem, yaml->context,
                               (int)yaml->context_mark.line + 1);
    SlipSearch search = {arena, line_start(start.at, cursor_seek(&cause, since)), failure.at, 0};
    slip = find_slip(&search);
    cause = start;
    cursor_advance(&cause, search.at);
    if (slip)
        report_error(report, cause.origin, "%s (bad YAML on line %d: %s)", slip,
                     failure.origin.line, yaml->problem);
    else
        report_error(report, failure.origin, "bad YAML: %s", problem);
}
