/*
 * The macros that a call in C or C++ can use, and AVAL_RESULT, which writes the value of its last expression. This is
 * included after the student's code. As a system header, it compiles under any warning flags.
 */
#pragma GCC system_header

#ifdef __cplusplus

// After sync_with_stdio(false), std::cout has a buffer of its own.
struct AvalFlush {
#if defined _GLIBCXX_IOSTREAM || defined _LIBCPP_IOSTREAM
    ~AvalFlush() { std::cout.flush(); }
#endif
};

#define AVAL_VALUE(...) aval::write((__VA_ARGS__))
#define AVAL_LOCAL auto &&
#define AVAL_RESULT(...) aval::Result aval_result; aval_result, (__VA_ARGS__); aval_result.finish()

#else

#define AVAL_LOCAL __auto_type
#define AVAL_IS(x, type) __builtin_types_compatible_p(__typeof__(x), type)
#define AVAL_IS_POINTER(x) (__builtin_classify_type(x) == __builtin_classify_type((char *)0))
/* Every branch of a _Generic must compile, so `x` is replaced by 0 where it has another type. */
#define AVAL_AS(x, type) _Generic((x), type: (x), default: 0)
#define AVAL_CASE(x, type, write) type: write(AVAL_AS(x, type))
#define AVAL_BOOL(x) aval_word((x) ? "true" : "false")
#define AVAL_CHAR(x) aval_text((char[]){x}, 1)
#define AVAL_FLOAT(x) aval_real(x, 1)
#define AVAL_DOUBLE(x) aval_real(x, 0)
#define AVAL_UNKNOWN(x) \
    (!AVAL_IS_POINTER(x) ? aval_other("struct") \
     : __builtin_choose_expr(AVAL_IS_POINTER(x), x, 0) ? aval_other("pointer") : aval_word("null"))

#define AVAL_VALUE(...) __extension__({ \
    __auto_type aval_x = (__VA_ARGS__); \
    _Generic(aval_x, \
        AVAL_CASE(aval_x, _Bool, AVAL_BOOL), AVAL_CASE(aval_x, char, AVAL_CHAR), \
        AVAL_CASE(aval_x, signed char, aval_signed), AVAL_CASE(aval_x, unsigned char, aval_unsigned), \
        AVAL_CASE(aval_x, short, aval_signed), AVAL_CASE(aval_x, unsigned short, aval_unsigned), \
        AVAL_CASE(aval_x, int, aval_signed), AVAL_CASE(aval_x, unsigned, aval_unsigned), \
        AVAL_CASE(aval_x, long, aval_signed), AVAL_CASE(aval_x, unsigned long, aval_unsigned), \
        AVAL_CASE(aval_x, long long, aval_signed), AVAL_CASE(aval_x, unsigned long long, aval_unsigned), \
        AVAL_CASE(aval_x, float, AVAL_FLOAT), AVAL_CASE(aval_x, double, AVAL_DOUBLE), \
        AVAL_CASE(aval_x, long double, AVAL_DOUBLE), \
        AVAL_CASE(aval_x, char *, aval_string), AVAL_CASE(aval_x, const char *, aval_string), \
        struct aval_written: (void)0, \
        default: AVAL_UNKNOWN(aval_x)); \
})

/* An array, as against a pointer, has a known length. One of `char` is a string. */
#define AVAL_IS_LIST(type, x) \
    (AVAL_IS_POINTER(x) && !AVAL_IS(x, type) && !AVAL_IS(x, char *) && !AVAL_IS(x, const char *))

#define AVAL_RESULT(...) __extension__({ \
    typedef __typeof__(__VA_ARGS__) aval_stated; \
    enum { aval_is_void = __builtin_types_compatible_p(aval_stated, void) }; \
    __auto_type aval_last = __builtin_choose_expr(aval_is_void, ((__VA_ARGS__), (char *)0), (__VA_ARGS__)); \
    enum { aval_is_list = !aval_is_void && AVAL_IS_LIST(aval_stated, aval_last) }; \
    __auto_type aval_first = __builtin_choose_expr(aval_is_list, aval_last, (int *)0); \
    if (aval_is_list) ARRAY(aval_first, sizeof(aval_stated) / sizeof *aval_first); \
    else AVAL_VALUE(aval_last); \
})

#endif

#define AVAL_ITEMS(name, pointer, length, item) __extension__({ \
    AVAL_LOCAL name = (pointer); \
    long name##_length = (long)(length), name##_at; \
    aval_open(name ? "[" : "null"); \
    for (name##_at = 0; name && name##_at < name##_length; name##_at++) AVAL_VALUE(item); \
    aval_close(name ? "]" : ""); \
})

#undef ARRAY
#undef MATRIX
#undef LIST
#define ARRAY(pointer, length) AVAL_ITEMS(aval_items, pointer, length, aval_items[aval_items_at])
#define MATRIX(pointer, rows, columns) AVAL_ITEMS(aval_rows, pointer, rows, ARRAY(aval_rows[aval_rows_at], columns))

#define AVAL_1(x) AVAL_VALUE(x)
#define AVAL_2(x, ...) AVAL_1(x); AVAL_1(__VA_ARGS__)
#define AVAL_3(x, ...) AVAL_1(x); AVAL_2(__VA_ARGS__)
#define AVAL_4(x, ...) AVAL_1(x); AVAL_3(__VA_ARGS__)
#define AVAL_5(x, ...) AVAL_1(x); AVAL_4(__VA_ARGS__)
#define AVAL_6(x, ...) AVAL_1(x); AVAL_5(__VA_ARGS__)
#define AVAL_7(x, ...) AVAL_1(x); AVAL_6(__VA_ARGS__)
#define AVAL_8(x, ...) AVAL_1(x); AVAL_7(__VA_ARGS__)
#define AVAL_NINTH(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define LIST(...) __extension__({ \
    aval_open("["); \
    AVAL_NINTH(__VA_ARGS__, AVAL_8, AVAL_7, AVAL_6, AVAL_5, AVAL_4, AVAL_3, AVAL_2, AVAL_1, 0)(__VA_ARGS__); \
    aval_close("]"); \
})
