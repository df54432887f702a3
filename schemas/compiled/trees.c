/* Compare and copy plain trees. The references are `is_same` in schemas/core/diff/pairing.py, and schemas/core/copying.py. */

#include "common.h"

#define DEEPEST 400

static int compare(PyObject *one, PyObject *other, int depth) {
    int same = 1;
    if (one == other) return 1;
    if (Py_TYPE(one) != Py_TYPE(other) || depth > DEEPEST) return -1;
    if (PyFloat_CheckExact(one)) {
        double numbers[] = {PyFloat_AsDouble(one), PyFloat_AsDouble(other)};
        return numbers[0] != numbers[0] ? -1 : memcmp(numbers, numbers + 1, sizeof(double)) == 0;
    }
    if (PyList_CheckExact(one)) {
        if (PyList_Size(one) != PyList_Size(other)) return 0;
        for (Py_ssize_t index = 0, count = PyList_Size(one); same > 0 && index < count; index++)
            same = compare(PyList_GetItem(one, index), PyList_GetItem(other, index), depth + 1);
        return same;
    }
    if (PyDict_CheckExact(one)) {
        PyObject *keys[2], *values[2];
        Py_ssize_t places[] = {0, 0};
        if (PyDict_Size(one) != PyDict_Size(other)) return 0;
        while (same > 0 && PyDict_Next(one, places, keys, values) && PyDict_Next(other, places + 1, keys + 1, values + 1))
            if ((same = compare(keys[0], keys[1], depth + 1)) > 0) same = compare(values[0], values[1], depth + 1);
        return same;
    }
    return PyUnicode_CheckExact(one) || PyLong_CheckExact(one) || PyBool_Check(one) ? PyObject_RichCompareBool(one, other, Py_EQ) : -1;
}

PyObject *is_same(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *one, *other;
    if (!PyArg_ParseTuple(arguments, "OO", &one, &other)) return NULL;
    int same = compare(one, other, 0);
    return or_none(same < 0 ? NULL : PyBool_FromLong(same));
}

static int is_container(PyObject *value) { return PyDict_CheckExact(value) || PyList_CheckExact(value); }

static int is_scalar(PyObject *value) {
    return PyFloat_CheckExact(value) || PyUnicode_CheckExact(value) || PyLong_CheckExact(value) || PyBool_Check(value) || value == Py_None;
}

/* `most_references` declines an inner list or object that has more. One is from its holder, and one from the holder's copy. */
static PyObject *copy_of(PyObject *value, Py_ssize_t most_references, int depth) {
    if (!is_container(value) || depth > DEEPEST || (depth && Py_REFCNT(value) > most_references)) return NULL;
    int is_object = PyDict_CheckExact(value);
    fetch_following(value);
    PyObject *key, *item, *copy = is_object ? PyDict_Copy(value) : PyList_GetSlice(value, 0, PY_SSIZE_T_MAX);
    for (Py_ssize_t place = 0; copy && is_object && PyDict_Next(copy, &place, &key, &item);) {
        if (is_scalar(item)) continue;
        PyObject *inner = copy_of(item, most_references, depth + 1);
        if (released(inner, inner ? PyDict_SetItem(copy, key, inner) : -1) < 0) Py_CLEAR(copy);
    }
    for (Py_ssize_t index = 0, count = copy && !is_object ? PyList_Size(copy) : 0; copy && index < count; index++) {
        if (item = PyList_GetItem(copy, index), is_scalar(item)) continue;
        PyObject *inner = copy_of(item, most_references, depth + 1);
        if (!inner || PyList_SetItem(copy, index, inner) < 0) Py_CLEAR(copy);
    }
    return untracked(copy);
}

/* Unless it `unshares`, it declines a tree in which something may stand twice. */
PyObject *copy_tree(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *tree;
    int unshares;
    if (!PyArg_ParseTuple(arguments, "Op", &tree, &unshares)) return NULL;
    return or_none(copy_of(tree, unshares ? PY_SSIZE_T_MAX : 2, 0));
}
