// What the cuda-size-* checks say.

#include "Wording.h"

namespace cuda_tidy {

const Family &sizeFamily() {
  using enum rules::Problem;
  using enum rules::Evidence;
  using enum fix::FixKind;
  // clang-format off
  static const Family Size{
      "size",
      "cuda/matmul-size-overflow",
      {rules::judgeProducts, rules::judgeNarrowings},
      {{"cuda-size-overflow",
        {{ProductAllocates, "'{0}' is computed in {1} bits, and sizes an allocation; it wraps from"},
         {ProductCopies, "'{0}' is computed in {1} bits, and is the length of a copy or fill; it wraps from"},
         {ProductStrides, "'{0}' is computed in {1} bits, and is a 64-bit stride; it wraps from"},
         {ProductSizesGrid, "'{0}' is computed in {1} bits, and sizes a grid; it wraps from"},
         {ProductOffsetsHost, "'{0}' is computed in {1} bits, and is an offset into a buffer; it wraps from"},
         {ProductWidened, "'{0}' is computed in {1} bits, and widened only afterwards; it wraps from"},
         {ProductUndecided, "'{0}' is not proven to fit 32 bits:"},
         {DeclarationOverflows, "'{0}' has {1} bits, and so have {2} sizes computed from it; '{3}' wraps from"}}},
       {"cuda-size-index-overflow",
        {{ProductIndexes, "'{0}' is computed in {1} bits, and is an offset into global memory; it wraps from"},
         {ProductBounds, "'{0}' is computed in {1} bits, and bounds a thread's index; it wraps from"},
         {ProductDivided, "'{0}' is computed in {1} bits before it is divided; it wraps from"},
         {IndexUndecided, "'{0}' is not proven to fit 32 bits:"},
         {DeclarationIndexes, "'{0}' has {1} bits, and so have {2} offsets into global memory computed from it; '{3}' wraps from"}}},
       {"cuda-size-narrowing",
        {{TotalNarrowed, "'{0}' spans a whole buffer, and is cut to {1} bits unchecked; it wraps from"},
         {NarrowingUndecided, "'{0}' is not proven to fit the type that it is cut to:"},
         {ValueNarrowed, "'{0}' is cut to {1} bits unchecked; it wraps from"}}},
       {"cuda-size-unchecked-product",
        {{InputProductWraps, "'{0}' sizes a buffer, and nothing keeps it within {1} bits; it wraps from"},
         {WideProductUndecided, "'{0}' is not proven to fit its type:"},
         {ExtentProductWraps, "'{0}' sizes a buffer from the extents of different tensors, and nothing keeps it within {1} bits; it wraps from"}}}},
      {{Product, "'{0}' wraps from {1}"},
       {SizeUse, "it is used here"},
       {AlsoNarrowed, "it is also cut here"}},
      {{Widen, "keep it in 64 bits, from here to its last use"},
       {Prove, "check the sizes first"},
       {GuardRange, "refuse values that do not fit"},
       {WidenAndGuard, "keep it in 64 bits where that is cheap and safe, and else refuse values that do not fit"}}};
  // clang-format on
  return Size;
}

} // namespace cuda_tidy
