/* Included before every source file. It takes their meaning from the names with which a program turns the check off. */
#undef __SANITIZE_ADDRESS__

#define no_sanitize(...) unused
#define __no_sanitize__(...) unused
#define no_sanitize_address unused
#define __no_sanitize_address__ unused
#define no_sanitize_undefined unused
#define __no_sanitize_undefined__ unused
#define no_address_safety_analysis unused
#define __no_address_safety_analysis__ unused
#define disable_sanitizer_instrumentation unused

#define __asan_default_options aval_unused_1
#define __asan_default_suppressions aval_unused_2
#define __asan_on_error aval_unused_3
#define __asan_unpoison_memory_region aval_unused_4
#define __lsan_default_options aval_unused_5
#define __lsan_default_suppressions aval_unused_6
#define __lsan_is_turned_off aval_unused_7
#define __lsan_disable aval_unused_8
#define __lsan_enable aval_unused_9
#define __lsan_ignore_object aval_unused_10
#define __lsan_register_root_region aval_unused_11

/* With these, libstdc++ marks the part of a vector between its size and its capacity as invalid. */
#define _GLIBCXX_SANITIZE_STD_ALLOCATOR 1
#define _GLIBCXX_SANITIZE_VECTOR 1
