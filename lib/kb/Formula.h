// The integer expressions that contracts are written in, such as
// "left(side) ? m : n".

#ifndef CUDA_TIDY_KB_FORMULA_H
#define CUDA_TIDY_KB_FORMULA_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cuda_tidy::kb {

struct Formula {
  enum class Op {
    Number,
    Name,
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Equal,
    AtMost,
    Not,
    And,
    Or,
    Choose
  };

  Op Operator = Op::Number;
  int64_t Number = 0;
  /// A parameter, or "parameter.property" of a descriptor.
  std::string Name;
  std::vector<Formula> Operands;
  /// As the contract wrote it. Its parts have none.
  std::string Source;
  /// The number was written as a letter.
  bool IsLetter = false;

  bool isName() const { return Operator == Op::Name; }
  void forEachName(llvm::function_ref<void(llvm::StringRef)> Visit) const;
  size_t terms() const;
  /// Nothing if it depends on a name that has no value, divides by 0 or
  /// overflows.
  std::optional<int64_t>
  evaluate(llvm::function_ref<std::optional<int64_t>(llvm::StringRef)> ValueOf)
      const;
};

/// Formulas of one variable, x, that others call by name.
using Definitions = llvm::StringMap<Formula>;

llvm::Expected<Formula> parseFormula(llvm::StringRef Text,
                                     const Definitions &Known);

} // namespace cuda_tidy::kb

#endif
