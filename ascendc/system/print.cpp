#include "ascendc/include/vusim/system/print.h"

#include <fmt/format.h>
#include <fmt/printf.h>

#include <algorithm>
#include <bit>
#include <cstdarg>
#include <cstdlib>
#include <string>

#include "ascendc/context.h"
#include "ascendc/include/vusim/system/assertions.h"
#include "ascendc/verdict.h"
#include "isa/types/number.h"
#include "model/chip.h"

namespace vusim::ascendc {
namespace {

using Kind = PrintArgument::Kind;

/// `style` is a conversion up to its length and letter, such as `%-8.3`. Where the letter does not suit the
/// argument's type, the type wins.
std::string convert(const std::string& style, char letter, const PrintArgument& argument) {
  const auto print = [&](char as, auto value) { return fmt::sprintf(style + as, value); };
  const auto is_one_of = [&](std::string_view letters) { return letters.find(letter) != std::string::npos; };
  const bool wants_real = is_one_of("aAeEfFgG");
  const std::uint64_t bits = argument.bits;
  const auto integer = static_cast<std::int64_t>(bits);
  if (argument.kind == Kind::real) return print(wants_real ? letter : 'f', std::bit_cast<double>(bits));
  if (argument.kind == Kind::pointer && letter == 's')
    return print('s', bits == 0 ? "(null)" : std::bit_cast<const char*>(bits));
  if (letter == 'p') return fmt::format("{:#x}", bits);
  if (letter == 'c') return print('c', static_cast<char>(bits));
  if (is_one_of("ouxX")) return print(letter, argument.wide ? bits : bits & low_bits(32));
  const bool is_signed = argument.kind == Kind::signed_integer;
  if (wants_real) return print(letter, is_signed ? static_cast<double>(integer) : static_cast<double>(bits));
  return is_signed ? print('d', integer) : print('u', bits);
}

/// A conversion that is malformed, or has no argument left, stays as it is written.
std::string formatted(std::string_view format, PrintArguments arguments) {
  std::string text;
  const PrintArgument* next = arguments.begin();
  for (std::size_t start = 0; (start = format.find('%')) != std::string::npos;) {
    const std::size_t style_end = format.find_first_not_of("-+ #0123456789.*", start + 1);
    const std::size_t end = format.find_first_not_of("hlLjzt", style_end);
    if (end == std::string::npos) break;
    std::string style(format.substr(start, style_end - start));
    for (std::size_t star = 0; next != arguments.end() && (star = style.find('*')) != std::string::npos;)
      style.replace(star, 1, std::to_string(static_cast<int>(next++->bits)));

    std::string converted(format[end] == '%' ? "%" : format.substr(start, end + 1 - start));
    try {
      if (format[end] != '%' && next != arguments.end()) converted = convert(style, format[end], *next++);
    } catch (const fmt::format_error&) {  // NOLINT(bugprone-empty-catch): it stays as it is written
    }
    text.append(format.substr(0, start)).append(converted);
    format.remove_prefix(end + 1);
  }
  return text.append(format);
}

/// The elements of a tensor, as far as it and its memory go.
class Elements {
 public:
  Elements(const Operand& tensor, std::uint64_t wanted) : tensor_(tensor), wanted_(wanted) {
    Core& core = current_context().core;
    core.chip().withdraw_grants();
    if (in_ub(tensor.position)) memory_ = &core.ub();
    if (tensor.position == Position::gm) memory_ = core.chip().gm().find(tensor.tensor_begin);
    if (memory_ == nullptr || tensor.address < tensor.tensor_begin) return;
    tensor_.tensor_end = std::min(tensor.tensor_end, memory_->range().end());
    count_ = std::min(wanted, elements_left(tensor_));
  }

  std::uint64_t count() const { return count_; }

  std::string text(std::uint64_t index) const {
    if (index >= count_) return "-";
    const ElementType type = tensor_.type;
    if (!memory_->definedness().all_defined(
            {slice(tensor_, static_cast<std::int64_t>(index)).address, bytes_of(type)}))
      return "undefined";
    const std::uint64_t bits = load_element(type, memory_->at(tensor_.address), index);
    return is_float(type) ? fmt::format("{:f}", to_double(type, bits))
                          : fmt::to_string(to_integer(type, bits));
  }

  std::string shortfall() const {
    return count_ == wanted_ ? "" : fmt::format("{} more lie outside the tensor\n", wanted_ - count_);
  }

 private:
  Operand tensor_;
  const Memory* memory_ = nullptr;
  std::uint64_t wanted_;
  std::uint64_t count_ = 0;
};

/// Takes the elements from `next` on. A row or a plane that lies wholly beyond them is left out.
std::string nested(const Elements& elements, std::span<const std::uint32_t> shape, std::uint64_t& next) {
  if (shape.empty()) return elements.text(next++);
  const bool is_row = shape.size() == 1;
  std::string text = "[";
  for (std::uint32_t i = 0; i < shape.front() && (is_row || next < elements.count()); ++i) {
    if (i != 0) text += is_row ? ", " : ",\n";
    text += nested(elements, shape.subspan(1), next);
  }
  return text + ']';
}

std::string dump_name_of(ElementType type) {
  if (type == ElementType::boolean) return "bool";
  if (type == ElementType::bf16) return "bfloat16";
  return fmt::format("{}{}", is_float(type) ? "float" : is_signed(type) ? "int" : "uint", bits_of(type));
}

void print(std::string_view text) { current_context().core.chip().print(text); }

/// Says whether it is an error.
bool report_assertion(SourceSite site, Severity ceiling, const char* condition, std::string_view note) {
  if (note.ends_with('\n')) note.remove_suffix(1);
  const Verdict verdict = report_at_most(ceiling, Rule::assertion, site, "`{}` is false", condition);
  if (!note.empty()) verdict.note("{}", note);
  return verdict.is_error();
}

}  // namespace

bool print_in_launch(bool wanted, const char* format, PrintArguments arguments) {
  if (wanted && in_launch()) print(formatted(format, arguments));
  return in_launch();
}

int print_on_host(const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  const int length = std::vprintf(format, arguments);
  va_end(arguments);
  return length;
}

void dump_tensor(const Operand& tensor, std::uint32_t label, std::uint64_t count,
                 std::span<const std::uint32_t> shape) {
  const Elements elements(tensor, count);
  const std::array row{static_cast<std::uint32_t>(elements.count())};
  std::uint64_t next = 0;
  print(fmt::format("DumpTensor: desc={}, addr={:#x}, data_type={}, position={}, dump_size={}\n{}\n{}", label,
                    tensor.address, dump_name_of(tensor.type), tensor.position == Position::gm ? "GM" : "UB",
                    count, nested(elements, shape.empty() ? row : shape, next), elements.shortfall()));
}

void print_blocks(const Operand& tensor, std::uint64_t count) {
  const Elements elements(tensor, count);
  const std::uint64_t per_block = block_bytes * 8 / bits_of(tensor.type);
  std::string text;
  for (std::uint64_t first = 0; first < elements.count(); first += per_block) {
    text += fmt::format("{:04}:", first);
    for (std::uint64_t i = first; i < std::min(first + per_block, elements.count()); ++i)
      text += ' ' + elements.text(i);
    text += '\n';
  }
  print(text + elements.shortfall());
}

void assertion_failed(SourceSite site, const char* condition, const char* format, PrintArguments arguments) {
  const std::string message = formatted(format, arguments);
  if (!in_launch()) {
    fmt::print(stderr, "{}:{}: Assertion `{}' failed. {}\n", site.file, site.line, condition, message);
    std::abort();
  }
  if (report_assertion(site, Severity::error, condition, message)) current_context().core.halt();
}

void erasable_assertion_failed(SourceSite site, const char* condition) {
  if (in_launch()) report_assertion(site, Severity::warning, condition, "a device build does not check this");
}

}  // namespace vusim::ascendc
