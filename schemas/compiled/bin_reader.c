/* Skim or read one entry of a bin. The reference is converters/league/bin/objects.py, and compiled.py there fills the memos. */

#include "common.h"

typedef struct {
    const unsigned char *at, *end; /* `end` is that of whatever holds the value. */
    const unsigned char *tag_counts;
    Cache *cache;
    PyObject *classes;             /* A hash gives the name and a memo, which gives the key and the type for a name and its tags. */
    PyObject *hashes, *links, *files, *unusual_floats;
    int depth;
} Reader;

static PyObject *read_item(Reader *reader, int item);

static inline int take(Reader *reader, int size, uint64_t *number) {
    if (size > reader->end - reader->at) return -1;
    uint64_t sum = 0;
    for (int place = 0; place < size; place++) sum |= (uint64_t)reader->at[place] << 8 * place;
    reader->at += size;
    *number = sum;
    return 0;
}

/* Go into a part that starts with its size. Gives the end to go back to, or NULL. */
static const unsigned char *enter(Reader *reader) {
    const unsigned char *outer_end = reader->end;
    uint64_t size;
    if (take(reader, 4, &size) < 0 || size > (uint64_t)(outer_end - reader->at)) return NULL;
    reader->end = reader->at + size;
    return outer_end;
}

/* Declines, and drops the value, unless the part was read to its end. */
static PyObject *leave(Reader *reader, const unsigned char *outer_end, PyObject *value) {
    if (reader->at != reader->end) Py_CLEAR(value);
    reader->end = outer_end;
    return value;
}

/* With `key`, each item is a pair. */
static PyObject *read_items(Reader *reader, uint64_t count, int key, int item) {
    PyObject *items = count > (uint64_t)(reader->end - reader->at) ? NULL : PyList_New((Py_ssize_t)count);
    for (Py_ssize_t index = 0; items && index < (Py_ssize_t)count; index++) {
        PyObject *value = read_item(reader, key ? key : item);
        if (value && key) value = new_pair(value, read_item(reader, item));
        if (!value || PyList_SetItem(items, index, value) < 0) Py_CLEAR(items);
    }
    return untracked(items);
}

static PyObject *read_value(Reader *reader, Type type) {
    uint64_t count;
    if (!type.container) return read_item(reader, type.item);
    if (type.container == OPTION) {
        if (take(reader, 1, &count) < 0 || count > 1) return NULL;
        PyObject *value = count ? read_item(reader, type.item) : Py_NewRef(Py_None);
        if (count && value == Py_None) Py_CLEAR(value);
        return value;
    }
    const unsigned char *outer_end = enter(reader);
    if (!outer_end || take(reader, 4, &count) < 0) return NULL;
    return leave(reader, outer_end, read_items(reader, count, type.key, type.item));
}

static const Answer *take_plan(Reader *reader, PyObject *plans) {
    uint64_t name_and_tags;
    if (reader->end - reader->at < 5 || take(reader, 4 + (reader->tag_counts[reader->at[4]] & 3), &name_and_tags) < 0) return NULL;
    return ask_number(reader->cache, plans, name_and_tags);
}

static const Answer *take_hash(Reader *reader, int item) {
    uint64_t number;
    if (take(reader, item == FILE_HASH ? 8 : 4, &number) < 0) return NULL;
    return ask_number(reader->cache, item == HASH ? reader->hashes : item == LINK ? reader->links : reader->files, number);
}

static int read_property(Reader *reader, PyObject *plans, PyObject *object) {
    const Answer *plan = take_plan(reader, plans);
    PyObject *key = plan ? plan->value : NULL;
    return key ? add_new_key(object, key, read_value(reader, plan->type)) : -1;
}

/* An entry has its name after its size. */
static PyObject *read_object(Reader *reader, uint64_t class_hash, int is_entry) {
    const unsigned char *outer_end = reader->depth < MAX_OBJECT_DEPTH ? enter(reader) : NULL;
    const Answer *owner = outer_end ? ask_number(reader->cache, reader->classes, class_hash) : NULL;
    if (!owner) return NULL;
    PyObject *class_name = owner->value, *plans = owner->memo, *object = PyDict_New();
    uint64_t count = 0;
    if (object && ((is_entry && add_new_key(object, NAME_KEY, read_item(reader, LINK)) < 0) ||
                   PyDict_SetItem(object, CLASS_KEY, class_name) < 0 || take(reader, 2, &count) < 0))
        Py_CLEAR(object);
    reader->depth++;
    for (; object && count; count--)
        if (read_property(reader, plans, object) < 0) Py_CLEAR(object);
    reader->depth--;
    return object ? leave(reader, outer_end, untracked(object)) : NULL;
}

static PyObject *read_integer(Reader *reader, int item) {
    uint64_t bits, sign = is_signed(item) ? 1ULL << (8 * integer_size(item) - 1) : 0;
    if (take(reader, integer_size(item), &bits) < 0) return NULL;
    uint64_t size = bits & sign ? 2 * sign - bits : bits;
    if (size > MAX_EXACT_INTEGER) return PyUnicode_FromFormat(bits & sign ? "-%llu" : "%llu", (unsigned long long)size);
    return PyLong_FromLongLong(bits & sign ? -(long long)size : (long long)size);
}

static PyObject *read_item(Reader *reader, int item) {
    uint64_t number;
    switch (item) {
    case F32:
        if (take(reader, 4, &number) < 0) return NULL;
        return float_from_bits(reader->cache, reader->unusual_floats, (uint32_t)number);
    case VEC2: case VEC3: case VEC4: case MTX44:
        return read_items(reader, (uint64_t)float_count(item), 0, F32);
    case RGBA:
        return read_items(reader, 4, 0, U8);
    case BOOL: case FLAG:
        return take(reader, 1, &number) < 0 || number > 1 ? NULL : PyBool_FromLong((long)number);
    case STRING:
        if (take(reader, 2, &number) < 0 || number > (uint64_t)(reader->end - reader->at)) return NULL;
        reader->at += number;
        return PyUnicode_DecodeUTF8((const char *)reader->at - number, (Py_ssize_t)number, NULL);
    case HASH: case LINK: case FILE_HASH:
        return new_value_of(take_hash(reader, item));
    case POINTER: case EMBED:
        if (take(reader, 4, &number) < 0) return NULL;
        return item == POINTER && !number ? Py_NewRef(Py_None) : read_object(reader, number, 0);
    default:
        return integer_size(item) ? read_integer(reader, item) : NULL;
    }
}

/* Skimming builds nothing. It checks each size, and has Python note each type and name each hash. */

static int skim_item(Reader *reader, int item);

static int skip(Reader *reader, uint64_t size) { return size > (uint64_t)(reader->end - reader->at) ? -1 : (reader->at += size, 0); }

static int skim_end(Reader *reader, const unsigned char *outer_end, int status) {
    if (reader->at != reader->end) return -1;
    reader->end = outer_end;
    return status;
}

static int skim_value(Reader *reader, Type type) {
    uint64_t count;
    if (!type.container) return skim_item(reader, type.item);
    if (type.container == OPTION) return take(reader, 1, &count) < 0 || count > 1 ? -1 : count ? skim_item(reader, type.item) : 0;
    const unsigned char *outer_end = enter(reader);
    int status = outer_end ? take(reader, 4, &count) : -1;
    for (; status == 0 && count; count--) status = type.key && skim_item(reader, type.key) < 0 ? -1 : skim_item(reader, type.item);
    return skim_end(reader, outer_end, status);
}

static int skim_object(Reader *reader, uint64_t class_hash, int is_entry) {
    const unsigned char *outer_end = reader->depth < MAX_OBJECT_DEPTH ? enter(reader) : NULL;
    const Answer *found = outer_end ? ask_number(reader->cache, reader->classes, class_hash) : NULL;
    if (!found) return -1;
    PyObject *plans = found->memo;
    uint64_t count;
    int status = is_entry && !take_hash(reader, LINK) ? -1 : take(reader, 2, &count);
    reader->depth++;
    for (; status == 0 && count; count--) status = (found = take_plan(reader, plans)) ? skim_value(reader, found->type) : -1;
    reader->depth--;
    return skim_end(reader, outer_end, status);
}

static int skim_item(Reader *reader, int item) {
    uint64_t number;
    switch (item) {
    case BOOL: case FLAG:
        return skip(reader, 1);
    case F32: case RGBA:
        return skip(reader, 4);
    case STRING:
        return take(reader, 2, &number) < 0 ? -1 : skip(reader, number);
    case HASH: case LINK: case FILE_HASH:
        return take_hash(reader, item) ? 0 : -1;
    case POINTER: case EMBED:
        return take(reader, 4, &number) < 0 ? -1 : item == POINTER && !number ? 0 : skim_object(reader, number, 0);
    default:
        number = (uint64_t)(4 * float_count(item) + integer_size(item));
        return number ? skip(reader, number) : -1;
    }
}

static int start_entry(Reader *reader, PyObject *arguments, unsigned int *class_hash) {
    Py_ssize_t size, position, tag_count;
    if (!PyArg_ParseTuple(arguments, "y#nIy#O&OOOOO", &reader->at, &size, &position, class_hash, &reader->tag_counts, &tag_count, to_cache,
                          &reader->cache, &reader->classes, &reader->hashes, &reader->links, &reader->files, &reader->unusual_floats))
        return -1;
    if (position < 0 || position > size || tag_count != 256) return -1;
    reader->end = reader->at + size;
    reader->at += position;
    return 0;
}

PyObject *skim_bin_entry(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Reader reader = {0};
    unsigned int class_hash;
    return or_none(start_entry(&reader, arguments, &class_hash) < 0 || skim_object(&reader, class_hash, 1) < 0 ? NULL : Py_NewRef(Py_True));
}

PyObject *read_bin_entry(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Reader reader = {0};
    unsigned int class_hash;
    return or_none(start_entry(&reader, arguments, &class_hash) < 0 ? NULL : read_object(&reader, class_hash, 1));
}
