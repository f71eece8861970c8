/* Writes the result of a call in C or C++. It includes no header, because a student may define `abs` or `div`. */
#ifndef AVAL_CALL_RESULT_H
#define AVAL_CALL_RESULT_H
#pragma GCC system_header

/* The type of an expression whose value has been written, such as ARRAY(v, n). */
struct aval_written {
    char unused;
};

/* Runs the call that the environment names, if its name is `name`, and then ends the process. */
void aval_try(const char *name, void (*call)(void));
/* Starts the result again, because the call threw. */
void aval_restart(void);

/* Each of these writes one value, after a comma where one is needed. */
void aval_word(const char *word);
void aval_signed(long long value);
void aval_unsigned(unsigned long long value);
void aval_real(double value, int is_float);
void aval_text(const char *text, unsigned long length);
void aval_string(const char *text);
void aval_other(const char *type);

/* Write the JSON that starts and ends a value with parts. */
void aval_open(const char *json);
struct aval_written aval_close(const char *json);

#endif
