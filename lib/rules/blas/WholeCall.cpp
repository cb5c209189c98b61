#include "rules/blas/WholeCall.h"

#include "domain/Thresholds.h"
#include "rules/blas/BufferExtent.h"
#include "rules/blas/Claims.h"
#include "rules/blas/Siblings.h"
#include "symbolic/Rewrite.h"

using namespace llvm;

namespace cuda_tidy::rules {

bool isSound(const CallModel &Model) {
  return none_of(Model.Operands, [&](const MatrixOperand &Matrix) {
    const std::optional<Violation> Reach = checkExtent(Model, Matrix);
    return checkLeadingDim(Model, Matrix) || checkStride(Model, Matrix) ||
           (Reach && Reach->Is == BlasProblem::PastAllocation);
  });
}

std::vector<std::string> mistakenArguments(const WholeCallMistake &Found) {
  std::vector<std::string> Names = Found.Flipped;
  for (const auto &[First, Second] : Found.Swapped)
    Names.insert(Names.end(), {First, Second});
  for (const std::string &Name : make_first_range(Found.NewValues))
    if (any_of(Found.Site.Call->Contract->Sizes,
               [&](const kb::Formula &Size) { return Size.Name == Name; }))
      Names.push_back(Name);
  return Names;
}

namespace {

class MistakeSearch {
public:
  explicit MistakeSearch(const CallModel &Model)
      : Model(Model), Ctx(Model.Ctx), Contract(*Model.Call.Contract),
        Args(Model) {}

  std::optional<WholeCallMistake> rowMajor() {
    if (!Contract.RowMajor || !Model.RowMajor.isFalse() ||
        !all_of(matrices(Model), [&](const MatrixOperand &Matrix) {
          return fitsByRows(Matrix);
        }))
      return std::nullopt;
    // A transposed gemv is the usual cure for row-major data, so there the
    // leading dimension is the likelier slip.
    for (const std::string &Flag : Contract.RowMajor->Flipped)
      if (Model.argument(Flag).constant() && !isPlain(Flag).isTrue() &&
          Args.chainOf(Flag).size() == 1 && Model.Call.Where->Caller == nullptr)
        return std::nullopt;
    return exchange(BlasProblem::RowMajorCall, Contract.RowMajor->Swapped,
                    Contract.RowMajor->Flipped);
  }

  /// Whether gemv's cure for row-major data would overrun a vector.
  bool rulesOutRowMajor() const {
    if (!Contract.RowMajor || Contract.RowMajor->Flipped.size() != 1)
      return false;
    const auto &[M, N] = Contract.RowMajor->Swapped[0];
    const std::string &Flag = Contract.RowMajor->Flipped[0];
    return !isSound(Model.with({{M, Model.argument(N)},
                                {N, Model.argument(M)},
                                {Flag, asTerm(isPlain(Flag))}}));
  }

  std::optional<WholeCallMistake> flippedFlags() {
    std::vector<std::string> Flags;
    for (const MatrixOperand &Matrix : matrices(Model))
      if (const std::string &Flag = Matrix.Contract->TransposedBy;
          !Flag.empty() && !isPacked(Model, Matrix) &&
          !is_contained(Flags, Flag))
        Flags.push_back(Flag);
    Replacements Changed;
    for (const std::string &Flag : Flags)
      Changed[Flag] = asTerm(isPlain(Flag));
    if (Flags.empty() || !fitsExactly(Changed))
      return std::nullopt;
    return exchange(BlasProblem::FlagsDoNotFit, {}, Flags);
  }

  /// The flags with whose opposite nothing is known to be wrong.
  std::vector<std::string> flagsThatWouldDo() const {
    std::vector<std::string> Flags;
    for (const StringRef Name : Model.Call.Arguments.keys())
      if (Model.isTranspositionFlag(Name) && Model.argument(Name) &&
          isSound(flipped(Name.str())))
        Flags.push_back(Name.str());
    return Flags;
  }

  /// A legal call overruns. Two buffers that it would then fill, or another
  /// call on the same buffer, outweigh one flag.
  std::optional<WholeCallMistake> flagFromBuffers() {
    const std::vector<std::string> Flags = flagsThatWouldDo();
    if (Flags.size() != 1)
      return std::nullopt;
    unsigned Witnesses = 0;
    for (const auto &[Before, After] :
         zip(Model.Operands, flipped(Flags[0]).Operands))
      if (Before.Columns != After.Columns)
        Witnesses += (roomOf(Before) == After.LeadingDim * After.Columns) +
                     isUsedTransposedElsewhere(Model, Before);
    if (Witnesses < 2)
      return std::nullopt;
    return exchange(BlasProblem::FlagDoesNotFitBuffers, {}, Flags);
  }

  /// Whether a caller would be right to exchange two sizes, from which its
  /// wrapper works out the leading dimensions.
  bool otherOrderWouldDo() const {
    const std::vector<std::string> Names = sizeNames();
    for (const auto [Index, First] : enumerate(Names))
      for (const std::string &Second : drop_begin(Names, Index + 1)) {
        const Frame *Where = Args.commonFrame({First, Second});
        const Term Ours = Model.argument(First),
                   Theirs = Model.argument(Second);
        Replacements Changed{{First, Theirs}, {Second, Ours}};
        for (const MatrixOperand &Matrix : matrices(Model.with(Changed)))
          if (const std::string &Name = Matrix.Contract->LeadingDim.Name;
              Where && is_contained<const ir::Node *>(
                           {nullptr, Args.writtenIn(First, *Where),
                            Args.writtenIn(Second, *Where)},
                           Args.writtenIn(Name, *Where)))
            Changed[Name] = Matrix.Rows;
        if (Ours != Theirs && isSound(Model.with(Changed)))
          return true;
      }
    return false;
  }

  std::optional<WholeCallMistake> swappedSizes() {
    const std::vector<std::string> Names = sizeNames();
    for (size_t First = 0; First < Names.size(); ++First)
      for (size_t Second = First + 1; Second < Names.size(); ++Second)
        if (fitsExactly({{Names[First], Model.argument(Names[Second])},
                         {Names[Second], Model.argument(Names[First])}}))
          return exchange(BlasProblem::SizesDoNotFit,
                          {{Names[First], Names[Second]}}, {});
    return std::nullopt;
  }

  std::optional<WholeCallMistake> exchangedLeadingDims(bool OnlyChosen) {
    const auto All = matrices(Model);
    for (const auto [Index, First] : enumerate(All))
      for (const MatrixOperand &Second : drop_begin(All, Index + 1))
        if (const std::string &Ours = First.Contract->LeadingDim.Name,
            &Theirs = Second.Contract->LeadingDim.Name;
            (!OnlyChosen || firstChoice(First.LeadingDim).node()) &&
            !isPacked(Model, First) &&
            fitsExactly(
                {{Ours, Second.LeadingDim}, {Theirs, First.LeadingDim}}))
          return exchange(BlasProblem::LeadingDimsExchanged, {{Ours, Theirs}},
                          {});
    return std::nullopt;
  }

  /// gemv was given the shape of op(A), as gemm would be.
  std::optional<WholeCallMistake> operationShape() {
    if (!Contract.RowMajor || Contract.RowMajor->Flipped.size() != 1)
      return std::nullopt;
    const std::string &Flag = Contract.RowMajor->Flipped[0];
    const auto &[M, N] = Contract.RowMajor->Swapped[0];
    const Condition Plain = isPlain(Flag);
    const Term Rows = Model.argument(M), Columns = Model.argument(N);
    if (!shareSymbol(Rows->Mentions, Plain->Mentions) ||
        !isSound(Model.with({{M, select(Plain, Rows, Columns)},
                             {N, select(Plain, Columns, Rows)}})))
      return std::nullopt;
    return WholeCallMistake{.Site = Model.site(),
                            .Is = BlasProblem::SizesDoNotFit,
                            .Where = Args.commonFrame({M, N, Flag}),
                            .Swapped = {{M, N}},
                            .SwappedBy = Flag};
  }

  /// The sizes for which every matrix exactly fills its allocation or stride.
  std::optional<WholeCallMistake> sizesFromBuffers() {
    const std::vector<std::string> Names = sizeNames();
    SmallVector<Term> Pool;
    const auto Offer = [&](Term Size) {
      if (!is_contained(Pool, Size) && !Size.is(0))
        Pool.push_back(Size);
    };
    for (Term Size : Model.Sizes)
      Offer(Size);
    size_t WithRoom = 0;
    for (const MatrixOperand &Matrix : Model.Operands)
      if (const Term Room = roomOf(Matrix)) {
        ++WithRoom;
        for (Term Size : Model.Sizes)
          if (const std::optional<Term> Other = divideExactly(Room, Size))
            Offer(*Other);
      }

    if (Names.empty() || Names.size() > threshold::ReplacedSizes ||
        Pool.size() > threshold::CandidateSizes ||
        WithRoom < threshold::BuffersThatFixSizes)
      return std::nullopt;

    std::vector<Replacements> Solutions;
    size_t Combinations = 1;
    for (size_t Each = 0; Each < Names.size(); ++Each)
      Combinations *= Pool.size();
    for (size_t Code = 0; Code < Combinations; ++Code) {
      Replacements Changed;
      size_t Rest = Code;
      for (const std::string &Name : Names)
        Changed[Name] =
            Pool[std::exchange(Rest, Rest / Pool.size()) % Pool.size()];
      if (all_of(Model.with(Changed).Operands,
                 [&](const MatrixOperand &Matrix) {
                   return !roomOf(Matrix) ||
                          roomOf(Matrix) == Matrix.Rows * Matrix.Columns;
                 }))
        Solutions.push_back(std::move(Changed));
    }
    // To make two sizes one is to solve a smaller problem.
    const auto Distinct = [](const CallModel &Of) {
      SmallPtrSet<const symbolic::Polynomial *, 4> Sizes;
      for (const Term Each : Of.Sizes)
        Sizes.insert(Each.node());
      return Sizes.size();
    };
    if (Solutions.size() != 1 ||
        Distinct(Model.with(Solutions[0])) < Distinct(Model))
      return std::nullopt;
    return withSizes(Solutions[0]);
  }

private:
  static SmallVector<MatrixOperand, 4> matrices(const CallModel &Of) {
    SmallVector<MatrixOperand, 4> Found;
    copy_if(Of.Operands, std::back_inserter(Found),
            [](const MatrixOperand &Each) { return !Each.Contract->IsVector; });
    return Found;
  }

  std::vector<std::string> sizeNames() const {
    std::vector<std::string> Names;
    for (const kb::Formula &Size : Contract.Sizes)
      if (Size.isName() && !StringRef(Size.Name).contains('.') &&
          Model.evaluate(Size))
        Names.push_back(Size.Name);
    return Names;
  }

  Condition isPlain(const std::string &Flag) const {
    return !equals(
        Model.evaluate(cantFail(kb::parseFormula(
            "plain(" + Flag + ")", Ctx.Traces.Libraries.Contracts.Defined))),
        0);
  }

  CallModel flipped(const std::string &Flag) const {
    return Model.with({{Flag, asTerm(isPlain(Flag))}});
  }

  static bool isPacked(const CallModel &Of, const MatrixOperand &Matrix) {
    return Of.prove(equals(Matrix.LeadingDim, Matrix.Rows), Matrix.Validated);
  }

  bool fitsByRows(const MatrixOperand &Matrix) const {
    if (Model.prove(equals(Matrix.LeadingDim, Matrix.Columns),
                    Matrix.Validated))
      return true;
    const Term Bytes = bufferBytes(Model, Matrix);
    return Bytes && Matrix.ElementBytes &&
           Bytes == Matrix.Rows * Matrix.LeadingDim * Matrix.ElementBytes &&
           Model.prove(Matrix.LeadingDim >= Matrix.Columns, Matrix.Validated);
  }

  bool fitsExactly(const Replacements &Changed) const {
    const CallModel New = Model.with(Changed);
    return all_of(zip(matrices(Model), matrices(New)),
                  [&](const auto &Pair) {
                    const auto &[Before, After] = Pair;
                    return isPacked(New, After) ||
                           (Before.Rows == After.Rows &&
                            !isPacked(Model, Before) &&
                            !Model.isTied(Before.LeadingDim));
                  }) &&
           isSound(New);
  }

  /// The elements set aside for one matrix, by its stride or its allocation;
  /// null if neither tells.
  Term roomOf(const MatrixOperand &Matrix) const {
    if (Matrix.Stride && !Model.Batch.is(1))
      return Matrix.Stride.is(0) ? Term() : Matrix.Stride;
    const Term Bytes = Matrix.Indirect ? Term() : bufferBytes(Model, Matrix);
    if (!Bytes || !Matrix.ElementBytes || !Matrix.address()->Offset.is(0))
      return {};
    return divideExactly(Bytes, Matrix.ElementBytes).value_or(Term());
  }

  std::optional<WholeCallMistake> withSizes(Replacements Changed) {
    std::erase_if(Changed, [&](const auto &Entry) {
      return Model.argument(Entry.first) == Entry.second;
    });
    if (Changed.empty())
      return std::nullopt;
    std::vector<std::string> Names;
    copy(make_first_range(Changed), std::back_inserter(Names));

    for (const MatrixOperand &Matrix : matrices(Model.with(Changed)))
      if (const std::string &Name = Matrix.Contract->LeadingDim.Name;
          Matrix.LeadingDim != Matrix.Rows) {
        Changed[Name] = Matrix.Rows;
        Names.push_back(Name);
      }
    if (!isSound(Model.with(Changed)))
      return std::nullopt;
    WholeCallMistake Found{Model.site(), BlasProblem::SizesDoNotFit,
                           Args.commonFrame(Names)};
    for (const std::string &Name : Names)
      Found.NewValues.emplace_back(Name, Changed[Name]);
    return Found;
  }

  WholeCallMistake exchange(BlasProblem Is,
                            ArrayRef<std::pair<std::string, std::string>> Pairs,
                            const std::vector<std::string> &Flags) {
    WholeCallMistake Found{.Site = Model.site(), .Is = Is, .Flipped = Flags};
    for (const auto &[First, Second] : Pairs) {
      const ir::Node *Left = Model.Call.Arguments.lookup(First).Written;
      const ir::Node *Right = Model.Call.Arguments.lookup(Second).Written;
      if (Left && Right && Left->text() != Right->text())
        Found.Swapped.emplace_back(First, Second);
    }
    if (const std::vector<std::string> Names = mistakenArguments(Found);
        !Names.empty())
      Found.Where = Args.commonFrame(Names);
    return Found;
  }

  const CallModel &Model;
  RuleContext &Ctx;
  const kb::Routine &Contract;
  Wrappers Args;
};

} // namespace

bool mayBeMistakeInCall(const CallModel &Model) {
  const MistakeSearch Search(Model);
  return !Search.flagsThatWouldDo().empty() || Search.otherOrderWouldDo();
}

std::optional<WholeCallMistake> findWholeCallMistake(const CallModel &Model,
                                                     unsigned Wrong) {
  MistakeSearch Search(Model);
  std::optional<WholeCallMistake> Found;
  // Two that no flag chooses fit flipped flags as well.
  if (Wrong > 1)
    Found = Search.exchangedLeadingDims(/*OnlyChosen=*/true);
  const bool IsConfirmed =
      any_of(Model.Operands, [&](const MatrixOperand &Each) {
        return isLeadingDimConfirmed(Model, Each);
      });
  // Where buffers or other calls show the layout, a flag or a size is at fault.
  if (!Found && Wrong == 1 && IsConfirmed)
    Found = Search.flippedFlags();
  if (!Found && Wrong == 1 && (IsConfirmed || Search.rulesOutRowMajor()))
    Found = Search.swappedSizes();
  if (!Found && Wrong > 0)
    Found = Search.rowMajor();
  // One wrong leading dimension is the simpler explanation.
  if (!Found && Wrong > 1)
    Found = Search.flippedFlags();
  // The other is then too large, which is legal.
  if (!Found && Wrong == 1)
    Found = Search.exchangedLeadingDims(/*OnlyChosen=*/false);
  if (!Found && Wrong != 1)
    Found = Search.swappedSizes();
  if (!Found && Wrong == 0)
    Found = Search.flagFromBuffers();
  if (!Found)
    Found = Search.operationShape();
  if (!Found)
    Found = Search.sizesFromBuffers();
  if (Found)
    Found->WrongLeadingDims = Wrong;
  return Found;
}

} // namespace cuda_tidy::rules
