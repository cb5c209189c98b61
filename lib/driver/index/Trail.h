// What the analysis of one unit learnt from other files, so that a later run
// can tell whether it would learn the same.

#ifndef CUDA_TIDY_DRIVER_INDEX_TRAIL_H
#define CUDA_TIDY_DRIVER_INDEX_TRAIL_H

#include "project/Lookup.h"

namespace cuda_tidy::driver {

struct Trail {
  struct Search {
    project::Lookup Asked;
    uint64_t Digest = 0;

    static auto fields(auto &S) { return std::tie(S.Asked, S.Digest); }
  };

  struct Parse {
    /// Those that were added on trial to a way of parsing the file.
    std::vector<std::string> Flags;
    uint32_t Way = 0;
    /// Of its unit, and all that it read.
    uint64_t Stamp = 0;

    static auto fields(auto &P) { return std::tie(P.Flags, P.Way, P.Stamp); }
  };

  struct Import {
    std::string File;
    project::Question Asked;
    /// Of the ways in which the file is parsed.
    uint64_t Plan = 0;
    /// While these are current, so is the excerpt.
    std::vector<Parse> Parses;
    /// Of the excerpt, which may be the same even if they are not.
    uint64_t Digest = 0;

    static auto fields(auto &I) {
      return std::tie(I.File, I.Asked, I.Plan, I.Parses, I.Digest);
    }
  };

  std::vector<Search> Searches;
  std::vector<Import> Imports;

  static auto fields(auto &T) { return std::tie(T.Searches, T.Imports); }
};

} // namespace cuda_tidy::driver

#endif
