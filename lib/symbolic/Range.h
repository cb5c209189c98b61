// Integers wide enough for any product of two C integers' magnitudes that
// matters, and intervals of them.

#ifndef CUDA_TIDY_SYMBOLIC_RANGE_H
#define CUDA_TIDY_SYMBOLIC_RANGE_H

#include <algorithm>
#include <cstdint>
#include <string>

namespace cuda_tidy::symbolic {

// Not DynamicAPInt: nearly every bound of a 64-bit product would take its slow
// path, which allocates.
__extension__ using Integer = __int128;

/// Arithmetic saturates here. As the outer end of a range it means "no bound".
constexpr Integer Huge = Integer(1) << 120;

inline bool fitsWord(Integer Value) {
  return Value == static_cast<int64_t>(Value);
}
Integer saturatingWideProduct(Integer Left, Integer Right);
inline Integer saturatingProduct(Integer Left, Integer Right) {
  if (!fitsWord(Left) || !fitsWord(Right))
    return saturatingWideProduct(Left, Right);
  return std::clamp(Integer(static_cast<int64_t>(Left)) *
                        static_cast<int64_t>(Right),
                    -Huge, Huge);
}
Integer floorDivide(Integer Numerator, Integer Denominator);
Integer greatestCommonDivisor(Integer Left, Integer Right);
inline Integer magnitude(Integer Value) { return Value < 0 ? -Value : Value; }
std::string toString(Integer Value);

struct Range {
  Integer Low = -Huge;
  Integer High = Huge;

  static Range of(Integer Value) { return {Value, Value}; }
  static Range ofType(unsigned Bits, bool Signed);

  bool isEmpty() const { return Low > High; }
  bool isPoint() const { return Low == High && magnitude(Low) < Huge; }
  bool contains(Integer Value) const { return Low <= Value && Value <= High; }
  bool contains(Range Other) const {
    return Low <= Other.Low && Other.High <= High;
  }
  bool operator==(const Range &) const = default;
};

inline Range operator+(Range Left, Range Right) {
  const bool NoLow = Left.Low == -Huge || Right.Low == -Huge;
  const bool NoHigh = Left.High == Huge || Right.High == Huge;
  return {NoLow ? -Huge : std::clamp(Left.Low + Right.Low, -Huge, Huge),
          NoHigh ? Huge : std::clamp(Left.High + Right.High, -Huge, Huge)};
}

Range productOfAnySigns(const Range &Left, const Range &Right);

inline Range operator*(Range Left, Range Right) {
  if (Left.Low == Left.High) {
    const Integer First = saturatingProduct(Left.Low, Right.Low);
    const Integer Second = saturatingProduct(Left.Low, Right.High);
    return Left.Low < 0 ? Range{Second, First} : Range{First, Second};
  }
  if (Left.Low < 0 || Right.Low < 0)
    return productOfAnySigns(Left, Right);
  return {saturatingProduct(Left.Low, Right.Low),
          saturatingProduct(Left.High, Right.High)};
}

/// As in C, these truncate towards zero. A divisor of 0 is left out.
Range operator/(Range Left, Range Right);
Range operator%(Range Left, Range Right);
Range hull(Range Left, Range Right);
Range intersection(Range Left, Range Right);

} // namespace cuda_tidy::symbolic

#endif
