/* Number the objects of a League tree, and note where each class and each property stands.
   The reference is `Census` in schemas/league/document/census.py, which also fills the memos. */

#include "common.h"

typedef struct {
    Cache *cache;
    PyObject *own_keys; /* Gives the memo of keys for a class's name and an object's `$types`. */
    PyObject *objects, *groups, *containers; /* For each object: itself, its group, and the value of the property that holds it. */
    Output links;                            /* For each object: the number of its owner, its index there, and its `id`. */
    uint32_t count;
} Census;

typedef struct { PyObject *value, *classes; int64_t owner; int depth; } Holder;

static int count_value(Census *census, Holder holder, Type type);

/* A group is a bytearray of numbers. */
static int join(PyObject *group, uint32_t number) {
    Py_ssize_t size = PyByteArray_Check(group) ? PyByteArray_Size(group) : -1;
    if (size < 0 || PyByteArray_Resize(group, size + 4) < 0) return -1;
    memcpy(PyByteArray_AsString(group) + size, &number, 4);
    return 0;
}

/* `keys` gives a key's group or None, and for one that holds objects, its type and their `classes`. */
static int count_properties(Census *census, PyObject *object, PyObject *keys, uint32_t number, int depth) {
    PyObject *key, *value;
    int status = 0;
    for (Py_ssize_t place = 0; status == 0 && PyDict_Next(object, &place, &key, &value);) {
        if (key == CLASS_KEY) continue;
        Py_INCREF(value);
        const Answer *plan = ask_object(census->cache, keys, key);
        status = !plan ? -1 : plan->value == Py_None ? 0 : join(plan->value, number);
        if (status == 0 && plan->memo) status = count_value(census, (Holder){value, plan->memo, number, depth + 1}, plan->type);
        Py_DECREF(value);
    }
    return status;
}

/* `classes` gives a name's group and the memo of its keys. */
static int count_object(Census *census, Holder holder, PyObject *object, Py_ssize_t index) {
    if (object == Py_None) return 0;
    if (!object || !PyDict_CheckExact(object) || holder.depth >= MAX_OBJECT_DEPTH || census->count == INT32_MAX) return -1;
    if (PyList_Append(census->objects, object) < 0) return -1;
    fetch_following(object);
    const Answer *found = ask_object(census->cache, holder.classes, PyDict_GetItemWithError(object, CLASS_KEY));
    if (!found || !found->memo) return -1;
    PyObject *group = found->value, *keys = found->memo;
    uint32_t number = census->count++;
    int64_t link[] = {holder.owner, index, (int64_t)(uintptr_t)object};
    put(&census->links, (const char *)link, sizeof link);
    if (join(group, number) < 0 || PyList_Append(census->groups, group) < 0 || PyList_Append(census->containers, holder.value) < 0) return -1;
    if (PyDict_Size(object) > 1 && PyDict_GetItemWithError(object, TYPES_KEY)) keys = PyObject_CallFunctionObjArgs(census->own_keys, group, object, NULL);
    else Py_INCREF(keys);
    return keys ? released(keys, count_properties(census, object, keys, number, holder.depth)) : -1;
}

static int count_value(Census *census, Holder holder, Type type) {
    if (!type.container || type.container == OPTION) return count_object(census, holder, holder.value, 0);
    int status = PyList_CheckExact(holder.value) ? 0 : -1;
    for (Py_ssize_t index = 0; status == 0 && index < PyList_Size(holder.value); index++) {
        PyObject *item = PyList_GetItem(holder.value, index);
        int is_pair = type.key && PyDict_CheckExact(item) && PyDict_Size(item) == 2 && PyDict_GetItemWithError(item, PAIR_KEY);
        status = count_object(census, holder, !type.key ? item : is_pair ? PyDict_GetItemWithError(item, PAIR_VALUE) : NULL, index);
    }
    return status;
}

/* Fills the three lists, and gives the links. An object at the top has the owner -1. */
PyObject *take_census(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Census census = {0};
    Holder tops = {.owner = -1};
    if (!PyArg_ParseTuple(arguments, "OO&OOOOO", &tops.value, to_cache, &census.cache, &tops.classes, &census.own_keys, &census.objects,
                          &census.groups, &census.containers))
        return NULL;
    return or_none(finish(&census.links, count_value(&census, tops, (Type){.container = LIST})));
}
