// The hooks of ../instrument/narrowing.h. A conversion that cuts a number short is no mistake until a call
// counts with what is left.
#include <algorithm>
#include <bit>
#include <vector>

#include "ascendc/context.h"
#include "ascendc/verdict.h"

namespace vusim::ascendc {
namespace {

struct Wrap {
  const char* file;
  AccessSite site;
  std::uint64_t whole;
  unsigned bits;

  std::uint64_t low_part_of(std::uint64_t value) const { return value & ((1ULL << bits) - 1); }
};

/// The latest of each conversion, if that lost something. A host's may reach a kernel in its tiling data.
thread_local std::vector<Wrap> wraps;

}  // namespace

extern "C" std::uint64_t vusim_narrow(std::uint64_t value, std::uint64_t most, const char* file,
                                      AccessSite site) {
  std::erase_if(wraps,
                [&](const Wrap& wrap) { return wrap.file == file && wrap.site.ordinal == site.ordinal; });
  const unsigned bits = round_up(std::bit_width(most), 8);
  const bool is_signed = std::bit_width(most) != bits;
  if (value > most && (!is_signed || value < ~most)) wraps.push_back({file, site, value, bits});
  return value;
}

extern "C" std::uint64_t vusim_count_with(std::uint64_t count, std::uint64_t /*unused*/, const char* file,
                                          AccessSite site) {
  const auto wrap = std::ranges::find_if(
      wraps, [&](const Wrap& each) { return each.low_part_of(each.whole) == each.low_part_of(count); });
  if (wrap == wraps.end() || !RunningKernel::on_this_thread()) return count;
  report(Rule::param_range, {file, site.line}, "a count of {}, which is what {} bits kept of {}",
         static_cast<std::int64_t>(count), wrap->bits, static_cast<std::int64_t>(wrap->whole))
      .note("it was cut short at {}:{}", wrap->file, wrap->site.line)
      .note("keep it in a wider type, and split the work into calls that are within their limits");
  return count;
}

}  // namespace vusim::ascendc
