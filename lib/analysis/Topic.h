// What a family of rules is about, so that only functions which can reach one
// of its sites are run for it.

#ifndef CUDA_TIDY_ANALYSIS_TOPIC_H
#define CUDA_TIDY_ANALYSIS_TOPIC_H

namespace cuda_tidy::analysis {

enum class Topic {
  /// Calls of BLAS routines, and the attributes of their descriptors.
  Blas,
  /// Products of integers, and conversions to fewer bits.
  Size,
  /// Pointers into tensors or padded rows, and dense copies of tensors. Also
  /// the data of matrix classes, where it may go to a copy or a kernel.
  View
};

} // namespace cuda_tidy::analysis

#endif
