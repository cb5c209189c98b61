// The checks, and all that they say. "{0}" and so on stand for a finding's
// details.

#ifndef CUDA_TIDY_CHECKS_WORDING_H
#define CUDA_TIDY_CHECKS_WORDING_H

#include "fix/Fix.h"
#include "rules/Finding.h"
#include "rules/Rules.h"
#include <map>

namespace cuda_tidy {

struct CheckWording {
  llvm::StringRef Name;
  /// The problems that are this check's. The failing values follow the text.
  std::map<rules::Problem, llvm::StringRef> Warnings;
};

struct Family {
  llvm::StringRef Name;
  /// The knowledge-base entry that its warnings cite.
  llvm::StringRef Entry;
  std::vector<void (*)(rules::RuleContext &)> Rules;
  std::vector<CheckWording> Checks;
  std::map<rules::Evidence, llvm::StringRef> Notes;
  std::map<fix::FixKind, llvm::StringRef> Fixes;
};

const Family &blasFamily();
const Family &sizeFamily();
const Family &viewFamily();

std::string describe(const rules::Doubt &Why);

} // namespace cuda_tidy

#endif
