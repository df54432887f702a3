/* Read the sections of ritobin text. The reference is converters/league/ritobin/parser.py, and compiled.py there fills the memos. */

#include "common.h"

typedef struct {
    const char *at, *end;
    Cache *cache;
    PyObject *classes;  /* A word gives the name and a memo, which gives the key and the type for the text before an `=`. */
    PyObject *scalars;  /* A tag gives a memo, and that gives the value of a token. */
    PyObject *comments, *unusual_floats;
    int depth;
} Parser;

static PyObject *parse_item(Parser *parser, int item);

static void take_comment(Parser *parser) {
    const char *start = parser->at;
    while (parser->at < parser->end && *parser->at != '\n') parser->at++;
    PyObject *comment = PyBytes_FromStringAndSize(start, parser->at - start);
    if (!comment || PySet_Add(parser->comments, comment) < 0) parser->at = parser->end;
    Py_XDECREF(comment);
}

/* Give the next character, or 0 at the end, after any blanks and comment. */
static inline char peek(Parser *parser) {
    const char *at = parser->at, *end = parser->end;
    if (at < end && *at > '#') return *at;
    while (end - at >= 8 && memcmp(at, "        ", 8) == 0) at += 8;
    if (end - at >= 4 && memcmp(at, "    ", 4) == 0) at += 4;
    while (at < end && (*at == ' ' || *at == '\t' || *at == '\r')) at++;
    parser->at = at;
    if (at < end && *at == '#') take_comment(parser);
    return parser->at < end ? *parser->at : 0;
}

static int accept(Parser *parser, char wanted) { return peek(parser) == wanted ? (parser->at++, 1) : 0; }

/* Skip empty lines, and say whether the block ends there. */
static int closes(Parser *parser) {
    char next;
    while ((next = peek(parser)) == '\n') parser->at++;
    parser->at += next == '}';
    return next == '}';
}

/* After an item. */
static inline int is_separated(Parser *parser) {
    char next = peek(parser);
    parser->at += next == ',' || next == '\n';
    return next == ',' || next == '\n' || next == '}';
}

/* Such as after the comma of `0,5`, of which Python warns in a list of floats. */
static int may_split_number(Parser *parser) { return parser->at < parser->end && parser->at[-1] == ',' && *parser->at >= '0' && *parser->at <= '9'; }

static int is_in_word(char c) {
    return (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '.' || c == '-' || c == '+';
}

/* Take a word or a string in double quotes, and give its start. Of a string that is not closed, nothing is taken. */
static const char *take_token(Parser *parser) {
    int is_quoted = peek(parser) == '"';
    const char *start = parser->at, *at = start + is_quoted;
    while (at < parser->end && *at != '\n' && (is_quoted ? *at != '"' : is_in_word(*at)))
        at += *at == '\\' && parser->end - at > 1 && at[1] != '\n' ? 2 : 1;
    if (!is_quoted || (at < parser->end && *at == '"')) parser->at = at + is_quoted;
    return start;
}

static const Answer *ask_since(Parser *parser, PyObject *memo, const char *start) {
    return ask_text(parser->cache, memo, start, parser->at - start);
}

/* Declines where rounding to a double first could give another float. */
static int plain_float(const char *at, const char *end, uint32_t *bits) {
    uint32_t is_negative = at < end && *at == '-';
    Decimal decimal;
    if (plain_decimal(at + is_negative, end, &decimal) < 0) return -1;
    union { double number; uint64_t bits; } both = {value_of(decimal)};
    *bits = bits_of((float)both.number) | is_negative << 31;
    return (both.bits & 0x1FFFFFFF) == 0x10000000 ? -1 : 0;
}

/* Of one with no sign, where the type has room for it. */
static PyObject *plain_integer(const char *at, const char *end, int item) {
    uint64_t number;
    if (read_digits(at, end, &number) < 0 || number >> 1 >> (8 * integer_size(item) - is_signed(item) - 1)) return NULL;
    return number > MAX_EXACT_INTEGER ? PyUnicode_FromStringAndSize(at, end - at) : PyLong_FromUnsignedLongLong(number);
}

/* Whether a token is a string with no escape or control character. */
static int is_plain_string(const char *at, const char *end) {
    int is_plain = end - at >= 2 && *at == '"';
    for (; is_plain && at < end; at++) is_plain = (unsigned char)*at >= ' ' && *at != '\\';
    return is_plain;
}

static PyObject *parse_scalar(Parser *parser, int item) {
    const char *start = take_token(parser);
    uint32_t bits;
    if (item == F32 && plain_float(start, parser->at, &bits) == 0)
        return float_from_bits(parser->cache, parser->unusual_floats, bits);
    if (item == STRING && is_plain_string(start, parser->at)) return PyUnicode_DecodeUTF8(start + 1, parser->at - start - 2, NULL);
    PyObject *number = integer_size(item) ? plain_integer(start, parser->at, item) : NULL;
    const Answer *of_type = number || PyErr_Occurred() ? NULL : ask_number(parser->cache, parser->scalars, (uint64_t)item);
    return of_type ? new_value_of(ask_since(parser, of_type->value, start)) : number;
}

/* A block of items, or with `key` of pairs. */
static PyObject *parse_items(Parser *parser, int key, int item) {
    PyObject *items = accept(parser, '{') ? PyList_New(0) : NULL;
    while (items && !closes(parser)) {
        PyObject *value = parse_item(parser, key ? key : item);
        if (value && key) value = new_pair(value, accept(parser, '=') ? parse_item(parser, item) : NULL);
        if (!value || PyList_Append(items, value) < 0 || !is_separated(parser) || (item == F32 && may_split_number(parser))) Py_CLEAR(items);
        Py_XDECREF(value);
    }
    /* A list that grew has room to spare, and a file has very many. */
    PyObject *exact = items ? PyList_GetSlice(items, 0, PY_SSIZE_T_MAX) : NULL;
    Py_XDECREF(items);
    return untracked(exact);
}

static PyObject *parse_value(Parser *parser, Type type) {
    if (!type.container) return parse_item(parser, type.item);
    PyObject *items = parse_items(parser, type.key, type.item);
    if (!items || type.container != OPTION) return items;
    Py_ssize_t count = PyList_Size(items);
    PyObject *only = count ? PyList_GetItem(items, 0) : Py_None;
    only = count > 1 || (count && only == Py_None) ? NULL : Py_NewRef(only);
    Py_DECREF(items);
    return only;
}

static int parse_property(Parser *parser, PyObject *plans, PyObject *object) {
    const char *start = parser->at, *sign = memchr(start, '=', (size_t)(parser->end - start));
    const Answer *plan = sign ? ask_text(parser->cache, plans, start, sign - start) : NULL;
    if (!plan) return -1;
    PyObject *key = plan->value;
    parser->at = sign + 1;
    return add_new_key(object, key, parse_value(parser, plan->type));
}

static PyObject *parse_object(Parser *parser, int may_be_null) {
    const char *start = take_token(parser);
    if (may_be_null && parser->at - start == 4 && memcmp(start, "null", 4) == 0) return Py_NewRef(Py_None);
    const Answer *owner = parser->depth < MAX_OBJECT_DEPTH ? ask_since(parser, parser->classes, start) : NULL;
    if (!owner) return NULL;
    PyObject *class_name = owner->value, *plans = owner->memo, *object = accept(parser, '{') ? PyDict_New() : NULL;
    if (object && PyDict_SetItem(object, CLASS_KEY, class_name) < 0) Py_CLEAR(object);
    parser->depth++;
    while (object && !closes(parser))
        if (parse_property(parser, plans, object) < 0 || !is_separated(parser)) Py_CLEAR(object);
    parser->depth--;
    return untracked(object);
}

static PyObject *parse_numbers(Parser *parser, int part, int count) {
    PyObject *numbers = accept(parser, '{') ? PyList_New(count) : NULL;
    for (int index = 0; numbers && index < count; index++) {
        PyObject *number = closes(parser) ? NULL : parse_scalar(parser, part);
        if (!number || PyList_SetItem(numbers, index, number) < 0 || !is_separated(parser)) Py_CLEAR(numbers);
    }
    if (numbers && !closes(parser)) Py_CLEAR(numbers);
    return untracked(numbers);
}

static PyObject *parse_item(Parser *parser, int item) {
    if (item == POINTER || item == EMBED) return parse_object(parser, item == POINTER);
    if (item == RGBA) return parse_numbers(parser, U8, 4);
    return float_count(item) ? parse_numbers(parser, F32, float_count(item)) : parse_scalar(parser, item);
}

PyObject *read_text_sections(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Parser parser = {0};
    PyObject *plans;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(arguments, "s#O&OOOOO", &parser.at, &size, to_cache, &parser.cache, &plans, &parser.classes,
                          &parser.scalars, &parser.comments, &parser.unusual_floats))
        return or_none(NULL); /* Such as a text that has bytes which are no UTF-8. */
    parser.end = parser.at + size;
    PyObject *sections = PyDict_New();
    while (sections) {
        while (accept(&parser, '\n')) {}
        if (parser.at == parser.end) break;
        if (parse_property(&parser, plans, sections) < 0 || (peek(&parser) != '\n' && parser.at < parser.end)) Py_CLEAR(sections);
    }
    if (PyErr_Occurred()) Py_CLEAR(sections);
    return or_none(sections);
}
