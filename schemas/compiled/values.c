/* Types, hashes, and the dicts of a document. A function takes over each argument named `new_...`, which may be NULL. */

#include "common.h"

PyObject *CLASS_KEY, *NAME_KEY, *TYPES_KEY, *PAIR_KEY, *PAIR_VALUE;

/* Of a vector or a matrix. 0 for any other type. */
int float_count(int item) { return item == MTX44 ? 16 : item >= VEC2 && item <= VEC4 ? item - VEC2 + 2 : 0; }

/* In bytes. 0 for a type that is no integer. */
int integer_size(int item) { return item >= I8 && item <= U64 ? 1 << (item - I8) / 2 : 0; }

int is_signed(int item) { return (item - I8) % 2 == 0; }

/* Declines a key that the object already has. */
int add_new_key(PyObject *object, PyObject *key, PyObject *new_value) {
    Py_ssize_t before = PyDict_Size(object);
    int status = new_value ? PyDict_SetItem(object, key, new_value) : -1;
    Py_XDECREF(new_value);
    return status == 0 && PyDict_Size(object) > before ? 0 : -1;
}

PyObject *new_pair(PyObject *new_key, PyObject *new_value) {
    PyObject *pair = new_key && new_value ? PyDict_New() : NULL;
    if (pair && (PyDict_SetItem(pair, PAIR_KEY, new_key) < 0 || PyDict_SetItem(pair, PAIR_VALUE, new_value) < 0))
        Py_CLEAR(pair);
    Py_XDECREF(new_key);
    Py_XDECREF(new_value);
    return untracked(pair);
}

/* A document has no cycles, and the collector's search for some would take as long as reading it. */
PyObject *untracked(PyObject *container) {
    if (container) PyObject_GC_UnTrack(container);
    return container;
}

/* Tell Python of a decline. It will meet any error again by itself, but not an interrupt. */
PyObject *or_none(PyObject *result) {
    if (result || (PyErr_Occurred() && !PyErr_ExceptionMatches(PyExc_Exception))) return result;
    PyErr_Clear();
    Py_RETURN_NONE;
}

/* As in ritobin, a byte beyond ASCII counts as negative. */
uint32_t fnv1a(const char *text, Py_ssize_t size, int lowers) {
    uint32_t hash = 0x811C9DC5;
    for (Py_ssize_t at = 0; at < size; at++) {
        int32_t byte = (signed char)text[at];
        hash = (hash ^ (uint32_t)(lowers && byte >= 'A' && byte <= 'Z' ? byte + 32 : byte)) * 0x01000193u;
    }
    return hash;
}

/* For the place of a text in a cache. */
uint64_t quick_hash(const char *text, Py_ssize_t size) {
    uint64_t hash = (uint64_t)size, word;
    for (; size >= 8; text += 8, size -= 8) {
        memcpy(&word, text, 8);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
        hash ^= hash >> 32;
    }
    for (word = 0; size > 0; size--) word = word << 8 | (unsigned char)*text++;
    return (hash ^ word) * 0x9E3779B97F4A7C15u;
}

PyObject *hash_name(PyObject *Py_UNUSED(module), PyObject *bytes) {
    char *text;
    Py_ssize_t size;
    return PyBytes_AsStringAndSize(bytes, &text, &size) < 0 ? NULL : PyLong_FromUnsignedLong(fnv1a(text, size, 0));
}
