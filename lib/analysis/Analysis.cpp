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
  llvm::DenseSet<const FunctionDecl *> Followed;
  const auto RunFrom = [&](const FunctionDecl &Function) {
    Positions[&Function] = Runs.size();
    const Run &New = Runs.emplace_back(Interpreter::run(Shared, Function));
    Followed.insert(New.Followed.begin(), New.Followed.end());
    PointersTaken.insert(New.PointersTaken.begin(), New.PointersTaken.end());
    for (const Int *Product : llvm::make_first_range(New.Products))
      if (Product->Bits <= 32)
        RiskyProducts.insert(Product->Source);
  };
  for (const FunctionDecl *Function : Code.functions())
    RunFrom(*Function);
  // A lambda that is only stored or returned is called by code out of sight.
  size_t Next = 0;
  while (Next < Runs.size())
    for (const LambdaExpr *Lambda : std::exchange(Runs[Next++].Lambdas, {}))
      for (const FunctionDecl *Body : Program::bodiesOf(*Lambda))
        if (Body->getBody() && Code.functionOf(Lambda) &&
            !Followed.contains(Body))
          RunFrom(*Body);
}

const Run *Analysis::runOf(const FunctionDecl &Root) const {
  const auto Found = Positions.find(&Root);
  return Found == Positions.end() ? nullptr : &Runs[Found->second];
}

} // namespace cuda_tidy::analysis
