/* Read strict JSON that is within the limits and repeats no key. The reference is converters/forms/json/reader.py. */

#include "common.h"

/* A scalar that was read lately. Most keys and many values stand in a file many times, and then share memory. */
typedef struct { const char *text; Py_ssize_t size; PyObject *value; } Token;

typedef struct {
    const char *at, *end;
    PyObject *unescape; /* Gives the str of a string that has a backslash, or None. */
    int levels_left, token_bits;
    Py_ssize_t longest_key;
    Token *tokens;
} Reader;

static PyObject *read_value(Reader *reader);

/* Give the next character, or 0 at the end, after any white space. */
static inline char peek(Reader *reader) {
    const char *at = reader->at, *end = reader->end;
    while (at < end && (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')) at += end - at >= 9 && memcmp(at + 1, "        ", 8) == 0 ? 9 : 1;
    reader->at = at;
    return at < end ? *at : 0;
}

static inline int accept(Reader *reader, char wanted) { return peek(reader) == wanted ? (reader->at++, 1) : 0; }

static PyObject *new_string(Reader *reader, const char *text, Py_ssize_t size) {
    for (Py_ssize_t at = 0; at < size; at++) {
        if ((unsigned char)text[at] < ' ') return NULL;
        if (text[at] != '\\') continue;
        PyObject *value = PyObject_CallFunction(reader->unescape, "s#", text, size);
        if (value && !PyUnicode_CheckExact(value)) Py_CLEAR(value);
        return value;
    }
    return PyUnicode_DecodeUTF8(text + 1, size - 2, NULL);
}

static const char *after_digits(const char *at, const char *end) {
    const char *start = at;
    while (at && at < end && *at >= '0' && *at <= '9') at++;
    return at == start ? NULL : at;
}

/* Declines an integer beyond 63 bits, and a float that may be too large or too small for a double. */
static PyObject *new_number(const char *text, const char *end) {
    int is_negative = *text == '-';
    const char *digits = text + is_negative, *at = after_digits(digits, end);
    uint64_t whole;
    Decimal decimal;
    if (!at || (*digits == '0' && at > digits + 1)) return NULL;
    if (at == end) return read_digits(digits, end, &whole) < 0 || whole >> 63 ? NULL : PyLong_FromLongLong(is_negative ? -(long long)whole : (long long)whole);
    if (plain_decimal(digits, end, &decimal) == 0) return PyFloat_FromDouble(is_negative ? -value_of(decimal) : value_of(decimal));
    if (*at == '.') at = after_digits(at + 1, end);
    if (at && end - at > 1 && (*at | 32) == 'e') at = after_digits(at + 1 + (at[1] == '+' || at[1] == '-'), end);
    if (at != end) return NULL;
    char *stop; /* It stops at the end of the number, or at the zero that ends every str. */
    double number = PyOS_string_to_double(text, &stop, NULL);
    return stop != end || number == 0 || number - number != 0 || PyErr_Occurred() ? NULL : PyFloat_FromDouble(number);
}

static PyObject *new_scalar(Reader *reader, const char *text, Py_ssize_t size) {
    if (*text == '"') return new_string(reader, text, size);
    if (size == 4 && memcmp(text, "null", 4) == 0) return Py_NewRef(Py_None);
    if (size == 4 && memcmp(text, "true", 4) == 0) return Py_NewRef(Py_True);
    if (size == 5 && memcmp(text, "false", 5) == 0) return Py_NewRef(Py_False);
    return new_number(text, text + size);
}

static PyObject *read_scalar(Reader *reader) {
    const char *start = reader->at, *at = start, *end = reader->end;
    if (at < end && *at == '"') {
        for (at++; at < end && *at != '"'; at++) at += *at == '\\' && at < end - 1;
        if (at++ == end) return NULL;
    } else {
        while (at < end && *at >= '+' && *at != ',' && *at != ']' && *at != '}') at++;
    }
    Py_ssize_t size = (reader->at = at) - start;
    if (!size) return NULL;
    Token *last = reader->tokens + (quick_hash(start, size) >> (64 - reader->token_bits));
    if (!last->value || last->size != size || memcmp(last->text, start, (size_t)size) != 0) {
        Py_XDECREF(last->value);
        *last = (Token){start, size, new_scalar(reader, start, size)};
    }
    return Py_XNewRef(last->value);
}

static int read_field(Reader *reader, PyObject *object) {
    int is_string = peek(reader) == '"';
    const char *start = reader->at;
    PyObject *key = is_string ? read_scalar(reader) : NULL;
    int is_key = key && reader->at - start <= reader->longest_key && accept(reader, ':');
    return released(key, is_key ? add_new_key(object, key, read_value(reader)) : -1);
}

static PyObject *read_object(Reader *reader) {
    PyObject *object = PyDict_New();
    if (!object || accept(reader, '}')) return object;
    int status;
    do status = read_field(reader, object);
    while (status == 0 && accept(reader, ','));
    if (status < 0 || !accept(reader, '}')) Py_CLEAR(object);
    return object;
}

/* A list that grows has room to spare, and a file has very many short ones. So the first items wait until their number is known. */
static PyObject *read_list(Reader *reader) {
    PyObject *first[8], *item = NULL;
    Py_ssize_t count = 0;
    if (accept(reader, ']')) return PyList_New(0);
    while ((item = read_value(reader)) && (first[count++] = item, count < 8) && accept(reader, ',')) {}
    PyObject *items = item ? PyList_New(count) : NULL;
    while (count--)
        if (items) PyList_SetItem(items, count, first[count]);
        else Py_DECREF(first[count]);
    while (items && accept(reader, ','))
        if (item = read_value(reader), released(item, item ? PyList_Append(items, item) : -1) < 0) Py_CLEAR(items);
    if (items && !accept(reader, ']')) Py_CLEAR(items);
    return items;
}

static PyObject *read_value(Reader *reader) {
    char first = peek(reader);
    if (first != '{' && first != '[') return read_scalar(reader);
    reader->at++;
    PyObject *value = reader->levels_left-- <= 0 ? NULL : first == '{' ? read_object(reader) : read_list(reader);
    reader->levels_left++;
    return untracked(value);
}

/* Gives the tree in a tuple, since it may be None. */
PyObject *read_json(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Reader reader = {.token_bits = 5};
    PyObject *text;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(arguments, "UinO", &text, &reader.levels_left, &reader.longest_key, &reader.unescape)) return NULL;
    if (!(reader.at = PyUnicode_AsUTF8AndSize(text, &size))) return or_none(NULL);
    reader.end = reader.at + size;
    while (reader.token_bits < 13 && size >> reader.token_bits > 16) reader.token_bits++;
    if (!(reader.tokens = PyMem_Calloc((size_t)1 << reader.token_bits, sizeof(Token)))) return PyErr_NoMemory();
    PyObject *tree = read_value(&reader);
    if (tree && (peek(&reader) || reader.at != reader.end)) Py_CLEAR(tree);
    for (int place = 0; place < 1 << reader.token_bits; place++) Py_XDECREF(reader.tokens[place].value);
    PyMem_Free(reader.tokens);
    return or_none(tree ? Py_BuildValue("(N)", tree) : NULL);
}
