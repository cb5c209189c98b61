// A page of text in one language, before it is laid out.

#ifndef CUDA_TIDY_EXPLAIN_PAGE_H
#define CUDA_TIDY_EXPLAIN_PAGE_H

#include "llvm/Support/raw_ostream.h"
#include <string>
#include <vector>

namespace cuda_tidy::explain {

struct Block {
  enum class Kind { Title, Heading, Paragraph, Item, Code };

  Kind Is = Kind::Paragraph;
  /// Plain text, but for `code` in backticks.
  std::string Text;
  /// It belongs to the item before it.
  bool Nested = false;
  /// The page of the manual that an item leads to, or a code block's language.
  std::string Target;
};

using Page = std::vector<Block>;

/// Wraps the text at Width columns. Headings are bold if Out has colours.
void printForTerminal(const Page &Blocks, unsigned Width,
                      llvm::raw_ostream &Out);

void printMarkdown(const Page &Blocks, llvm::raw_ostream &Out);

} // namespace cuda_tidy::explain

#endif
