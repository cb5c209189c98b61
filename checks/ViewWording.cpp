// What the cuda-view-* checks say.

#include "Wording.h"

namespace cuda_tidy {

const Family &viewFamily() {
  using enum rules::Problem;
  using enum rules::Evidence;
  using enum fix::FixKind;
  // clang-format off
  static const Family View{
      "view",
      "cuda/tensor-memory-not-contiguous",
      {rules::judgeViews},
      {{"cuda-view-noncontiguous",
        {{ViewUsedDense, "'{0}' has the strides that {1}() gave it, but is used as dense memory; fails for"},
         {StrideNotPassed, "some strides of '{0}' are passed on, but stride {2} is neither passed nor checked; fails for"},
         {OriginalInPlaceOfCopy, "'{0}' is used as dense memory, and not its dense copy; fails for"},
         {LayoutInherited, "'{0}' takes the memory format of a caller's tensor, but is used as dense memory; fails for"},
         {ViewUndecided, "the view behind '{0}' is not proven to be dense:"},
         {PitchNotPassed, "a buffer with padded rows is used here without its pitch; fails for"}}},
       {"cuda-view-copy-misuse",
        {{CopyDiscarded, "this dense copy is thrown away, and '{0}' keeps its strides; fails for"},
         {CopyDangles, "the dense copy of '{0}' is destroyed before this pointer into it is used; fails for"},
         {WritesLost, "what is written through '{0}' goes to a dense stand-in, and is not always copied back; fails for"},
         {StridesOfOriginal, "the dense copy of '{0}' is used with the strides of the original; fails for"}}},
       {"cuda-view-unchecked",
        {{LayoutUnchecked, "'{0}' is used as dense memory, but nothing says that it is; fails for"},
         {LayoutUndecided, "the memory of '{0}' is not proven to be dense:"},
         {StrideUnchecked, "some strides of '{0}' are passed on, but nothing says that stride {2} is dense; fails for"}}}},
      {{ViewMade, "the view is made here"},
       {LayoutChosen, "its layout is chosen here"},
       {SameLayout, "'{0}' is allocated with the same strides"},
       {CopyMade, "the dense tensor is made here"},
       {PointerTaken, "'{0}' is used as dense memory here"},
       {DenseUse, "the pointer is used here"},
       {RowStep, "this is taken for the step between the rows of '{0}'"},
       {Allocation, "allocated here"}},
      {{CopyDense, "use a dense copy of '{0}'"},
       {Prove, "check the tensor's layout first"},
       {UseCopy, "use '{0}'"},
       {AllocateDense, "allocate it dense"},
       {CheckDense, "check that '{0}' is dense"},
       {CheckSameLayout, "check that '{0}' has the layout that the kernel was chosen for"},
       {CheckStrides, "check the strides of '{0}' that the kernel is not given"},
       {MatchStrides, "check that '{0}' has the strides that the kernel takes for it from another tensor"},
       {PassOwnStrides, "pass the strides of '{0}' itself"},
       {KeepCopy, "keep the copy alive until it has been used"},
       {KeepResult, "assign the copy to '{0}'"},
       {CopyBack, "copy what is written back to '{0}'"},
       {DropCopy, "pass '{0}' itself, since all its strides are passed"},
       {PassPitch, "pass the pitch that the allocation gave"},
       {AllocateUnpadded, "allocate the rows unpadded, or else pass the pitch"}}};
  // clang-format on
  return View;
}

} // namespace cuda_tidy
