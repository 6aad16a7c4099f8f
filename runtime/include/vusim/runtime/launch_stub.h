// What `aclrtlaunch_NAME` does. `vusim cc --launch-stubs` puts this before a device source.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "ascendc/include/vusim/system/state.h"
#include "runtime/include/vusim/runtime/launch.h"

namespace vusim::runtime {

/// As run_blocks, at the line of the host's ACLRT_LAUNCH_KERNEL. Gives an aclError.
std::uint32_t run_stub(const char* kernel, Blocks blocks, void (*body)(void*), void* closure);
/// Reports that the host gave a null pointer for a struct. Gives an aclError.
std::uint32_t refuse_stub(const char* kernel);

/// For HAVE_WORKSPACE.
template <class Pointer>
void enter_workspace(const Pointer& workspace) {
  static_assert(std::is_pointer_v<Pointer>, "HAVE_WORKSPACE: this kernel's workspace is no pointer");
  auto* const whole = static_cast<std::uint8_t*>(const_cast<void*>(static_cast<const void*>(workspace)));
  AscendC::SetSysWorkspace(whole);
  const_cast<Pointer&>(workspace) = reinterpret_cast<Pointer>(AscendC::GetUserWorkspace(whole));
}

/// How a host passes what a kernel takes as a T.
template <class T>
struct StubParameter {
  static constexpr bool is_struct = std::is_class_v<T> || std::is_union_v<T>;
  using Type = std::conditional_t<is_struct, const T*, T>;

  static bool is_missing(Type given) {
    if constexpr (is_struct) return given == nullptr;
    return false;
  }

  static T value_of(Type given) {
    if constexpr (is_struct) {
      return *given;
    } else {
      return given;
    }
  }

  /// For a host that sees none of the kernel's declarations.
  static constexpr std::string_view spelling() {
    constexpr std::array integers{"uint8_t", "uint16_t", "uint32_t", "uint64_t"};
    if constexpr (std::is_enum_v<T>) {
      return StubParameter<std::underlying_type_t<T>>::spelling();
    } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      return integers.at(std::countr_zero(sizeof(T))) + std::is_signed_v<T>;
    } else if constexpr (std::is_arithmetic_v<T>) {
      return std::is_same_v<T, bool> ? "bool" : std::is_same_v<T, float> ? "float" : "double";
    } else {
      return is_struct || std::is_const_v<std::remove_pointer_t<T>> ? "const void*" : "void*";
    }
  }
};

template <auto kernel, class Known = decltype(SignatureProbe::of(kernel))>
struct LaunchStub;

template <auto kernel, class... Parameters>
struct LaunchStub<kernel, Signature<Parameters...>> {
  template <class T>
  using Passing = StubParameter<std::remove_cvref_t<T>>;
  template <std::size_t index>
  using Parameter = typename Passing<std::tuple_element_t<index, std::tuple<Parameters...>>>::Type;

  /// It lies in the library as text, from which LaunchHeaders.cmake writes the host's header.
  template <std::size_t size>
  static constexpr auto prototype(const char (&name)[size]) {
    std::array<char, size + 64 + 16 * sizeof...(Parameters)> text{'\n'};
    auto end = text.begin() + 1;
    const auto write = [&](auto... parts) {
      ((end = std::ranges::copy(std::string_view(parts), end).out), ...);
    };
    write("vusim stub: ", name, "(uint32_t blocks, aclrtStream stream");
    (write(", ", Passing<Parameters>::spelling()), ...);
    write(")");
    return text;
  }

  static std::uint32_t launch(const char* name, std::uint32_t blocks, void* stream,
                              typename Passing<Parameters>::Type... given) {
    if ((Passing<Parameters>::is_missing(given) || ...)) return refuse_stub(name);
    return [&](auto... arguments) {
      auto body = [&] { kernel(arguments...); };
      return run_stub(
          name, {blocks, stream}, [](void* closure) { (*static_cast<decltype(body)*>(closure))(); }, &body);
    }(Passing<Parameters>::value_of(given)...);
  }
};

}  // namespace vusim::runtime
