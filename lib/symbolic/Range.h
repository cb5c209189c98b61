// Integers wide enough for any product of two C integers' magnitudes that
// matters, and intervals of them.

#ifndef CUDA_TIDY_SYMBOLIC_RANGE_H
#define CUDA_TIDY_SYMBOLIC_RANGE_H

#include <string>

namespace cuda_tidy::symbolic {

// Not DynamicAPInt: nearly every bound of a 64-bit product would take its slow
// path, which allocates.
__extension__ using Integer = __int128;

/// Arithmetic saturates here. As the outer end of a range it means "no bound".
constexpr Integer Huge = Integer(1) << 120;

Integer saturatingProduct(Integer Left, Integer Right);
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

Range operator+(Range Left, Range Right);
Range operator*(Range Left, Range Right);
/// As in C, these truncate towards zero. A divisor of 0 is left out.
Range operator/(Range Left, Range Right);
Range operator%(Range Left, Range Right);
Range hull(Range Left, Range Right);
Range intersection(Range Left, Range Right);

} // namespace cuda_tidy::symbolic

#endif
