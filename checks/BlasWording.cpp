// What the cuda-blas-* checks say.

#include "Wording.h"

namespace cuda_tidy {

const Family &blasFamily() {
  using enum rules::Problem;
  using enum rules::Evidence;
  using enum fix::FixKind;
  // clang-format off
  static const Family Blas{
      "blas",
      "cuda/cublas-gemm-broadcast-dimension-mismatch",
      {rules::judgeBlasCalls},
      {{"cuda-blas-leading-dimension",
        {{LeadingDimTooSmall, "{0} is {1}, but {2} has {3} rows; fails for"},
         {LeadingDimTooSmallTransposed, "{0} is {1}, but {2} is transposed and so has {3} rows; fails for"},
         {LeadingDimTooSmallRowOrder, "{0} is {1}, but {2} is stored row by row and has {3} columns; fails for"},
         {LeadingDimZero, "{0} is {1}, and 0 is refused even if {2} is empty; fails for"},
         {LeadingDimInBytes, "{0} is {1}, a number of bytes, but it counts elements; fails for"},
         {LeadingDimIgnoresPitch, "{0} is {1}, but {2} was allocated with padded rows; fails for"},
         {LeadingDimUnproven, "{0} is {1}, and nothing shows that it covers the {3} rows of {2}; fails for"},
         {CallUndecided, "this call of '{0}' is not proven right:"},
         {RowMajorCall, "the arguments fit row-major storage, but the routine is column-major; fails for"},
         {FlagsDoNotFit, "the leading dimensions fit the opposite of {0}; fails for"},
         {SizesDoNotFit, "the operands do not have the shape given by {0}; fails for"}}},
       {"cuda-blas-batch-stride",
        {{OutputsOverlap, "{0} is {1}, so the matrices of {2} overlap, and overwrite each other; fails for"},
         {StrideInBytes, "{0} is {1}, a number of bytes, but it counts elements; fails for"},
         {StrideOfOtherOperand, "{0} is {1}, the size of another operand, so the matrices of {2} overlap; fails for"},
         {MissingBroadcast, "{0} holds one matrix, but its stride is not 0, so the call reaches byte {1} of {2}; fails for"},
         {AttributeSize, "{0} takes {1} bytes, but is given {2}; fails for"}}},
       {"cuda-blas-buffer-extent",
        {{PastAllocation, "the call reaches {1} bytes into {0}, whose allocation has {2}; fails for"},
         {PointerArrayTooShort, "the batch needs {1} bytes of pointers in {0}, whose allocation has {2}; fails for"}}},
       {"cuda-blas-shape",
        {{NegativeSize, "{0} is '{1}', which is negative here; fails for"},
         {ShapeNotCompared, "nothing ties the shape of '{0}' to the sizes with which it is read as {1}; fails for"},
         {ShapesDisagree, "{0}; fails for"}}}},
      {{RoutineCall, "it reaches {0} here"},
       {CalledFrom, "with the values of this call"},
       {PassedOn, "it is passed on here"},
       {ValueSet, "'{0}' gets its value here"},
       {Allocation, "allocated here"},
       {AlsoWrong, "this does not fit {0}"}},
      {{ReplaceArgument, "pass {0} as {1}"},
       {StoreArgument, "make {0} fit the other arguments, where the caller stores them"},
       {SwapOperands, "swap the operands, since a row-major matrix is the column-major storage of its transpose"},
       {FlipFlags, "pass {0}"},
       {CorrectSizes, "pass {0}"},
       {GrowAllocation, "allocate all that the call uses of {0}, or else correct the call's sizes and steps"},
       {CheckShape, "check the shape of '{0}' first"},
       {CheckArgument, "check {0} before the call"},
       {Prove, "check the sizes before the call"},
       {Retype, "keep the value in an '{0}'"}}};
  // clang-format on
  return Blas;
}

} // namespace cuda_tidy
