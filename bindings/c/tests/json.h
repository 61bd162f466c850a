// Prints lines of JSON, for transcript.c and hosted.c.

#ifndef JSON_H
#define JSON_H

#include <inttypes.h>
#include <stdio.h>

#include "dramaturg.h"

// Prints a line: a name, and what `print` prints.
#define SHOW(name, print) (needs_comma = false, begin('['), text(name), print, end(']'), (void)puts(""))

#define ARRAY(print, items, count)                                                                                     \
    do {                                                                                                               \
        begin('[');                                                                                                    \
        for (size_t i = 0; i < (count); i++) print(items[i]);                                                          \
        end(']');                                                                                                      \
    } while (0)

// These print a field of `it`.
#define FIELD(print, name) (key(#name), print(it->name))
#define LIST(print, name, count)                                                                                       \
    do {                                                                                                               \
        key(#name);                                                                                                    \
        ARRAY(print, it->name, it->count);                                                                             \
    } while (0)

static bool needs_comma;

static inline void next(void) { fputs(needs_comma ? "," : "", stdout), needs_comma = true; }
static inline void begin(char bracket) { next(), putchar(bracket), needs_comma = false; }
static inline void end(char bracket) { putchar(bracket), needs_comma = true; }
static inline void key(const char *name) { next(), printf("\"%s\":", name), needs_comma = false; }
static inline void flag(bool it) { next(), fputs(it ? "true" : "false", stdout); }
static inline void real(double it) { next(), printf("%.17g", it); }
static inline void null(void) { next(), fputs("null", stdout); }
static inline void whole(int64_t it) { it < 0 ? null() : (next(), (void)printf("%" PRId64, it)); }

static inline void string(const char *it) {
    next(), putchar('"');
    for (; *it; it++) printf((unsigned char)*it < ' ' || *it == '"' || *it == '\\' ? "\\u%04x" : "%c", *it);
    putchar('"');
}

static inline void text(const char *it) { it ? string(it) : null(); }
static inline void texts(DramaturgTexts it) { ARRAY(text, it.items, it.count); }

#endif
