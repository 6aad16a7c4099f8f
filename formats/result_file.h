// Putting a report on disk whole, or not at all.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace vusim {

/// Takes a text piece by piece.
using TextSink = std::function<void(std::string_view piece)>;
using TextSource = std::function<void(const TextSink& sink)>;

/// Throws InputError if write_report could not create the file, so that a long run is not spent first.
void check_report_path(const std::filesystem::path& file);

/// Replaces the file in one step. A device or a pipe is written as it stands. Throws InputError.
void write_report(const std::filesystem::path& file, std::string_view text);
/// The same, for a text too large to hold.
void write_report(const std::filesystem::path& file, const TextSource& text);

}  // namespace vusim
