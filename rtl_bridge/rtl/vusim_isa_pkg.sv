// The instruction word, version 1. Made from the operation table by `vusim reference --package`; do not edit.
// A field is word[FieldLsb +: FieldWidth]. A design need not use every constant.
// verilator lint_off UNUSEDPARAM
package vusim_isa_pkg;

  localparam int InstrWidth = 512;

  localparam int OpcodeLsb = 0;
  localparam int OpcodeWidth = 8;
  localparam int SrcTypeLsb = 8;
  localparam int SrcTypeWidth = 4;
  localparam int DstTypeLsb = 12;
  localparam int DstTypeWidth = 4;
  localparam int RoundLsb = 16;
  localparam int RoundWidth = 3;
  localparam int CompareLsb = 19;
  localparam int CompareWidth = 3;
  localparam int OrderLsb = 22;
  localparam int OrderWidth = 2;
  localparam int ModeLsb = 24;
  localparam int ModeWidth = 2;
  localparam int SideLsb = 26;
  localparam int SideWidth = 1;
  localparam int RoundShiftLsb = 27;
  localparam int RoundShiftWidth = 1;
  localparam int MaskFormLsb = 28;
  localparam int MaskFormWidth = 2;
  localparam int CounterLsb = 30;
  localparam int CounterWidth = 1;
  localparam int BarrierLsb = 31;
  localparam int BarrierWidth = 1;
  localparam int RepeatsLsb = 32;
  localparam int RepeatsWidth = 16;
  localparam int Arch2002Lsb = 48;
  localparam int Arch2002Width = 1;
  localparam int SaturateHalfLsb = 49;
  localparam int SaturateHalfWidth = 1;
  localparam int SaturateSingleLsb = 50;
  localparam int SaturateSingleWidth = 1;
  localparam int SaturateIntLsb = 51;
  localparam int SaturateIntWidth = 1;
  localparam int SaturateCastLsb = 52;
  localparam int SaturateCastWidth = 1;
  localparam int ScalarLsb = 64;
  localparam int ScalarWidth = 32;
  localparam int DstAddrLsb = 96;
  localparam int DstAddrWidth = 32;
  localparam int DstBlkLsb = 128;
  localparam int DstBlkWidth = 16;
  localparam int DstRepLsb = 144;
  localparam int DstRepWidth = 16;
  localparam int Src0AddrLsb = 160;
  localparam int Src0AddrWidth = 32;
  localparam int Src0BlkLsb = 192;
  localparam int Src0BlkWidth = 16;
  localparam int Src0RepLsb = 208;
  localparam int Src0RepWidth = 16;
  localparam int Src1AddrLsb = 224;
  localparam int Src1AddrWidth = 32;
  localparam int Src1BlkLsb = 256;
  localparam int Src1BlkWidth = 16;
  localparam int Src1RepLsb = 272;
  localparam int Src1RepWidth = 16;
  localparam int AuxAddrLsb = 288;
  localparam int AuxAddrWidth = 32;
  localparam int AuxRepLsb = 336;
  localparam int AuxRepWidth = 16;
  localparam int MaskLsb = 384;
  localparam int MaskWidth = 128;

  localparam logic [7:0] OpSetMaskCount = 8'd1;
  localparam logic [7:0] OpSetMaskNorm = 8'd2;
  localparam logic [7:0] OpSetVectorMask = 8'd3;
  localparam logic [7:0] OpVadd = 8'd4;
  localparam logic [7:0] OpVsub = 8'd5;
  localparam logic [7:0] OpVmul = 8'd6;
  localparam logic [7:0] OpVdiv = 8'd7;
  localparam logic [7:0] OpVmax = 8'd8;
  localparam logic [7:0] OpVmin = 8'd9;
  localparam logic [7:0] OpVand = 8'd10;
  localparam logic [7:0] OpVor = 8'd11;
  localparam logic [7:0] OpVmla = 8'd12;
  localparam logic [7:0] OpVmadd = 8'd13;
  localparam logic [7:0] OpVmaddrelu = 8'd14;
  localparam logic [7:0] OpVaddrelu = 8'd15;
  localparam logic [7:0] OpVsubrelu = 8'd16;
  localparam logic [7:0] OpVaddreluconv = 8'd17;
  localparam logic [7:0] OpVsubreluconv = 8'd18;
  localparam logic [7:0] OpVmulconv = 8'd19;
  localparam logic [7:0] OpVadds = 8'd20;
  localparam logic [7:0] OpVmuls = 8'd21;
  localparam logic [7:0] OpVmaxs = 8'd22;
  localparam logic [7:0] OpVmins = 8'd23;
  localparam logic [7:0] OpVlrelu = 8'd24;
  localparam logic [7:0] OpVaxpy = 8'd25;
  localparam logic [7:0] OpVshl = 8'd26;
  localparam logic [7:0] OpVshr = 8'd27;
  localparam logic [7:0] OpVabs = 8'd28;
  localparam logic [7:0] OpVexp = 8'd29;
  localparam logic [7:0] OpVln = 8'd30;
  localparam logic [7:0] OpVsqrt = 8'd31;
  localparam logic [7:0] OpVrec = 8'd32;
  localparam logic [7:0] OpVrsqrt = 8'd33;
  localparam logic [7:0] OpVrelu = 8'd34;
  localparam logic [7:0] OpVnot = 8'd35;
  localparam logic [7:0] OpVconv = 8'd36;
  localparam logic [7:0] OpVcmpv = 8'd37;
  localparam logic [7:0] OpVcmpvs = 8'd38;
  localparam logic [7:0] OpVsel = 8'd39;
  localparam logic [7:0] OpVcadd = 8'd40;
  localparam logic [7:0] OpVcmax = 8'd41;
  localparam logic [7:0] OpVcmin = 8'd42;
  localparam logic [7:0] OpVcgadd = 8'd43;
  localparam logic [7:0] OpVcgmax = 8'd44;
  localparam logic [7:0] OpVcgmin = 8'd45;
  localparam logic [7:0] OpVcpadd = 8'd46;
  localparam logic [7:0] OpVectorDup = 8'd47;
  localparam logic [7:0] OpVbrcb = 8'd48;
  localparam logic [7:0] OpVcopy = 8'd49;
  localparam logic [7:0] OpVpadding = 8'd50;
  localparam logic [7:0] OpVgather = 8'd51;
  localparam logic [7:0] OpVgatherb = 8'd52;
  localparam logic [7:0] OpVscatter = 8'd53;
  localparam logic [7:0] OpVreducev2 = 8'd54;
  localparam logic [7:0] OpVreduce = 8'd55;

  localparam logic [3:0] TypeF16 = 4'd0;
  localparam logic [3:0] TypeBf16 = 4'd1;
  localparam logic [3:0] TypeF32 = 4'd2;
  localparam logic [3:0] TypeS4 = 4'd3;
  localparam logic [3:0] TypeS8 = 4'd4;
  localparam logic [3:0] TypeU8 = 4'd5;
  localparam logic [3:0] TypeS16 = 4'd6;
  localparam logic [3:0] TypeU16 = 4'd7;
  localparam logic [3:0] TypeS32 = 4'd8;
  localparam logic [3:0] TypeU32 = 4'd9;
  localparam logic [3:0] TypeS64 = 4'd10;
  localparam logic [3:0] TypeU64 = 4'd11;
  localparam logic [3:0] TypeBool = 4'd12;

  localparam logic [2:0] RoundNone = 3'd0;
  localparam logic [2:0] RoundRint = 3'd1;
  localparam logic [2:0] RoundFloor = 3'd2;
  localparam logic [2:0] RoundCeil = 3'd3;
  localparam logic [2:0] RoundRound = 3'd4;
  localparam logic [2:0] RoundTrunc = 3'd5;
  localparam logic [2:0] RoundOdd = 3'd6;

  localparam logic [2:0] CompareLt = 3'd0;
  localparam logic [2:0] CompareGt = 3'd1;
  localparam logic [2:0] CompareEq = 3'd2;
  localparam logic [2:0] CompareLe = 3'd3;
  localparam logic [2:0] CompareGe = 3'd4;
  localparam logic [2:0] CompareNe = 3'd5;

  localparam logic [1:0] OrderValueIndex = 2'd0;
  localparam logic [1:0] OrderIndexValue = 2'd1;
  localparam logic [1:0] OrderValue = 2'd2;
  localparam logic [1:0] OrderIndex = 2'd3;

  localparam logic [0:0] SideLeft = 1'd0;
  localparam logic [0:0] SideRight = 1'd1;

  localparam logic [1:0] MaskFormKeep = 2'd0;
  localparam logic [1:0] MaskFormWrite = 2'd1;
  localparam logic [1:0] MaskFormCount = 2'd2;

  localparam logic [1:0] SelectSameBits = 2'd0;
  localparam logic [1:0] SelectTensorScalar = 2'd1;
  localparam logic [1:0] SelectTensorTensor = 2'd2;

  localparam logic [1:0] PaddingEdge = 2'd0;
  localparam logic [1:0] PaddingSymmetric = 2'd1;
  localparam logic [1:0] PaddingReflect = 2'd2;

endpackage
// verilator lint_on UNUSEDPARAM
