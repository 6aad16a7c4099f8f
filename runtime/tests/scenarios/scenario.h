// For programs that are lists of scenarios, which scripts/test_scenarios runs. Each has a right form, and
// most have a wrong one too. A comment `// RULE: SCENARIO...` marks the line that the wrong form's error must
// name.
//
// usage: PROGRAM [SCENARIO right|wrong]
#pragma once

#include <cstdio>
#include <cstdlib>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include "acl/acl.h"

using namespace AscendC;
using Words = std::vector<int32_t>;

inline std::map<std::string, void (*)(bool)> scenarios;
inline bool judges_values;

#define SCENARIO(name)                                     \
  void name(bool wrong);                                   \
  const bool name##_is_listed = (scenarios[#name] = name); \
  void name([[maybe_unused]] bool wrong)

inline uint8_t* fresh(size_t words) {
  void* memory = nullptr;
  aclrtMalloc(&memory, 4 * words, ACL_MEM_MALLOC_HUGE_FIRST);
  return static_cast<uint8_t*>(memory);
}

inline Words counting(size_t words, int32_t first = 0) {
  Words made(words);
  std::iota(made.begin(), made.end(), first);
  return made;
}

inline uint8_t* holding(const Words& words) {
  uint8_t* memory = fresh(words.size());
  aclrtMemcpy(memory, 4 * words.size(), words.data(), 4 * words.size(), ACL_MEMCPY_HOST_TO_DEVICE);
  return memory;
}

inline Words fetch(const uint8_t* memory, size_t count) {
  Words words(count);
  aclrtSynchronizeDevice();
  aclrtMemcpy(words.data(), 4 * count, memory, 4 * count, ACL_MEMCPY_DEVICE_TO_HOST);
  return words;
}

inline void require(bool holds, int line = __builtin_LINE()) {
  if (holds || !judges_values) return;
  std::fprintf(stderr, "the values at line %d are wrong\n", line);
  std::exit(3);
}

inline void require_words(const uint8_t* memory, const Words& wanted, int line = __builtin_LINE()) {
  const Words got = fetch(memory, wanted.size());
  if (judges_values) require(got == wanted, line);
}

__aicore__ inline GlobalTensor<int32_t> tensor_at(GM_ADDR address) {
  GlobalTensor<int32_t> tensor;
  tensor.SetGlobalBuffer((__gm__ int32_t*)address);
  return tensor;
}

/// Two neighbouring buffers of 16 words.
struct Tiles {
  __aicore__ Tiles() {
    pipe.InitBuffer(buffers[0], 64);
    pipe.InitBuffer(buffers[1], 64);
    first = buffers[0].Get<int32_t>();
    second = buffers[1].Get<int32_t>();
  }

  __aicore__ void store(GM_ADDR to, const LocalTensor<int32_t>& tile) {
    PipeBarrier<PIPE_ALL>();
    DataCopy(tensor_at(to), tile, 16);
  }

  TPipe pipe;
  TBuf<TPosition::VECOUT> buffers[2];
  LocalTensor<int32_t> first, second;
};

int main(int count, char** arguments) {
  if (count != 3) {
    for (const auto& [name, run] : scenarios) std::puts(name.c_str());
    return 0;
  }
  judges_values = std::string(arguments[2]) == "right";
  aclrtSetDevice(0);
  scenarios.at(arguments[1])(!judges_values);
  aclrtSynchronizeDevice();
}
