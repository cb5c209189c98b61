// What the cuda-blas-* checks say.

#include "Wording.h"
#include "fix/blas/ArgumentNames.h"
#include "rules/blas/WholeCall.h"
#include "llvm/ADT/StringExtras.h"

namespace cuda_tidy {
namespace {

using fix::argumentName;
using symbolic::toString;

constexpr llvm::StringLiteral AnyValue = "any value";

std::string valuesOf(const rules::Witness &Example) {
  return Example.empty() ? AnyValue.str() : describe(Example);
}

Fields fieldsOf(const rules::NegativeSize &Found) {
  const std::string Name = argumentName(*Found.Site.Call, Found.Name);
  return {{"argument", Name},
          {"value", Found.Written->text()},
          {"values", valuesOf({{Name, Found.Value}})}};
}

Fields fieldsOf(const rules::ShapesDisagree &Found) {
  return {{"requirement", Found.Broken->Meaning},
          {"values", valuesOf(Found.Example)}};
}

Fields fieldsOf(const rules::WholeCallMistake &Found) {
  llvm::SmallVector<std::string> Names;
  for (const std::string &Name : rules::mistakenArguments(Found))
    Names.push_back(argumentName(*Found.Site.Call, Name));
  return {{"arguments", llvm::join(Names, Names.size() == 2 ? " and " : ", ")},
          {"values", valuesOf(Found.Example)}};
}

Fields fieldsOf(const rules::OperandFault &Found) {
  Fields Texts{
      {"operand", argumentName(*Found.Site.Call, Found.Contract->Name)},
      {"values", valuesOf(Found.Example)}};
  if (const rules::Violation &Fault = Found.Fault; Fault.Has) {
    Texts["needs"] = toString(Fault.Values.of(Fault.Needs).Low);
    Texts["has"] = toString(Fault.Values.of(Fault.Has).Low);
  }
  if (Found.Fault.Meant)
    Texts["meant"] = Found.Fault.Meant.name();
  if (const kb::Operand *Sibling = Found.Fault.Sibling)
    Texts["sibling"] = argumentName(*Found.Site.Call, Sibling->Name);
  if (const ir::Node *Query = Found.Fault.Evidence)
    Texts["query"] = ir::calleeName(*Query);
  Texts["routine"] = Found.Site.Call->Callee->Name;
  return Texts;
}

/// Such as "lda", or "stride (the routine's lda)" if a wrapper renames it.
std::string nameOfStep(const rules::StepFault &Found) {
  std::string Name = argumentName(*Found.Site.Call, Found.Name);
  if (!Found.WrapperParameter || Found.WrapperParameter->Name == Name)
    return Name;
  const bool IsProperty = llvm::StringRef(Found.Name).contains('.');
  return Found.WrapperParameter->Name.str() +
         (IsProperty ? " (" : " (the routine's ") + Name + ")";
}

/// What the argument is. To repeat its name would say nothing, so that gives
/// way to the variable's initialiser, or else to no text.
std::string textOfStep(const rules::StepFault &Found) {
  const ir::Variable *Variable = Found.Written->ignoreConversions().variable();
  const std::string Name = Found.WrapperParameter
                               ? Found.WrapperParameter->Name.str()
                               : argumentName(*Found.Site.Call, Found.Name);
  if (!Variable || !Variable->Name.equals_insensitive(Name))
    return Found.Written->text();
  return Variable->Initialiser && !Variable->MayChange
             ? Variable->Initialiser->text()
             : "";
}

/// Whether a reader can work out an expression from an example.
bool follows(const rules::NamedValue &Named, const rules::Witness &Example) {
  const llvm::StringRef Text = Named.Name;
  const std::string Field = Text.substr(Text.find_last_of(".>") + 1).str();
  if (llvm::is_contained(Example, rules::NamedValue{Field, Named.Value}))
    return true;
  std::string Rest = Text.str();
  for (const rules::NamedValue &Each : Example)
    for (size_t At = 0; (At = Rest.find(Each.Name, At)) != std::string::npos;
         At += Each.Name.size())
      Rest.replace(At, Each.Name.size(), Each.Name.size(), ' ');
  // A choice is not worked out, but read off.
  return Text.contains('?') || llvm::none_of(Rest, llvm::isAlpha);
}

Fields fieldsOf(const rules::StepFault &Found) {
  using enum rules::BlasProblem;
  Fields Texts = fieldsOf(static_cast<const rules::OperandFault &>(Found));
  const std::string Text = Found.Written ? textOfStep(Found) : "";
  Texts["argument"] = nameOfStep(Found);
  Texts["written"] = Found.Written ? Found.Written->text() : "";
  const bool IsFree = !Found.Given || Found.Fault.Is == LeadingDimUnproven;
  Texts["value"] = !Text.empty()              ? "'" + Text + "'"
                   : Found.Written && !IsFree ? toString(*Found.Given)
                   : Found.Written            ? "given freely"
                                              : "too small";
  Texts["rows"] = Found.RowsText.empty() ? toString(Found.Rows)
                                         : "'" + Found.RowsText + "'";
  rules::Witness Example = Found.Example;
  if (Found.Given && !follows({Text, *Found.Given}, Example))
    Example.push_back({Text, *Found.Given});
  if (llvm::is_contained({LeadingDimTooSmall, LeadingDimTooSmallTransposed,
                          LeadingDimUnproven, LeadingDimWronglyGuarded},
                         Found.Fault.Is) &&
      !follows({Found.RowsText, Found.Rows}, Example))
    Example.push_back({Found.RowsText, Found.Rows});
  Texts["values"] = valuesOf(Example);
  return Texts;
}

Fields fieldsOf(const rules::DutyNotMet &Found) {
  return {{"wrapper", Found.Wrapper->Name.str()},
          {"values", valuesOf(Found.Example)}};
}

Fields fieldsOf(const rules::ContractDisagrees &Found) {
  return {{"operand", Found.Operand},
          {"family", Found.Stated->Family},
          {"values", valuesOf(Found.Example)}};
}

Fields fieldsOf(const rules::ShapeNotCompared &Found) {
  Fields Texts = fieldsOf(static_cast<const rules::OperandFault &>(Found));
  Texts["tensor"] = Found.Receiver->operandText();
  return Texts;
}

Fields fieldsOf(const rules::WrongAttributeSize &Found) {
  return {{"attribute", Found.Set->Attribute.str()},
          {"wanted", std::to_string(Found.Set->Wanted)},
          {"given", std::to_string(Found.Set->Given)},
          {"values", AnyValue.str()}};
}

Fields fieldsOf(const rules::UnprovenCall &Found) {
  return {{"routine", ir::calleeName(*Found.Call).str()}};
}

Fields fieldsOfFinding(const rules::Finding &Found) {
  return std::visit([](const auto &Facts) { return fieldsOf(Facts); },
                    std::get<rules::BlasVerdict>(Found.Facts));
}

std::string textOf(const rules::RoutineReached &Note) {
  return "it reaches " + Note.Routine->Name.split("_v2").first.str() + " here";
}

std::string textOf(rules::OutermostCall) {
  return "with the values of this call";
}

std::string textOf(rules::WrapperCall) { return "it is passed on here"; }

std::string textOf(rules::FailingCaller) { return "this argument fails"; }

std::string textOf(const rules::ArgumentInitialised &Note) {
  return "'" + Note.Variable->Name.str() + "' gets its value here";
}

std::string textOf(rules::OperandAllocated) { return "allocated here"; }

std::string textOf(const rules::LayoutShown &Note) { return describe(Note); }

std::string textOf(rules::FlagInDoubt) {
  return "or else this flag is wrong: it would fit the opposite one";
}

std::string textOf(rules::SizesInDoubt) {
  return "or else this size and the next are in each other's places";
}

std::string textOf(rules::SizeGiven) { return "its size is given here"; }

std::string textOf(rules::WorkspaceQueried) {
  return "the size comes from here";
}

std::string textOf(rules::ShapesChecked) {
  return "the shapes are checked here";
}

std::string textOf(const rules::OperandDoesNotFit &Note) {
  return "this does not fit " + argumentName(*Note.Call, Note.Operand->Name);
}

std::string describeNote(const rules::Note &Note) {
  return std::visit([](const auto &Shown) { return textOf(Shown); },
                    std::get<rules::BlasNote>(Note.Shows));
}

} // namespace

const Family &blasFamily() {
  using enum rules::BlasProblem;
  using enum fix::FixKind;
  // clang-format off
  static const Family Blas{
      "blas",
      rules::judgeBlasCalls,
      {{"cuda-blas-leading-dimension",
        {{LeadingDimTooSmall, "{argument} is {value}, but {operand} has {rows} rows; fails for {values}"},
         {LeadingDimTooSmallTransposed, "{argument} is {value}, but {operand} is transposed and so has {rows} rows; fails for {values}"},
         {LeadingDimTooSmallRowOrder, "{argument} is {value}, but {operand} is stored row by row and has {rows} columns; fails for {values}"},
         {LeadingDimZero, "{argument} is {value}, and 0 is refused even if {operand} is empty; fails for {values}"},
         {LeadingDimInBytes, "{argument} is {value}, a number of bytes, but it counts elements; fails for {values}"},
         {LeadingDimIgnoresPitch, "{argument} is {value}, but {operand} was allocated with padded rows; fails for {values}"},
         {LeadingDimUnproven, "{argument} is {value}, and nothing shows that it covers the {rows} rows of {operand}; fails for {values}"},
         {LeadingDimWronglyGuarded, "{argument} is tested, but not against the {rows} rows of {operand}; fails for {values}"},
         {LeadingDimIsNotPitch, "{argument} is {value}, but the object that holds {operand} has the pitch '{meant}'; fails for {values}"},
         {LeadingDimOfOtherObject, "{argument} is {value}, which belongs to {sibling} and not to {operand}; fails for {values}"},
         {LeadingDimUnlikeSibling, "{argument} is {value}, but {operand} is batched like {sibling}, whose columns lie further apart; fails for {values}"},
         {LeadingDimIgnoresParameter, "{argument} is {value}, and the parameter '{meant}' goes unused; fails for {values}"},
         {LeadingDimOfOtherParameter, "{operand} is given '{written}' as its leading dimension, but the function takes '{meant}' beside it; fails for {values}"},
         {LeadingDimsExchanged, "{arguments} are in each other's places; fails for {values}"},
         {WalkedFlat, "{operand} is walked as one vector, but its object has the pitch '{meant}'; fails for {values}"},
         {CallUndecided, "this call of '{routine}' is not proven right: {reason}"},
         {RowMajorCall, "the arguments fit row-major storage, but the routine is column-major; fails for {values}"},
         {FlagsDoNotFit, "the leading dimensions fit the opposite of {arguments}; fails for {values}"},
         {SizesDoNotFit, "the operands do not have the shape given by {arguments}; fails for {values}"}}},
       {"cuda-blas-batch-stride",
        {{OutputsOverlap, "{argument} is {value}, so the matrices of {operand} overlap, and overwrite each other; fails for {values}"},
         {StrideInBytes, "{argument} is {value}, a number of bytes, but it counts elements; fails for {values}"},
         {StrideOfOtherOperand, "{argument} is {value}, the size of another operand, so the matrices of {operand} overlap; fails for {values}"},
         {StrideIgnoresParameter, "{argument} is {value}, and the parameter '{meant}' goes unused; fails for {values}"},
         {StepOfOtherOperand, "the loop steps through {operand} by the size of {sibling}; fails for {values}"},
         {MissingBroadcast, "{operand} holds one matrix, but its stride is not 0, so the call reaches byte {needs} of {has}; fails for {values}"},
         {AttributeSize, "{attribute} takes {wanted} bytes, but is given {given}; fails for {values}"}}},
       {"cuda-blas-buffer-extent",
        {{PastAllocation, "the call reaches {needs} bytes into {operand}, whose allocation has {has}; fails for {values}"},
         {FlagDoesNotFitBuffers, "the buffers fit the opposite of {arguments}; fails for {values}"},
         {WorkspaceOfOtherRoutine, "{operand} is sized by {query}, but {routine} has a query of its own, and may need more"},
         {PointerArrayTooShort, "the batch needs {needs} bytes of pointers in {operand}, whose allocation has {has}; fails for {values}"}}},
       {"cuda-blas-shape",
        {{NegativeSize, "{argument} is '{value}', which is negative here; fails for {values}"},
         {ShapeNotCompared, "nothing ties the shape of '{tensor}' to the sizes with which it is read as {operand}; fails for {values}"},
         {OutsideObject, "the flags and sizes make {operand} reach past its object's '{meant}'; fails for {values}"},
         {DutyMetByChance, "this call meets the shape checks of '{wrapper}' only if two sizes happen to be equal; fails for {values}"},
         {DutyNeverMet, "this call does not meet the shape checks of '{wrapper}'; fails for {values}"},
         {ContractDisagrees, "this call needs more of '{operand}' than the contract '{family}' demands; fails for {values}"},
         {ShapesDisagree, "{requirement}; fails for {values}"}}}},
      fieldsOfFinding,
      describeNote,
      {{PassArguments, "pass {arguments}"},
       {PassStoredRows, "pass the number of stored rows as {subject}"},
       {PassPitchInElements, "pass the pitch, divided by the size of an element, as {subject}"},
       {PassObjectsPitch, "pass the pitch of the operand's own object as {subject}"},
       {PassSiblingsLeadingDim, "pass the leading dimension of the other operand as {subject}"},
       {WalkByRows, "check that '{subject}' leaves no gaps, or else call the routine for each row"},
       {StepByOwnSize, "step by the rows times the columns of {subject}"},
       {QueryWorkspace, "make it as large as {subject} says, too"},
       {MendContract, "correct the contract, or else this call"},
       {PassUnitIncrement, "pass 1 as {subject}"},
       {PassRowOrder, "pass the row order that the other matrices have as {subject}"},
       {PassPackedStride, "pass the leading dimension times the stored columns as {subject}"},
       {PassZeroStride, "pass 0 for a single matrix as {subject}"},
       {StoreArgument, "make {subject} fit the other arguments, where the caller stores them"},
       {SwapOperands, "swap the operands, since a row-major matrix is the column-major storage of its transpose"},
       {FitOperands, "make the operands, flags and sizes fit each other"},
       {GrowAllocation, "allocate all that the call uses of {subject}, or else correct the call's sizes and steps"},
       {CheckShape, "check the shape of '{subject}' first"},
       {CheckArgument, "check {subject} before the call"},
       {CheckLayouts, "give the call arguments for which that holds"},
       {MendWrapper, "mend what this call is given, or else each caller"},
       {Prove, "check the sizes before the call"},
       {Retype, "keep the value in an '{subject}'"}}};
  // clang-format on
  return Blas;
}

} // namespace cuda_tidy
