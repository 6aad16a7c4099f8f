// Kernels in the style of a language model's operators. Each takes two inputs and an output, and some ignore
// the second input.
#pragma once

#include "kernel_operator.h"
#include "shapes.h"

namespace bench {

using namespace AscendC;

template <class T>
__aicore__ GlobalTensor<T> tensor_at(GM_ADDR address) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
  return tensor;
}

template <class T>
__aicore__ LocalTensor<T> scratch(TPipe& pipe, int count) {
  TBuf<TPosition::VECCALC> buffer;
  pipe.InitBuffer(buffer, count * sizeof(T));
  return buffer.Get<T>();
}

template <HardEvent event>
__aicore__ void hand_over() {
  const TEventID id = GetTPipePtr()->FetchEventID(event);
  SetFlag<event>(id);
  WaitFlag<event>(id);
}

/// Calls `compute(result, source, tile)` on this core's tiles, with both sides double-buffered.
template <class In, class Out, class Compute>
__aicore__ void for_each_tile(TPipe& pipe, GM_ADDR x, int in_count, GM_ADDR y, int out_count,
                              Compute compute) {
  const GlobalTensor<In> input = tensor_at<In>(x);
  const GlobalTensor<Out> output = tensor_at<Out>(y);
  TQue<TPosition::VECIN, 2> sources;
  TQue<TPosition::VECOUT, 2> results;
  pipe.InitBuffer(sources, 2, in_count * sizeof(In));
  pipe.InitBuffer(results, 2, out_count * sizeof(Out));
  const int64_t tiles = elements / in_count / cores;
  for (int64_t tile = GetBlockIdx() * tiles, end = tile + tiles; tile < end; ++tile) {
    LocalTensor<In> source = sources.AllocTensor<In>();
    DataCopy(source, input[tile * in_count], in_count);
    sources.EnQue(source);
    source = sources.DeQue<In>();
    LocalTensor<Out> result = results.AllocTensor<Out>();
    compute(result, source, tile);
    results.EnQue(result);
    sources.FreeTensor(source);
    result = results.DeQue<Out>();
    DataCopy(output[tile * out_count], result, out_count);
    results.FreeTensor(result);
  }
}

__aicore__ inline LocalTensor<float> load_weights(TPipe& pipe, GM_ADDR weights, int count) {
  const LocalTensor<float> local = scratch<float>(pipe, count);
  DataCopy(local, tensor_at<float>(weights), count);
  hand_over<HardEvent::MTE2_V>();
  return local;
}

__aicore__ inline float first_of(const LocalTensor<float>& result) {
  hand_over<HardEvent::V_S>();
  const float value = result.GetValue(0);
  hand_over<HardEvent::S_V>();
  return value;
}

__global__ __aicore__ void rms_norm(GM_ADDR x, GM_ADDR weights, GM_ADDR y) {
  TPipe pipe;
  const auto gamma = load_weights(pipe, weights, rms_row);
  const auto squares = scratch<float>(pipe, rms_row);
  const auto work = scratch<float>(pipe, 64);
  const auto sum = scratch<float>(pipe, 8);
  for_each_tile<float, float>(pipe, x, rms_row, y, rms_row, [&](auto& result, auto& row, int64_t) {
    Mul(squares, row, row, rms_row);
    PipeBarrier<PIPE_V>();
    ReduceSum(sum, squares, work, rms_row);
    Muls(result, row, 1 / sqrt(first_of(sum) / rms_row + epsilon), rms_row);
    PipeBarrier<PIPE_V>();
    Mul(result, result, gamma, rms_row);
  });
}

/// Short rows are taken many at a time, with a repeat for each.
__global__ __aicore__ void rms_norm_of_short_rows(GM_ADDR x, GM_ADDR weights, GM_ADDR y) {
  constexpr int rows = short_rows_per_tile;
  constexpr int count = rows * short_row;
  constexpr int pitch = short_row / 8;
  TPipe pipe;
  const auto gamma = load_weights(pipe, weights, short_row);
  const auto squares = scratch<float>(pipe, count);
  const auto roots = scratch<float>(pipe, rows);
  const auto spread = scratch<float>(pipe, rows * 8);
  for_each_tile<float, float>(pipe, x, count, y, count, [&](auto& result, auto& tile, int64_t) {
    Mul(squares, tile, tile, count);
    Add(squares, squares, squares[64], 64, rows, {1, 1, 1, pitch, pitch, pitch});
    WholeReduceSum(roots, squares, 64, rows, 1, 1, pitch);
    Muls(roots, roots, 1.0F / short_row, rows);
    Adds(roots, roots, epsilon, rows);
    Sqrt(roots, roots, rows);
    Brcb(spread, roots, rows / 8, {1, 8});
    for (int column = 0; column < short_row; column += 64) {
      Div(result[column], tile[column], spread, 64, rows, {1, 1, 0, pitch, pitch, 1});
      Mul(result[column], result[column], gamma[column], 64, rows, {1, 1, 1, pitch, pitch, 0});
    }
  });
}

__global__ __aicore__ void softmax(GM_ADDR x, GM_ADDR, GM_ADDR y) {
  TPipe pipe;
  const auto work = scratch<float>(pipe, 64);
  const auto reduced = scratch<float>(pipe, 8);
  for_each_tile<float, float>(pipe, x, softmax_row, y, softmax_row, [&](auto& result, auto& row, int64_t) {
    ReduceMax(reduced, row, work, softmax_row, false);
    Adds(result, row, -first_of(reduced), softmax_row);
    Exp(result, result, softmax_row);
    ReduceSum(reduced, result, work, softmax_row);
    Muls(result, result, 1 / first_of(reduced), softmax_row);
  });
}

__global__ __aicore__ void softmax_of_short_rows(GM_ADDR x, GM_ADDR, GM_ADDR y) {
  constexpr uint32_t rows = short_rows_per_tile;
  constexpr int count = rows * short_row;
  TPipe pipe;
  const auto work = scratch<uint8_t>(pipe, 32 * 1024);
  for_each_tile<float, float>(pipe, x, count, y, count, [&](auto& result, auto& tile, int64_t) {
    SoftMax<float>(result, tile, work, SoftMaxTiling{}, {rows, short_row, rows, short_row});
  });
}

/// Each tile holds its gates and then the values that they multiply.
__global__ __aicore__ void swiglu(GM_ADDR x, GM_ADDR, GM_ADDR y) {
  TPipe pipe;
  const auto gate = scratch<float>(pipe, gate_tile);
  const auto other = scratch<float>(pipe, gate_tile);
  for_each_tile<half, half>(pipe, x, 2 * gate_tile, y, gate_tile, [&](auto& result, auto& tile, int64_t) {
    Cast(gate, tile, RoundMode::CAST_NONE, gate_tile);
    Muls(other, gate, -1.0F, gate_tile);
    Exp(other, other, gate_tile);
    Adds(other, other, 1.0F, gate_tile);
    Div(gate, gate, other, gate_tile);
    Cast(other, tile[gate_tile], RoundMode::CAST_NONE, gate_tile);
    Mul(gate, gate, other, gate_tile);
    Cast(result, gate, RoundMode::CAST_RINT, gate_tile);
  });
}

__global__ __aicore__ void quantise(GM_ADDR x, GM_ADDR, GM_ADDR y) {
  constexpr int count = quantised_row;
  TPipe pipe;
  const auto wide = scratch<float>(pipe, count);
  const auto sizes = scratch<float>(pipe, count);
  const auto halves = scratch<half>(pipe, count);
  const auto work = scratch<float>(pipe, 256);
  const auto largest = scratch<float>(pipe, 8);
  for_each_tile<half, int8_t>(pipe, x, count, y, count, [&](auto& result, auto& row, int64_t) {
    Cast(wide, row, RoundMode::CAST_NONE, count);
    Abs(sizes, wide, count);
    ReduceMax(largest, sizes, work, count, false);
    Muls(wide, wide, 127 / first_of(largest), count);
    Cast(halves, wide, RoundMode::CAST_NONE, count);
    Cast(result, halves, RoundMode::CAST_RINT, count);
  });
}

/// The cores take the rows in turn.
__global__ __aicore__ void gather_rows(GM_ADDR x, GM_ADDR row_numbers, GM_ADDR y) {
  const auto table = tensor_at<float>(x);
  const auto indices = tensor_at<int32_t>(row_numbers);
  const auto output = tensor_at<float>(y);
  TPipe pipe;
  TQueBind<TPosition::VECIN, TPosition::VECOUT, 2> rows;
  pipe.InitBuffer(rows, 2, gathered_row * sizeof(float));
  for (int64_t nth = GetBlockIdx(); nth < elements / gathered_row; nth += cores) {
    LocalTensor<float> row = rows.AllocTensor<float>();
    DataCopy(row, table[int64_t{indices.GetValue(nth)} * gathered_row], gathered_row);
    rows.EnQue(row);
    row = rows.DeQue<float>();
    DataCopy(output[nth * gathered_row], row, gathered_row);
    rows.FreeTensor(row);
  }
}

__global__ __aicore__ void copy_padded(GM_ADDR x, GM_ADDR, GM_ADDR y) {
  constexpr int rows = padded_rows_per_tile;
  constexpr int64_t tiles = elements / source_columns / rows / cores;
  const auto input = tensor_at<float>(x);
  const auto output = tensor_at<float>(y);
  const DataCopyExtParams bursts{rows, kept_columns * sizeof(float),
                                 (source_columns - kept_columns) * sizeof(float), 0, 0};
  TPipe pipe;
  TQueBind<TPosition::VECIN, TPosition::VECOUT, 2> queue;
  pipe.InitBuffer(queue, 2, rows * padded_columns * sizeof(float));
  for (int64_t tile = GetBlockIdx() * tiles, end = tile + tiles; tile < end; ++tile) {
    LocalTensor<float> local = queue.AllocTensor<float>();
    DataCopyPad(local, input[tile * rows * source_columns], bursts,
                {true, 0, padded_columns - kept_columns, 0});
    queue.EnQue(local);
    local = queue.DeQue<float>();
    DataCopy(output[tile * rows * padded_columns], local, rows * padded_columns);
    queue.FreeTensor(local);
  }
}

/// Gives each row's largest scores, each followed by its place. A record is two words.
__global__ __aicore__ void top_k_by_sort(GM_ADDR x, GM_ADDR, GM_ADDR y) {
  TPipe pipe;
  const auto places = scratch<int32_t>(pipe, sorted_row);
  const auto sorted = scratch<float>(pipe, 2 * sorted_row);
  const auto merged = scratch<float>(pipe, 2 * sorted_row);
  CreateVecIndex(places, 0, sorted_row);
  const auto merge = [](auto& to, auto& from, uint16_t length) {
    const uint16_t lengths[] = {length, length, length, length};
    MrgSort<float>(to, {from, from[2 * length], from[4 * length], from[6 * length]},
                   {lengths, false, 15, static_cast<uint16_t>(sorted_row / 4 / length)});
  };
  for_each_tile<float, float>(pipe, x, sorted_row, y, 2 * top_k, [&](auto& result, auto& row, int64_t) {
    Sort32(sorted, row, places.ReinterpretCast<uint32_t>(), sorted_row / 32);
    merge(merged, sorted, 32);
    merge(sorted, merged, 128);
    DataCopy(result, sorted, 2 * top_k);
  });
}

/// Gives the counts of each tile.
__global__ __aicore__ void histogram(GM_ADDR x, GM_ADDR, GM_ADDR y) {
  TPipe pipe;
  for_each_tile<int32_t, int32_t>(pipe, x, histogram_tile, y, bins, [&](auto& counts, auto& tile, int64_t) {
    Duplicate(counts, 0, bins);
    hand_over<HardEvent::V_S>();
    for (int nth = 0; nth < histogram_tile; ++nth) {
      const int32_t bin = tile.GetValue(nth) & (bins - 1);
      counts.SetValue(bin, counts.GetValue(bin) + 1);
    }
    hand_over<HardEvent::S_V>();
  });
}

__global__ __aicore__ void histogram_by_pointers(GM_ADDR x, GM_ADDR, GM_ADDR y) {
  TPipe pipe;
  for_each_tile<int32_t, int32_t>(pipe, x, histogram_tile, y, bins, [&](auto& counts, auto& tile, int64_t) {
    Duplicate(counts, 0, bins);
    hand_over<HardEvent::V_S>();
    const __ubuf__ int32_t* const words = (__ubuf__ int32_t*)tile.GetPhyAddr();
    __ubuf__ int32_t* const totals = (__ubuf__ int32_t*)counts.GetPhyAddr();
    for (int nth = 0; nth < histogram_tile; ++nth) ++totals[words[nth] & (bins - 1)];
    hand_over<HardEvent::S_V>();
  });
}

/// Each core's running sum, straight from GM to GM.
__global__ __aicore__ void scan_by_pointers(GM_ADDR x, GM_ADDR, GM_ADDR y) {
  constexpr int share = elements / cores;
  const __gm__ uint32_t* const words = (__gm__ uint32_t*)x + GetBlockIdx() * share;
  __gm__ uint32_t* const sums = (__gm__ uint32_t*)y + GetBlockIdx() * share;
  uint32_t sum = 0;
  for (int nth = 0; nth < share; ++nth) sums[nth] = sum += words[nth];
}

}  // namespace bench
