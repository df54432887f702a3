/* Check one entry against its types, and write it as in a bin or in ritobin text.
   The reference is schemas/league/document/structure_pass.py with each form's `Encoding`, and compiled.py there fills the memos. */

#include "common.h"

enum { CHECK, BIN, TEXT };

typedef struct {
    Output out;
    int form, depth, indent;
    Cache *cache;
    PyObject *classes; /* A name gives its start and a memo, which gives the property's start and type for a key. */
    PyObject *hash_path, *unusual_floats;
} Encoder;

static int encode_item(Encoder *encoder, int item, PyObject *value);

static inline void put_number(Encoder *encoder, int size, uint64_t number) {
    char bytes[8];
    if (encoder->form != BIN) return;
    for (int place = 0; place < 8; place++) bytes[place] = (char)(number >> 8 * place);
    put(&encoder->out, bytes, size);
}

#define PUT_TEXT(encoder, literal) ((encoder)->form == TEXT ? PUT(&(encoder)->out, literal) : (void)0)

/* A block has its size first in a bin, and braces in a text. Gives the place to close it with. */
static Py_ssize_t open_block(Encoder *encoder) {
    put_number(encoder, 4, 0);
    PUT_TEXT(encoder, "{");
    encoder->indent += 4;
    return encoder->out.size;
}

static void start_line(Encoder *encoder) {
    if (encoder->form == TEXT) put_line(&encoder->out, encoder->indent);
}

static int close_block(Encoder *encoder, Py_ssize_t start) {
    Py_ssize_t size = encoder->out.size - start;
    encoder->indent -= 4;
    if (encoder->out.has_failed || (uint64_t)size > UINT32_MAX) return -1;
    for (int place = 0; encoder->form == BIN && place < 4; place++) encoder->out.bytes[start - 4 + place] = (char)(size >> 8 * place);
    if (size) start_line(encoder);
    PUT_TEXT(encoder, "}");
    return 0;
}

static int encode_float(Encoder *encoder, PyObject *value) {
    if (!PyFloat_CheckExact(value)) return -1;
    double number = PyFloat_AsDouble(value), size = number < 0 ? -number : number;
    if (!(size <= 3.4028235e38) || (size > 0 && size < 1e-45)) return -1;
    /* The shortest decimal of the largest float is a little larger than that. */
    float rounded = size > 0x1.fffffep127 ? (number < 0 ? -0x1.fffffep127f : 0x1.fffffep127f) : (float)number;
    put_number(encoder, 4, bits_of(rounded));
    if (encoder->form != TEXT) return 0;
    Decimal decimal;
    if ((size > 0 && !(size > 0.0011 && size < 99999)) || shortest_decimal(rounded, &decimal) < 0)
        return put_new(&encoder->out, PyObject_GetItem(encoder->unusual_floats, value));
    put_decimal(&encoder->out, (int)(bits_of(rounded) >> 31), decimal);
    return 0;
}

/* One that a double would round is text in a document. */
static int encode_large_integer(Encoder *encoder, PyObject *value) {
    Py_ssize_t size;
    uint64_t number;
    const char *text = PyUnicode_AsUTF8AndSize(value, &size);
    if (!text || read_digits(text, text + size, &number) < 0 || number <= MAX_EXACT_INTEGER) return -1;
    put_number(encoder, 8, number);
    if (encoder->form == TEXT) put(&encoder->out, text, size);
    return 0;
}

static int encode_integer(Encoder *encoder, int item, PyObject *value) {
    int overflow = 0, size = integer_size(item);
    if (item == U64 && PyUnicode_CheckExact(value)) return encode_large_integer(encoder, value);
    if (!size || !PyLong_CheckExact(value)) return -1;
    long long number = PyLong_AsLongLongAndOverflow(value, &overflow);
    long long limit = size == 8 ? MAX_EXACT_INTEGER : 1LL << (8 * size - is_signed(item));
    if (overflow || number >= limit || number < (is_signed(item) ? -limit : 0)) return -1;
    put_number(encoder, size, (uint64_t)number);
    if (encoder->form == TEXT) put_integer(&encoder->out, number);
    return 0;
}

/* In a text, a vector has one line, and a matrix one for each four numbers. */
static int encode_numbers(Encoder *encoder, int part, Py_ssize_t count, PyObject *value) {
    if (!PyList_CheckExact(value) || PyList_Size(value) != count) return -1;
    int is_matrix = count > 4;
    fetch_following(value);
    PUT_TEXT(encoder, "{");
    encoder->indent += 4;
    for (Py_ssize_t index = 0; index < count; index++) {
        if (index % 4) PUT_TEXT(encoder, ", ");
        else if (is_matrix) start_line(encoder);
        else PUT_TEXT(encoder, " ");
        if (encode_item(encoder, part, PyList_GetItem(value, index)) < 0) return -1;
    }
    encoder->indent -= 4;
    if (is_matrix) start_line(encoder);
    else PUT_TEXT(encoder, " ");
    PUT_TEXT(encoder, "}");
    return 0;
}

/* Of what starts like hex, only small letters and the full width are the usual spelling. */
static int encode_hash(Encoder *encoder, int width, PyObject *value, const char *text, Py_ssize_t size) {
    uint64_t number = 0;
    if (size > 2 && text[0] == '0' && (text[1] | 32) == 'x') {
        if (text[1] != 'x' || size != 2 + 2 * width) return -1;
        for (const char *at = text + 2; at < text + size; at++) {
            if (!((*at >= '0' && *at <= '9') || (*at >= 'a' && *at <= 'f'))) return -1;
            number = 16 * number + (uint64_t)(*at <= '9' ? *at - '0' : *at - 'a' + 10);
        }
        if (encoder->form == TEXT) put(&encoder->out, text, size);
    } else if (encoder->form == TEXT) {
        put_quoted(&encoder->out, text, size, "\\x");
    } else if (encoder->form == BIN && width == 8) {
        PyObject *hash = PyObject_CallFunctionObjArgs(encoder->hash_path, value, NULL);
        if (!hash) return -1;
        number = PyLong_AsUnsignedLongLongMask(hash);
        Py_DECREF(hash);
    } else if (encoder->form == BIN) {
        number = fnv1a(text, size, 1);
    }
    put_number(encoder, width, number);
    return 0;
}

static int encode_text(Encoder *encoder, int item, PyObject *value) {
    Py_ssize_t size;
    const char *text = PyUnicode_CheckExact(value) ? PyUnicode_AsUTF8AndSize(value, &size) : NULL;
    if (!text || size > UINT16_MAX) return -1;
    if (item != STRING) return encode_hash(encoder, item == FILE_HASH ? 8 : 4, value, text, size);
    put_number(encoder, 2, (uint64_t)size);
    if (encoder->form == BIN) put(&encoder->out, text, size);
    if (encoder->form == TEXT) put_quoted(&encoder->out, text, size, "\\x");
    return 0;
}

static int encode_pair(Encoder *encoder, Type type, PyObject *pair) {
    if (!PyDict_CheckExact(pair) || PyDict_Size(pair) != 2) return -1;
    Py_INCREF(pair);
    int status = encode_item(encoder, type.key, PyDict_GetItemWithError(pair, PAIR_KEY));
    PUT_TEXT(encoder, " = ");
    return released(pair, status < 0 ? -1 : encode_item(encoder, type.item, PyDict_GetItemWithError(pair, PAIR_VALUE)));
}

static int encode_value(Encoder *encoder, Type type, PyObject *value) {
    int is_option = type.container == OPTION;
    if (!type.container) return encode_item(encoder, type.item, value);
    if (is_option) put_number(encoder, 1, value != Py_None);
    if (is_option && encoder->form == BIN) return value == Py_None ? 0 : encode_item(encoder, type.item, value);
    if (!is_option && !PyList_CheckExact(value)) return -1;
    fetch_following(value);
    Py_ssize_t start = open_block(encoder), count = is_option ? value != Py_None : PyList_Size(value);
    put_number(encoder, 4, (uint64_t)count);
    for (Py_ssize_t index = 0; index < count; index++) {
        PyObject *item = is_option ? value : PyList_GetItem(value, index);
        start_line(encoder);
        if (!item || (type.key ? encode_pair(encoder, type, item) : encode_item(encoder, type.item, item)) < 0) return -1;
    }
    return close_block(encoder, start);
}

static int encode_property(Encoder *encoder, PyObject *plans, PyObject *key, PyObject *value) {
    const Answer *plan = ask_object(encoder->cache, plans, key);
    if (!plan) return -1;
    start_line(encoder);
    put(&encoder->out, plan->bytes, plan->size);
    return encode_value(encoder, plan->type, value);
}

static int is_key(PyObject *key, PyObject *reserved) {
    return key == reserved || (PyUnicode_CheckExact(key) && PyUnicode_GetLength(key) && PyUnicode_ReadChar(key, 0) == '$' &&
                               PyUnicode_Compare(key, reserved) == 0);
}

/* An entry has a `name`, which a bin has after the size. */
static int encode_object(Encoder *encoder, PyObject *object, PyObject *name) {
    if (!PyDict_CheckExact(object) || encoder->depth >= MAX_OBJECT_DEPTH) return -1;
    fetch_following(object);
    PyObject *key, *value, *class_name = PyDict_GetItemWithError(object, CLASS_KEY);
    Py_ssize_t place = 0, count = PyDict_Size(object) - 1 - (name != NULL);
    const Answer *owner = count <= UINT16_MAX ? ask_object(encoder->cache, encoder->classes, class_name) : NULL;
    if (!owner) return -1;
    PyObject *plans = owner->memo;
    put(&encoder->out, owner->bytes, owner->size);
    Py_ssize_t start = open_block(encoder);
    int status = name && encoder->form != TEXT ? encode_item(encoder, LINK, name) : 0;
    put_number(encoder, 2, (uint64_t)count);
    encoder->depth++;
    while (status == 0 && PyDict_Next(object, &place, &key, &value)) {
        int is_reserved = (value == class_name && is_key(key, CLASS_KEY)) || (value == name && is_key(key, NAME_KEY));
        if (!is_reserved) status = released(value, encode_property(encoder, plans, key, Py_NewRef(value)));
        count -= !is_reserved;
    }
    encoder->depth--;
    return status < 0 || count ? -1 : close_block(encoder, start);
}

static int encode_held_item(Encoder *encoder, int item, PyObject *value) {
    switch (item) {
    case F32:
        return encode_float(encoder, value);
    case VEC2: case VEC3: case VEC4: case MTX44:
        return encode_numbers(encoder, F32, float_count(item), value);
    case RGBA:
        return encode_numbers(encoder, U8, 4, value);
    case BOOL: case FLAG:
        put_number(encoder, 1, value == Py_True);
        if (value == Py_True) PUT_TEXT(encoder, "true");
        else PUT_TEXT(encoder, "false");
        return PyBool_Check(value) ? 0 : -1;
    case STRING: case HASH: case LINK: case FILE_HASH:
        return encode_text(encoder, item, value);
    case POINTER: case EMBED:
        if (item == EMBED || value != Py_None) return encode_object(encoder, value, NULL);
        put_number(encoder, 4, 0);
        PUT_TEXT(encoder, "null");
        return 0;
    default:
        return encode_integer(encoder, item, value);
    }
}

static int encode_item(Encoder *encoder, int item, PyObject *value) {
    return value ? released(value, encode_held_item(encoder, item, Py_NewRef(value))) : -1;
}

PyObject *encode_entry(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Encoder encoder = {.indent = 4};
    PyObject *entry;
    if (!PyArg_ParseTuple(arguments, "OiO&OOO", &entry, &encoder.form, to_cache, &encoder.cache, &encoder.classes, &encoder.hash_path,
                          &encoder.unusual_floats))
        return NULL;
    PyObject *name = PyDict_CheckExact(entry) ? Py_XNewRef(PyDict_GetItemWithError(entry, NAME_KEY)) : NULL;
    int status = name ? 0 : -1;
    if (name && encoder.form == TEXT) {
        start_line(&encoder);
        status = encode_item(&encoder, LINK, name);
        PUT(&encoder.out, " = ");
    }
    return or_none(finish(&encoder.out, released(name, status < 0 ? -1 : encode_object(&encoder, entry, name))));
}
