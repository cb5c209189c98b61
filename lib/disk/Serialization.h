// Turns plain data into bytes and back, for the cache and for workers.
//
// A struct takes part through `static auto fields(auto &)`. This is not JSON
// because paths and source text need not be UTF-8.

#ifndef CUDA_TIDY_DISK_SERIALIZATION_H
#define CUDA_TIDY_DISK_SERIALIZATION_H

#include "llvm/ADT/StringRef.h"
#include <cstring>
#include <optional>
#include <string>
#include <tuple>

namespace cuda_tidy {
namespace detail {

template <typename T> void append(std::string &Bytes, const T &Value) {
  if constexpr (std::is_scalar_v<T>) {
    Bytes.append(reinterpret_cast<const char *>(&Value), sizeof(T));
  } else if constexpr (requires { T::fields(Value); }) {
    std::apply([&](const auto &...Field) { (append(Bytes, Field), ...); },
               T::fields(Value));
  } else {
    append(Bytes, static_cast<uint32_t>(Value.size()));
    if constexpr (std::is_same_v<T, std::string>)
      Bytes += Value;
    else
      for (const auto &Element : Value)
        append(Bytes, Element);
  }
}

template <typename T> bool consume(llvm::StringRef &Bytes, T &Value) {
  if constexpr (std::is_scalar_v<T>) {
    if (Bytes.size() < sizeof(T))
      return false;
    std::memcpy(&Value, Bytes.data(), sizeof(T));
    Bytes = Bytes.drop_front(sizeof(T));
    return true;
  } else if constexpr (requires { T::fields(Value); }) {
    return std::apply(
        [&](auto &...Field) { return (consume(Bytes, Field) && ...); },
        T::fields(Value));
  } else {
    uint32_t Size = 0;
    if (!consume(Bytes, Size) || Size > Bytes.size())
      return false;
    if constexpr (std::is_same_v<T, std::string>) {
      Value = Bytes.take_front(Size);
      Bytes = Bytes.drop_front(Size);
    } else {
      Value.resize(Size);
      for (auto &Element : Value)
        if (!consume(Bytes, Element))
          return false;
    }
    return true;
  }
}

} // namespace detail

template <typename... Ts> std::string serialize(const Ts &...Values) {
  std::string Bytes;
  (detail::append(Bytes, Values), ...);
  return Bytes;
}

template <typename T> std::optional<T> deserialize(llvm::StringRef Bytes) {
  T Value;
  if (!detail::consume(Bytes, Value) || !Bytes.empty())
    return std::nullopt;
  return Value;
}

} // namespace cuda_tidy

#endif
