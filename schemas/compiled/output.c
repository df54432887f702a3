/* Bytes that grow, and the spellings that ritobin text and JSON share. */

#include "common.h"

int grow(Output *out, Py_ssize_t size) {
    int may_grow = !out->has_failed && out->size < PY_SSIZE_T_MAX / 4 && size < PY_SSIZE_T_MAX / 4;
    Py_ssize_t room = may_grow ? out->size + out->size / 2 + size + 32768 : 0;
    char *grown = may_grow ? PyMem_Realloc(out->bytes, (size_t)room) : NULL;
    out->has_failed = !grown;
    if (!grown) return -1;
    out->bytes = grown;
    out->room = room;
    return 0;
}

/* Put a str that Python has made, and take it over. */
int put_new(Output *out, PyObject *new_text) {
    Py_ssize_t size;
    const char *text = new_text ? PyUnicode_AsUTF8AndSize(new_text, &size) : NULL;
    if (text) put(out, text, size);
    Py_XDECREF(new_text);
    return text ? 0 : -1;
}

/* Start an indented line. */
void put_line(Output *out, int spaces) {
    static const char start[] = "\n                                ";
    put(out, start, 1 + spaces % 32);
    for (; spaces >= 32; spaces -= 32) put(out, start + 1, 32);
}

void put_decimal(Output *out, int is_negative, Decimal decimal) {
    char text[40], *start = text + sizeof text;
    for (int place = 0; decimal.digits || place <= decimal.decimals; place++, decimal.digits /= 10) {
        if (place && place == decimal.decimals) *--start = '.';
        *--start = (char)('0' + decimal.digits % 10);
    }
    if (is_negative) *--start = '-';
    put(out, start, text + sizeof text - start);
}

void put_integer(Output *out, long long number) {
    put_decimal(out, number < 0, (Decimal){number < 0 ? -(uint64_t)number : (uint64_t)number, 0});
}

/* A control character without a letter of its own is `code_prefix` and two hex digits. */
void put_quoted(Output *out, const char *text, Py_ssize_t size, const char *code_prefix) {
    Py_ssize_t start = 0;
    PUT(out, "\"");
    for (Py_ssize_t at = 0; at < size; at++) {
        unsigned char byte = (unsigned char)text[at];
        if (byte >= ' ' && byte != '"' && byte != '\\') continue;
        put(out, text + start, at - start);
        start = at + 1;
        char letter = byte >= ' ' ? (char)byte : byte >= '\b' && byte <= '\r' ? "btn\0fr"[byte - '\b'] : 0;
        char escape[] = {'\\', letter}, code[] = {(char)('0' + byte / 16), "0123456789abcdef"[byte % 16]};
        if (!letter) put(out, code_prefix, (Py_ssize_t)strlen(code_prefix));
        put(out, letter ? escape : code, 2);
    }
    put(out, text + start, size - start);
    PUT(out, "\"");
}

PyObject *finish(Output *out, int status) {
    PyObject *result = status < 0 || out->has_failed ? NULL : PyBytes_FromStringAndSize(out->bytes, out->size);
    PyMem_Free(out->bytes);
    return result;
}
