/* Numbers of an ordinary size as decimals, and back. Python does the others. */

#include "common.h"

static const double POWERS_OF_TEN[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

uint32_t bits_of(float number) {
    union { float number; uint32_t bits; } both = {number};
    return both.bits;
}

/* With up to 15 digits both numbers are exact, so this is the double that Python reads from the same text. */
double value_of(Decimal decimal) { return (double)(int64_t)decimal.digits / POWERS_OF_TEN[decimal.decimals]; }

/* Of the number without its sign. From 0.0001 to a million, a float times the power of ten is exact in a double. */
int shortest_decimal(float number, Decimal *decimal) {
    double size = number < 0 ? -(double)number : number;
    if (size < 1e6 && size == (int32_t)size) {
        *decimal = (Decimal){(uint64_t)(int32_t)size, 0};
        return 0;
    }
    if (!(size >= 1e-4 && size < 1e6)) return -1;
    int decimals = 0;
    while (size * POWERS_OF_TEN[decimals] < 1e5) decimals++;
    for (int digit_count = 6; digit_count <= 9; digit_count++, decimals++) {
        if (digit_count == 9 && !(bits_of(number) & 0x7FFFFF)) return -1; /* A power of two has uneven gaps. */
        double scaled = size * POWERS_OF_TEN[decimals];
        int64_t digits = (int64_t)scaled;
        double rest = scaled - (double)digits;
        *decimal = (Decimal){(uint64_t)(digits + (rest > 0.5 || (rest == 0.5 && digits % 2))), decimals};
        if ((float)value_of(*decimal) == (float)size) break;
    }
    for (; decimal->decimals && decimal->digits % 10 == 0; decimal->decimals--) decimal->digits /= 10;
    return 0;
}

/* Read a whole number that has no sign and no leading zero. */
int read_digits(const char *at, const char *end, uint64_t *number) {
    if (at == end || (*at == '0' && end - at > 1)) return -1;
    for (*number = 0; at < end; at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (digit > 9 || *number > (UINT64_MAX - digit) / 10) return -1;
        *number = 10 * *number + digit;
    }
    return 0;
}

/* Read up to 15 digits, with at most one point between them. */
int plain_decimal(const char *at, const char *end, Decimal *decimal) {
    const char *start = at, *point = NULL;
    *decimal = (Decimal){0, 0};
    if (at == end || end - at > 15) return -1;
    for (; at < end; at++) {
        if (*at == '.' && !point && at > start && at < end - 1) point = at;
        else if (*at >= '0' && *at <= '9') decimal->digits = 10 * decimal->digits + (uint64_t)(*at - '0');
        else return -1;
    }
    decimal->decimals = point ? (int)(end - point - 1) : 0;
    return 0;
}
