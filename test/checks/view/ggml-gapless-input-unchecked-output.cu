// The order of the input does not matter to a flat kernel, so only the output is to blame.
// RUN: %{check} -- -isystem %{ggml}/include
#include <ggml.h>

void sum(const float *x, float *out, int64_t count);

void total(const ggml_tensor *in, ggml_tensor *out) {
  GGML_ASSERT(ggml_is_contiguously_allocated(in));
  // CHECK: :[[@LINE+1]]:66: warning: 'out' is used as dense memory, but nothing says that it is; fails for a view with gaps between its elements or rows (kb: {{.*}}) [cuda-view-unchecked]
  sum(static_cast<const float *>(in->data), static_cast<float *>(out->data), ggml_nelements(in));
}

void describe(const ggml_tensor *layout, const float *values);

// Whoever gets the tensor has its strides.
void withTensor(const ggml_tensor *t) { describe(t, static_cast<const float *>(t->data)); }

// FIXED: GGML_ASSERT(ggml_is_contiguous(out));
// FIX-ON: note
