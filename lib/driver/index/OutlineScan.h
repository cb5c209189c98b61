// Reads a file's outline from its tokens, without preprocessing it.

#ifndef CUDA_TIDY_DRIVER_INDEX_OUTLINESCAN_H
#define CUDA_TIDY_DRIVER_INDEX_OUTLINESCAN_H

#include "kb/Contracts.h"
#include "project/Outline.h"

namespace cuda_tidy::driver {

/// Fills in its definitions, mentions and includes.
void scanOutline(const std::string &Text, const kb::Contracts &Contracts,
                 project::Outline &Into);

} // namespace cuda_tidy::driver

#endif
