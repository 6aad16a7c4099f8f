// What the shuffle engine's stages and operations say to each other.
package vusim_shuffle_pkg;

  localparam logic [2:0] KindLaneGather = 3'd0;  // vgather
  localparam logic [2:0] KindBlockGather = 3'd1;  // vgatherb
  localparam logic [2:0] KindPack = 3'd2;  // vreducev2
  localparam logic [2:0] KindTranspose = 3'd3;  // vtranspose and scatter_vnchwconv
  localparam logic [2:0] KindSort = 3'd4;  // vbitsort
  localparam logic [2:0] KindMerge = 3'd5;  // vmrgsort4

  // A table is what steers an operation: a gather's offsets, or a pattern.
  localparam int TableSlots = 2;
  localparam int FetchSlots = 16;

  // Enough for a pattern that fills the largest UB, at a bit for each lane.
  localparam int CountWidth = 25;

  // The numbers 0 to 15, as a list of blocks.
  localparam logic [255:0] InOrder = 256'h000f_000e_000d_000c_000b_000a_0009_0008_0007_0006_0005_0004_0003_0002_0001_0000;

  // A decoded instruction: `repeats` rounds of `lanes` lanes, each cut into beats of `beat_lanes`.
  // Addresses and strides are in blocks, unless their line says otherwise.
  typedef struct packed {
    logic [2:0]            kind;
    logic                  wide;         // the elements have 32 bits
    logic                  narrow;       // or 8
    logic                  reads_table;
    logic [2:0]            pattern;      // 0 if it is a table
    logic                  dst_high;
    logic                  src_high;
    logic                  suspend;
    logic [15:0]           repeats;
    logic [CountWidth-1:0] lanes;
    logic [7:0]            beat_lanes;
    logic [15:0]           dst;
    logic [7:0]            dst_blk;
    logic [15:0]           dst_rep;
    logic [15:0]           src;
    logic [4:0]            src_byte;     // where in that block the source starts
    logic [7:0]            src_blk;
    logic [15:0]           src_rep;
    logic [15:0]           aux;
    logic [3:0]            aux_step;     // from beat to beat, in quarters of a block
    logic [7:0]            aux_rep;
  } job_t;

  // One step of a job, which makes one fetch.
  typedef struct packed {
    logic        first;        // of its repeat
    logic [2:0]  index;        // in its repeat, modulo 8
    logic [7:0]  lanes;        // how many it has
    logic [15:0] src;
    logic [15:0] aux;
    logic [1:0]  aux_quarter;
  } beat_t;

  // The blocks that an operation asks for. A slot that is not asked for keeps the block that it has.
  typedef struct packed {
    logic [FetchSlots-1:0]    slots;
    logic [127:0]             note;    // comes back with the blocks
    logic [16*FetchSlots-1:0] blocks;
  } fetch_t;

  // Where up to 8 blocks of a result go.
  typedef struct packed {
    logic [15:0]  advance;  // of the writer's cursor, afterwards
    logic [127:0] offsets;  // of each slot's block from that cursor
    logic [255:0] be;
  } write_t;

  // The offsets of 8 blocks at a block stride.
  function automatic logic [127:0] strided(input logic [7:0] stride);
    for (int n = 0; n < 8; n++) strided[16*n+:16] = 16'(n) * {8'd0, stride};
  endfunction

  // The blocks at 16 offsets from a base.
  function automatic logic [255:0] listed(input logic [15:0] base, input logic [255:0] offsets);
    for (int n = 0; n < 16; n++) listed[16*n+:16] = base + offsets[16*n+:16];
  endfunction

  // A score as an unsigned number of the same order, with a NaN beyond the infinity of its sign and the two zeros equal.
  function automatic logic [31:0] score_key(input logic [31:0] score, input logic wide);
    logic [31:0] aligned;
    aligned = wide ? score : {score[15:0], 16'd0};
    if (aligned[30:0] > (wide ? 31'h7f80_0000 : 31'h7c00_0000)) score_key = {{31{!aligned[31]}}, 1'b1};
    else if (aligned[31] && aligned[30:0] != '0) score_key = ~aligned;
    else score_key = {1'b1, aligned[30:0]};
  endfunction

endpackage
