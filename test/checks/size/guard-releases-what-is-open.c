// The inserted guard leaves the function as its other failures do.
// RUN: %{check}
#include <stdio.h>
#include <stdlib.h>

void *byLabel(const char *path) {
  void *records = NULL;
  size_t count;
  FILE *file = fopen(path, "rb");
  if (!file) return NULL;
  if (fread(&count, sizeof count, 1, file) != 1) goto done;
  // CHECK: :[[@LINE+1]]:20: warning: 'count * 24' sizes a buffer, and nothing keeps it within 64 bits; it wraps from count = 768614336404564651 (kb: {{.*}}) [cuda-size-unchecked-product]
  records = malloc(count * 24);
done:
  fclose(file);
  return records;
}

void *byHand(const char *path) {
  size_t count;
  FILE *file = fopen(path, "rb");
  if (!file) return NULL;
  if (fread(&count, sizeof count, 1, file) != 1) {
    fclose(file);
    return NULL;
  }
  // CHECK: :[[@LINE+1]]:26: warning: 'count * 24' sizes a buffer, and nothing keeps it within 64 bits; it wraps from count = 768614336404564651 (kb: {{.*}}) [cuda-size-unchecked-product]
  void *records = malloc(count * 24);
  fclose(file);
  return records;
}

int withScratch(FILE *file, void **records) {
  size_t count;
  char *scratch = malloc(4096);
  if (!scratch) return -1;
  fread(&count, sizeof count, 1, file);
  // CHECK: :[[@LINE+1]]:21: warning: 'count * 24' sizes a buffer{{.*}} [cuda-size-unchecked-product]
  *records = malloc(count * 24);
  free(scratch);
  return 0;
}

// FIXED: #include <stdint.h>
// FIXED: if (count > SIZE_MAX / 24) goto done;
// FIXED: if (count > SIZE_MAX / 24) { fclose(file); return NULL; }
// FIXED: if (count > SIZE_MAX / 24) { free(scratch); return -1; }
// FIX-ON: note note note
