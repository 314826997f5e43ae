// Comes before a user's source. It has what nvcc's kernels get from the host's headers, and describes signatures.

typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned uint32_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
typedef long long intptr_t;
typedef unsigned long long uintptr_t;
typedef unsigned short ushort;
typedef unsigned uint;
typedef unsigned long ulong;

#define CHAR_BIT 8
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 4294967295U
#define LLONG_MAX 9223372036854775807LL
#define ULLONG_MAX 18446744073709551615ULL
#define INT32_MAX INT_MAX
#define INT32_MIN INT_MIN
#define UINT32_MAX UINT_MAX
#define INT64_MAX LLONG_MAX
#define UINT64_MAX ULLONG_MAX
#define FLT_MAX 3.402823466e+38F
#define FLT_MIN 1.175494351e-38F
#define FLT_EPSILON 1.192092896e-07F
#define DBL_MAX 1.7976931348623157e+308
#define DBL_MIN 2.2250738585072014e-308
#define DBL_EPSILON 2.2204460492503131e-16
#define INFINITY __builtin_bit_cast(float, 0x7f800000)
#define NAN __builtin_bit_cast(float, 0x7fc00000)
#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LN2 0.69314718055994530942
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440

namespace std {
using ::abs; using ::ceil; using ::cos; using ::erf; using ::exp; using ::fabs; using ::floor; using ::fma; using ::fmax;
using ::fmin; using ::isinf; using ::isnan; using ::log; using ::log2; using ::max; using ::min; using ::pow; using ::round;
using ::sin; using ::sqrt; using ::tan; using ::tanh;
using ::int8_t; using ::int16_t; using ::int32_t; using ::int64_t; using ::ptrdiff_t; using ::size_t;
using ::uint8_t; using ::uint16_t; using ::uint32_t; using ::uint64_t; using ::uintptr_t;
}

struct __half;
struct __half2;
struct __nv_bfloat16;
struct __nv_bfloat162;

// A parameter's code has a bit for a pointer, a bit for const, four for its ElementType, and then the element's size.
// The codes end up in the name of a symbol, where signature.cpp reads them. Names are reserved ones, since a user's
// macro may have any other.
namespace warpbench_lab {

template <class _T, bool = __is_enum(_T)> struct Type { static constexpr int value = 0; };
template <class _T> struct Type<_T, true> : Type<__underlying_type(_T)> {};
#define WARPBENCH_TYPE(_T, _code) template <> struct Type<_T, false> { static constexpr int value = _code; };
#define WARPBENCH_VECTORS(_T, _name, _code) \
    WARPBENCH_TYPE(_T, _code) WARPBENCH_TYPE(_name##2, _code) WARPBENCH_TYPE(_name##3, _code)
#define WARPBENCH_SMALL_VECTORS(_T, _name, _code) WARPBENCH_VECTORS(_T, _name, _code) WARPBENCH_TYPE(_name##4, _code)
WARPBENCH_TYPE(bool, 1)
WARPBENCH_TYPE(char, 2)
WARPBENCH_SMALL_VECTORS(signed char, char, 2)
WARPBENCH_SMALL_VECTORS(unsigned char, uchar, 3)
WARPBENCH_SMALL_VECTORS(short, short, 4)
WARPBENCH_SMALL_VECTORS(unsigned short, ushort, 5)
WARPBENCH_SMALL_VECTORS(int, int, 6)
WARPBENCH_SMALL_VECTORS(unsigned, uint, 7)
WARPBENCH_TYPE(dim3, 7)
WARPBENCH_TYPE(long, sizeof(long) == 8 ? 8 : 6)
WARPBENCH_TYPE(unsigned long, sizeof(long) == 8 ? 9 : 7)
WARPBENCH_VECTORS(long long, longlong, 8)
WARPBENCH_VECTORS(unsigned long long, ulonglong, 9)
WARPBENCH_TYPE(__half, 10)
WARPBENCH_TYPE(__half2, 10)
WARPBENCH_TYPE(__nv_bfloat16, 11)
WARPBENCH_TYPE(__nv_bfloat162, 11)
WARPBENCH_SMALL_VECTORS(float, float, 12)
WARPBENCH_VECTORS(double, double, 13)

template <class _T> struct Element { static constexpr uint64_t value = sizeof(_T) << 6 | Type<_T>::value << 2; };
template <> struct Element<void> { static constexpr uint64_t value = 1 << 6; };
template <class _T> struct Element<const _T> { static constexpr uint64_t value = Element<_T>::value | 2; };
template <class _T> struct Element<volatile _T> : Element<_T> {};
template <class _T> struct Element<const volatile _T> : Element<const _T> {};
template <class _T, size_t _N> struct Element<_T[_N]> : Element<_T> {};
template <class _T, size_t _N> struct Element<const _T[_N]> : Element<const _T> {};

template <class _T> struct Code : Element<_T> {};
template <class _T> struct Code<_T*> { static constexpr uint64_t value = Element<_T>::value | 1; };

template <uint64_t...> struct Codes {};
template <class... _T> __device__ Codes<Code<_T>::value...> describe(void (*)(_T...));
template <class> __device__ char probe;

} // namespace warpbench_lab
