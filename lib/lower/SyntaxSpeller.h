// Tells a module what the user wrote, from the syntax that it was lowered from.

#ifndef CUDA_TIDY_LOWER_SYNTAXSPELLER_H
#define CUDA_TIDY_LOWER_SYNTAXSPELLER_H

#include "lower/Lowering.h"

namespace cuda_tidy::lower {

class SyntaxSpeller : public ir::Speller {
public:
  explicit SyntaxSpeller(Lowering &From) : From(From) {}

  ir::Extent extentOf(const ir::Node &Written) override;
  ir::Spelling spellingOf(const ir::Node &Written) override;
  std::string keyOf(const ir::Declaration &Named) override;
  std::string keyOf(const ir::Class &Named) override;

private:
  Lowering &From;
};

} // namespace cuda_tidy::lower

#endif
