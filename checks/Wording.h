// The checks, and all that they say.

#ifndef CUDA_TIDY_CHECKS_WORDING_H
#define CUDA_TIDY_CHECKS_WORDING_H

#include "fix/Fix.h"
#include "rules/Finding.h"
#include "rules/Rules.h"
#include <map>

namespace cuda_tidy {

/// The text for each "{name}" of a message.
using Fields = std::map<llvm::StringRef, std::string>;

/// Replaces the names in a message. The texts are not searched again, so the
/// user's own braces stay.
std::string fillIn(llvm::StringRef Message, const Fields &Texts);

struct CheckWording {
  llvm::StringRef Name;
  /// The problems that are this check's. That of an undecided site has a
  /// "{reason}", which is filled in for all families alike.
  std::map<rules::Problem, llvm::StringRef> Warnings;
};

struct Family {
  llvm::StringRef Name;
  void (*Judge)(rules::RuleContext &);
  std::vector<CheckWording> Checks;
  Fields (*FieldsOf)(const rules::Finding &);
  std::string (*Describe)(const rules::Note &);
  /// These may name the "{subject}" or the "{arguments}" of a fix.
  std::map<fix::FixKind, llvm::StringRef> Fixes;
};

const Family &blasFamily();
const Family &sizeFamily();
const Family &viewFamily();

std::string describe(const rules::Doubt &Why);
std::string describe(const rules::LayoutShown &Note);
std::string describe(const rules::CalledHere &Hop);
/// The end of a message of low priority; else empty.
llvm::StringRef describe(rules::Footprint::Remote Why);
/// Such as "k=2, n=1".
std::string describe(const rules::Witness &Values);

} // namespace cuda_tidy

#endif
