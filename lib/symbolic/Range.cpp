#include "symbolic/Range.h"

namespace cuda_tidy::symbolic {

Integer saturatingWideProduct(Integer Left, Integer Right) {
  __extension__ unsigned __int128 Product = 0;
  using Unsigned = decltype(Product);
  if (__builtin_mul_overflow(Unsigned(magnitude(Left)),
                             Unsigned(magnitude(Right)), &Product) ||
      Product > Unsigned(Huge))
    Product = Huge;
  return (Left < 0) == (Right < 0) ? Integer(Product) : -Integer(Product);
}

Integer floorDivide(Integer Numerator, Integer Denominator) {
  if (Denominator == 1)
    return Numerator;
  const bool RoundedUp =
      Numerator % Denominator != 0 && (Numerator < 0) != (Denominator < 0);
  return Numerator / Denominator - RoundedUp;
}

Integer greatestCommonDivisor(Integer Left, Integer Right) {
  if (magnitude(Left) == 1 || magnitude(Right) == 1)
    return 1;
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

Range productOfAnySigns(const Range &Left, const Range &Right) {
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
