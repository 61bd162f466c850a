// What the C tests share.

#ifndef SUPPORT_H
#define SUPPORT_H

#include <stdio.h>
#include <stdlib.h>

#include "dramaturg.h"

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == DRAMATURG_STATUS_OK)

static inline void expect(bool holds, const char *what, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: expected %s\nlast error: %s\n", file, line, what, dramaturg_last_error());
    exit(EXIT_FAILURE);
}

typedef struct {
    uint8_t *bytes;
    size_t size;
} File;

static inline File read_file(const char *path) {
    FILE *in = fopen(path, "rb");
    EXPECT(in && fseek(in, 0, SEEK_END) == 0);
    File file = {.size = (size_t)ftell(in)};
    file.bytes = malloc(file.size);
    EXPECT(file.bytes && fseek(in, 0, SEEK_SET) == 0 && fread(file.bytes, 1, file.size, in) == file.size);
    EXPECT(fclose(in) == 0);
    return file;
}

static inline DramaturgWorld *compiled_world(const char *path) {
    File file = read_file(path);
    DramaturgWorld *world;
    OK(dramaturg_world_from_bytes(file.bytes, file.size, &world));
    free(file.bytes);
    return world;
}

static inline DramaturgProgress progress_of(const DramaturgStory *story) {
    DramaturgProgress progress;
    OK(dramaturg_story_progress(story, &progress));
    return progress;
}

#endif
