// For yosys's `techmap`. Verilog leaves an address outside a memory undefined, and each tool would make something else
// of it. After this a write there does nothing, and a read gives a word that the memory has.
(* techmap_celltype = "$mem_v2" *)
module in_range (RD_CLK, RD_EN, RD_ARST, RD_SRST, RD_ADDR, RD_DATA, WR_CLK, WR_EN, WR_ADDR, WR_DATA);
    parameter MEMID = "", SIZE = 1, OFFSET = 0, ABITS = 1, WIDTH = 1, INIT = 0;
    parameter RD_PORTS = 1, RD_CLK_ENABLE = 0, RD_CLK_POLARITY = 0, RD_TRANSPARENCY_MASK = 0, RD_COLLISION_X_MASK = 0;
    parameter RD_WIDE_CONTINUATION = 0, RD_CE_OVER_SRST = 0, RD_ARST_VALUE = 0, RD_SRST_VALUE = 0, RD_INIT_VALUE = 0;
    parameter WR_PORTS = 1, WR_CLK_ENABLE = 0, WR_CLK_POLARITY = 0, WR_PRIORITY_MASK = 0, WR_WIDE_CONTINUATION = 0;

    input [RD_PORTS-1:0] RD_CLK, RD_EN, RD_ARST, RD_SRST;
    input [RD_PORTS*ABITS-1:0] RD_ADDR;
    output [RD_PORTS*WIDTH-1:0] RD_DATA;
    input [WR_PORTS-1:0] WR_CLK;
    input [WR_PORTS*ABITS-1:0] WR_ADDR;
    input [WR_PORTS*WIDTH-1:0] WR_EN, WR_DATA;

    // A ROM must be left with no bits on its write ports.
    localparam WRITES = WR_PORTS > 0;
    localparam END = OFFSET + SIZE;
    localparam [ABITS-1:0] USED_BITS = (1 << $clog2(END)) - 1;
    wire _TECHMAP_FAIL_ = OFFSET < 0 || OFFSET == 0 && ABITS < 31 && SIZE >= 1 << ABITS;

    wire [RD_PORTS*ABITS-1:0] reads;
    wire [WR_PORTS*WIDTH-1:0] enables;
    genvar port;
    generate
        for (port = 0; port < RD_PORTS; port = port + 1) begin : read
            wire [ABITS-1:0] address = RD_ADDR[port*ABITS +: ABITS] & USED_BITS;
            if (OFFSET == 0 && SIZE == 1 << $clog2(SIZE)) assign reads[port*ABITS +: ABITS] = address;
            else assign reads[port*ABITS +: ABITS] = address >= OFFSET && address < END ? address : OFFSET;
        end
        for (port = 0; port < WR_PORTS; port = port + 1) begin : write
            wire [ABITS-1:0] address = WR_ADDR[port*ABITS +: ABITS];
            assign enables[port*WIDTH +: WIDTH] = address >= OFFSET && address < END ? WR_EN[port*WIDTH +: WIDTH] : 0;
        end
    endgenerate

    \$mem_v2 #(
        .MEMID(MEMID), .SIZE(SIZE), .OFFSET(OFFSET), .ABITS(ABITS), .WIDTH(WIDTH), .INIT(INIT),
        .RD_PORTS(RD_PORTS), .RD_CLK_ENABLE(RD_CLK_ENABLE), .RD_CLK_POLARITY(RD_CLK_POLARITY),
        .RD_TRANSPARENCY_MASK(RD_TRANSPARENCY_MASK), .RD_COLLISION_X_MASK(RD_COLLISION_X_MASK),
        .RD_WIDE_CONTINUATION(RD_WIDE_CONTINUATION), .RD_CE_OVER_SRST(RD_CE_OVER_SRST),
        .RD_ARST_VALUE(RD_ARST_VALUE), .RD_SRST_VALUE(RD_SRST_VALUE), .RD_INIT_VALUE(RD_INIT_VALUE),
        .WR_PORTS(WR_PORTS), .WR_CLK_ENABLE(WR_CLK_ENABLE), .WR_CLK_POLARITY(WR_CLK_POLARITY),
        .WR_PRIORITY_MASK(WR_PRIORITY_MASK), .WR_WIDE_CONTINUATION(WR_WIDE_CONTINUATION)
    ) _TECHMAP_REPLACE_ (
        .RD_CLK(RD_CLK), .RD_EN(RD_EN), .RD_ARST(RD_ARST), .RD_SRST(RD_SRST), .RD_ADDR(reads), .RD_DATA(RD_DATA),
        .WR_CLK({WRITES{WR_CLK}}), .WR_EN({WRITES{enables}}), .WR_ADDR({WRITES{WR_ADDR}}), .WR_DATA({WRITES{WR_DATA}})
    );
endmodule
