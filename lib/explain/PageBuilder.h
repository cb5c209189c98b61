// Assembles a page in one language, leaving out whatever is empty.

#ifndef CUDA_TIDY_EXPLAIN_PAGEBUILDER_H
#define CUDA_TIDY_EXPLAIN_PAGEBUILDER_H

#include "explain/Page.h"
#include "kb/Knowledge.h"

namespace cuda_tidy::explain {

class PageBuilder {
public:
  /// Root leads from the page's place in docs/ to docs/ itself.
  PageBuilder(kb::Language Language, llvm::StringRef Root)
      : Language(Language), Root(Root) {}

  void title(const kb::Localized &Text);
  /// It appears only if something follows it.
  void heading(const kb::Localized &Text);
  void paragraph(const kb::Localized &Text);
  void code(llvm::StringRef Text, llvm::StringRef Syntax = "");

  void item(const kb::Localized &Text);
  /// These two go on with the last item.
  void detail(const kb::Localized &Text);
  void detailCode(llvm::StringRef Text);

  /// An item that leads to the page of an entry or a check.
  void reference(const kb::Entry &Entry);
  void checkReference(llvm::StringRef Name);

  Page take() { return std::move(Blocks); }

private:
  void add(Block New);

  kb::Language Language;
  std::string Root;
  std::optional<Block> Heading;
  Page Blocks;
};

} // namespace cuda_tidy::explain

#endif
