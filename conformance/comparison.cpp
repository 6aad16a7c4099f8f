#include "conformance/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "isa/number.h"
#include "model/memory.h"

namespace vusim::conformance {
namespace {

/// Neighbouring values get neighbouring numbers, and the two zeros the same one.
int128 rank_of(ElementType type, std::uint64_t bits) {
  if (!is_float(type)) return to_integer(type, bits);
  const int128 magnitude = bits & low_bits(bits_of(type) - 1);
  return magnitude == bits ? magnitude : -magnitude;
}

bool within(const Closeness& closeness, int128 steps, double error, double expected) {
  if (closeness.ulp != 0 && (steps < 0 ? -steps : steps) <= closeness.ulp) return true;
  if (closeness.atol == 0 && closeness.rtol == 0) return false;
  return std::abs(error) <= closeness.atol + closeness.rtol * std::abs(expected);
}

bool close_enough(ElementType type, std::uint64_t expected, std::uint64_t actual,
                  const Closeness& closeness) {
  const int128 steps = rank_of(type, actual) - rank_of(type, expected);
  if (!is_float(type)) {
    return within(closeness, steps, static_cast<double>(steps), static_cast<double>(rank_of(type, expected)));
  }
  const double wanted = to_double(type, expected);
  const double got = to_double(type, actual);
  if (std::isnan(wanted) && std::isnan(got)) return closeness.any_nan;
  return std::isfinite(wanted) && std::isfinite(got) && within(closeness, steps, got - wanted, wanted);
}

std::string hex_of(ElementType type, std::uint64_t bits) {
  return fmt::format("0x{:0{}x}", bits, bits_of(type) / 4);
}

/// As a value and as hex.
std::pair<std::string, std::string> texts_of(ElementType type, Element element) {
  if (element.undefined == low_bits(bits_of(type))) return {"undefined", ""};
  const std::string hex = hex_of(type, element.bits & ~element.undefined);
  if (element.undefined != 0) return {"undefined in " + hex_of(type, element.undefined), hex};
  return {format_element(type, element.bits), hex};
}

Difference difference_at(std::uint64_t index, const Snapshot& expected, const Snapshot& actual) {
  const Dimensions& shape = actual.tensor.shape;
  Difference difference{index, Dimensions(shape.size())};
  for (std::uint64_t axis = shape.size(), rest = index; axis-- > 0; rest /= shape[axis]) {
    difference.coordinates[axis] = rest % shape[axis];
  }
  const ElementType type = actual.tensor.type;
  std::tie(difference.expected, difference.expected_hex) = texts_of(type, expected.element(index));
  std::tie(difference.actual, difference.actual_hex) = texts_of(type, actual.element(index));
  return difference;
}

}  // namespace

Closeness closeness_of(Tolerance tolerance) {
  return {.any_nan = true,
          .ulp = tolerance == Tolerance::one_ulp ? 1U : 0U,
          .rtol = tolerance == Tolerance::relative_2_to_minus_8 ? 0x1p-8 : 0};
}

bool agree(ElementType type, Element expected, Element actual, const Closeness& closeness) {
  if (expected.undefined != actual.undefined) return false;
  if (((expected.bits ^ actual.bits) & ~expected.undefined) == 0) return true;
  return expected.undefined == 0 && close_enough(type, expected.bits, actual.bits, closeness);
}

Element Snapshot::element(std::uint64_t index) const {
  return {load_element(tensor.type, tensor.bytes.data(), index),
          shadow.empty() ? 0 : load_element(tensor.type, shadow.data(), index)};
}

Snapshot take_snapshot(const Memory* memory, std::uint64_t address, ElementType type, Dimensions shape) {
  const std::uint64_t size = bytes_of(type, element_count(shape));
  Snapshot snapshot{{type, std::move(shape), std::vector(size, Memory::poison)}};
  Run held{address, 0};
  if (memory != nullptr && memory->holds(held)) held.size = std::min(size, memory->range().end() - address);
  if (held.size != size || (size != 0 && !memory->definedness().all_defined(held))) {
    snapshot.shadow.assign(size, std::byte{0xFF});
  }
  if (held.size != 0) {
    std::copy_n(memory->at(address), held.size, snapshot.tensor.bytes.begin());
    if (!snapshot.shadow.empty()) memory->definedness().read_shadow(held, snapshot.shadow.data());
  }
  return snapshot;
}

std::optional<Failure> compare(const Subject& subject, const Snapshot& expected, const Snapshot& actual,
                               const Closeness& closeness) {
  if (expected.tensor.bytes == actual.tensor.bytes && expected.shadow == actual.shadow) return std::nullopt;

  const ElementType type = actual.tensor.type;
  const std::uint64_t count = element_count(actual.tensor.shape);
  Mismatch mismatch{subject.name};
  for (std::uint64_t index = 0; index < count; ++index) {
    if (agree(type, expected.element(index), actual.element(index), closeness)) continue;
    if (++mismatch.differing <= differences_shown) {
      mismatch.first.push_back(difference_at(index, expected, actual));
    }
  }
  if (mismatch.differing == 0) return std::nullopt;

  mismatch.address = subject.address + mismatch.first.front().index * bits_of(type) / 8;
  if (in_ub(subject.position)) mismatch.ub_core = subject.core;
  if (in_ub(subject.position) || subject.position == Position::gm) mismatch.bytes = bytes_of(type);
  std::string message = fmt::format("{} differs from {} in {} of {} {} elements", subject.name,
                                    subject.standard, mismatch.differing, count, name_of(type));
  return Failure{subject.kind, std::move(message), std::move(mismatch)};
}

}  // namespace vusim::conformance
