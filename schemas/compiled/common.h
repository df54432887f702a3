/* What the compiled codecs share.

   Each takes only sound data in its usual spelling. At anything else it *declines*: it gives NULL or -1, with or without
   an exception, and Python's codec does that part again and names the fault. */

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(hidden)
#endif

/* The tags that today's bins have for their types. */
enum {
    BOOL = 1, I8, U8, I16, U16, I32, U32, I64, U64, F32, VEC2, VEC3, VEC4, MTX44, RGBA, STRING, HASH, FILE_HASH,
    LIST = 0x80, LIST2, POINTER, EMBED, LINK, OPTION, MAP, FLAG
};

/* A whole type, from the number that `packed_type` in schemas/league/wire/types.py gives. Without a container or a key, those are 0. */
typedef struct { uint8_t container, key, item; } Type;

#define MAX_OBJECT_DEPTH 100
#define MAX_EXACT_INTEGER (1LL << 53)

extern PyObject *CLASS_KEY, *NAME_KEY, *TYPES_KEY, *PAIR_KEY, *PAIR_VALUE;

/* values.c */
int float_count(int item);
int integer_size(int item);
int is_signed(int item);
int add_new_key(PyObject *object, PyObject *key, PyObject *new_value);
PyObject *new_pair(PyObject *new_key, PyObject *new_value);
PyObject *untracked(PyObject *container);
PyObject *or_none(PyObject *result);
uint32_t fnv1a(const char *text, Py_ssize_t size, int lowers);
uint64_t quick_hash(const char *text, Py_ssize_t size);

/* Whenever Python is asked, another thread may take a part out of the document. So each is held while it is read. */
static inline int released(PyObject *held, int status) {
    Py_XDECREF(held);
    return status;
}

/* A walk of a large tree mostly waits for memory. What a reader made one after another tends to lie so, too. */
static inline void fetch_following(PyObject *container) {
#ifdef __GNUC__
    __builtin_prefetch((const void *)((uintptr_t)container + 512), 1);
    __builtin_prefetch((const void *)((uintptr_t)container + 576), 1);
#endif
}

/* cache.c. A memo is a dict whose `__missing__` asks Python. It gives a value, or (value, type or None, memo or None), or None to
   decline. An answer's objects live as long as the cache, but the next question may overwrite the answer itself. */
typedef struct { PyObject *value, *memo; Type type; const char *bytes; Py_ssize_t size; /* Of a value that is bytes. */ } Answer;
typedef struct Cache Cache;
int to_cache(PyObject *pair, void *cache);
const Answer *ask_number(Cache *cache, PyObject *memo, uint64_t number);
const Answer *ask_text(Cache *cache, PyObject *memo, const char *text, Py_ssize_t size);
const Answer *ask_object(Cache *cache, PyObject *memo, PyObject *key);
PyObject *float_from_bits(Cache *cache, PyObject *unusual, uint32_t bits);
static inline PyObject *new_value_of(const Answer *answer) { return answer ? Py_NewRef(answer->value) : NULL; }

/* numbers.c. A decimal is digits / 10^decimals. */
typedef struct { uint64_t digits; int decimals; } Decimal;
uint32_t bits_of(float number);
double value_of(Decimal decimal);
int shortest_decimal(float number, Decimal *decimal);
int read_digits(const char *at, const char *end, uint64_t *number);
int plain_decimal(const char *at, const char *end, Decimal *decimal);

/* output.c. After a failure to grow, nothing more is put, and `finish` gives NULL. */
typedef struct { char *bytes; Py_ssize_t size, room; int has_failed; } Output;
int grow(Output *out, Py_ssize_t size);
int put_new(Output *out, PyObject *new_text);
void put_line(Output *out, int spaces);
void put_integer(Output *out, long long number);
void put_decimal(Output *out, int is_negative, Decimal decimal);
void put_quoted(Output *out, const char *text, Py_ssize_t size, const char *code_prefix);
PyObject *finish(Output *out, int status);

static inline void put(Output *out, const char *bytes, Py_ssize_t size) {
    if (size <= 0 || (size > out->room - out->size && grow(out, size) < 0)) return;
    memcpy(out->bytes + out->size, bytes, (size_t)size);
    out->size += size;
}
#define PUT(out, literal) put(out, literal, sizeof(literal) - 1)

PyObject *new_cache(PyObject *module, PyObject *nothing);
PyObject *read_json(PyObject *module, PyObject *arguments);
PyObject *skim_bin_entry(PyObject *module, PyObject *arguments);
PyObject *read_bin_entry(PyObject *module, PyObject *arguments);
PyObject *read_text_sections(PyObject *module, PyObject *arguments);
PyObject *encode_entry(PyObject *module, PyObject *arguments);
PyObject *format_json(PyObject *module, PyObject *arguments);
PyObject *has_json_values(PyObject *module, PyObject *arguments);
PyObject *take_census(PyObject *module, PyObject *arguments);
PyObject *is_same(PyObject *module, PyObject *arguments);
PyObject *copy_tree(PyObject *module, PyObject *arguments);
PyObject *hash_name(PyObject *module, PyObject *bytes);
