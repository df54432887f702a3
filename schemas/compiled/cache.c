/* What Python has answered in one job, and the floats of one file. Most questions and most floats come up many times. */

#include "common.h"

#define ANSWER_BITS 11
#define FLOAT_BITS 12

typedef struct { PyObject *memo, *key; uint64_t number; Answer answer; } Question;

struct Cache {
    PyObject *held; /* A list of all that the questions point to. */
    Question questions[1 << ANSWER_BITS];
    struct { uint32_t bits; PyObject *value; } floats[1 << FLOAT_BITS];
};

static void free_cache(PyObject *capsule) {
    Cache *cache = PyCapsule_GetPointer(capsule, "cache");
    for (int place = 0; place < 1 << FLOAT_BITS; place++) Py_XDECREF(cache->floats[place].value);
    PyMem_Free(cache);
}

/* Gives a capsule and `held` in a tuple. The collector cannot look into a capsule, and the memos may refer to their cache. */
PyObject *new_cache(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
    Cache *cache = PyMem_Calloc(1, sizeof(Cache));
    PyObject *capsule = cache ? PyCapsule_New(cache, "cache", free_cache) : PyErr_NoMemory();
    if (!capsule) PyMem_Free(cache);
    return capsule ? Py_BuildValue("(NN)", capsule, cache->held = PyList_New(0)) : NULL;
}

/* For the format "O&". */
int to_cache(PyObject *pair, void *cache) {
    PyObject *capsule = PyTuple_GetItem(pair, 0);
    return capsule && (*(Cache **)cache = PyCapsule_GetPointer(capsule, "cache"));
}

static Question *place_for(Cache *cache, PyObject *memo, uint64_t number) {
    return cache->questions + (((uintptr_t)memo * 31 + number) * 0x9E3779B97F4A7C15u >> (64 - ANSWER_BITS));
}

static int unpack(PyObject *found, Answer *answer) {
    PyObject *type = Py_None, *memo = Py_None;
    *answer = (Answer){.value = found};
    if (PyTuple_CheckExact(found) && !PyArg_UnpackTuple(found, "answer", 2, 3, &answer->value, &type, &memo)) return -1;
    long tags = type == Py_None ? 0 : PyLong_AsLong(type);
    answer->type = (Type){(uint8_t)(tags >> 16), (uint8_t)(tags >> 8), (uint8_t)tags};
    answer->memo = memo == Py_None ? NULL : memo;
    if (PyBytes_CheckExact(answer->value)) answer->bytes = PyBytes_AsString(answer->value), answer->size = PyBytes_Size(answer->value);
    return found == Py_None || tags < 0 ? -1 : 0;
}

static const Answer *ask_python(Cache *cache, PyObject *memo, uint64_t number, PyObject *new_key) {
    Question asked = {memo, new_key, number, {0}};
    PyObject *found = new_key ? PyObject_GetItem(memo, new_key) : NULL;
    int is_kept = found && unpack(found, &asked.answer) == 0 && PyList_Append(cache->held, memo) == 0 &&
                  PyList_Append(cache->held, new_key) == 0 && PyList_Append(cache->held, found) == 0;
    Py_XDECREF(new_key);
    Py_XDECREF(found);
    if (!is_kept) return NULL;
    Question *place = place_for(cache, memo, number);
    *place = asked;
    return &place->answer;
}

const Answer *ask_number(Cache *cache, PyObject *memo, uint64_t number) {
    Question *last = place_for(cache, memo, number);
    if (!memo) return NULL;
    return last->memo == memo && last->number == number ? &last->answer : ask_python(cache, memo, number, PyLong_FromUnsignedLongLong(number));
}

/* Python gets it as bytes. */
const Answer *ask_text(Cache *cache, PyObject *memo, const char *text, Py_ssize_t size) {
    uint64_t hash = quick_hash(text, size);
    Question *last = place_for(cache, memo, hash);
    if (!memo) return NULL;
    int is_known = last->memo == memo && PyBytes_Size(last->key) == size && memcmp(PyBytes_AsString(last->key), text, (size_t)size) == 0;
    return is_known ? &last->answer : ask_python(cache, memo, hash, PyBytes_FromStringAndSize(text, size));
}

const Answer *ask_object(Cache *cache, PyObject *memo, PyObject *key) {
    Question *last = place_for(cache, memo, (uintptr_t)key);
    if (!memo || !key) return NULL;
    return last->memo == memo && last->key == key ? &last->answer : ask_python(cache, memo, (uintptr_t)key, Py_NewRef(key));
}

/* The memo `unusual` gives those that are not of an ordinary size. */
PyObject *float_from_bits(Cache *cache, PyObject *unusual, uint32_t bits) {
    union { uint32_t bits; float number; } both = {bits};
    uint32_t place = bits * 0x9E3779B1u >> (32 - FLOAT_BITS);
    PyObject *last = cache->floats[place].value;
    if (last && cache->floats[place].bits == bits) return Py_NewRef(last);
    Decimal decimal;
    if (shortest_decimal(both.number, &decimal) < 0) return new_value_of(ask_number(cache, unusual, bits));
    cache->floats[place].value = PyFloat_FromDouble(bits >> 31 ? -value_of(decimal) : value_of(decimal));
    cache->floats[place].bits = bits;
    Py_XDECREF(last);
    return Py_XNewRef(cache->floats[place].value);
}
