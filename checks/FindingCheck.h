// A clang-tidy check that reports the findings which its wording covers.

#ifndef CUDA_TIDY_CHECKS_FINDINGCHECK_H
#define CUDA_TIDY_CHECKS_FINDINGCHECK_H

#include "Session.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "coverage/Coverage.h"
#include "kb/Check.h"
#include "rules/Causes.h"

namespace cuda_tidy {

class FindingCheck : public clang::tidy::ClangTidyCheck {
public:
  FindingCheck(const Family &Kin, const CheckWording &Wording,
               clang::tidy::ClangTidyContext *Context,
               std::shared_ptr<Session> Shared);

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Stored) override;
  void registerPPCallbacks(const clang::SourceManager &Sources,
                           clang::Preprocessor *Macros,
                           clang::Preprocessor *ModuleExpander) override;
  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) override;
  void
  check(const clang::ast_matchers::MatchFinder::MatchResult &Result) override;

private:
  bool isOn(llvm::StringRef Option) const;
  void reportTroubles(clang::SourceLocation FileStart);
  void reportFindings(FamilyResults &Results);
  void report(const rules::Cause &Found, const fix::Proposal &Offer);
  /// Gives the whole message.
  std::string warn(const rules::Finding &Found,
                   llvm::ArrayRef<clang::FixItHint> Hints);
  coverage::Rank rankOf(const rules::Finding &Found) const;
  /// The command counts hidden findings, and hides them itself.
  bool isWanted(const rules::Finding &Found) const;
  llvm::StringRef entryOf(const rules::Finding &Found) const;
  std::string describe(const rules::Finding &Found) const;
  std::string describe(const fix::Fix &Step) const;
  std::string describeEdits(const fix::Proposal &Offer) const;

  const Family &Kin;
  const CheckWording &Wording;
  clang::tidy::ClangTidyContext &Tidy;
  std::shared_ptr<Session> Shared;

  const kb::Check &Manual;
  const rules::RuleOptions Judging;
  const bool ShowsLow;
  const bool Verbose;
};

} // namespace cuda_tidy

#endif
