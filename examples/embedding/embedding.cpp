// Runs a program on the model, and reads its values, its cycles and the rule that it breaks.

#include <array>
#include <cstring>
#include <iostream>
#include <span>

#include "isa/assembler.h"
#include "model/chip.h"
#include "model/timing/estimate.h"

int main() {
  std::array<float, 4> values{1, 2, 3, 4};

  vusim::Chip chip(vusim::MachineConfig{});
  const vusim::BufferId a =
      chip.declare({"a", vusim::Position::veccalc, vusim::ElementType::f32, /*address=*/0, sizeof values});
  chip.load(a, std::as_bytes(std::span(values)));

  // The second line is one lane too long.
  chip.run(vusim::assemble("vmul.f32 a, a, a, count=4\nvector_dup.f32 a, 0, count=5", chip.buffers()));

  std::memcpy(values.data(), chip.memory_of(a)->at(0), sizeof values);
  for (const float value : values) std::cout << value << ' ';
  std::cout << "in " << vusim::estimate(chip.record(), chip.config()).cycles << " cycles\n";
  for (const vusim::Finding& finding : chip.findings().all()) std::cout << describe(finding);
}
