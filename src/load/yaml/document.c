#include "load/yaml/yaml.h"

#include "core/base/limits.h"
#include "core/base/memory.h"
#include "core/base/utf8.h"
#include "load/yaml/surrogates.h"
#include "load/yaml/syntax.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const Node *node;
    long size; // in nodes, with aliases expanded
    int depth;
} Anchor;

typedef struct {
    yaml_parser_t yaml;
    yaml_event_t event;
    SourceText source;
    TextCursor cursor; // at the start of the value being read, or the end of the last one
    int brackets;      // those open
    size_t in_doubt;   // the index from which a slip may yet make the parser fail
    bool misread;      // YAML has read something other than what was meant
    const char *path;
    Arena *arena;
    Report *report;
    Names anchor_names;
    Anchor *anchors;
    size_t anchor_capacity;
    long size;
    int deepest; // nesting reached in the value being read
} Parser;

static Origin origin_of_mark(const Parser *parser, yaml_mark_t mark) {
    return (Origin){parser->path, (int)mark.line + 1, (int)mark.column + 1};
}

// Text is in doubt until its brackets close, since a comment may have swallowed one.
static void note_event(Parser *parser) {
    const yaml_event_t *event = &parser->event;
    if (!parser->brackets)
        parser->in_doubt = event->start_mark.index;
    if (event->type == YAML_SEQUENCE_START_EVENT)
        parser->brackets += event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    else if (event->type == YAML_MAPPING_START_EVENT)
        parser->brackets += event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    else if (event->type == YAML_SEQUENCE_END_EVENT || event->type == YAML_MAPPING_END_EVENT)
        parser->brackets -= parser->brackets > 0;
}

static bool advance(Parser *parser) {
    note_event(parser);
    yaml_event_delete(&parser->event);
    if (yaml_parser_parse(&parser->yaml, &parser->event))
        return true;
    if (parser->yaml.error == YAML_MEMORY_ERROR || !parser->yaml.problem) // some set no error
        memory_exhausted();
    syntax_report(&parser->yaml, parser->source, parser->path, parser->in_doubt, parser->arena,
                  parser->report);
    return false;
}

// `slip` may be NULL, for none.
static void refuse_slip(Parser *parser, Origin origin, const char *slip) {
    if (slip)
        report_error(parser->report, origin, "%s", slip);
    parser->misread = parser->misread || slip;
}

static void refuse_decimal_comma(Parser *parser, const Node *collection) {
    Origin origin = collection->origin;
    const char *slip = slip_among_items(parser->arena, collection, &origin);
    refuse_slip(parser, origin, slip);
}

static bool within_limits(Parser *parser, Origin origin, long added, int depth) {
    parser->size += added;
    if (depth > parser->deepest)
        parser->deepest = depth;
    if (depth > LIMIT_NESTING)
        return report_close(parser->report, origin, "values are nested more than %d deep",
                            LIMIT_NESTING);
    if (parser->size > LIMIT_VALUES)
        return report_close(parser->report, origin,
                            "the file has more than %d values, with its aliases written out",
                            LIMIT_VALUES);
    return true;
}

static Node *read_value(Parser *parser, int depth);

static Node *read_alias(Parser *parser, Origin origin, int depth) {
    const char *name = (const char *)parser->event.data.alias.anchor;
    int at = names_find(&parser->anchor_names, name);
    if (at < 0) {
        report_error(parser->report, origin, "no anchor &%s comes before this alias", name);
        return NULL;
    }
    const Anchor *anchor = &parser->anchors[at];
    if (!within_limits(parser, origin, anchor->size, depth + anchor->depth))
        return NULL;
    cursor_seek(&parser->cursor, parser->event.end_mark.index);
    return node_copy(parser->arena, anchor->node);
}

static Node *read_scalar(Parser *parser, Origin origin, const char *tag) {
    Node *node = node_create(parser->arena, NODE_SCALAR, origin);
    const char *start = parser->cursor.at;
    const char *after = cursor_seek(&parser->cursor, parser->event.end_mark.index);
    yaml_scalar_style_t style = parser->event.data.scalar.style;
    size_t length = parser->event.data.scalar.length;
    char *text = arena_text(parser->arena, (const char *)parser->event.data.scalar.value, length);
    if (style == YAML_DOUBLE_QUOTED_SCALAR_STYLE)
        length = surrogates_drop_padding(text, length);
    else
        surrogates_unmask(text, length, start, after);
    node->verbatim = text;
    node->text = utf8_nfc(parser->arena, text);
    node->quoted = style != YAML_PLAIN_SCALAR_STYLE || (tag && !strcmp(tag, YAML_STR_TAG));
    if (!node->quoted)
        refuse_slip(parser, origin, slip_in_scalar(parser->arena, node, after));
    if (slip_cuts_text(node, after))
        report_warning(parser->report, parser->cursor.origin,
                       "YAML ends the text here, since # starts a comment; put the text in quotes, "
                       "or a space after the #");
    if (strlen(text) != length)
        report_error(parser->report, origin, "text cannot hold a NUL character");
    return node;
}

static Node *read_sequence(Parser *parser, Origin origin, int depth) {
    Node *list = node_create(parser->arena, NODE_LIST, origin);
    while (advance(parser)) {
        if (parser->event.type == YAML_SEQUENCE_END_EVENT) {
            refuse_decimal_comma(parser, list);
            return list;
        }
        Node *item = read_value(parser, depth + 1);
        if (!item)
            break;
        node_append(parser->arena, list, item);
    }
    return NULL;
}

// YAML's `<<`: the members of one map or a list of them, where `map` has none of that key.
static void merge_members(Parser *parser, Node *map, const Node *merged) {
    if (merged->kind == NODE_SCALAR)
        report_error(parser->report, merged->origin, "`<<` takes a map or a list of maps");
    for (int i = 0; i < merged->count; i++) {
        if (merged->kind == NODE_LIST)
            merge_members(parser, map, merged->items[i]);
        else if (!node_get(map, merged->items[i]->key))
            node_append(parser->arena, map, merged->items[i]);
    }
}

static Node *read_mapping(Parser *parser, Origin origin, int depth) {
    Node *map = node_create(parser->arena, NODE_MAP, origin);
    Node *merged = node_create(parser->arena, NODE_LIST, origin);
    while (advance(parser)) {
        if (parser->event.type == YAML_MAPPING_END_EVENT) {
            refuse_decimal_comma(parser, map);
            merge_members(parser, map, merged);
            return map;
        }
        const Node *key = read_value(parser, depth + 1);
        Node *value = key && advance(parser) ? read_value(parser, depth + 1) : NULL;
        if (!value)
            break;
        value->key = key->text;
        value->key_origin = key->origin;
        if (!key->quoted)
            refuse_slip(parser, key->origin, slip_in_key(parser->arena, value));
        const Node *earlier = node_get(map, key->text);
        if (key->kind != NODE_SCALAR)
            report_error(parser->report, key->origin, "a key must be a name, not a list or a map");
        else if (earlier)
            report_error(parser->report, key->origin, "'%s' is given twice; first on line %d",
                         key->text, earlier->key_origin.line);
        else
            node_append(parser->arena, !key->quoted && !strcmp(key->text, "<<") ? merged : map,
                        value);
    }
    return NULL;
}

// YAML's node properties. Either may be NULL.
typedef struct {
    const char *anchor, *tag;
} NodeProperties;

static NodeProperties properties_of(const yaml_event_t *event) {
#define PROPERTIES(data) ((NodeProperties){(const char *)(data).anchor, (const char *)(data).tag})
    return event->type == YAML_SCALAR_EVENT           ? PROPERTIES(event->data.scalar)
           : event->type == YAML_SEQUENCE_START_EVENT ? PROPERTIES(event->data.sequence_start)
                                                      : PROPERTIES(event->data.mapping_start);
}

// Moves to the value itself, past its properties and the blanks and comments after each.
static const char *seek_content(Parser *parser, NodeProperties properties) {
    const char *at = cursor_seek(&parser->cursor, parser->event.start_mark.index);
    TextCursor end = parser->cursor;
    int count = !!properties.anchor + !!properties.tag;
    if (count)
        cursor_seek(&end, parser->event.end_mark.index);
    while (count--) {
        at += strcspn(at, " \t\r\n");
        while (at < end.at && strchr(" \t\r\n#", *at))
            at += *at == '#' ? strcspn(at, "\r\n") : 1;
    }
    cursor_advance(&parser->cursor, at < end.at ? at : end.at);
    return parser->cursor.at;
}

static void remember_anchor(Parser *parser, const char *name, Anchor anchor) {
    int at = names_find(&parser->anchor_names, name);
    if (at < 0)
        at = names_add(&parser->anchor_names, parser->arena, name);
    parser->anchors =
        memory_grow(parser->anchors, &parser->anchor_capacity, (size_t)at + 1, sizeof anchor);
    parser->anchors[at] = anchor;
}

// Reads the value that starts at the current event, and stops on its last event.
static Node *read_value(Parser *parser, int depth) {
    Origin origin = origin_of_mark(parser, parser->event.start_mark);
    yaml_event_type_t type = parser->event.type;
    if (type == YAML_ALIAS_EVENT)
        return read_alias(parser, origin, depth);
    long size_before = parser->size;
    int deepest_before = parser->deepest;
    parser->deepest = 0;
    if (!within_limits(parser, origin, 1, depth))
        return NULL;
    NodeProperties properties = properties_of(&parser->event);
    const char *tag = properties.tag, *start = seek_content(parser, properties);
    const char *name =
        properties.anchor ? arena_format(parser->arena, "%s", properties.anchor) : NULL;
    if (tag && tag[0] == '!' && tag[1])
        refuse_slip(parser, origin,
                    "YAML reads a word after ! as a tag, and films have none; delete it, or put "
                    "the text in quotes");
    Node *node = type == YAML_SCALAR_EVENT           ? read_scalar(parser, origin, tag)
                 : type == YAML_SEQUENCE_START_EVENT ? read_sequence(parser, origin, depth)
                                                     : read_mapping(parser, origin, depth);
    if (!node)
        return NULL;
    // A collection without brackets ends in an empty event, which lies at whatever comes next.
    if (parser->event.end_mark.index > parser->event.start_mark.index)
        cursor_seek(&parser->cursor, parser->event.end_mark.index);
    node->span = source_span(parser->source, start, parser->cursor.at);
    if (name)
        remember_anchor(parser, name,
                        (Anchor){node, parser->size - size_before, parser->deepest - depth});
    if (deepest_before > parser->deepest)
        parser->deepest = deepest_before;
    return node;
}

static bool advance_twice(Parser *parser) {
    return advance(parser) ? advance(parser) : false;
}

static Node *read_stream(Parser *parser) {
    if (!advance_twice(parser)) // the stream's start, then the document's
        return NULL;
    if (parser->event.type == YAML_STREAM_END_EVENT) {
        report_error(parser->report, (Origin){parser->path, 1, 1}, "the file is empty");
        return NULL;
    }
    Node *root = advance(parser) ? read_value(parser, 0) : NULL;
    if (!root || !advance_twice(parser)) // the document's end, then the stream's
        return NULL;
    if (parser->event.type == YAML_STREAM_END_EVENT)
        return parser->misread ? NULL : root;
    report_error(parser->report, origin_of_mark(parser, parser->event.start_mark),
                 "a second YAML document starts here, and a file holds one; delete the `---`, "
                 "or move what follows to a file under `include`");
    return NULL;
}

// Frees the source's bytes.
static Node *parse(Arena *arena, const char *path, SourceText source, Report *report) {
    Parser parser = {.path = path, .arena = arena, .report = report, .source = source};
    char *masked = surrogates_mask(source);
    parser.cursor = cursor_start(parser.source.bytes, path);
    if (!yaml_parser_initialize(&parser.yaml))
        memory_exhausted();
    yaml_parser_set_encoding(&parser.yaml, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser.yaml, (const unsigned char *)masked, source.size);
    Node *root = read_stream(&parser);
    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.yaml);
    free(parser.anchors);
    free(masked);
    free(parser.source.bytes);
    return root;
}

Node *document_read(Arena *arena, const char *path, Origin wanted_at, Report *report) {
    SourceText source;
    return encoding_read(&source, path, wanted_at, report) ? parse(arena, path, source, report)
                                                           : NULL;
}

Node *document_parse(Arena *arena, const char *path, const char *text, Report *report) {
    SourceText source = {memory_alloc(strlen(text) + 1, 1), strlen(text), 0};
    memcpy(source.bytes, text, source.size);
    return parse(arena, path, source, report);
}
