/* Check and write a plain tree as JSON. The references are converters/forms/plain.py and converters/forms/json/writer.py. */

#include "common.h"

typedef struct {
    Output out;
    PyObject *stream; /* An iterator of objects, which stands for a list in the tree. */
    const char *indent, *comma, *colon; /* With a comma, the layout is that of `json.dumps`, which has no rows. */
    int deepest, untracks;
    Py_ssize_t longest_key;
} Writer;

static int holds_object(PyObject *item, int levels_left);

static int is_plain_key(Writer *writer, PyObject *key) {
    return PyUnicode_CheckExact(key) && PyUnicode_GetLength(key) <= writer->longest_key;
}

static int is_plain(Writer *writer, PyObject *value, int level) {
    int overflow = 0;
    PyObject *key, *item;
    if (PyFloat_CheckExact(value)) {
        double number = PyFloat_AsDouble(value);
        return number - number == 0;
    }
    if (PyLong_CheckExact(value)) return PyLong_AsLongLongAndOverflow(value, &overflow), !overflow;
    if (PyList_CheckExact(value) && level < writer->deepest) {
        for (Py_ssize_t index = 0, count = PyList_Size(value); index < count; index++)
            if (!is_plain(writer, PyList_GetItem(value, index), level + 1)) return 0;
        return !writer->untracks || untracked(value);
    }
    if (PyDict_CheckExact(value) && level < writer->deepest) {
        for (Py_ssize_t place = 0; PyDict_Next(value, &place, &key, &item);)
            if (!is_plain_key(writer, key) || !is_plain(writer, item, level + 1)) return 0;
        return !writer->untracks || untracked(value);
    }
    return PyUnicode_CheckExact(value) || PyBool_Check(value) || value == Py_None;
}

/* Whether no object stands inside a value. Such a one takes a single line. */
static int is_row(PyObject *value, int levels_left) {
    PyObject *item;
    if (PyList_CheckExact(value))
        for (Py_ssize_t index = 0, count = PyList_Size(value); index < count; index++)
            if (item = PyList_GetItem(value, index), holds_object(item, levels_left)) return 0;
    for (Py_ssize_t place = 0; PyDict_CheckExact(value) && PyDict_Next(value, &place, NULL, &item);)
        if (holds_object(item, levels_left)) return 0;
    return 1;
}

static int holds_object(PyObject *item, int levels_left) {
    return PyDict_CheckExact(item) || (PyList_CheckExact(item) && (levels_left <= 0 || !is_row(item, levels_left - 1)));
}

static int write_scalar(Writer *writer, PyObject *value) {
    Output *out = &writer->out;
    if (!is_plain(writer, value, writer->deepest)) return -1;
    if (PyFloat_CheckExact(value)) {
        double number = PyFloat_AsDouble(value), size = number < 0 ? -number : number;
        Decimal decimal;
        if (size >= 1e6 || shortest_decimal((float)number, &decimal) < 0 || value_of(decimal) != size)
            return put_new(out, PyObject_Repr(value));
        put_decimal(out, (int)(bits_of((float)number) >> 31), decimal);
        if (!decimal.decimals) PUT(out, ".0");
    } else if (PyUnicode_CheckExact(value)) {
        Py_ssize_t size;
        const char *text = PyUnicode_AsUTF8AndSize(value, &size);
        if (!text) return -1;
        put_quoted(out, text, size, "\\u00");
    } else if (value == Py_None) PUT(out, "null");
    else if (value == Py_True) PUT(out, "true");
    else if (value == Py_False) PUT(out, "false");
    else put_integer(out, PyLong_AsLongLong(value));
    return 0;
}

static void put_text(Output *out, const char *text) { put(out, text, (Py_ssize_t)strlen(text)); }

static void start_line(Writer *writer, int level) {
    put_line(&writer->out, writer->indent ? 0 : 2 * level);
    while (writer->indent && level--) put_text(&writer->out, writer->indent);
}

static int write_value(Writer *writer, PyObject *value, int level, int is_in_row);

static int write_stream(Writer *writer, int level) {
    int count = 0;
    PUT(&writer->out, "[");
    for (PyObject *item; (item = PyIter_Next(writer->stream)); count = 1) {
        put(&writer->out, ",", count);
        start_line(writer, level + 1);
        if (released(item, write_value(writer, item, level + 1, 0)) < 0) return -1;
    }
    if (count) start_line(writer, level);
    PUT(&writer->out, "]");
    return PyErr_Occurred() ? -1 : 0;
}

/* The envelope and its data are always spread out. */
static int write_value(Writer *writer, PyObject *value, int level, int is_in_row) {
    Output *out = &writer->out;
    int is_object = PyDict_CheckExact(value);
    if (value == writer->stream) return write_stream(writer, level);
    if ((!is_object && !PyList_CheckExact(value)) || level >= writer->deepest) return write_scalar(writer, value);
    Py_ssize_t place = 0, count = is_object ? PyDict_Size(value) : PyList_Size(value);
    int is_one_line = is_in_row || !count || (writer->comma ? !writer->indent : (!is_object || level > 1) && is_row(value, writer->deepest - level));
    put(out, is_object ? "{" : "[", 1);
    for (Py_ssize_t index = 0; index < count; index++) {
        PyObject *key = NULL, *item = NULL;
        if (is_object) PyDict_Next(value, &place, &key, &item);
        else item = PyList_GetItem(value, index);
        if (index && writer->comma) put_text(out, writer->comma);
        else if (index) put(out, ", ", 1 + is_one_line);
        if (!is_one_line) start_line(writer, level + 1);
        if (key && (!is_plain_key(writer, key) || write_scalar(writer, key) < 0)) return -1;
        if (key && writer->colon) put_text(out, writer->colon);
        else if (key) PUT(out, ": ");
        if (!item || write_value(writer, item, level + 1, is_one_line) < 0) return -1;
    }
    if (!is_one_line) start_line(writer, level);
    put(out, is_object ? "}" : "]", 1);
    return 0;
}

PyObject *has_json_values(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Writer writer = {0};
    PyObject *tree;
    if (!PyArg_ParseTuple(arguments, "Oin|p", &tree, &writer.deepest, &writer.longest_key, &writer.untracks)) return NULL;
    return PyBool_FromLong(is_plain(&writer, tree, 0));
}

PyObject *format_json(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Writer writer = {0};
    PyObject *tree;
    if (!PyArg_ParseTuple(arguments, "Oin|O(zss)", &tree, &writer.deepest, &writer.longest_key, &writer.stream, &writer.indent, &writer.comma,
                          &writer.colon))
        return NULL;
    if (writer.stream && !PyIter_Check(writer.stream)) writer.stream = NULL;
    int status = write_value(&writer, tree, 0, 0);
    if (!writer.comma) PUT(&writer.out, "\n");
    return or_none(finish(&writer.out, status));
}
