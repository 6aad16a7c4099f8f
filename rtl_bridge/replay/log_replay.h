#pragma once

#include "formats/design_file.h"
#include "formats/event_log.h"
#include "formats/result.h"

namespace vusim::rtl {

/// Holds the events of the case that the reader has just begun to the model. Throws InputError.
CaseResult replay_case(EventLogReader& reader, const LoggedCase& logged, const DesignAbilities& abilities);

}  // namespace vusim::rtl
