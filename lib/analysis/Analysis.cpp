#include "analysis/Analysis.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::analysis {

Analysis::Analysis(ASTContext &Context, const kb::Contracts &Known,
                   const ErasedAsserts &Asserts)
    : Context(Context), Libraries(Context.getSourceManager(), Known),
      Code(Context, Libraries) {
  ChangeFinder Changes(Libraries, Code);
  ConstantCalls Constants;
  const Unit Shared{Context, Libraries, Code,     Owner,
                    Changes, Asserts,   Constants};
  for (const FunctionDecl *Function : Code.functions()) {
    Positions[Function] = Runs.size();
    Runs.push_back(Interpreter::run(Shared, *Function));
    for (const Int *Product : llvm::make_first_range(Runs.back().Products))
      if (Product->Bits <= 32)
        RiskyProducts.insert(Product->Source);
  }
}

const Run *Analysis::runOf(const FunctionDecl &Root) const {
  const auto Found = Positions.find(&Root);
  return Found == Positions.end() ? nullptr : &Runs[Found->second];
}

} // namespace cuda_tidy::analysis
