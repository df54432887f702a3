"""32-bit floats as documents hold them."""

import math
from struct import Struct

FLOAT32_MAX = 3.4028235e38
_FLOAT32 = Struct("<f")
_SMALLEST_NORMAL = 1.1754944e-38
_LARGEST_UNDERFLOW = 2.0**-150
_SPECS = tuple(f".{digits}g" for digits in range(1, 9))


def to_float32(number: float) -> float:
    """Round as a C cast does."""
    try:
        rounded: float = _FLOAT32.unpack(_FLOAT32.pack(float(number)))[0]
    except OverflowError:
        return math.inf if number > 0 else -math.inf
    return rounded


def non_finite_name(number: float) -> str:
    return "nan" if math.isnan(number) else "inf" if number > 0 else "-inf"


def shortest_float32(number: float) -> float | str:
    """The shortest decimal with the same 32 bits as `number`, or the name of a non-finite value."""
    exact = to_float32(number)
    if not math.isfinite(exact):
        return non_finite_name(exact)
    # Normal floats tell all six-digit decimals apart, so a shorter spelling shows up as trailing zeros.
    packed = _FLOAT32.pack(exact)
    for spec in _SPECS[5:] if abs(exact) >= _SMALLEST_NORMAL else _SPECS:
        candidate = float(format(exact, spec))
        if abs(candidate) <= FLOAT32_MAX and _FLOAT32.pack(candidate) == packed:
            return candidate
    if abs(math.frexp(exact)[0]) == 0.5:
        # Above a power of two the gap doubles, so the farther neighbour may fit where the nearer does not.
        mantissa, exponent = f"{exact:.7e}".split("e")
        candidate = float(f"{float(mantissa) + math.copysign(1e-7, exact):.7f}e{exponent}")
        if to_float32(candidate) == exact:
            return candidate
    return float(f"{exact:.9g}")


_BITS = Struct("<I")
_USUAL_NAN, _MANTISSA = 0x7FC00000, 0x7FFFFF
_NORMAL_SPECS = (".6g", ".7g", ".8g", ".9g")


def float32_from_bits(bits: int) -> float | str:
    packed = _BITS.pack(bits)
    number = _FLOAT32.unpack(packed)[0]
    if _SMALLEST_NORMAL < abs(number) < 1e38 and bits & _MANTISSA:  # The usual case of `shortest_float32`, made short.
        for spec in _NORMAL_SPECS:
            if _FLOAT32.pack(candidate := float(format(number, spec))) == packed:
                return candidate
    return f"nan:0x{bits:08x}" if number != number and bits != _USUAL_NAN else shortest_float32(number)


def float32_bytes(value: float | str) -> bytes:
    """Pack a 32-bit float. Raises OverflowError for a finite number that 32 bits cannot hold, and ValueError for an unknown name."""
    if not isinstance(value, str):
        return _FLOAT32.pack(value)
    if value.startswith("nan:0x") and len(value) == 14:
        return _BITS.pack(int(value[4:], 16))
    if value not in ("nan", "inf", "-inf"):
        raise ValueError(f"{value!r} is not a number")
    return _BITS.pack(_USUAL_NAN) if value == "nan" else _FLOAT32.pack(float(value))


def float32_fault(value: float | str) -> str | None:
    """Why its 32 bits would be another value, and not just a rounded one."""
    if not isinstance(value, str):
        return "is too small for 32 bits, and would become 0" if 0 < abs(value) <= _LARGEST_UNDERFLOW else None
    if value.startswith("nan:") and not math.isnan(number := _FLOAT32.unpack(float32_bytes(value))[0]):
        return f"has the bits of {number:g}, and not of a NaN"
    return None


def as_float(value: float | str) -> float:
    """A document's number, for arithmetic."""
    return float(value.partition(":")[0] if isinstance(value, str) else value)
