// What the cuda-view-* checks say.

#include "Wording.h"
#include "rules/view/Layout.h"
#include "rules/view/Names.h"
#include "llvm/ADT/StringExtras.h"

namespace cuda_tidy {

static std::string listed(llvm::ArrayRef<symbolic::Integer> Numbers) {
  llvm::SmallVector<std::string> Texts;
  for (const symbolic::Integer Each : Numbers)
    Texts.push_back(symbolic::toString(Each));
  return "[" + llvm::join(Texts, ", ") + "]";
}

/// Whether a tensor has no gaps, with its dimensions in this order.
static bool isPackedIn(const rules::LayoutExample &Example,
                       llvm::ArrayRef<int64_t> Order) {
  symbolic::Integer Packed = 1;
  return llvm::all_of(llvm::reverse(Order), [&](int64_t Each) {
    return Example.Strides[Each] ==
           std::exchange(Packed, Packed * Example.Sizes[Each]);
  });
}

/// How a user would come by the example in Python, or "".
static std::string asWritten(const rules::LayoutExample &Example) {
  const size_t Rank = Example.Sizes.size();
  if (Rank > 1 && isPackedIn(Example, rules::usualReordering(Rank)))
    return Rank == 2   ? "x.t()"
           : Rank == 3 ? "x.transpose(1, 2)"
                       : "a channels-last tensor";
  if (llvm::is_contained(Example.Strides, 0))
    return "x.expand(...)";
  llvm::SmallVector<std::string> Subscripts(Rank, ":");
  symbolic::Integer Inner = 1;
  for (size_t At = Rank; At-- > 0;) {
    const symbolic::Integer Stride = Example.Strides[At];
    if (Example.Sizes[At] == 1)
      continue;
    if (Stride < Inner)
      return "";
    // A gap that is no multiple of a row comes from a row that was cut short.
    if (Stride % Inner != 0 && Subscripts[At + 1] == ":" &&
        Stride % Example.Strides[At + 1] == 0)
      Subscripts[At + 1] += symbolic::toString(Example.Sizes[At + 1]);
    else if (Stride % Inner != 0)
      return "";
    else if (Stride > Inner)
      Subscripts[At] = "::" + symbolic::toString(Stride / Inner);
    Inner = Stride * Example.Sizes[At];
  }
  while (!Subscripts.empty() && Subscripts.back() == ":")
    Subscripts.pop_back();
  return Subscripts.empty() ? "" : "x[" + llvm::join(Subscripts, ", ") + "]";
}

static std::string describeLayout(const rules::LayoutExample &Example) {
  using enum rules::LayoutExample::Kind;
  switch (Example.Is) {
  case Listed: {
    const std::string Written = Example.IsOfInput ? asWritten(Example) : "";
    return (Written.empty() ? "" : Written + ", with ") + "sizes " +
           listed(Example.Sizes) + ", strides " + listed(Example.Strides);
  }
  case GapsBetweenElements:
    return "a view with gaps between its elements or rows";
  case ChannelsLastSource:
    return "any channels-last source";
  case PermutedSource:
    return "a source with permuted dimensions, such as x.t()";
  case RepeatedOrSkippedDimension:
    return "any dimension that it repeats or skips";
  case OrdersDiffer:
    return "a channels-last or permuted tensor beside one that is not";
  }
  llvm_unreachable("an example of no kind");
}

static Fields fields(const rules::LayoutMismatch &Found) {
  const rules::UsedTensor &Used = Found.Uses[0];
  const rules::Mismatch &First = Found.First;
  const ir::Function *Operation =
      Found.View && Found.View->Site->is(ir::Opcode::Call)
          ? Found.View->Site->directCallee()
          : nullptr;
  const bool CountsFromInside =
      Used.tensor().Type->InnermostFirst && First.Rank > 0;
  return {{"tensor", rules::tensorName(Used.region())},
          {"view", Operation ? Operation->Name.str() : "operator"},
          {"dimension",
           std::to_string(CountsFromInside ? First.Rank - 1 - First.Dimension
                                           : First.Dimension)},
          {"values", describeLayout(First.Example)}};
}

static Fields fieldsOfCopy(const domain::Tensor &Copy) {
  const std::string Original = Copy.Receiver->operandText();
  return {{"tensor", Original}, {"values", "any strided '" + Original + "'"}};
}

static Fields fields(const rules::CopyDiscarded &Found) {
  return fieldsOfCopy(*Found.Copy);
}

static Fields fields(const rules::StandInUse &Found) {
  if (Found.isCopy())
    return fieldsOfCopy(Found.standIn());
  return {{"tensor", rules::tensorName(Found.Used.region())},
          {"values", "any strided output"}};
}

static Fields fields(const rules::PitchNotPassed &Found) {
  return {{"width", symbolic::toString(Found.Width)},
          {"pitch", symbolic::toString(Found.Pitch)}};
}

static Fields fields(const rules::PaddingIgnored &Found) {
  const std::string Pitch = Found.PitchField.name();
  return {{"data", Found.Data->Name.str()},
          {"pitch", Pitch},
          {"values", Found.WidthField.name() + " = " +
                         symbolic::toString(Found.Width) + ", " + Pitch +
                         " = " + symbolic::toString(Found.Pitch)}};
}

static Fields fields(const rules::UnprovenLayout &Found) {
  return {{"pointer", Found.Pointer->text()}};
}

static Fields fieldsOf(const rules::Finding &Found) {
  return std::visit([](const auto &One) { return fields(One); },
                    std::get<rules::ViewVerdict>(Found.Facts));
}

static std::string note(rules::ViewStep Step) {
  using enum rules::ViewStep;
  switch (Step) {
  case ViewCreated:
    return "the view is made here";
  case LayoutChosen:
    return "its layout is chosen here";
  case StandInCreated:
    return "the dense tensor is made here";
  case PointerUsed:
    return "the pointer is used here";
  case MemberStored:
    return "this stores the tensor as it is given";
  case RowsAllocated:
    return "allocated here";
  }
  llvm_unreachable("a step of no kind");
}

static std::string note(const rules::AlsoFailsInCall &Shown) {
  return "this call, too, may pass a strided '" +
         Shown.Receiver->operandText() + "'";
}

static std::string note(const rules::SameLayout &Shown) {
  return "'" + Shown.Receiver->operandText() +
         "' is allocated with the same strides";
}

static std::string note(const rules::UsedAsDense &Shown) {
  return "'" + Shown.Receiver->operandText() + "' is used as dense memory here";
}

static std::string note(const rules::TakenForRowStep &Shown) {
  return "this is taken for the step between the rows of '" +
         Shown.Receiver->operandText() + "'";
}

static std::string note(const rules::LayoutShown &Shown) {
  return describe(Shown);
}

static std::string describeNote(const rules::Note &Detail) {
  return std::visit([](const auto &One) { return note(One); },
                    std::get<rules::ViewNote>(Detail.Shows));
}

const Family &viewFamily() {
  using enum rules::ViewProblem;
  using enum fix::FixKind;
  // clang-format off
  static const Family View{
      "view",
      rules::judgeViews,
      {{"cuda-view-noncontiguous",
        {{ViewUsedDense, "'{tensor}' has the strides that {view}() gave it, but is used as dense memory; fails for {values}"},
         {StrideNotPassed, "some strides of '{tensor}' are passed on, but stride {dimension} is neither passed nor checked; fails for {values}"},
         {OriginalInPlaceOfCopy, "'{tensor}' is used as dense memory, and not its dense copy; fails for {values}"},
         {LayoutInherited, "'{tensor}' takes the memory format of a caller's tensor, but is used as dense memory; fails for {values}"},
         {ViewUndecided, "the view behind '{pointer}' is not proven to be dense: {reason}"},
         {PaddingIgnored, "'{data}' is used as one dense block, but its object has the pitch '{pitch}'; fails for {values}"},
         {PitchNotPassed, "a buffer with padded rows is used here without its pitch; fails for rows of {width} bytes at a pitch of {pitch}"}}},
       {"cuda-view-copy-misuse",
        {{CopyDiscarded, "this dense copy is thrown away, and '{tensor}' keeps its strides; fails for {values}"},
         {CopyDangles, "the dense copy of '{tensor}' is destroyed before this pointer into it is used; fails for {values}"},
         {WritesLost, "what is written through '{tensor}' goes to a dense stand-in, and is not always copied back; fails for {values}"},
         {StridesOfOriginal, "the dense copy of '{tensor}' is used with the strides of the original; fails for {values}"}}},
       {"cuda-view-unchecked",
        {{LayoutUnchecked, "'{tensor}' is used as dense memory, but nothing says that it is; fails for {values}"},
         {LayoutUndecided, "the memory of '{pointer}' is not proven to be dense: {reason}"},
         {RankUnchecked, "the rows of '{tensor}' are counted over all its leading dimensions but stepped by one stride, and nothing says that it has only two; fails for {values}"},
         {StrideUnchecked, "some strides of '{tensor}' are passed on, but nothing says that stride {dimension} is dense; fails for {values}"}}}},
      fieldsOf,
      describeNote,
      {{CopyDense, "use a dense copy of '{subject}'"},
       {Prove, "check the tensor's layout first"},
       {UseCopy, "use '{subject}'"},
       {AllocateDense, "allocate it dense"},
       {CheckDense, "check that '{subject}' is dense"},
       {CheckSameLayout, "check that '{subject}' has the layout that the kernel was chosen for"},
       {CheckStrides, "check the strides of '{subject}' that the kernel is not given"},
       {CheckRank, "check that '{subject}' has at most two dimensions"},
       {ViewAsRows, "view '{subject}' with two dimensions first, and pass the stride of that view"},
       {MatchStrides, "check that '{subject}' has the strides that the kernel takes for it from another tensor"},
       {PassOwnStrides, "pass the strides of '{subject}' itself"},
       {KeepCopy, "keep the copy alive until it has been used"},
       {KeepResult, "assign the copy to '{subject}'"},
       {CopyBack, "copy what is written back to '{subject}'"},
       {CopyBackToOriginal, "copy what is written back to the original"},
       {DropCopy, "pass '{subject}' itself, since all its strides are passed"},
       {PassPitch, "pass the pitch that the allocation gave"},
       {CopyByRows, "use a 2-D copy or fill with the pitch '{subject}', or check that the rows are not padded"},
       {StepByPitch, "pass '{subject}' to the kernel and step from row to row by it, or check that the rows are not padded"},
       {AllocateUnpadded, "allocate the rows unpadded, or else pass the pitch"}}};
  // clang-format on
  return View;
}

} // namespace cuda_tidy
