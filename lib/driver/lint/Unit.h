// One parse of one file, and what came of it.

#ifndef CUDA_TIDY_DRIVER_LINT_UNIT_H
#define CUDA_TIDY_DRIVER_LINT_UNIT_H

#include "coverage/Coverage.h"
#include "driver/Finding.h"
#include "driver/index/Trail.h"

namespace cuda_tidy::driver {

struct Unit {
  std::string File;
  /// Clang's, without the program's name and the file's.
  std::vector<std::string> Arguments;
  /// In the form of a .clang-tidy file.
  std::string Config;
  /// There is no database at all, so the macros of its build are not known.
  bool IsGuessed = false;
  /// Its module is all that is wanted of it.
  bool OnlyLowers = false;
  /// A library's header that takes most of its parse, or "". It makes no
  /// difference to the result, and so is no part of the key.
  std::string HeavyHeader;

  /// Any one check lowers the unit, and its options make no difference to that.
  Unit forLowering() const {
    return {File,      Arguments, "Checks: '-*,cuda-size-overflow'",
            IsGuessed, true,      HeavyHeader};
  }
  static auto fields(auto &U) {
    return std::tie(U.File, U.Arguments, U.Config, U.IsGuessed, U.OnlyLowers);
  }
};

/// One inclusion of one of the user's files.
struct FileVisit {
  struct Range {
    unsigned Begin = 0, End = 0;

    static auto fields(auto &R) { return std::tie(R.Begin, R.End); }
  };

  std::string File;
  /// What #if directives left out.
  std::vector<Range> Inactive;

  static auto fields(auto &V) { return std::tie(V.File, V.Inactive); }
};

/// All that a worker says of a unit, and that the cache keeps.
struct UnitResult {
  std::vector<Finding> Findings;
  std::vector<coverage::Site> Sites;
  std::vector<coverage::Gap> Gaps;
  /// The warnings that a header filter held back.
  std::vector<coverage::Warning> Filtered;
  std::vector<FileVisit> Visits;
  /// The bytes of its IR, if the unit only lowers.
  std::string Module;
  Trail Others;
  /// A digest of its cache key and of all that it read.
  uint64_t Stamp = 0;

  static auto fields(auto &R) {
    return std::tie(R.Findings, R.Sites, R.Gaps, R.Filtered, R.Visits, R.Module,
                    R.Others, R.Stamp);
  }
};

struct Outcome : UnitResult {
  /// Why the unit was not analysed in full, or "".
  std::string Failure;
  bool WasCached = false;
};

} // namespace cuda_tidy::driver

#endif
