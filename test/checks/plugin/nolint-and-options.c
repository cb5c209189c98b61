// NOLINT and .clang-tidy's options hold, and a silenced warning keeps no edit
// from the next one.
// RUN: %{plugin} %s -- | FileCheck %s --implicit-check-not='(kb:'
// RUN: %{plugin} -config='{CheckOptions: {cuda-size-overflow.StrictMode: true}}' %s -- \
// RUN:   | FileCheck %s --check-prefixes=CHECK,STRICT --implicit-check-not='(kb:'
// RUN: cp %s %t.c && %{plugin} --fix-notes %t.c -- && FileCheck %s --check-prefix=FIXED < %t.c
// FIXED: {{^}}#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

void *silenced(FILE *f) {
  size_t n;
  if (fread(&n, sizeof n, 1, f) != 1) return NULL;
  return malloc(n * 8); // NOLINT(cuda-size-unchecked-product)
}

void *reported(FILE *f) {
  size_t n;
  if (fread(&n, sizeof n, 1, f) != 1) return NULL;
  // CHECK: :[[@LINE+1]]:17: warning: {{.*}} [cuda-size-unchecked-product]
  return malloc(n * 8);
}

float element(const float *x, int row, int cols) {
  // STRICT: :[[@LINE+1]]:12: warning: {{.*}} [cuda-size-overflow]
  return x[row * cols];
}
