// What a chain of reads set is known wherever the chain has succeeded.
// RUN: %{check}
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct archive { uint64_t version, entries; void *table; };

static bool take(FILE *f, void *into, size_t bytes) { return fread(into, 1, bytes, f) == bytes; }
static void *aligned(size_t bytes) {
  void *p = NULL;
  return posix_memalign(&p, 16, bytes) ? NULL : p;
}

void *either(FILE *f) {
  uint64_t rows, cols;
  if (fread(&rows, 8, 1, f) != 1 || fread(&cols, 8, 1, f) != 1) return NULL;
  // CHECK: :[[@LINE+1]]:17: warning: 'rows * cols' sizes a buffer, and nothing keeps it within 64 bits; it wraps from rows = cols = 4294967296 (kb: {{.*}}) [cuda-size-unchecked-product]
  return malloc(rows * cols);
}

struct archive *chained(FILE *f) {
  struct archive *a = aligned(sizeof *a);
  bool ok = true;
  ok = ok && take(f, &a->version, 8);
  ok = ok && take(f, &a->entries, 8);
  if (!ok) return NULL;
  // CHECK: :[[@LINE+1]]:21: warning: 'a->entries * 48' sizes a buffer, and nothing keeps it within 64 bits; it wraps from entries = 384307168202282326 (kb: {{.*}}) [cuda-size-unchecked-product]
  a->table = malloc(a->entries * 48);
  return a;
}

// FIXED: if (cols != 0 && rows > SIZE_MAX / cols) return NULL;
// FIXED: if (a->entries > SIZE_MAX / 48) return NULL;
// FIX-ON: note note
