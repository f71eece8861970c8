// Writes the value or the exception of a call in C++. It is included before the student's code, whose macros could
// break it. Containers are known by their members, so that their headers need not be included. It needs C++11.
#pragma GCC system_header
#include <cxxabi.h>

#include <new>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <vector>

#include "call_result.h"

namespace aval {

// Of the overloads that fit a value, the one with the highest rank is chosen.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};

template <bool Condition> using When = typename std::enable_if<Condition>::type;
template <class T, class U> using Is = std::is_same<typename std::decay<T>::type, U>;

template <class T> void write(T &&value);

inline std::string name_of(const std::type_info &type) {
    int status = 0;
    char *text = abi::__cxa_demangle(type.name(), nullptr, nullptr, &status);
    std::string name = text ? text : type.name();
    __builtin_free(text);
    return name;
}

template <class T> void write_items(T &items, const char *open, const char *close) {
    aval_open(open);
    for (auto &&item : items) aval::write(item);
    aval_close(close);
}

template <class T> void write_parts(T &, std::integral_constant<std::size_t, 0>) {}
template <class T, std::size_t N> void write_parts(T &tuple, std::integral_constant<std::size_t, N>) {
    using std::get;
    write_parts(tuple, std::integral_constant<std::size_t, N - 1>());
    aval::write(get<N - 1>(tuple));
}

template <class T> When<Is<T, aval_written>::value> put(T &, Rank<12>) {}
template <class T> When<Is<T, bool>::value || Is<T, std::vector<bool>::reference>::value> put(T &value, Rank<11>) {
    aval_word(value ? "true" : "false");
}
template <class T> When<Is<T, char>::value> put(T &value, Rank<10>) { aval_text(&value, 1); }
template <class T> When<std::is_floating_point<T>::value> put(T &value, Rank<9>) {
    aval_real(value, Is<T, float>::value);
}
template <class T> When<std::is_integral<T>::value || std::is_enum<T>::value> put(T &value, Rank<8>) {
    if (std::is_unsigned<T>::value) aval_unsigned(static_cast<unsigned long long>(value));
    else aval_signed(static_cast<long long>(value));
}
template <class T> When<Is<T, char *>::value || Is<T, const char *>::value> put(T &value, Rank<7>) {
    aval_string(value);
}
template <class T> When<Is<typename T::traits_type::char_type, char>::value && sizeof(&T::npos)> put(T &text, Rank<7>) {
    aval_text(text.data(), text.size());
}
template <class T, class = typename T::mapped_type> void put(T &map, Rank<6>) { write_items(map, "{\"$map\":[", "]}"); }
template <class T, class = typename T::key_type> void put(T &set, Rank<5>) { write_items(set, "{\"$set\":[", "]}"); }
template <class T> auto put(T &list, Rank<4>) -> decltype(void(std::begin(list))) { write_items(list, "[", "]"); }
template <class T, std::size_t N = std::tuple_size<typename std::decay<T>::type>::value> void put(T &tuple, Rank<3>) {
    aval_open("[");
    write_parts(tuple, std::integral_constant<std::size_t, N>());
    aval_close("]");
}
template <class T> auto put(T &optional, Rank<2>) -> decltype(void(optional.has_value()), void(*optional)) {
    if (optional.has_value()) aval::write(*optional);
    else aval_word("null");
}
template <class T> When<std::is_pointer<T>::value || Is<T, std::nullptr_t>::value> put(T &pointer, Rank<1>) {
    if (pointer == nullptr) aval_word("null");
    else aval_other("pointer");
}
template <class T> void put(T &, Rank<0>) { aval_other(name_of(typeid(T)).c_str()); }

template <class T> void write(T &&value) { aval::put(value, Rank<12>()); }

// The last expression of a call follows one of these and a comma. After a void expression, the operator is not used.
struct Result {
    bool is_written = false;
    template <class T> void operator,(T &&value) {
        aval::write(value);
        is_written = true;
    }
    void finish() const {
        if (!is_written) aval_word("null");
    }
};

template <class Base> void name_base(const std::exception *error) {
    if (dynamic_cast<const Base *>(error)) aval::write(name_of(typeid(Base)));
}

inline void write_raised(const std::exception *error, const char *message) {
    aval_restart();
    aval_open("{\"names\":[");
    aval::write(name_of(*abi::__cxa_current_exception_type()));
    name_base<std::invalid_argument>(error);
    name_base<std::domain_error>(error);
    name_base<std::length_error>(error);
    name_base<std::out_of_range>(error);
    name_base<std::logic_error>(error);
    name_base<std::range_error>(error);
    name_base<std::overflow_error>(error);
    name_base<std::underflow_error>(error);
    name_base<std::runtime_error>(error);
    name_base<std::exception>(error);
    aval_close("]");
    aval_open("\"message\":");
    aval_string(message);
    aval_close("}");
}

template <void (*Call)()> void catching() {
    try {
        Call();
    } catch (const std::bad_alloc &) {
        throw;
    } catch (const std::exception &error) {
        write_raised(&error, error.what());
    } catch (const char *text) {
        write_raised(nullptr, text);
    } catch (const std::string &text) {
        write_raised(nullptr, text.c_str());
    } catch (...) {
        write_raised(nullptr, "");
    }
}

}  // namespace aval
