/* The extension's functions. Each but the last two gives None, or False, where it declines. */

#include "common.h"

static PyMethodDef functions[] = {
    {"skim_bin_entry", skim_bin_entry, METH_VARARGS, NULL},
    {"read_bin_entry", read_bin_entry, METH_VARARGS, NULL},
    {"read_text_sections", read_text_sections, METH_VARARGS, NULL},
    {"encode_entry", encode_entry, METH_VARARGS, NULL},
    {"read_json", read_json, METH_VARARGS, NULL},
    {"has_json_values", has_json_values, METH_VARARGS, NULL},
    {"format_json", format_json, METH_VARARGS, NULL},
    {"take_census", take_census, METH_VARARGS, NULL},
    {"is_same", is_same, METH_VARARGS, NULL},
    {"copy_tree", copy_tree, METH_VARARGS, NULL},
    {"new_cache", new_cache, METH_NOARGS, NULL},
    {"fnv1a", hash_name, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "extension", .m_size = -1, .m_methods = functions};

PyMODINIT_FUNC PyInit_extension(void) {
    int has_keys = (CLASS_KEY = PyUnicode_InternFromString("$class")) && (NAME_KEY = PyUnicode_InternFromString("$name")) &&
                   (TYPES_KEY = PyUnicode_InternFromString("$types")) && (PAIR_KEY = PyUnicode_InternFromString("key")) &&
                   (PAIR_VALUE = PyUnicode_InternFromString("value"));
    return has_keys ? PyModule_Create(&definition) : NULL;
}
