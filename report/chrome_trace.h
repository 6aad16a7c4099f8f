// Traces as Chrome trace JSON, which Perfetto opens.
#pragma once

#include "io/files/result_file.h"
#include "report/result.h"

namespace vusim {

/// Holds every case that has a trace, with a process per core and a thread per pipe. A suite's cases each
/// start at time 0. A program's launches stand where their placements say, with a thread per stream above
/// them.
void write_chrome_trace(const RunReport& report, const TextSink& sink);

}  // namespace vusim
