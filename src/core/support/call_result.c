/*
 * Makes one call to a student's C or C++ code, and writes what came of it. This file is compiled in both languages.
 * kinds/call/result.ts describes the result file. It avoids <string.h>, whose functions students are asked to write.
 */
/* The flags of a suite, such as -ansi, are meant for the student's code. */
#pragma GCC diagnostic ignored "-Wlong-long"
#pragma GCC diagnostic ignored "-Wformat"
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "call_result.h"

static const char RESULT_FILE[] = "aval-result.json";
static const char MARK[] = "\036aval\036";

static FILE *result;
static int needs_comma;

/* The call is made before `main` starts. This one is linked only if the student has none. */
__attribute__((weak)) int main(void) {
    return 1;
}

static void start(const char *json) {
    result = result ? freopen(RESULT_FILE, "wb", result) : fopen(RESULT_FILE, "wb");
    if (!result) {
        perror(RESULT_FILE);
        exit(1);
    }
    needs_comma = 0;
    aval_open(json);
}

static void mark(void) {
    fputs(MARK, stdout);
    fflush(stdout);
}

void aval_try(const char *name, void (*call)(void)) {
    const char *wanted = getenv("AVAL_CALL");
    while (wanted && *name && *name == *wanted) name++, wanted++;
    if (!wanted || *name != *wanted) return;
    start("{\"returned\":");
    mark();
    call();
    mark();
    aval_close("}");
    fclose(result);
    exit(0);
}

void aval_restart(void) {
    start("{\"raised\":");
}

void aval_open(const char *json) {
    aval_word(json);
    needs_comma = 0;
}

struct aval_written aval_close(const char *json) {
    struct aval_written written = {0};
    needs_comma = 0;
    aval_word(json);
    return written;
}

void aval_word(const char *word) {
    fprintf(result, "%s%s", needs_comma ? "," : "", word);
    needs_comma = 1;
}

void aval_signed(long long value) {
    aval_word("");
    fprintf(result, "%lld", value);
}

void aval_unsigned(unsigned long long value) {
    aval_word("");
    fprintf(result, "%llu", value);
}

/* Writes the fewest digits that give the same number, so that the float 0.1 is written as 0.1. */
void aval_real(double value, int is_float) {
    char text[40], *at;
    int digits, is_whole = 1;
    if (value != value || value > DBL_MAX || value < -DBL_MAX) {
        aval_word(value != value ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
        return;
    }
    for (digits = is_float ? FLT_DIG : DBL_DIG; digits <= 17; digits++) {
        double read;
        sprintf(text, "%.*g", digits, value);
        read = strtod(text, NULL);
        if (is_float ? (float)read == (float)value : read == value) break;
    }
    for (at = text; *at; at++) {
        /* The student may have called setlocale. */
        if (*at == ',') *at = '.';
        if (*at == '.' || *at == 'e') is_whole = 0;
    }
    aval_word(text);
    if (is_whole) aval_close(".0");
}

void aval_text(const char *text, unsigned long length) {
    unsigned long at;
    aval_word("\"");
    for (at = 0; at < length; at++) {
        unsigned char byte = (unsigned char)text[at];
        fprintf(result, byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
    }
    aval_close("\"");
}

void aval_string(const char *text) {
    const volatile char *end = text;
    while (end && *end) end++;
    if (text) aval_text(text, (unsigned long)(end - text));
    else aval_word("null");
}

void aval_other(const char *type) {
    aval_open("{\"$other\":");
    aval_string(type);
    aval_close("}");
}
