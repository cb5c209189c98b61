#include "symbolic/Range.h"

#include <algorithm>

namespace cuda_tidy::symbolic {

static Integer saturate(Integer Value) {
  return std::clamp(Value, -Huge, Huge);
}

Integer saturatingProduct(Integer Left, Integer Right) {
  constexpr Integer Small = Integer(1) << 60;
  if (Left == 0 || Right == 0)
    return 0;
  if ((magnitude(Left) > Small || magnitude(Right) > Small) &&
      magnitude(Left) > Huge / magnitude(Right))
    return (Left < 0) == (Right < 0) ? Huge : -Huge;
  return Left * Right;
}

Integer floorDivide(Integer Numerator, Integer Denominator) {
  const bool RoundedUp =
      Numerator % Denominator != 0 && (Numerator < 0) != (Denominator < 0);
  return Numerator / Denominator - RoundedUp;
}

Integer greatestCommonDivisor(Integer Left, Integer Right) {
  return Right == 0 ? magnitude(Left)
                    : greatestCommonDivisor(Right, Left % Right);
}

std::string toString(Integer Value) {
  if (Value < 0)
    return "-" + toString(-Value);
  return (Value >= 10 ? toString(Value / 10) : "") +
         static_cast<char>('0' + Value % 10);
}

Range Range::ofType(unsigned Bits, bool Signed) {
  if (Bits >= 120)
    return {Signed ? -Huge : 0, Huge};
  const Integer Count = Integer(1) << Bits;
  return Signed ? Range{-Count / 2, Count / 2 - 1} : Range{0, Count - 1};
}

Range operator+(Range Left, Range Right) {
  const bool NoLow = Left.Low == -Huge || Right.Low == -Huge;
  const bool NoHigh = Left.High == Huge || Right.High == Huge;
  return {NoLow ? -Huge : saturate(Left.Low + Right.Low),
          NoHigh ? Huge : saturate(Left.High + Right.High)};
}

Range operator*(Range Left, Range Right) {
  if (Left.Low >= 0 && Right.Low >= 0)
    return {saturatingProduct(Left.Low, Right.Low),
            saturatingProduct(Left.High, Right.High)};
  const auto [Low, High] =
      std::minmax({saturatingProduct(Left.Low, Right.Low),
                   saturatingProduct(Left.Low, Right.High),
                   saturatingProduct(Left.High, Right.Low),
                   saturatingProduct(Left.High, Right.High)});
  return {Low, High};
}

Range operator/(Range Left, Range Right) {
  if (Right == Range::of(0) || Left.Low == -Huge || Right.Low < 0) {
    if (Left.isPoint() && Right.isPoint() && Right.Low != 0)
      return Range::of(Left.Low / Right.Low);
    const Integer Most = std::max(magnitude(Left.Low), magnitude(Left.High));
    return {-Most, Most};
  }
  const Integer Least = std::max<Integer>(Right.Low, 1);
  const auto Shrink = [&](Integer End) {
    return Right.High == Huge ? 0 : End / Right.High;
  };
  const Integer High = Left.High < 0 ? Shrink(Left.High) : Left.High / Least;
  return {Left.Low < 0 ? Left.Low / Least : Shrink(Left.Low),
          Left.High == Huge ? Huge : High};
}

Range operator%(Range Left, Range Right) {
  if (Left.isPoint() && Right.isPoint() && Right.Low != 0)
    return Range::of(Left.Low % Right.Low);
  if (Left.Low >= 0 && Left.High < Right.Low)
    return Left;
  const Integer Divisor = std::max(magnitude(Right.Low), magnitude(Right.High));
  const Integer Most = Divisor == Huge || Divisor == 0 ? Huge : Divisor - 1;
  return {std::clamp<Integer>(Left.Low, -Most, 0),
          std::clamp<Integer>(Left.High, 0, Most)};
}

Range hull(Range Left, Range Right) {
  return {std::min(Left.Low, Right.Low), std::max(Left.High, Right.High)};
}

Range intersection(Range Left, Range Right) {
  return {std::max(Left.Low, Right.Low), std::min(Left.High, Right.High)};
}

} // namespace cuda_tidy::symbolic
